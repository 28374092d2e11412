"""The canonical texts of each kind of token, and the fields that columns.fields gives for it."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from gamenote import cgsn
from gamenote._value_types import VALUE_TYPES, ValueType
from gamenote.columns._adapter import Builder, Output


class Field(NamedTuple):
    form: str  # "c" for categories, "b" for booleans or "i" for integers
    categories: Sequence[str]
    codes: bytes | None  # an int16 for each index; None if that is the index itself

    @property
    def declared(self) -> tuple[object, ...]:
        return self.form, len(self.categories), self.codes

    def values(self, output: Output, library: Builder) -> Any:
        if self.form == "c":
            return library.categories(output, self.categories)
        return library.numbers(output, bool if self.form == "b" else np.int16)


class Kind(NamedTuple):
    value_type: type | None
    texts: Sequence[str]
    fields: dict[str, Field]


def _field(values: Sequence[Any], read: Callable[[Any], Any]) -> Field:
    """Tabulate `read` for every value. Texts become categories, in order of first appearance."""
    cells = [read(value) for value in values]
    categories = list(dict.fromkeys(cells)) if isinstance(cells[0], str) else []
    codes = [categories.index(cell) for cell in cells] if categories else cells
    form = "c" if categories else "b" if isinstance(cells[0], bool) else "i"
    return Field(form, categories, np.array(codes, np.int16).tobytes())


def _of_type(described: ValueType) -> Kind:
    values = described.type.all()
    fields = {name: _field(values, attrgetter(name)) for name in described.fields.split()}
    return Kind(described.type, [str(value) for value in values], fields)


def _of_statuses() -> Kind:
    statuses = cgsn.statuses()
    readers: dict[str, Callable[[str], object]] = {
        "status": str,
        "category": cgsn.category,
        "is_inferable": cgsn.is_inferable,
    }
    return Kind(None, statuses, {name: _field(statuses, read) for name, read in readers.items()})


KINDS: dict[object, Kind] = {
    **{each.type: _of_type(each) for each in VALUE_TYPES},
    **dict.fromkeys([cgsn, "cgsn"], _of_statuses()),
}


def look_up(kind: object) -> Kind:
    try:
        return KINDS[kind]
    except (KeyError, TypeError):
        names = ", ".join(each.type.__name__ for each in VALUE_TYPES)
        raise TypeError(f"kind must be {names}, cgsn or 'cgsn', not {kind!r:.100}") from None
