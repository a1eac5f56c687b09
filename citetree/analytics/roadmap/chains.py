"""The strongest of the shortest chains of citations."""

from collections.abc import Collection, Mapping, Sequence

# A strength, and the papers.
Way = tuple[float, tuple[str, ...]]


def strongest(
    layers: Sequence[Collection[str]], references: Mapping[str, Collection[str]], count: int
) -> list[Way]:
    """Chains with one paper from each layer, each citing the next, and their strengths.

    A paper that builds on another tends to cite what that cites. So a link's strength is
    n / (n + 5), where n is 1 plus the references that the two share. A chain's is the geometric
    mean of its links'.
    """
    ways: dict[str, list[Way]] = {paper: [(1.0, (paper,))] for paper in layers[-1]}
    for layer in reversed(layers[:-1]):
        ways = {
            paper: _first(onward, count)
            for paper in layer
            if (
                onward := [
                    (_strength(paper, cited, references) * product, (paper, *rest))
                    for cited in ways.keys() & references.get(paper, ())
                    for product, rest in ways[cited]
                ]
            )
        }
    found = _first([way for its in ways.values() for way in its], count)
    return [(round(product ** (1 / (len(layers) - 1)), 4), chain) for product, chain in found]


def _strength(citing: str, cited: str, references: Mapping[str, Collection[str]]) -> float:
    ties = 1 + len(set(references[citing]).intersection(references.get(cited, ())))
    return ties / (ties + 5)


def _first(ways: list[Way], count: int) -> list[Way]:
    return sorted(ways, key=lambda way: (-round(way[0], 14), way[1]))[:count]
