"""Reading reference strings, in whatever style they are."""

from citetree.loaders.references.styles import parse, split

__all__ = ["parse", "split"]
