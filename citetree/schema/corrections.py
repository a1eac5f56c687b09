"""What the user has said about which papers are one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Correction:
    """Of the paper with one key: the keys that name it too, and those that must not.

    It is stored under the keys of both sides.
    """

    same: frozenset[str] = frozenset()
    different: frozenset[str] = frozenset()
