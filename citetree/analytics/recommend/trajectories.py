"""From clicks to the paths that readers took."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from citetree.schema.feedback import Click

PAUSE = timedelta(minutes=10)


class Trajectory(NamedTuple):
    visitor: str
    rows: list[int]


def trajectories(clicks: Iterable[Click], row_of: Mapping[str, int]) -> list[Trajectory]:
    """Each visitor's clicks in order, cut at pauses of ten minutes, with repeats merged.

    A click on a paper that this roadmap lacks also cuts. A lone click has no step to learn from.
    """
    found: list[Trajectory] = []
    last: Click | None = None
    for click in sorted(clicks, key=lambda each: (each.visitor, each.at, each.paper)):
        row = row_of.get(click.paper)
        if row is None or not last or last.visitor != click.visitor or click.at - last.at >= PAUSE:
            found.append(Trajectory(click.visitor, []))
        if row is not None and found[-1].rows[-1:] != [row]:
            found[-1].rows.append(row)
        last = click
    return [each for each in found if len(each.rows) > 1]


def split(found: Sequence[Trajectory], salt: str) -> tuple[list[Trajectory], list[Trajectory]]:
    """Those of four fifths of the visitors, and of the rest. A visitor never changes sides."""
    sides: tuple[list[Trajectory], list[Trajectory]] = ([], [])
    for each in found:
        digest = hashlib.sha256(f"{salt} {each.visitor}".encode()).digest()
        sides[int.from_bytes(digest) % 5 == 0].append(each)
    return sides
