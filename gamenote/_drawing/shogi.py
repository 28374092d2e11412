"""Draws ordinary shogi as its players know it: kanji on pentagons, and hands beside the board."""

from collections.abc import Iterator

from gamenote._core import Pin, Position
from gamenote._drawing import svg
from gamenote._drawing.svg import EDGE, GAP, INK, PAPER, WHITE

SIDE = 9
CELL = 34
HAND_WIDTH = 60
LEFT, TOP = HAND_WIDTH + 22, 26  # of the board
BOARD, WOOD, PROMOTED = "#f0cf8a", "#fff3d6", "#b71c1c"

HAND_ORDER = "RBGSNLP"
KANJI = dict(zip("KRBGSNLP", "玉飛角金銀桂香歩", strict=True))
KANJI |= dict(zip(["+R", "+B", "+S", "+N", "+L", "+P"], "龍馬全圭杏と", strict=True))
RANKS = "一二三四五六七八九"
# For a font that has no kanji, these are the letters of SFEN and the numbers of the ranks.
LATIN = str.maketrans(
    {kanji: letters for letters, kanji in KANJI.items()}
    | {"王": "K"}
    | {kanji: str(number) for number, kanji in enumerate(RANKS, 1)}
)
CAPTIONS = {"first": "Black (sente) to move", "second": "White (gote) to move", None: ""}


def is_ordinary(position: Position) -> bool:
    """On another board, the same letters may stand for other pieces."""
    if (position.dialect, position.shape) != ("sfen", (SIDE, SIDE)) or position.marks:
        return False
    held = {str(pin) for pin in position.hands[0]} | {str(pin.flip()) for pin in position.hands[1]}
    on_board = {str(pin).upper() for pin in position.counts()}
    return held <= set(HAND_ORDER) and on_board <= KANJI.keys()


def draw(position: Position, is_turned: bool) -> str:
    right, bottom = LEFT + SIDE * CELL, TOP + SIDE * CELL
    width, height = right + LEFT, bottom + 30
    parts = [svg.box(1, 1, width - 2, height - 2, PAPER, radius=5)]
    for i in range(SIDE):
        middle = ((SIDE - 1 - i if is_turned else i) + 0.5) * CELL
        parts.append(svg.text(LEFT + middle, TOP / 2, str(SIDE - i)))
        # Players write a rank in kanji, and SFEN and Position.at write it as a letter.
        parts.append(svg.text(right + 11, TOP + middle, RANKS[i]))
        parts.append(svg.text(LEFT - 9, TOP + middle, "abcdefghi"[i], EDGE, size=11))
    for i, pin in enumerate(position.squares[:: -1 if is_turned else 1]):
        x, y = LEFT + i % SIDE * CELL, float(TOP + i // SIDE * CELL)
        parts.append(svg.box(x, y, CELL, CELL, BOARD))
        if pin:
            parts.append(_piece(pin, x + CELL / 2, y + CELL / 2, is_turned))
    # Each player's hand is at their own right, and starts at their own edge of the board.
    places = (width - HAND_WIDTH, bottom - CELL / 2, -CELL), (GAP, TOP + CELL / 2, CELL)
    for side, hand in enumerate(position.hands):
        x, y, step = places[side ^ is_turned]
        parts.append(_pentagon(x + CELL / 2, y, 0.55, step > 0, WHITE if side else INK))
        parts += _hand(hand, x, y, step, is_turned)
    parts.append(svg.text(LEFT, bottom + 15, CAPTIONS[position.turn], anchor="start"))
    return svg.picture(str(position), width, height, parts)


def _pentagon(
    x: float, y: float, scale: float, faces_down: bool, fill: str, inner: str = ""
) -> str:
    return (
        f'<g transform="translate({x:g} {y:g}) rotate({180 * faces_down}) scale({scale})">'
        f'<polygon points="0,-15 10,-11 13.5,15 -13.5,15 -10,-11" fill="{fill}" stroke="#6b5a33"/>'
        f"{inner}</g>"
    )


def _piece(pin: Pin, x: float, y: float, is_turned: bool) -> str:
    """The far player's pieces are turned round. The second player's king has its own character."""
    kanji = "王" if str(pin) == "k" else KANJI[str(pin).upper()]
    name = svg.text(0, 2, kanji, PROMOTED if pin.is_enhanced else INK, size=19)
    return _pentagon(x, y, 1, pin.is_first_player == is_turned, WOOD, name)


def _hand(hand: dict[Pin, int], x: float, y: float, step: int, is_turned: bool) -> Iterator[str]:
    for place, pin in enumerate(sorted(hand, key=lambda pin: HAND_ORDER.index(pin.type)), start=1):
        yield _piece(pin, x + CELL / 2, y + place * step, is_turned)
        if hand[pin] > 1:
            count = str(hand[pin])
            size = min(13, 36 // len(count))
            yield svg.text(x + CELL, y + place * step + 6, count, anchor="start", size=size)
