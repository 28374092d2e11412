"""The notations, written out again from their specifications without gamenote."""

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
LARGE_FACES = [(high, low) for high in range(13) for low in range(high + 1)]
SQUARES = [(row, col) for row in range(1, 11) for col in range(1, 11)]
CATEGORIES = {
    "terminal_piece": ["check", "stale", "checkmate", "stalemate"],
    "position": ["nomove", "bareking", "mareking", "insufficient"],
    "external": ["resignation", "illegalmove", "timelimit", "movelimit", "repetition", "agreement"],
}

TEXTS = {
    "Pin": [piece.text for piece in PIECES],
    "Tile": [f"{high}-{low}" for high, low in FACES],
    "LargeTile": [f"{high}-{low}" for high, low in LARGE_FACES],
    "Coord": [f"{row} {col}" for row, col in SQUARES],
    "cgsn": [status for statuses in CATEGORIES.values() for status in statuses],
}

# The reason for refusing a text that is not the notation.
INVALID = {
    "Pin": "invalid_pin",
    "Tile": "invalid_tile",
    "LargeTile": "invalid_tile",
    "Coord": "invalid_coord",
    "cgsn": "invalid_status",
}

# Every text that the exact notation reads, with its index.
EXACT = {name: {text: i for i, text in enumerate(texts)} for name, texts in TEXTS.items()}
EXACT["Tile"] |= {f"{low}-{high}": i for i, (high, low) in enumerate(FACES)}
EXACT["LargeTile"] |= {f"{low}-{high}": i for i, (high, low) in enumerate(LARGE_FACES)}


def name_of(kind):
    return kind.__name__.removeprefix("gamenote.")
