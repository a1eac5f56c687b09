"""Two orders of references, each read from the graph once the order before it is in."""

import logging
from collections.abc import Sequence

from citetree.library.fetch.asking import Asker
from citetree.library.fetch.wanted import Lack, Wanted, cited_by, ids_of, read_wanted
from citetree.render.text import counted
from citetree.schema.fetching import FetchOptions
from citetree.store.connection import Connection

log = logging.getLogger(__name__)

_ORDERS = ("reference", "second-order reference")


def fetch_ancestors(
    connection: Connection, asker: Asker, named: Sequence[Wanted], options: FetchOptions
) -> None:
    services = asker.services
    left = options.limit
    for depth, noun in enumerate(_ORDERS):
        with connection.read() as session:
            nearer = ids_of(session, named)
            if depth:
                nearer |= cited_by(session, nearer)
            found = read_wanted(session, cited_by(session, nearer) - nearer, services.names)
        for each in found:
            each.lacks.discard(Lack.ABSTRACT)
            if options.refresh and each.answered:
                each.answered, each.lacks = set(), {Lack.RECORD, Lack.REFERENCES}
        wanted = [w for w in found if any(services.questions(c, w) for c in services.both)][:left]
        if wanted:
            log.info("Fetching %s", counted(len(wanted), noun))
            asker.ask(wanted)
        left = left and left - len(wanted)
