"""The value types, as the C code describes them. Columns, pydantic and the tests work from this."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from gamenote import _core


class Value(Protocol):
    """A Pin, a Tile, or an object of any other value type."""

    @classmethod
    def all(cls) -> Sequence[Any]: ...


class ValueSet(Protocol):
    """A TileSet, or an object of any other set type."""

    def to_mask(self) -> bytes: ...


class ValueType(NamedTuple):
    type: Any
    set_type: Any  # None if it has no sets
    pattern: str  # a regular expression for the exact notation
    example: str
    separator: str | None  # between the members of a set
    fields: str  # the attributes that columns.fields gives, with spaces between them


VALUE_TYPES = [ValueType(**description) for description in _core.value_types()]
SET_TYPES = [each.set_type for each in VALUE_TYPES if each.set_type]
