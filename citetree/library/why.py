"""Why a roadmap shows a paper, or has a label."""

from functools import lru_cache
from pathlib import Path

from citetree.analytics.roadmap.wording import Wording
from citetree.library import chains, models
from citetree.library.cache import Cache
from citetree.library.feedback import papers_on
from citetree.schema.errors import InputError, NotFoundError
from citetree.schema.evidence import Carriers, Why
from citetree.schema.roadmap import RoadmapRecord
from citetree.schema.settings import NO_MODEL
from citetree.store.connection import Connection


def paper(connection: Connection, shown: RoadmapRecord, wanted: str) -> Why:
    (paper_id,) = papers_on(connection, shown, [wanted])
    found = [(t, entry) for t in shown.tracks for entry in t.papers if entry.id == paper_id]
    if not found:
        raise InputError(f"{paper_id} is the roadmap's own paper. Name one in its tracks.")
    ((track, entry),) = found
    ends = (shown.root.seeds, [paper_id])
    with connection.read() as session:
        linking = chains.between(session, *(ends[::-1] if shown.is_forward else ends))
    phrases = _wording(shown, connection.cache_folder).shared(entry.paper)
    meanings = shown.kind.meanings
    return Why(
        entry.paper, track.label, entry.importance, entry.parts, meanings, tuple(linking), phrases
    )


def label(connection: Connection, shown: RoadmapRecord, wanted: str) -> Carriers:
    labels = [(track, each) for track in shown.tracks for each in (track.label, *track.labels)]
    for track, name in labels:
        if name.casefold() == wanted.strip().casefold():
            members = {entry.id for entry in track.papers}
            found = _wording(shown, connection.cache_folder).carrying(name)
            inside = tuple(each for each in found if each.id in members)
            return Carriers(name, track.rank, inside, tuple(p for p in found if p not in inside))
    headlines = ", ".join(track.label for track in shown.tracks)
    raise NotFoundError(f"{shown.id} has no such label. Its headlines are: {headlines}.")


@lru_cache(maxsize=8)
def _wording(shown: RoadmapRecord, cache_folder: Path) -> Wording:
    return Wording(shown, models.stages_for(NO_MODEL, "cpu", Cache(cache_folder)).lexicon)
