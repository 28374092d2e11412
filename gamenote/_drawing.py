"""SVG pictures for notebooks. Each paints its own background, so it suits a page of any colour."""

import html
import re
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import singledispatch

from gamenote._core import Coord, CoordSet, Layouts, Position, Tile, TileSet

PAPER = "#fbf7ec"
SHADE = "#e9dfc6"
EDGE = "#8c8675"
INK = "#1f1f1f"
MARK = "#1f6fb2"
WALL = "#6b6558"
WHITE = "#ffffff"
HEAT = "#ee7a30"
SHOTS = {"miss": ("#cfe0ee", MARK, "o"), "hit": (MARK, WHITE, "x"), "sunk": (INK, WHITE, "#")}

FACE_SIZE = 36  # the side of half a domino
GAP = 6
CELL = 28  # the side of a square
ONE_TO_TEN = [str(number) for number in range(1, 11)]

# Where the pips of each face sit, on a 3x3 grid numbered row by row.
PIPS = [(), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8)]
# The selector after the black pawn keeps it from becoming an emoji.
GLYPHS = {**dict(zip("KQRBNPkqrbn", "♔♕♖♗♘♙♚♛♜♝♞", strict=True)), "p": "♟\ufe0e"}
NOT_IN_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@singledispatch
def draw(thing: object) -> str | None:
    raise TypeError(f"cannot draw {type(thing).__name__}")


@draw.register
def _draw_tile(tile: Tile) -> str:
    return _dominoes(str(tile), [tile])


@draw.register
def _draw_tiles(tiles: TileSet) -> str:
    if tiles:
        return _dominoes(str(tiles), list(tiles))
    return _svg("", 80, CELL, [_box(1, 1, 78, CELL - 2, PAPER), _text(40, CELL / 2, "no tiles")])


@draw.register
def _draw_squares(squares: CoordSet) -> str:
    def square(row: int, col: int, x: float, y: float) -> Iterator[str]:
        yield _box(x, y, CELL, CELL, MARK if Coord(row + 1, col + 1) in squares else PAPER)

    return _grid(str(squares), ONE_TO_TEN, ONE_TO_TEN, square)


@draw.register
def _draw_layouts(layouts: Layouts) -> str:
    """Each square not yet shot shows its chance in percent, and the likeliest is the darkest."""
    total = layouts.index(layouts[-1]) + 1 if layouts else 0  # len() overflows on 32-bit builds
    counts = layouts.counts()
    outcomes = {square.index: _outcome_word(outcome) for square, outcome in layouts.shots}
    most = max((count for i, count in enumerate(counts) if i not in outcomes), default=0)

    def square(row: int, col: int, x: float, y: float) -> Iterator[str]:
        outcome, count = outcomes.get(row * 10 + col), counts[row * 10 + col]
        if outcome is None:
            fill, ink = _blend(PAPER, HEAT, count / (most or 1)), INK
            label = (f"{100 * count / total:.0f}" if 200 * count > total else "<1") if count else ""
        else:
            fill, ink, label = SHOTS[outcome]
        yield _box(x, y, CELL, CELL, fill)
        yield _text(x + CELL / 2, y + CELL / 2, label, ink, size=12)

    title = f"{total:,} layout{'s' * (total != 1)}"
    rows, cols = (ONE_TO_TEN[:count] for count in layouts.size)
    return _grid(title, rows, cols, square, [title, "% chance; o miss, x hit, # sunk"])


def _outcome_word(outcome: str | tuple[str, str] | CoordSet) -> str:
    """A pair is a hit that names its ship. A ship's name or its squares mean that it sank."""
    if isinstance(outcome, tuple):
        return "hit"
    return outcome if isinstance(outcome, str) and outcome in SHOTS else "sunk"


def _blend(start: str, end: str, share: float) -> str:
    channels = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


