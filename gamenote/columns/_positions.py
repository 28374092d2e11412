"""Columns of positions. Cells are texts of the dialect, or Positions of any."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gamenote import Pin, _core
from gamenote.columns import _engine
from gamenote.columns._adapter import FOR_NUMPY, Builder, Reader, as_array
from gamenote.columns._engine import Errors, Problem, Result, reusable
from gamenote.columns._libraries import open_column

Dialect: TypeAlias = Literal["feen", "fen", "fairy", "sfen"]
Shape: TypeAlias = Sequence[int] | None
Pieces: TypeAlias = Iterable[Pin | str] | None
Extra: TypeAlias = Literal["turn", "castling", "en_passant", "hands"]


class Reading(NamedTuple):
    """The options that every job on positions has. The C code checks their values."""

    dialect: Dialect
    shape: Shape
    relative: bool = False


def keys(
    data: Any,
    dialect: Dialect,
    *,
    relative: bool = False,
    shape: Shape = None,
    errors: Errors = "raise",
) -> Any:
    """A column of each Position's key, as unsigned 64-bit integers, in the data's library.

    A key covers what == does, castling and en passant included, and ignores the clocks and the
    spelling. With relative=True, a row in which the second player moves is flipped first. A Polars
    expression gives an expression.
    """
    reading = Reading(dialect, reusable(shape), relative)

    def build(column: Reader, library: Builder) -> Any:
        (output,) = _run(_core.keys, column, errors, reading, layout=library.layout).outputs
        return library.column(library.numbers(output, np.uint64))

    return _engine.in_library_of(data, errors, build)


def material(
    data: Any,
    dialect: Dialect,
    *,
    relative: bool = False,
    shape: Shape = None,
    errors: Errors = "raise",
) -> Any:
    """A column of texts such as KRPvKR: each side's pieces on the board, in the data's library.

    The order is KQRBNP, and then any others in Pin order. With relative=True the mover's pieces
    come first. A Polars expression gives an expression.
    """
    reading = Reading(dialect, reusable(shape), relative)

    def build(column: Reader, library: Builder) -> Any:
        (output,) = _run(_core.material, column, errors, reading, layout=library.layout).outputs
        return library.column(library.texts(output))

    return _engine.in_library_of(data, errors, build)


def matches(
    data: Any,
    dialect: Dialect,
    pattern: Mapping[str, Pin | str | Iterable[Pin | str | None] | None],
    *,
    relative: bool = False,
    shape: Shape = None,
    errors: Errors = "raise",
) -> Any:
    """A boolean column of whether each board has the pattern, in the data's library.

    The pattern maps a square's name to a Pin or its text, to None for an empty square, or to a
    list of those for any of them. With relative=True, a row in which the second player moves is
    flipped first. A Polars expression gives an expression.
    """
    if isinstance(pattern, Mapping):
        pattern = {name: reusable(pieces) for name, pieces in pattern.items()}
    reading = Reading(dialect, reusable(shape), relative)

    def build(column: Reader, library: Builder) -> Any:
        (output,) = _run(
            _core.matches, column, errors, reading, pattern, layout=library.layout
        ).outputs
        return library.column(library.numbers(output, bool))

    return _engine.in_library_of(data, errors, build)


def piece_counts(
    data: Any,
    dialect: Dialect,
    *,
    pieces: Pieces = None,
    where: Literal["board", "hand"] = "board",
    names: Literal["pins", "sides"] = "sides",
    relative: bool = False,
    shape: Shape = None,
    errors: Errors = "raise",
) -> Any:
    """A table of how many of each of `pieces` are on the board or in hand, in the data's library.

    "fen" and "sfen" have default pieces. The columns are named first_P and second_P, or with
    names="pins" P and p, which SQL cannot tell apart. With relative=True the mover counts as the
    first player. A Polars expression gives a struct expression.
    """
    reading = Reading(dialect, reusable(shape), relative)
    options = reusable(pieces), where, names

    def name_of(pin: Pin) -> str:
        return f"{pin.side}_{pin.with_side('first')}" if names == "sides" else str(pin)

    def build(column: Reader, library: Builder) -> Any:
        result = _run(_core.piece_counts, column, errors, reading, *options, layout=library.layout)
        counts = zip(result.about, result.outputs, strict=True)
        return library.table({name_of(pin): library.numbers(out, np.int16) for pin, out in counts})

    return _engine.in_library_of(data, errors, build)


def infer_statuses(
    data: Any,
    dialect: Dialect,
    *,
    terminal: Pieces = None,
    rules: Literal["chess"] | None = None,
    errors: Errors = "raise",
) -> Any:
    """A table of which statuses hold in each position, as booleans, in the data's library.

    With rules="chess" it has all eight inferable statuses. Without rules it has bareking and
    mareking, and `terminal` is as in cgsn.from_position. A Polars expression gives a struct
    expression.
    """
    reading = Reading(dialect, shape=None)
    options = reusable(terminal), rules

    def build(column: Reader, library: Builder) -> Any:
        result = _run(
            _core.infer_statuses, column, errors, reading, *options, layout=library.layout
        )
        statuses = zip(result.about, result.outputs, strict=True)
        return library.table({status: library.numbers(out, bool) for status, out in statuses})

    return _engine.in_library_of(data, errors, build)


def boards(
    data: Any,
    dialect: Dialect,
    *,
    shape: Shape = None,
    relative: bool = False,
    errors: Errors = "raise",
) -> NDArray[np.int16]:
    """An int16 array of shape ``(rows, *shape)`` with the index of the Pin on each square.

    An empty square is -1, and a missing row -2 throughout. A board of another shape is a bad row.
    The default shape is (8, 8) for "fen" and (9, 9) for "sfen". Compare with Pin("N").index: the
    Pin itself equals no number. With relative=True, a row in which the second player moves is
    flipped first.
    """
    result = _run(_core.boards, open_column(data), errors, Reading(dialect, shape, relative))
    return as_array(result.outputs[0], np.int16).reshape(result.rows, *result.about)


def square_counts(
    data: Any,
    dialect: Dialect,
    *,
    shape: Shape = None,
    pieces: Pieces = None,
    relative: bool = False,
    errors: Errors = "raise",
) -> NDArray[np.int64]:
    """An int64 array of shape ``(pieces, *shape)``: in how many rows each piece is on each square.

    Pieces that are not listed, and missing rows, count nowhere. With relative=True, a row in which
    the second player moves is flipped first.
    """
    reading = Reading(dialect, shape, relative)
    result = _run(_core.square_counts, open_column(data), errors, reading, pieces)
    return as_array(result.outputs[0], np.int64).reshape(-1, *result.about)


def _dtype_name(dtype: DTypeLike) -> str:
    try:
        return str(np.dtype(dtype))
    except SyntaxError:  # from NumPy's reading of a text such as "2 9" as a shape
        raise TypeError(f"data type {dtype!r} not understood") from None


def planes(
    data: Any,
    dialect: Dialect,
    *,
    shape: Shape = None,
    pieces: Pieces = None,
    extras: Iterable[Extra] = (),
    relative: bool = False,
    dtype: DTypeLike = "uint8",
    out: NDArray[Any] | None = None,
    errors: Errors = "raise",
) -> NDArray[Any]:
    """A network's input: an array of shape ``(rows, planes, *shape)``, all zero in a missing row.

    There is a plane of 0 and 1 for each of `pieces`; any other piece makes a bad row.

    - extras: more planes, in the order given. "turn" is all 1 if the first player moves, before any
      flip. "castling" is four planes, for K Q k q. "en_passant" marks that square. "hands" has a
      plane for each of the pieces, filled with its count.
    - relative: flip a row in which the second player moves.
    - dtype: bool, uint8 or float32.
    - out: an array of just that shape and dtype, to fill and return.
    """
    options = pieces, extras, _dtype_name(dtype)
    return _fill(_core.planes, data, errors, Reading(dialect, shape, relative), options, dtype, out)


def legal_move_counts(data: Any, dialect: Dialect, *, errors: Errors = "raise") -> Any:
    """A column of how many legal moves each position of chess has, in the data's library.

    A position that could not start a game is a bad row. A Polars expression gives an expression.
    """

    def build(column: Reader, library: Builder) -> Any:
        (output,) = _run(
            _core.legal_move_counts, column, errors, Reading(dialect, None), layout=library.layout
        ).outputs
        return library.column(library.numbers(output, np.int16))

    return _engine.in_library_of(data, errors, build)


def legal_move_masks(
    data: Any,
    dialect: Dialect,
    *,
    relative: bool = False,
    out: NDArray[np.bool_] | None = None,
    errors: Errors = "raise",
) -> NDArray[np.bool_]:
    """A boolean array of shape ``(rows, 1968)``: which of CHESS_MOVES are legal in each position.

    A missing row is all False, and a position that could not start a game is a bad row. With
    relative=True, a row in which Black moves is flipped first. out is as in planes.
    """
    reading = Reading(dialect, None, relative)
    return _fill(_core.legal_move_masks, data, errors, reading, (), np.bool_, out)


def _fill(
    job: _engine.Job,
    data: Any,
    errors: Errors,
    reading: Reading,
    options: tuple[object, ...],
    dtype: DTypeLike,
    out: NDArray[Any] | None,
) -> NDArray[Any]:
    """Runs a job that writes an array, which is `out` if that is given."""
    column = open_column(data)
    if out is not None:
        if not isinstance(out, np.ndarray):
            raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
        column = column.in_memory()
    result = _run(job, column, errors, reading, *options, out)
    if out is None:
        return as_array(result.outputs[0], dtype).reshape(result.rows, *result.about)
    if result.rows != len(out):
        raise RuntimeError(f"the column had {result.rows} rows, though its length was {len(out)}")
    return out


def fields(data: Any, dialect: Dialect, shape: Shape, errors: Errors) -> Any:
    reading = Reading(dialect, reusable(shape))

    def build(column: Reader, library: Builder) -> Any:
        outputs = _run(
            _core.position_fields, column, errors, reading, layout=library.layout
        ).outputs
        return library.table(
            {
                "turn": library.categories(outputs[0], ["first", "second"]),
                "castling": library.texts(outputs[1]),
                "en_passant": library.texts(outputs[2]),
                "halfmove_clock": library.numbers(outputs[3], np.int32),
                "move_number": library.numbers(outputs[4], np.int32),
            }
        )

    return _engine.in_library_of(data, errors, build)


def problems(data: Any, dialect: Dialect, shape: Shape) -> list[Problem]:
    return _engine.list_problems(_core.position_problems, data, *Reading(dialect, shape))


def _run(
    job: _engine.Job,
    column: Reader,
    errors: Errors,
    reading: Reading,
    *options: object,
    layout: int = FOR_NUMPY,
) -> Result:
    return _engine.run(job, _engine.request(column, errors, layout), *reading, *options)
