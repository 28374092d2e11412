"""What gamenote.columns knows of each kind: its categories and its fields."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from gamenote import Coord, Pin, Tile, cgsn
from gamenote._results import Library
from gamenote._scan import Codes


class Field(NamedTuple):
    codes: Codes  # by index, and then a -1 for the index -1 to find
    categories: Sequence[str]
    is_boolean: bool

    def column(self, indices: Codes, library: Library) -> Any:
        codes = self.codes[indices]
        if self.categories:
            return library.categorical(codes, self.categories)
        return library.booleans(codes) if self.is_boolean else library.integers(codes)


class Kind(NamedTuple):
    value_type: type | None
    texts: Sequence[str]
    fields: dict[str, Field]


def _field(values: Sequence[Any], read: Callable[[Any], Any]) -> Field:
    """Categories come in the order of the values."""
    cells = [read(value) for value in values]
    categories = list(dict.fromkeys(cells)) if isinstance(cells[0], str) else []
    codes = [categories.index(cell) for cell in cells] if categories else cells
    return Field(np.array([*codes, -1], np.int16), categories, isinstance(cells[0], bool))


def _of_type(value_type: type[Pin | Tile | Coord], attributes: str) -> Kind:
    values = value_type.all()
    fields = {name: _field(values, attrgetter(name)) for name in attributes.split()}
    return Kind(value_type, [str(value) for value in values], fields)


def _of_statuses() -> Kind:
    statuses = cgsn.statuses()
    readers: dict[str, Callable[[str], object]] = {
        "status": str,
        "category": cgsn.category,
        "is_inferable": cgsn.is_inferable,
    }
    return Kind(None, statuses, {name: _field(statuses, read) for name, read in readers.items()})


KINDS: dict[object, Kind] = {
    Pin: _of_type(Pin, "type side state is_terminal"),
    Tile: _of_type(Tile, "id high low pips is_double"),
    Coord: _of_type(Coord, "square row col"),
    **dict.fromkeys([cgsn, "cgsn"], _of_statuses()),
}


def look_up(kind: object) -> Kind:
    try:
        return KINDS[kind]
    except (KeyError, TypeError):
        raise TypeError(
            f"kind must be Pin, Tile, Coord, cgsn or 'cgsn', not {kind!r:.100}"
        ) from None
