"""Follows a shogi game from its USI moves, and notices when a position comes a fourth time.

    python examples/shogi_relay.py 7g7f 3c3d 8h2b+ 3a2b B*4e

It trusts the players to know the rules: Position.replace only changes what it is told to.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator

from gamenote import Pin, Position

START = Position("lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1", "sfen")
USI_MOVE = re.compile(r"(\d[a-z]|[A-Z]\*)(\d[a-z])(\+?)")
SAMPLE = "7g7f 3c3d 8h2b+ 3a2b B*4e" + " 8b7b 2h3h 7b8b 3h2h" * 3


def play(position: Position, move: str) -> Position:
    parts = USI_MOVE.fullmatch(move)
    if not parts:
        raise ValueError(f"{move!r} is no USI move, such as 7g7f, 8h2b+ or P*5e")
    origin, target, promotes = parts.groups()
    is_first = position.turn == "first"
    hands = position.hands
    hand = hands[0 if is_first else 1]
    squares: dict[str, Pin | None]
    if origin.endswith("*"):
        dropped = Pin(origin[0] if is_first else origin[0].lower())
        if dropped not in hand:
            raise ValueError(f"{move}: the mover holds no {origin[0]}")
        hand[dropped] -= 1
        squares = {target: dropped}
    else:
        piece = position.at(origin)
        if piece is None or piece.side != position.turn:
            raise ValueError(f"{move}: the mover has no piece on {origin}")
        squares = {origin: None, target: piece.enhance() if promotes else piece}
    if captured := position.at(target):
        gained = captured.normalize().flip()
        hand[gained] = hand.get(gained, 0) + 1
    return position.replace(
        squares,
        hands=hands,
        turn="second" if is_first else "first",
        move_number=(position.move_number or 0) + 1,
    )


def relay(moves: Iterable[str], position: Position = START) -> Iterator[tuple[Position, int]]:
    """Yield the position after each move, and how many times it has now occurred."""
    seen = Counter([position.key])
    for move in moves:
        position = play(position, move)
        seen[position.key] += 1
        yield position, seen[position.key]


if __name__ == "__main__":
    try:
        for after, times in relay(sys.argv[1:] or SAMPLE.split()):
            print(after, *["(sennichite: the fourth time)"] * (times == 4))
    except ValueError as error:
        sys.exit(str(error))
