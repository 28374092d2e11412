"""Whole columns of pieces, tiles, squares and statuses, checked and typed in one call.

`data` is a list or other iterable, a one-dimensional NumPy array, a pandas Series or Index, a
Polars Series, or anything with the Arrow PyCapsule interface. `kind` is Pin, Tile, Coord, or cgsn
(the module, or "cgsn", which pickles). The options are described under encode.
"""

from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, Unpack

try:
    import numpy as np
except ModuleNotFoundError as _error:
    raise ImportError(
        "gamenote.columns needs NumPy: install gamenote with its extra, gamenote[columns]"
    ) from _error

from gamenote import (
    Coord,
    NotationError,
    Pin,
    Tile,
    _core,
    _expressions,
    _kinds,
    _results,
    _sources,
)
from gamenote._libraries import is_instance
from gamenote._scan import Codes, Host

__all__ = [
    "Problem",
    "boards",
    "categorical",
    "decode",
    "encode",
    "fields",
    "piece_counts",
    "problems",
]

_Kind: TypeAlias = type[Pin] | type[Tile] | type[Coord] | ModuleType | Literal["cgsn"]
_Errors: TypeAlias = Literal["raise", "coerce"]
_Dialect: TypeAlias = Literal["feen", "fen", "fairy", "sfen"]


class _Options(TypedDict, total=False):
    errors: _Errors
    strict: bool
    letter: Literal["row", "col"] | None
    numbers: Literal["id", "faces", "square"] | None
    source: str | None


class Problem(NamedTuple):
    """A bad row: its 0-based position, its cell, and the reason that NotationError would give."""

    row: int
    value: Any
    reason: str


def encode(data: Any, kind: _Kind, **options: Unpack[_Options]) -> Codes:
    """An int16 array of each cell's index, and -1 where it is missing.

    Mask the -1s before you index with the array: NumPy takes them for the last item.

    errors   "raise" (the default) refuses the first bad row; "coerce" makes bad rows missing.
    strict   False (the default) reads what people type; True audits the exact notation.
    letter   For Coord labels such as B9: whether the letter is the "row" or the "col".
    numbers  What a number means: "id" or "faces" for Tile, "square" for Coord.
    source   For cgsn: whose words for endings these are, one of cgsn.sources().
    """
    return _encode(_sources.as_column(data), kind, options)


def decode(indices: Any, kind: _Kind) -> list[Any]:
    """A list of the values with these indices, and None for -1, -2 and nulls.

    An array of several dimensions gives nested lists.
    """
    value_type = _kinds.look_up(kind).value_type
    if isinstance(indices, np.ndarray) and indices.ndim > 1:
        try:
            values = decode(indices.reshape(-1), kind)
        except NotationError as error:
            error.row = (error.row or 0) // indices[0].size
            raise
        nested: list[Any] = np.array(values, object).reshape(indices.shape).tolist()
        return nested
    return _core.decode(_sources.as_objects(_sources.as_column(indices)), value_type)


def categorical(data: Any, kind: _Kind, **options: Unpack[_Options]) -> Any:
    """The column as a categorical of all the canonical texts, in the library that it came from.

    A Polars expression gives an expression.
    The options are errors, strict, letter, numbers and source, as for encode.
    """
    texts = _kinds.look_up(kind).texts

    def build(column: Any, library: _results.Library) -> Any:
        return library.categorical(_encode(column, kind, options), texts)

    return _in_library_of(data, build, options.get("errors", "raise"))


def fields(data: Any, kind: _Kind, **options: Unpack[_Options]) -> Any:
    """A table of each cell's attributes, null where it is missing, in the data's library.

    Pin    type side state is_terminal
    Tile   id high low pips is_double
    Coord  square row col
    cgsn   status category is_inferable

    A Polars expression gives a struct expression.
    The options are errors, strict, letter, numbers and source, as for encode.
    """
    known = _kinds.look_up(kind).fields

    def build(column: Any, library: _results.Library) -> Any:
        codes = _encode(column, kind, options)
        return library.table({name: field.column(codes, library) for name, field in known.items()})

    return _in_library_of(data, build, options.get("errors", "raise"))


def problems(data: Any, kind: _Kind, **options: Unpack[_Options]) -> list[Problem]:
    """Every bad row, as a Problem(row, value, reason).

    The options are strict, letter, numbers and source, as for encode.
    """
    found: list[tuple[int, Any, str]] = []
    _encode(_sources.as_column(data), kind, options, found)
    return list(map(Problem._make, found))


def boards(
    data: Any, dialect: _Dialect, *, shape: Sequence[int] | None = None, errors: _Errors = "raise"
) -> Codes:
    """An int16 array of shape (rows, *shape) with the index of the Pin on each square.

    An empty square is -1, and a missing row -2 throughout. A board of another shape is a bad row.
    Only "fen" has a default shape, (8, 8).
    """
    sizes = _listed(shape, dialect, (8, 8))
    host = Host(_sources.as_column(data), shape=sizes)
    return host.resize(_core.boards(host, errors, dialect, sizes))[0]


def piece_counts(
    data: Any,
    dialect: _Dialect,
    *,
    pieces: Iterable[Pin | str] | None = None,
    errors: _Errors = "raise",
) -> Any:
    """A table of how many of each of `pieces` are on the board, in the data's library.

    Only "fen" has default pieces, P N B R Q K p n b r q k. A Polars expression gives a struct
    expression.
    """
    pins = _listed(pieces, dialect, tuple("PNBRQKpnbrqk"))

    def build(column: Any, library: _results.Library) -> Any:
        host = Host(column, outputs=pins)
        counts = host.resize(_core.piece_counts(host, errors, dialect, pins))
        names = (str(Pin(pin) if isinstance(pin, str) else pin) for pin in pins)
        return library.table(dict(zip(names, map(library.integers, counts), strict=True)))

    return _in_library_of(data, build, errors)


def _listed(option: Any, dialect: str, for_fen: tuple[object, ...]) -> Any:
    """The option in a form that can be read twice. The C code checks it."""
    if option is None:
        return for_fen if dialect == "fen" else None
    return tuple(option) if isinstance(option, Iterable) and not isinstance(option, str) else option


def _encode(
    column: Any,
    kind: _Kind,
    options: _Options,
    found: list[tuple[int, Any, str]] | None = None,
    *,
    portable: bool = False,
) -> Codes:
    """`portable` keeps the AVX2 kernel out, so that the other can be tested and timed."""
    if unknown := options.keys() - _Options.__annotations__.keys():
        raise TypeError(
            f"unknown option {min(unknown)!r}: use {', '.join(_Options.__annotations__)}"
        )
    value_type = _kinds.look_up(kind).value_type
    reading = options.get("strict", False), *map(options.get, ("letter", "numbers", "source"))
    host = Host(column)
    rows = _core.encode(host, options.get("errors", "raise"), found, value_type, reading, portable)
    return host.resize(rows)[0]


def _in_library_of(
    data: Any, build: Callable[[Any, _results.Library], Any], errors: _Errors
) -> Any:
    def apply(column: Any) -> Any:
        return build(column, _results.library_of(column))

    if is_instance(data, "polars", "Expr"):
        return _expressions.lift(data, apply, may_raise=errors == "raise")
    return apply(_sources.as_column(data))
