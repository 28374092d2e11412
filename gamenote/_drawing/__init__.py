"""SVG pictures. Each paints its own background, so it suits a page of any colour."""

from collections.abc import Callable
from typing import Any

from gamenote import _core
from gamenote._drawing import chains, chess, dominoes, positions, squares

DRAWERS: dict[type, Callable[[Any], str]] = {
    _core.Tile: dominoes.draw_tile,
    _core.LargeTile: dominoes.draw_tile,
    _core.TileSet: dominoes.draw_tiles,
    _core.LargeTileSet: dominoes.draw_tiles,
    _core.Chain: chains.draw,
    _core.CoordSet: squares.draw_squares,
    _core.Layouts: squares.draw_odds,
}
# These are also told whether the board is seen from the second player's side.
BOARD_DRAWERS: dict[type, Callable[[Any, bool], str | None]] = {
    _core.Position: positions.draw_position,
    _core.ChessGame: chess.draw_game,
}


def draw_from_side(thing: object, is_turned: bool) -> str | None:
    if board_drawer := BOARD_DRAWERS.get(type(thing)):
        return board_drawer(thing, is_turned)
    drawer = DRAWERS.get(type(thing))
    return drawer(thing) if drawer else None


def draw(thing: object) -> str | None:
    """This is every type's _repr_svg_. For None, a notebook shows the repr."""
    try:
        return draw_from_side(thing, is_turned=False)
    except _core.NotationError as error:
        if error.reason != "ambiguous_position":
            raise
        return None
