"""Draws a domino table. A long line turns its corners, so that the picture stays nearly square.

A place is a complex number in halves of a tile, with its real part to the right and its imaginary
part downwards. So multiplying a direction by 1j turns it clockwise.
"""

from collections.abc import Iterator
from typing import NamedTuple

from gamenote._core import Chain, Tile
from gamenote._drawing import dominoes, svg
from gamenote._drawing.dominoes import FACE_SIZE
from gamenote._drawing.svg import MARK, WHITE

FELT, NEWEST = "#2f6b4f", "#ffe9a8"
DIRECTIONS = {"L": -1 + 0j, "R": 1 + 0j, "U": -1j, "D": 1j}


class Half(NamedTuple):
    face: int
    place: complex


Laid = tuple[Half, Half]


class Table(NamedTuple):
    tiles: list[Laid]
    ends: dict[str, complex]  # where the letter of each open arm goes


def lay_out(chain: Chain) -> Table:
    """A spinner whose arms are open is the centre. Each arm then winds within its own quarter."""
    arms: dict[str, list[Tile]] = {arm: [] for arm in DIRECTIONS}
    spinner = Tile(0, 0)
    for word in str(chain).split():
        arms[word[4]].append(Tile(word[:3]))
        spinner = Tile(word[:3]) if word.endswith("*") else spinner
    line = arms["L"][::-1] + arms["R"]
    if not line:
        return Table([], {})
    if "U" not in chain.ends:
        tiles, end = _wind(line, chain.ends["L"], -1 + 0j, 1 + 0j, (0, 7 + len(line) // 7))
        return Table(tiles, {"L": -1 + 0j, "R": end})
    middle = line.index(spinner)
    arms |= {"L": line[:middle][::-1], "R": line[middle + 1 :]}
    table = Table([(Half(spinner.high, -0.5j), Half(spinner.high, 0.5j))], {})
    for arm, outward in DIRECTIONS.items():
        start = outward * (0.5 if arm in "UD" else 0)
        band = 3, 7 + len(arms[arm]) // 8
        tiles, table.ends[arm] = _wind(arms[arm], spinner.high, start, outward, band)
        table.tiles.extend(tiles)
    return table


def _wind(
    tiles: list[Tile], face: int, place: complex, outward: complex, band: tuple[int, int]
) -> tuple[list[Laid], complex]:
    """Lays tiles on from the half at `place`, to and fro within a band of distances.

    Returns them, and the place after the last. A double lies across the line, except at a corner.
    """
    laid: list[Laid] = []
    heading = along = outward
    aside = outward * 1j
    for tile in tiles:
        reach = ((place + 2 * along) / outward).real
        if heading == aside:
            heading = along = -along
            first, second = place + aside, place + aside + along
        elif reach > band[1] or (along != outward and reach < band[0]):
            heading = aside
            first = place + aside * (1.5 if _is_across(laid[-1], along) else 1)
            second = first + aside
        elif tile.is_double:
            first, second = place + along - aside / 2, place + along + aside / 2
        else:
            first, second = place + along, place + 2 * along
        laid.append((Half(face, first), Half(tile.other(face), second)))
        face = tile.other(face)
        place = (first + second) / 2 if _is_across(laid[-1], heading) else second
    return laid, place + heading


def _is_across(tile: Laid, heading: complex) -> bool:
    return ((tile[1].place - tile[0].place) / heading).real == 0


def draw(chain: Chain) -> str:
    table = lay_out(chain)
    places = [half.place for tile in table.tiles for half in tile] + [*table.ends.values()] or [0j]
    left, top = min(p.real for p in places), min(p.imag for p in places)
    across, down = max(p.real for p in places) - left, max(p.imag for p in places) - top
    span = max(across, 7)  # a short line is not blown up to fill a chat
    origin = complex(left - (span - across) / 2 - 0.9, top - 0.9)
    width, height = round((span + 1.8) * FACE_SIZE), round((down + 1.8) * FACE_SIZE) + 24
    newest = str(chain).rpartition(" ")[2][:3]

    def parts() -> Iterator[str]:
        yield svg.box(1, 1, width - 2, height - 2, FELT, radius=8)
        for tile in table.tiles:
            faces = [(half.face, (half.place - origin) * FACE_SIZE) for half in tile]
            is_newest = str(Tile.of(tile[0].face, tile[1].face)) == newest
            yield from dominoes.draw_halves(*faces, fill=NEWEST if is_newest else svg.PAPER)
        for arm, place in table.ends.items():
            centre = (place - origin) * FACE_SIZE
            yield f'<circle cx="{centre.real:g}" cy="{centre.imag:g}" r="13" fill="{WHITE}"/>'
            yield svg.text(centre.real, centre.imag, arm, MARK, size=19)
        caption = f"Count: {chain.count}" if table.tiles else "No tile has been played"
        yield svg.text(width / 2, height - 20, caption, WHITE, size=max(16, width // 26))

    return svg.picture(str(chain), width, height, parts())
