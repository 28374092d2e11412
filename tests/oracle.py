"""The four notations, written out again from their specifications without gamenote."""

import string
from typing import NamedTuple

PREFIXES = {"diminished": "-", "normal": "", "enhanced": "+"}


class Piece(NamedTuple):
    type: str
    side: str
    state: str
    terminal: bool

    @property
    def letter(self):
        return self.type if self.side == "first" else self.type.lower()

    @property
    def text(self):
        return PREFIXES[self.state] + self.letter + "^" * self.terminal


PIECES = [
    Piece(type_, side, state, terminal)
    for type_ in string.ascii_uppercase
    for side in ("first", "second")
    for state in PREFIXES
    for terminal in (False, True)
]
FACES = [(high, low) for low in range(7) for high in range(low, 7)]
SQUARES = [(row, col) for row in range(1, 11) for col in range(1, 11)]
CATEGORIES = {
    "terminal_piece": ["check", "stale", "checkmate", "stalemate"],
    "position": ["nomove", "bareking", "mareking", "insufficient"],
    "external": ["resignation", "illegalmove", "timelimit", "movelimit", "repetition", "agreement"],
}

TEXTS = {
    "Pin": [piece.text for piece in PIECES],
    "Tile": [f"{high}-{low}" for high, low in FACES],
    "Coord": [f"{row} {col}" for row, col in SQUARES],
    "cgsn": [status for statuses in CATEGORIES.values() for status in statuses],
}

# Every text that the exact notation reads, with its index.
EXACT = {name: {text: i for i, text in enumerate(texts)} for name, texts in TEXTS.items()}
EXACT["Tile"] |= {f"{low}-{high}": i for i, (high, low) in enumerate(FACES)}


def name_of(kind):
    return kind.__name__.removeprefix("gamenote.")
