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
    parts: list[str] = []
    for i, tile in enumerate(tiles):
        x, y = 1 + i % per_row * (FACE_SIZE + GAP), 1 + i // per_row * (2 * FACE_SIZE + GAP)
        top = complex(x + FACE_SIZE / 2, y + FACE_SIZE / 2)
        halves = (tile.high, top), (tile.low, top + FACE_SIZE * 1j)
        parts += draw_halves(*halves, is_coloured=isinstance(tile, LargeTile))
    width = per_row * (FACE_SIZE + GAP) - GAP + 2
    height = rows * (2 * FACE_SIZE + GAP) - GAP + 2
    return svg.picture(title, width, height, parts)


def draw_halves(
    *halves: tuple[int, complex], fill: str = PAPER, is_coloured: bool = False
) -> Iterator[str]:
    """One tile, upright or lying, from each half's face and centre."""
    (_, first), (_, second) = halves
    is_upright = first.real == second.real
    middle, size = (first + second) / 2, FACE_SIZE * (1 + 2j if is_upright else 2 + 1j)
    size -= 2 + 2j  # so that tiles which touch can be told apart
    corner = middle - size / 2
    yield svg.box(corner.real, corner.imag, size.real, size.imag, fill, radius=5)
    turn = 1 if is_upright else 1j
    start, end = (middle + turn * sign * (FACE_SIZE / 2 - 4) for sign in (-1, 1))
    yield f'<path d="M{start.real:g} {start.imag:g}L{end.real:g} {end.imag:g}" stroke="{EDGE}"/>'
    for face, centre in halves:
        reach, radius = (9, 3.3) if face <= 9 else (11, 2.9)  # four rows need more room
        colour = COLOURS[face] if is_coloured else INK
        for column, heights in enumerate(PIPS[face], start=-1):
            for pip in (centre + turn * complex(9 * column, reach * y) for y in heights):
                yield f'<circle cx="{pip.real:g}" cy="{pip.imag:g}" r="{radius}" fill="{colour}"/>'
