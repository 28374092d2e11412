"""Draws a chess board. The pieces are shapes and not characters, so they need no font."""

from collections.abc import Iterator, Mapping

from gamenote._core import ChessGame, Position
from gamenote._drawing import svg
from gamenote._drawing.svg import INK, MARK, PAPER, WHITE

CELL = 40
MARGIN = 20
LIGHT, DARK = "#f1e2c0", "#b98d62"
MOVED, CHECKED = "#c5d63c", "#f0302a"
BLACK = "#33302e"

# Each piece fits a square of 40. It has its outline, which is filled, and lines inside that.
BASE = "M10 35.5v-3q0-2 2-2h16q2 0 2 2v3z"
PIECES = {
    "P": (
        "M20 9a4.6 4.6 0 0 0-2.7 8.3l-2.3 1.2v2h2.5c0 4-2 7.5-4.5 10h14"
        "c-2.5-2.5-4.5-6-4.5-10h2.5v-2l-2.3-1.2A4.6 4.6 0 0 0 20 9z",
        "",
    ),
    "R": (
        "M11 6.5h4v3.2h3V6.5h4v3.2h3V6.5h4v7l-3.3 2.7 1.3 14.3H13l1.3-14.3L11 13.5z",
        "M15 16.3h10M14.5 27h11",
    ),
    "N": (
        "M13 30.5c0-4.5 4.8-7 6.3-11.5-2 1.4-3.5 1.5-5.2 2.3l-2.4 2.5-4.5-2.8"
        " .8-3 5.3-7 .7-6 3.8 3.3c8.5 0 12.2 8 10.2 22.2z",
        "M15.3 13.6l.9-.9M21.5 11.5c3.5 2 4.7 7 4.2 15",
    ),
    "B": (
        "M20 3.8a2 2 0 0 0-1 3.7c-4 3.5-6.3 7.2-6.3 10.7 0 2.6 1.3 4.5 3.3 5.6"
        "l-1 2.2h1.8L13 30.5h14L23.2 26H25l-1-2.2c2-1.1 3.3-3 3.3-5.6"
        " 0-3.5-2.3-7.2-6.3-10.7a2 2 0 0 0-1-3.7z",
        "M23.5 12.5L19.5 18M16.8 23.8h6.4",
    ),
    "Q": (
        "M12 30.5L6.8 13.8a2 2 0 1 1 1.3-.6L13.5 21l-.5-11.2a2 2 0 1 1 1.2-.3l3.3 10.5"
        " 1.9-12a2 2 0 1 1 1.2 0l1.9 12 3.3-10.5a2 2 0 1 1 1.2 .3L26.5 21l5.4-7.8"
        "a2 2 0 1 1 1.3 .6L28 30.5z",
        "M12.3 26.3q7.7-2 15.4 0",
    ),
    "K": (
        "M18.7 3.3h2.6V6H24v2.6h-2.7v4.9l.9 2c4-4 11-2.5 11 3.3 0 3.7-3.2 5.7-5 8"
        "l-.2 3.7H12l-.2-3.7c-1.8-2.3-5-4.3-5-8 0-5.8 7-7.3 11-3.3l.9-2V8.6H16V6h2.7z",
        "M20 17v8M12.8 26.6q7.2-2 14.4 0",
    ),
}


def is_ordinary(position: Position) -> bool:
    letters = {str(pin).upper() for pin in position.counts()}
    is_chess = position.shape == (8, 8) and position.dialect != "sfen" and letters <= PIECES.keys()
    return is_chess and "*" not in position.marks.values()


def draw_game(game: ChessGame, is_turned: bool) -> str:
    """The squares that the last move changed are marked, and so is a king in check."""
    position = game.position
    before = game.undo().position if game.moves() else position
    changes = enumerate(zip(before.squares, position.squares, strict=True))
    tints = {square: MOVED for square, (old, new) in changes if old != new}
    mover, other = ("White", "Black") if game.turn == "first" else ("Black", "White")
    if game.is_check:
        king = "K" if game.turn == "first" else "k"
        tints[[str(pin) for pin in position.squares].index(king)] = CHECKED
    caption = {
        None: f"{mover} to move" + ", in check" * game.is_check,
        "checkmate": f"Checkmate: {other} wins",
        "stalemate": "Stalemate",
        "insufficient": "Draw: neither side can mate",
        "repetition": "Draw by repetition",
        "movelimit": "Draw by the fifty-move rule",
    }[game.ending]
    return draw(position, is_turned, [caption], tints)


def draw(position: Position, is_turned: bool, captions: list[str], tints: Mapping[int, str]) -> str:
    edge = MARGIN + 8 * CELL
    width = max([edge, *(MARGIN + 7 * len(line) for line in captions)]) + MARGIN
    height = edge + MARGIN + 20 * len(captions) + 4 * bool(captions)
    parts = [svg.box(1, 1, width - 2, height - 2, PAPER, radius=5)]
    marks = position.marks
    for i in range(8):
        middle, shown = MARGIN + (i + 0.5) * CELL, 7 - i if is_turned else i
        parts.append(svg.text(middle, edge + MARGIN / 2, "abcdefgh"[shown]))
        parts.append(svg.text(MARGIN / 2 + 1, middle, str(8 - shown)))
    for square, pin in enumerate(position.squares):
        row, col = divmod(63 - square if is_turned else square, 8)
        x, y = MARGIN + col * CELL, MARGIN + row * CELL
        frame = f'x="{x}" y="{y}" width="{CELL}" height="{CELL}" shape-rendering="crispEdges"'
        parts.append(f'<rect {frame} fill="{DARK if (row + col) % 2 else LIGHT}"/>')
        if square in tints:
            parts.append(f'<rect {frame} fill="{tints[square]}" fill-opacity="0.6"/>')
        parts += _piece(str(pin), x, y) if pin else ()
        if square in marks:
            parts.append(svg.text(x + 2, y + 7, marks[square], MARK, anchor="start"))
    parts += (
        svg.text(MARGIN, edge + MARGIN + 10 + 20 * i, line, anchor="start", size=14)
        for i, line in enumerate(captions)
    )
    return svg.picture(str(position), width, height, parts)


def _piece(letter: str, x: int, y: int) -> Iterator[str]:
    outline, lines = PIECES[letter.upper()]
    fill, detail = (WHITE, INK) if letter.isupper() else (BLACK, "#d8d2c8")
    yield (
        f'<g aria-label="{letter}" transform="translate({x} {y})" stroke-width="1.2" '
        f'stroke-linejoin="round" stroke-linecap="round">'
        f'<path d="{outline}{BASE}" fill="{fill}" stroke="#000000"/>'
    )
    yield f'<path d="{lines}" fill="none" stroke="{detail}"/></g>' if lines else "</g>"
