"""Draws the position of any game that has a flat board."""

import string
from collections.abc import Iterator

from gamenote._core import Position
from gamenote._drawing import chess, shogi, svg
from gamenote._drawing.svg import CELL, INK, PAPER, WHITE

SHADE = "#e9dfc6"
WALL = "#6b6558"


def draw_position(position: Position, is_turned: bool) -> str | None:
    if len(position.shape) != 2:
        return None
    if shogi.is_ordinary(position):
        return shogi.draw(position, is_turned)
    if chess.is_ordinary(position):
        return chess.draw(position, is_turned, _captions(position, is_chess=True), {})
    ranks, files = position.shape
    marks = position.marks
    is_shogi = position.dialect == "sfen"
    order = -1 if is_turned else 1

    def square(row: int, col: int, x: float, y: float) -> Iterator[str]:
        row, col = range(ranks)[::order][row], range(files)[::order][col]
        pin, mark = position.squares[row * files + col], marks.get(row * files + col, "")
        is_dark = not is_shogi and (ranks - row + col) % 2
        yield svg.box(x, y, CELL, CELL, WALL if mark == "*" else SHADE if is_dark else PAPER)
        if mark == "*":
            yield f'<path d="M{x} {y}l{CELL} {CELL}m0 -{CELL}l-{CELL} {CELL}" stroke="{PAPER}"/>'
        elif pin:
            face, ink = (WHITE, INK) if pin.is_first_player != is_shogi else (INK, WHITE)
            token = "|" * ("|" in mark) + str(pin) + mark.strip("|")
            yield svg.box(x + 2, y + 3, CELL - 4, CELL - 6, face, radius=6)
            yield svg.text(x + CELL / 2, y + CELL / 2, token, ink, size=min(13, 39 // len(token)))

    captions = _captions(position, is_chess=False)
    numbers = [str(number) for number in range(files if is_shogi else ranks, 0, -1)]
    alphabet = string.ascii_lowercase.ljust(255)[: ranks if is_shogi else files]
    rows, cols = (alphabet, numbers) if is_shogi else (numbers, alphabet)
    return svg.board(str(position), rows[::order], cols[::order], square, captions)


def _captions(position: Position, *, is_chess: bool) -> list[str]:
    names = ("White", "Black") if is_chess else ("First player", "Second player")
    if position.dialect == "sfen":  # In shogi, Black moves first.
        names = "Black", "White"
    captions = [f"{names[position.turn == 'second']} to move"] if position.turn else []
    for name, hand in zip(names, position.hands, strict=True):
        held = " ".join(f"{count if count > 1 else ''}{pin}" for pin, count in hand.items())
        captions += [f"{name} holds {held}"] if held else []
    return captions
