"""The options that change a roadmap, and what all settings share."""

import hashlib
import json
import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal, Self, TypedDict, get_args, get_origin

from citetree.schema.errors import DatabaseError, InputError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
NO_MODEL = "none"
MAX_NAME_CHARACTERS = 200

Selection = Literal["pagerank", "citations", "degree"]
Method = Literal["citetree", "paper"]
Direction = Literal["backward", "forward"]
Device = Literal["auto", "cpu", "cuda"]


def between(low: float, high: float, *, default: float | None) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True)
class Settings:
    """Checks numbers against their ranges and choices against their types."""

    def __post_init__(self) -> None:
        for setting in fields(self):
            name, value = setting.name, getattr(self, setting.name)
            if value is None and setting.default is None:
                continue
            if "range" in setting.metadata:
                kind = float if setting.type is float else int
                self._check_number(name, kind, *setting.metadata["range"])
            elif get_origin(setting.type) is Literal:
                check_choice(name, value, get_args(setting.type))
            elif setting.type is bool and not isinstance(value, bool):
                raise InputError(f"{name} must be True or False, not {value!r}.")

    def _check_number(self, name: str, kind: Any, low: float, high: float) -> None:
        value = getattr(self, name)
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not (is_number and low <= value <= high and value == kind(value)):
            noun = "a whole number" if kind is int else "a number"
            raise InputError(f"{name} must be {noun} from {low} to {high}, not {value!r}.")
        # 1 and 1.0 are one setting, and so must give one id.
        self._set(name, kind(value))

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        known = [each.name for each in fields(cls)]
        if unknown := given.keys() - known:
            raise InputError(
                f"There is no setting '{min(unknown)}'. There are: {', '.join(known)}."
            )
        return cls(**given)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str, result_id: str) -> Self:
        """The settings stored on a result, where Cypher may have changed them."""
        try:
            return cls(**json.loads(text))
        except (ValueError, TypeError, InputError) as error:
            raise DatabaseError(
                f"The settings of {result_id} are damaged. "
                f"Run `citetree remove {result_id}`, and build it again."
            ) from error

    def digest(self, subject: str) -> str:
        """Only settings away from their defaults count, so a new setting changes no id."""
        chosen = {
            each.name: value
            for each in fields(self)
            if (value := getattr(self, each.name)) != each.default
        }
        text = json.dumps([subject, chosen], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:12]


@dataclass(frozen=True)
class RoadmapSettings(Settings):
    """The numbers' defaults are those of the MRT paper."""

    method: Method = "citetree"
    direction: Direction = "backward"
    papers: int = between(2, 2000, default=100)
    tracks: int = between(1, 50, default=6)
    labels: int = between(1, 20, default=5)
    recommendations: int = between(0, 50, default=5)
    select: Selection = "pagerank"
    direct_share: float = between(0, 1, default=0.7)
    model: str = DEFAULT_MODEL
    ngrams: int = between(1, 10, default=5)
    features: int = between(1, 20_000, default=2000)
    dimensions: int = between(2, 512, default=32)
    order: int = between(2, 50, default=10)
    filter_mu: float = between(0, 2, default=0.2)
    filter_theta: float = between(0.01, 10, default=0.5)
    alpha: float = between(0, 100, default=1.0)
    beta: float = between(0, 100, default=1.0)
    mu: float = between(0, 100, default=0.8)
    phi: float = between(0, 100, default=0.1)
    diversity: float = between(0, 1, default=0.3)
    seed: int = between(0, 2**32 - 1, default=0)
    comentions: bool = True
    collection: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.model, str) or not self.model.strip():
            raise InputError(f"model must be a model's name, a folder or '{NO_MODEL}'.")
        if self.collection is not None:
            self._set("collection", collection_name(self.collection))

    def roadmap_id(self, paper_id: str) -> str:
        return f"roadmap-{self.digest(paper_id)}"


class RoadmapOptions(TypedDict, total=False):
    """RoadmapSettings as keyword arguments."""

    method: Method
    direction: Direction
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
