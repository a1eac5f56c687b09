"""The options that change a roadmap. The defaults are those of the MRT paper."""

import hashlib
import json
import unicodedata
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal, Self, TypedDict, get_args

from citetree.schema.errors import DatabaseError, InputError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
NO_MODEL = "none"
MAX_NAME_CHARACTERS = 200

Selection = Literal["pagerank", "citations", "degree"]
Device = Literal["auto", "cpu", "cuda"]


def _between(low: float, high: float, *, default: float) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True)
class RoadmapSettings:
    papers: int = _between(2, 2000, default=100)
    tracks: int = _between(1, 50, default=6)
    labels: int = _between(1, 20, default=5)
    recommendations: int = _between(0, 50, default=5)
    select: Selection = "pagerank"
    direct_share: float = _between(0, 1, default=0.7)
    model: str = DEFAULT_MODEL
    ngrams: int = _between(1, 10, default=5)
    features: int = _between(1, 20_000, default=2000)
    dimensions: int = _between(2, 512, default=32)
    order: int = _between(2, 50, default=10)
    filter_mu: float = _between(0, 2, default=0.2)
    filter_theta: float = _between(0.01, 10, default=0.5)
    alpha: float = _between(0, 100, default=1.0)
    beta: float = _between(0, 100, default=1.0)
    mu: float = _between(0, 100, default=0.8)
    phi: float = _between(0, 100, default=0.1)
    diversity: float = _between(0, 1, default=0.3)
    seed: int = _between(0, 2**32 - 1, default=0)
    comentions: bool = True
    collection: str | None = None

    def __post_init__(self) -> None:
        for setting in fields(self):
            if "range" in setting.metadata:
                self._check_number(setting.name, setting.type, *setting.metadata["range"])
        check_choice("select", self.select, get_args(Selection))
        if not isinstance(self.model, str) or not self.model.strip():
            raise InputError(f"model must be a model's name, a folder or '{NO_MODEL}'.")
        if not isinstance(self.comentions, bool):
            raise InputError(f"comentions must be True or False, not {self.comentions!r}.")
        if self.collection is not None:
            object.__setattr__(self, "collection", collection_name(self.collection))

    def _check_number(self, name: str, kind: Any, low: float, high: float) -> None:
        value = getattr(self, name)
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not (is_number and low <= value <= high and value == kind(value)):
            noun = "a whole number" if kind is int else "a number"
            raise InputError(f"{name} must be {noun} from {low} to {high}, not {value!r}.")
        # 1 and 1.0 are one setting, and so must give one roadmap id.
        object.__setattr__(self, name, kind(value))

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str, roadmap_id: str) -> Self:
        """The settings stored on a roadmap, where Cypher may have changed them."""
        try:
            return cls(**json.loads(text))
        except (ValueError, TypeError, InputError) as error:
            raise DatabaseError(
                f"The settings of {roadmap_id} are damaged. "
                f"Run `citetree remove {roadmap_id}`, and build it again."
            ) from error

    def roadmap_id(self, paper_id: str) -> str:
        """Only settings away from their defaults count, so a new setting changes no id."""
        chosen = {
            each.name: value
            for each in fields(self)
            if (value := getattr(self, each.name)) != each.default
        }
        digest = hashlib.sha256(json.dumps([paper_id, chosen], sort_keys=True).encode())
        return f"roadmap-{digest.hexdigest()[:12]}"


class RoadmapOptions(TypedDict, total=False):
    """RoadmapSettings as keyword arguments."""

    papers: int
    tracks: int
    labels: int
    recommendations: int
    select: Selection
    direct_share: float
    model: str
    ngrams: int
    features: int
    dimensions: int
    order: int
    filter_mu: float
    filter_theta: float
    alpha: float
    beta: float
    mu: float
    phi: float
    diversity: float
    seed: int
    comentions: bool
    collection: str | None


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")


def collection_name(given: object) -> str:
    words = given.encode(errors="replace").decode().split() if isinstance(given, str) else []
    name = unicodedata.normalize("NFC", " ".join(words))
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise InputError(f"A collection's name must have 1 to {MAX_NAME_CHARACTERS} characters.")
    return name
