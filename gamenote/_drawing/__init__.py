"""SVG pictures for notebooks. Each paints its own background, so it suits a page of any colour."""

from collections.abc import Callable
from typing import Any

from gamenote._core import (
    ChessGame,
    CoordSet,
    LargeTile,
    LargeTileSet,
    Layouts,
    NotationError,
    Position,
    Tile,
    TileSet,
)
from gamenote._drawing import dominoes, positions, squares

DRAWERS: dict[type, Callable[[Any], str | None]] = {
    Tile: dominoes.draw_tile,
    LargeTile: dominoes.draw_tile,
    TileSet: dominoes.draw_tiles,
    LargeTileSet: dominoes.draw_tiles,
    CoordSet: squares.draw_squares,
    Layouts: squares.draw_odds,
    Position: positions.draw_position,
    ChessGame: positions.draw_game,
}


def draw(thing: object) -> str | None:
    """This is every type's _repr_svg_. For None, a notebook shows the repr."""
    drawer = DRAWERS.get(type(thing))
    try:
        return drawer(thing) if drawer else None
    except NotationError as error:
        if error.reason != "ambiguous_position":
            raise
        return None
