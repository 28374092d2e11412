"""Draws ordinary shogi as its players know it: kanji on pentagons, and hands beside the board."""

from collections.abc import Iterator

from gamenote._core import Pin, Position
from gamenote._drawing import svg
from gamenote._drawing.svg import EDGE, GAP, INK, PAPER

SIDE = 9
CELL = 34
HAND_WIDTH = 60
LEFT, TOP = HAND_WIDTH + 22, 26  # of the board
BOARD, WOOD, PROMOTED = "#f0cf8a", "#fff3d6", "#b71c1c"

HAND_ORDER = "RBGSNLP"
KANJI = dict(zip("KRBGSNLP", "玉飛角金銀桂香歩", strict=True))
KANJI |= dict(zip(["+R", "+B", "+S", "+N", "+L", "+P"], "龍馬全圭杏と", strict=True))
RANKS = "一二三四五六七八九"
CAPTIONS = {"first": "Black (sente) to move", "second": "White (gote) to move", None: ""}


def is_ordinary(position: Position) -> bool:
    """On another board, the same letters may stand for other pieces."""
    if (position.dialect, position.shape) != ("sfen", (SIDE, SIDE)) or position.marks:
        return False
    held = {str(pin) for pin in position.hands[0]} | {str(pin.flip()) for pin in position.hands[1]}
    on_board = {str(pin).upper() for pin in position.counts()}
    return held <= set(HAND_ORDER) and on_board <= KANJI.keys()


def draw(position: Position) -> str:
    right, bottom = LEFT + SIDE * CELL, TOP + SIDE * CELL
    width, height = right + LEFT, bottom + 30
    parts = [svg.box(1, 1, width - 2, height - 2, PAPER, radius=5)]
    for i in range(SIDE):
        middle = (i + 0.5) * CELL
        parts.append(svg.text(LEFT + middle, TOP / 2, str(SIDE - i)))
        # Players write a rank in kanji, and SFEN and Position.at write it as a letter.
        parts.append(svg.text(right + 11, TOP + middle, RANKS[i]))
        parts.append(svg.text(LEFT - 9, TOP + middle, "abcdefghi"[i], EDGE, size=11))
    for i, pin in enumerate(position.squares):
        x, y = LEFT + i % SIDE * CELL, TOP + i // SIDE * CELL
        parts.append(svg.box(x, y, CELL, CELL, BOARD))
        if pin:
            parts.append(_piece(pin, x + CELL / 2, y + CELL / 2))
    # Each player's hand is at their own right, and starts at their own edge of the board.
    first, second = position.hands
    parts += _hand(first, width - HAND_WIDTH, bottom - CELL / 2, -CELL, "☗")
    parts += _hand(second, GAP, TOP + CELL / 2, CELL, "☖")
    parts.append(svg.text(LEFT, bottom + 15, CAPTIONS[position.turn], anchor="start"))
    return svg.picture(str(position), width, height, parts)


def _piece(pin: Pin, x: float, y: float) -> str:
    """The second player's pieces are turned round, and their king has its own character."""
    kanji = "王" if str(pin) == "k" else KANJI[str(pin).upper()]
    return (
        f'<g transform="translate({x:g} {y:g}) rotate({0 if pin.is_first_player else 180})">'
        f'<polygon points="0,-15 10,-11 13.5,15 -13.5,15 -10,-11" fill="{WOOD}" stroke="#6b5a33"/>'
        f"{svg.text(0, 2, kanji, PROMOTED if pin.is_enhanced else INK, size=19)}</g>"
    )


def _hand(hand: dict[Pin, int], x: float, y: float, step: int, sign: str) -> Iterator[str]:
    yield svg.text(x + CELL / 2, y, sign, size=20)
    for place, pin in enumerate(sorted(hand, key=lambda pin: HAND_ORDER.index(pin.type)), start=1):
        yield _piece(pin, x + CELL / 2, y + place * step)
        if hand[pin] > 1:
            count = str(hand[pin])
            size = min(13, 36 // len(count))
            yield svg.text(x + CELL, y + place * step + 6, count, anchor="start", size=size)
