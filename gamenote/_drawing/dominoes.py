"""Draws tiles and hands of dominoes."""

import math
from collections.abc import Iterator, Sequence

from gamenote._core import LargeTile, LargeTileSet, Tile, TileSet
from gamenote._drawing import svg
from gamenote._drawing.svg import CELL, EDGE, GAP, INK, PAPER

FACE_SIZE = 36  # the side of half a domino
MOST_IN_A_ROW = 16

# For each face, the heights of its pips in three columns, from -1 at the top to 1 at the bottom.
TWO, THREE, FOUR = (-1, 1), (-1, 0, 1), (-1, -1 / 3, 1 / 3, 1)
PIPS: list[tuple[Sequence[float], ...]] = [
    ((), (), ()),
    ((), (0,), ()),
    ((1,), (), (-1,)),
    ((1,), (0,), (-1,)),
    (TWO, (), TWO),
    (TWO, (0,), TWO),
    (THREE, (), THREE),
    (THREE, (0,), THREE),
    (THREE, TWO, THREE),
    (THREE, THREE, THREE),
    (FOUR, TWO, FOUR),
    (FOUR, THREE, FOUR),
    (FOUR, FOUR, FOUR),
]
# As in the sets that people own, each face of a large tile has a colour, since 11 looks like 12.
COLOURS = [INK, "#0b87a8", "#2e7d32", "#c62828", "#7a4a21", "#1a3fb0", "#a87900"]
COLOURS += ["#8e24aa", "#00695c", INK, "#d95a00", "#ad1457", "#546e7a"]


def draw_tile(tile: Tile | LargeTile) -> str:
    return _draw_rows(str(tile), [tile])


def draw_tiles(tiles: TileSet | LargeTileSet) -> str:
    if tiles:
        return _draw_rows(str(tiles), [*tiles])
    parts = svg.box(1, 1, 78, CELL - 2, PAPER), svg.text(40, CELL / 2, "no tiles")
    return svg.picture("", 80, CELL, parts)


def _draw_rows(title: str, tiles: Sequence[Tile | LargeTile]) -> str:
    """The tiles stand upright, with the high face on top."""
    rows = math.ceil(len(tiles) / MOST_IN_A_ROW)
    per_row = math.ceil(len(tiles) / rows)
    parts = []
    for i, tile in enumerate(tiles):
        x, y = 1 + i % per_row * (FACE_SIZE + GAP), 1 + i // per_row * (2 * FACE_SIZE + GAP)
        parts.append(svg.box(x, y, FACE_SIZE, 2 * FACE_SIZE, PAPER, radius=5))
        parts.append(f'<path d="M{x + 4} {y + FACE_SIZE}h{FACE_SIZE - 8}" stroke="{EDGE}"/>')
        for top, face in (y, tile.high), (y + FACE_SIZE, tile.low):
            colour = COLOURS[face] if isinstance(tile, LargeTile) else INK
            parts += _draw_pips(face, x + FACE_SIZE / 2, top + FACE_SIZE / 2, colour)
    width = per_row * (FACE_SIZE + GAP) - GAP + 2
    height = rows * (2 * FACE_SIZE + GAP) - GAP + 2
    return svg.picture(title, width, height, parts)


def _draw_pips(face: int, centre_x: float, centre_y: float, colour: str) -> Iterator[str]:
    reach, radius = (9, 3.3) if face <= 9 else (11, 2.9)  # four rows need more room
    for column, heights in enumerate(PIPS[face], start=-1):
        for height in heights:
            x, y = centre_x + 9 * column, centre_y + reach * height
            yield f'<circle cx="{x:g}" cy="{y:g}" r="{radius}" fill="{colour}"/>'
