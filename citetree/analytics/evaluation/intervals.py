"""Means over queries, with 95% intervals by the percentile bootstrap."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from citetree.analytics.evaluation.case import Observation

RESAMPLES = 1000
PRECISION = 4

Item = TypeVar("Item")


class Estimate(NamedTuple):
    """One query gives no interval."""

    method: str
    measure: str
    value: float
    low: float | None
    high: float | None
    # How many queries it is taken over; for a reward, how many visitors.
    n: int


def means(observations: Iterable[Observation], seed: int) -> list[Estimate]:
    """A query for which a measure is undefined does not count in it."""
    values: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for method, measure, value in observations:
        values[method, measure] += [] if math.isnan(value) else [value]
    return [estimate(*name, its, _mean, seed) for name, its in values.items() if its]


def estimate(
    method: str,
    measure: str,
    queries: Sequence[Item],
    statistic: Callable[[Sequence[Item]], float],
    seed: int,
) -> Estimate:
    """Whole queries are drawn, since what one query gives is not independent."""
    low = high = None
    if len(queries) > 1:
        draws = np.random.default_rng(seed).integers(len(queries), size=(RESAMPLES, len(queries)))
        resampled = [statistic([queries[at] for at in draw]) for draw in draws.tolist()]
        low, high = np.nanpercentile(resampled, [2.5, 97.5]).round(PRECISION).tolist()
    return Estimate(method, measure, round(statistic(queries), PRECISION), low, high, len(queries))


def _mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)
