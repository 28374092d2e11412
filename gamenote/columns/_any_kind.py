"""The two functions that take tokens, sets, positions and games alike."""

from typing import Any, Literal, overload

from gamenote import Position
from gamenote._value_types import SET_TYPES, ValueSet
from gamenote.columns import _games, _positions, _sets, _tokens
from gamenote.columns._engine import Errors, Problem
from gamenote.columns._positions import Dialect, Shape
from gamenote.columns._tokens import Letter, Numbers, Options


@overload
def fields(
    data: Any,
    kind: type[Position],
    dialect: Dialect,
    *,
    shape: Shape = None,
    errors: Errors = "raise",
) -> Any: ...
@overload
def fields(
    data: Any,
    kind: _tokens.Kind,
    dialect: None = None,
    *,
    errors: Errors = "raise",
    strict: bool = False,
    letter: Letter = None,
    numbers: Numbers = None,
    source: str | None = None,
) -> Any: ...
def fields(
    data: Any,
    kind: Any,
    dialect: Dialect | None = None,
    *,
    shape: Shape = None,
    errors: Errors = "raise",
    strict: bool = False,
    letter: Letter = None,
    numbers: Numbers = None,
    source: str | None = None,
) -> Any:
    """A table of each cell's attributes, null where it is missing, in the data's library.

    - Pin: type, side, state, is_terminal
    - Tile: id, high, low, pips, is_double
    - LargeTile: high, low, pips, is_double
    - Coord: square, row, col
    - cgsn: status, category, is_inferable
    - Position: turn, castling, en_passant, halfmove_clock, move_number

    Position needs a dialect, and takes shape and errors. The other kinds take the options of
    encode. A Polars expression gives a struct expression.
    """
    options = Options(strict=strict, letter=letter, numbers=numbers, source=source)
    if kind is Position:
        return _positions.fields(data, _dialect_alone(dialect, options), shape, errors)
    _refuse_options("only Position takes", dialect=dialect, shape=shape)
    return _tokens.fields(data, kind, **options | {"errors": errors})


@overload
def problems(
    data: Any,
    kind: type[Position],
    dialect: Dialect,
    *,
    shape: Shape = None,
) -> list[Problem]: ...
@overload
def problems(
    data: Any,
    kind: _tokens.Kind | type[ValueSet],
    dialect: None = None,
    *,
    strict: bool = False,
    letter: Letter = None,
    numbers: Numbers = None,
    source: str | None = None,
) -> list[Problem]: ...
@overload
def problems(
    data: Any,
    kind: Literal["game"],
    dialect: None = None,
    *,
    start: Any = None,
) -> list[Problem]: ...
def problems(
    data: Any,
    kind: Any,
    dialect: Dialect | None = None,
    *,
    start: Any = None,
    shape: Shape = None,
    strict: bool = False,
    letter: Letter = None,
    numbers: Numbers = None,
    source: str | None = None,
) -> list[Problem]:
    """Every bad row, as a Problem(row, value, reason).

    Position needs a dialect, and takes a shape. The kind "game" lists the chess games that cannot
    be replayed, and takes start as plies does. The other kinds take the options of encode.
    """
    options = Options(strict=strict, letter=letter, numbers=numbers, source=source)
    if isinstance(kind, str) and kind == "game":
        _refuse_options("'game' takes no", dialect=dialect, shape=shape, **options)
        return _games.problems(data, start)
    _refuse_options("only 'game' takes", start=start)
    if kind is Position:
        return _positions.problems(data, _dialect_alone(dialect, options), shape)
    _refuse_options("only Position takes", dialect=dialect, shape=shape)
    is_set = any(kind is set_type for set_type in SET_TYPES)
    list_problems: Any = _sets.problems if is_set else _tokens.problems
    found: list[Problem] = list_problems(data, kind, **options)
    return found


def _dialect_alone(dialect: Dialect | None, token_options: Options) -> Dialect:
    """The dialect of a call on positions, which must not have any option for tokens."""
    _refuse_options("Position takes no", **token_options)
    if dialect is None:
        raise TypeError("Position needs a dialect: 'fen', 'sfen', 'fairy' or 'feen'")
    return dialect


def _refuse_options(complaint: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None and not (name == "strict" and value is False):
            raise TypeError(f"{complaint} {name}=")
