"""Draws the position of any game that has a flat board."""

import string
from collections.abc import Iterator, Mapping

from gamenote._core import ChessGame, Position
from gamenote._drawing import shogi, svg
from gamenote._drawing.svg import CELL, INK, MARK, PAPER, WHITE

SHADE = "#e9dfc6"
MOVED = "#cfe0a0"
CHECKED = "#f0a39a"
WALL = "#6b6558"
# The selector after the black pawn keeps it from becoming an emoji.
GLYPHS = {**dict(zip("KQRBNPkqrbn", "♔♕♖♗♘♙♚♛♜♝♞", strict=True)), "p": "♟\ufe0e"}


def draw_game(game: ChessGame) -> str | None:
    """The squares that the last move changed are marked, and so is a king in check."""
    position = game.position
    before = game.undo().position if game.moves() else position
    changes = enumerate(zip(before.squares, position.squares, strict=True))
    fills = {square: MOVED for square, (old, new) in changes if old != new}
    if game.is_check:
        king = "K" if game.turn == "first" else "k"
        fills[[str(pin) for pin in position.squares].index(king)] = CHECKED
    return draw_position(position, fills)


def draw_position(position: Position, fills: Mapping[int, str] | None = None) -> str | None:
    if len(position.shape) != 2:
        return None
    if shogi.is_ordinary(position):
        return shogi.draw(position)
    ranks, files = position.shape
    marks = position.marks
    is_shogi = position.dialect == "sfen"
    letters = {str(pin) for pin in position.counts()}
    is_chess = position.shape == (8, 8) and not is_shogi and letters <= set(GLYPHS)

    def square(row: int, col: int, x: float, y: float) -> Iterator[str]:
        pin, mark = position.squares[row * files + col], marks.get(row * files + col, "")
        is_dark = not is_shogi and (ranks - row + col) % 2
        fill = WALL if mark == "*" else SHADE if is_dark else PAPER
        yield svg.box(x, y, CELL, CELL, (fills or {}).get(row * files + col, fill))
        if mark == "*":
            yield f'<path d="M{x} {y}l{CELL} {CELL}m0 -{CELL}l-{CELL} {CELL}" stroke="{PAPER}"/>'
        elif pin and is_chess:
            yield from _chess_piece(str(pin), mark, x, y)
        elif pin:
            face, ink = (WHITE, INK) if pin.is_first_player != is_shogi else (INK, WHITE)
            token = "|" * ("|" in mark) + str(pin) + mark.strip("|")
            yield svg.box(x + 2, y + 3, CELL - 4, CELL - 6, face, radius=6)
            yield svg.text(x + CELL / 2, y + CELL / 2, token, ink, size=min(13, 39 // len(token)))

    captions = _captions(position, is_chess)
    numbers = [str(number) for number in range(files if is_shogi else ranks, 0, -1)]
    alphabet = string.ascii_lowercase.ljust(255)[: ranks if is_shogi else files]
    rows, cols = (alphabet, numbers) if is_shogi else (numbers, alphabet)
    return svg.board(str(position), rows, cols, square, captions)


def _captions(position: Position, is_chess: bool) -> list[str]:
    names = ("White", "Black") if is_chess else ("First player", "Second player")
    if position.dialect == "sfen":  # In shogi, Black moves first.
        names = "Black", "White"
    captions = [f"{names[position.turn == 'second']} to move"] if position.turn else []
    for name, hand in zip(names, position.hands, strict=True):
        held = " ".join(f"{count if count > 1 else ''}{pin}" for pin, count in hand.items())
        captions += [f"{name} holds {held}"] if held else []
    return captions


def _chess_piece(letter: str, mark: str, x: float, y: float) -> Iterator[str]:
    """A white piece's glyph is only an outline, so the solid glyph is drawn under it in white."""
    if letter.isupper():
        yield svg.text(x + CELL / 2, y + CELL / 2, GLYPHS[letter.lower()], WHITE, size=CELL - 2)
    yield svg.text(x + CELL / 2, y + CELL / 2, GLYPHS[letter], size=CELL - 2)
    if mark:
        yield svg.text(x + 1, y + 6, mark, MARK, anchor="start")
