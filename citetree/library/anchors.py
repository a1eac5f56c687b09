"""Feedback under today's ids. Any id that a paper had leads to it, so a merge rewrites none."""

from collections.abc import Container, Iterable
from dataclasses import replace

from citetree.library import lookup
from citetree.schema import graph
from citetree.schema.feedback import Click, Feedback, Move
from citetree.schema.root import Root
from citetree.store import feedback as stored
from citetree.store.session import Session


def feedback(session: Session, root: Root) -> tuple[Feedback, ...]:
    found = stored.of_query(session, root)
    named = (id_ for each in found for id_ in (each.paper, *each.companions) if id_)
    now = _current_ids(session, named)
    return tuple(
        replace(
            each,
            paper=each.paper and now[each.paper],
            companions=tuple(dict.fromkeys(now[id_] for id_ in each.companions)),
        )
        for each in found
    )


def moves(session: Session, root: Root, chosen: Container[str]) -> tuple[Move, ...]:
    """In turn: the chosen ancestors' moves, where some companion was chosen too."""
    found = (
        Move(paper, tuple(c for c in each.companions if c in chosen and c not in (paper, root.id)))
        for each in feedback(session, root)
        if each.kind == "move" and (paper := each.paper or "") in chosen and paper != root.id
    )
    return tuple(move for move in found if move.companions)


def clicks(session: Session, root: Root) -> list[Click]:
    found = stored.clicks(session, root)
    now = _current_ids(session, (click.paper for click in found))
    return [replace(click, paper=now[click.paper]) for click in found]


def _current_ids(session: Session, ids: Iterable[str]) -> dict[str, str]:
    """A removed paper keeps its id, and gets its feedback back if it is loaded again."""
    now = {id_: id_ for id_ in ids}
    for gone in now.keys() - session.existing(graph.PAPER, now):
        now[gone] = next(iter(lookup.identified(session, gone)), gone)
    return now