@draw.register
def _draw_position(position: Position) -> str | None:
    if len(position.shape) != 2:
        return None
    ranks, files = position.shape
    marks = position.marks
    is_shogi = position.dialect == "sfen"
    letters = {str(pin) for pin in position.counts()}
    is_chess = position.shape == (8, 8) and not is_shogi and letters <= set(GLYPHS)

    def square(row: int, col: int, x: float, y: float) -> Iterator[str]:
        pin, mark = position.squares[row * files + col], marks.get(row * files + col, "")
        is_dark = not is_shogi and (ranks - row + col) % 2
        yield _box(x, y, CELL, CELL, WALL if mark == "*" else SHADE if is_dark else PAPER)
        if mark == "*":
            yield f'<path d="M{x} {y}l{CELL} {CELL}m0 -{CELL}l-{CELL} {CELL}" stroke="{PAPER}"/>'
        elif pin and is_chess:
            yield from _chess_piece(str(pin), mark, x, y)
        elif pin:
            face, ink = (WHITE, INK) if pin.is_first_player else (INK, WHITE)
            token = "|" * ("|" in mark) + str(pin) + mark.strip("|")
            yield _box(x + 2, y + 3, CELL - 4, CELL - 6, face, radius=6)
            yield _text(x + CELL / 2, y + CELL / 2, token, ink, size=min(13, 39 // len(token)))

    captions = [f"{position.turn} to move"] if position.turn else []
    for side, hand in zip(("first", "second"), position.hands, strict=True):
        held = " ".join(f"{count if count > 1 else ''}{pin}" for pin, count in hand.items())
        captions += [f"{side} holds {held}"] if held else []
    numbers = [str(number) for number in range(files if is_shogi else ranks, 0, -1)]
    alphabet = string.ascii_lowercase.ljust(255)[: ranks if is_shogi else files]
    rows, cols = (alphabet, numbers) if is_shogi else (numbers, alphabet)
    return _grid(str(position), rows, cols, square, captions)


def _chess_piece(letter: str, mark: str, x: float, y: float) -> Iterator[str]:
    """A white piece's glyph is only an outline, so the solid glyph is drawn under it in white."""
    if letter.isupper():
        yield _text(x + CELL / 2, y + CELL / 2, GLYPHS[letter.lower()], WHITE, size=CELL - 2)
    yield _text(x + CELL / 2, y + CELL / 2, GLYPHS[letter], size=CELL - 2)
    if mark:
        yield _text(x + 1, y + 6, mark, MARK, anchor="start")


def _dominoes(title: str, tiles: Sequence[Tile]) -> str:
    """Draw the tiles upright, with the high face on top, fourteen to a row."""
    parts = []
    for i, tile in enumerate(tiles):
        x, y = 1 + i % 14 * (FACE_SIZE + GAP), 1 + i // 14 * (2 * FACE_SIZE + GAP)
        parts.append(_box(x, y, FACE_SIZE, 2 * FACE_SIZE, PAPER, radius=5))
        parts.append(f'<path d="M{x + 4} {y + FACE_SIZE}h{FACE_SIZE - 8}" stroke="{EDGE}"/>')
        for top, face in (y, tile.high), (y + FACE_SIZE, tile.low):
            for row, col in (divmod(place, 3) for place in PIPS[face]):
                cx, cy = x + (col + 1) * FACE_SIZE / 4, top + (row + 1) * FACE_SIZE / 4
                parts.append(f'<circle cx="{cx:g}" cy="{cy:g}" r="3.3" fill="{INK}"/>')
    width = min(len(tiles), 14) * (FACE_SIZE + GAP) - GAP + 2
    height = (len(tiles) + 13) // 14 * (2 * FACE_SIZE + GAP) - GAP + 2
    return _svg(title, width, height, parts)


def _grid(
    title: str,
    rows: Sequence[str],
    cols: Sequence[str],
    square: Callable[[int, int, float, float], Iterable[str]],
    captions: Sequence[str] = (),
) -> str:
    """Draw a labelled board with captions below it. `square(row, col, x, y)` draws each square."""
    bottom = (len(rows) + 1) * CELL
    width = max([(len(cols) + 1) * CELL, *(CELL + 8 * len(line) for line in captions)]) + 2 * GAP
    height = bottom + 20 * len(captions) + 2 * GAP
    parts = [_box(1, 1, width - 2, height - 2, PAPER, radius=5)]
    parts += (_text((col + 1.5) * CELL, CELL / 2, label) for col, label in enumerate(cols))
    for row, label in enumerate(rows):
        parts.append(_text(CELL / 2, (row + 1.5) * CELL, label))
        for col in range(len(cols)):
            parts += square(row, col, (col + 1) * CELL, (row + 1) * CELL)
    parts += (
        _text(CELL, bottom + 16 + 20 * i, line, anchor="start") for i, line in enumerate(captions)
    )
    return _svg(title, width, height, parts)


def _svg(title: str, width: int, height: int, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace">'
        f"<title>{_escape(title)}</title>{''.join(parts)}</svg>"
    )


def _box(x: float, y: float, width: float, height: float, fill: str, radius: int = 0) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius}" '
        f'fill="{fill}" stroke="{EDGE}"/>'
    )


def _text(
    x: float, y: float, text: str, fill: str = INK, anchor: str = "middle", size: int = 13
) -> str:
    """Centre the text on `y` by an offset, because not every renderer knows dominant-baseline."""
    style = f'fill="{fill}" text-anchor="{anchor}" font-size="{size}"'
    return f'<text x="{x:g}" y="{y + 0.35 * size:g}" {style}>{_escape(text)}</text>'


def _escape(text: str) -> str:
    return html.escape(NOT_IN_XML.sub("\ufffd", text), quote=False)
