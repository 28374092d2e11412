"""Draws the 10x10 board as text."""

import unicodedata
from collections.abc import Mapping
from typing import Literal

from gamenote._core import Coord, CoordSet
from gamenote._errors import notation_error

EMOJI, PLAIN = "\ufe0f", "\ufe0e"  # the selectors that may follow a character


def grid(marks: Mapping[str, CoordSet], *, letter: Literal["row", "col"]) -> str:
    """The board as labelled, monospaced text, with a dot on each square that has no mark.

    marks maps a character to its squares, and a later mark covers an earlier one. letter says
    whether the rows or the columns are lettered, as in Coord.label.
    """
    Coord(1).label(letter)  # refuses any other letter
    if not isinstance(marks, Mapping):
        raise TypeError(f"marks must be a mapping, not {type(marks).__name__}")
    cells = [" ."] * 100
    for mark, squares in marks.items():
        cell = _cell(mark)
        if not isinstance(squares, CoordSet):
            raise TypeError(f"a mark's squares must be a CoordSet, not {type(squares).__name__}")
        for square in squares:
            cells[square.index] = cell
    letters, numbers = [f" {name}" for name in "ABCDEFGHIJ"], [f"{n:2}" for n in range(1, 11)]
    rows, cols = (letters, numbers) if letter == "row" else (numbers, letters)
    lines = [["  ", *cols], *([name, *cells[10 * i : 10 * i + 10]] for i, name in enumerate(rows))]
    return "\n".join(map(" ".join, lines))


def _cell(mark: object) -> str:
    """Pad a mark to two columns of a terminal. A wide character or an emoji needs no padding."""
    if not isinstance(mark, str):
        raise TypeError(f"a mark must be a str, not {type(mark).__name__}")
    character = mark.removesuffix(EMOJI).removesuffix(PLAIN)
    if (
        len(character) != 1
        or not character.isprintable()
        or unicodedata.category(character)[0] == "M"
    ):
        message = f"invalid mark {mark[:20]!r}: expected one printable character"
        raise notation_error("invalid_option", mark, message)
    is_wide = mark.endswith(EMOJI) or unicodedata.east_asian_width(character) in "WF"
    return mark if is_wide else f" {mark}"
