"""The two functions that take tokens, sets and positions alike."""

from typing import Any

from gamenote import CoordSet, Position, TileSet
from gamenote.columns import _positions, _sets, _tokens
from gamenote.columns._engine import Problem


def fields(data: Any, kind: _tokens.Kind | type[Position], **options: Any) -> Any:
    """A table of each cell's attributes, null where it is missing, in the data's library.

    Pin       type side state is_terminal
    Tile      id high low pips is_double
    Coord     square row col
    cgsn      status category is_inferable
    Position  turn castling en_passant halfmove_clock move_number

    A Polars expression gives a struct expression. The options are those of encode; or for Position,
    dialect, which it needs, shape and errors.
    """
    if kind is Position:
        return _positions.fields(data, **options)
    token: Any = kind
    return _tokens.fields(data, token, **options)


def problems(
    data: Any, kind: _tokens.Kind | _sets.SetKind | type[Position], **options: Any
) -> list[Problem]:
    """Every bad row, as a Problem(row, value, reason).

    The options are those of encode; or for Position, dialect, which it needs, and shape.
    """
    if kind is Position:
        return _positions.problems(data, **options)
    module: Any = _sets if kind is TileSet or kind is CoordSet else _tokens
    found: list[Problem] = module.problems(data, kind, **options)
    return found
