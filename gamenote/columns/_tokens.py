"""Columns of pieces, tiles, squares and statuses."""

from types import ModuleType
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from gamenote import NotationError, _core
from gamenote._value_types import Value
from gamenote.columns import _engine, _kinds
from gamenote.columns._adapter import SLICE_ROWS, Builder, Reader, as_array
from gamenote.columns._engine import Errors, Problem
from gamenote.columns._libraries import open_column

Kind: TypeAlias = type[Value] | ModuleType | Literal["cgsn"]
Letter: TypeAlias = Literal["row", "col"] | None
Numbers: TypeAlias = Literal["id", "faces", "square"] | None

PLAIN_INDICES = (("a", 0, None),)


class Options(TypedDict, total=False):
    errors: Errors
    strict: bool
    letter: Letter
    numbers: Numbers
    source: str | None


def reading(options: Options) -> tuple[object, ...]:
    """Pack every option except `errors` for the C code, which checks their values."""
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(
            f"unknown option {min(unknown)!r}: use {', '.join(Options.__annotations__)}"
        )
    get = options.get
    return get("strict", False), get("letter"), get("numbers"), get("source")


def encode(data: Any, kind: Kind, **options: Unpack[Options]) -> NDArray[np.int16]:
    """An int16 array of each cell's index, and -1 where it is missing.

    Mask the -1s before you index with the array: NumPy takes them for the last item.

    - errors: "raise" (the default) refuses the first bad row, and "coerce" makes bad rows missing.
    - strict: False (the default) reads what people type, and True only the exact notation.
    - letter: for Coord labels such as B9, whether the letter is the "row" or the "col".
    - numbers: what a number means. It is "id" or "faces" for Tile, and "square" for Coord.
    - source: for cgsn, whose words for endings these are. It is one of cgsn.sources().
    """
    request = _engine.request(open_column(data), options.get("errors", "raise"))
    value_type = _kinds.look_up(kind).value_type
    result = _engine.run(_core.encode, request, value_type, reading(options), PLAIN_INDICES)
    return as_array(result.outputs[0], np.int16)


def decode(indices: Any, kind: Kind) -> list[Any]:
    """A list of the values with these indices, and None for -1, -2 and nulls.

    An array of several dimensions gives nested lists.
    """
    value_type = _kinds.look_up(kind).value_type
    if isinstance(indices, np.ndarray) and indices.ndim > 1:
        return _decode_nested(indices, kind)
    column = open_column(indices)
    values = [None] * (column.length() or 0)
    row = 0
    for part in map(tuple, column.objects()):
        values[row : row + len(part)] = _core.decode(part, value_type, row)
        row += len(part)
    del values[row:]
    return values


def _decode_nested(indices: NDArray[Any], kind: Kind) -> list[Any]:
    nested: list[Any] = []
    row_size = indices[:1].size or 1
    step = max(SLICE_ROWS * 16 // row_size, 1)
    for start in range(0, len(indices), step):
        part = indices[start : start + step]
        try:
            values = decode(part.reshape(-1), kind)
        except NotationError as error:
            error.row = start + (error.row or 0) // row_size
            raise
        nested += np.array(values, object).reshape(part.shape).tolist()
    return nested


def categorical(data: Any, kind: Kind, **options: Unpack[Options]) -> Any:
    """The column as a categorical of all the canonical texts, in the library that it came from.

    A Polars expression gives an expression.
    The options are errors, strict, letter, numbers and source, as for encode.
    """
    whole = _kinds.Field("c", _kinds.look_up(kind).texts, None)

    def build(column: Reader, library: Builder) -> Any:
        return library.column(*_read_fields(column, library, kind, options, [whole]))

    return _engine.in_library_of(data, options.get("errors", "raise"), build)


def fields(data: Any, kind: Kind, **options: Unpack[Options]) -> Any:
    known = _kinds.look_up(kind).fields

    def build(column: Reader, library: Builder) -> Any:
        values = _read_fields(column, library, kind, options, list(known.values()))
        return library.table(dict(zip(known, values, strict=True)))

    return _engine.in_library_of(data, options.get("errors", "raise"), build)


def problems(data: Any, kind: Kind, **options: Unpack[Options]) -> list[Problem]:
    arguments = _kinds.look_up(kind).value_type, reading(options), ()
    return _engine.list_problems(_core.encode, data, *arguments)


def _read_fields(
    column: Reader, library: Builder, kind: Kind, options: Options, wanted: list[_kinds.Field]
) -> list[Any]:
    request = _engine.request(column, options.get("errors", "raise"), library.layout)
    declared = tuple(field.declared for field in wanted)
    value_type = _kinds.look_up(kind).value_type
    outputs = _engine.run(_core.encode, request, value_type, reading(options), declared).outputs
    return [field.values(output, library) for field, output in zip(wanted, outputs, strict=True)]
