"""Draws the board as text."""

import operator
import unicodedata
from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex

from gamenote._core import Coord, CoordSet
from gamenote._errors import notation_error

EMOJI_STYLE = "\ufe0f"  # makes an emoji of the character before it
JOINER = "\u200d"  # makes one emoji of those on either side
SKIN_TONES = range(0x1F3FB, 0x1F400)
FLAG_TAGS = range(0xE0020, 0xE0080)  # invisible letters that say which region's flag is meant


def grid(
    marks: Mapping[str, CoordSet],
    *,
    letter: Literal["row", "col"],
    size: tuple[SupportsIndex, SupportsIndex] = (10, 10),
) -> str:
    """The board as labelled, monospaced text, with a dot on each square that has no mark.

    marks maps a text, such as "X", an emoji or ":fire:", to its squares, and a later mark covers
    an earlier one. Every column is as wide as the widest mark. letter says whether the rows or the
    columns are lettered, as in Coord.label. size is the rows and the columns of the board.
    """
    Coord(1).label(letter)  # refuses any other letter
    rows, cols = _read_size(size)
    if not isinstance(marks, Mapping):
        raise TypeError(f"marks must be a mapping, not {type(marks).__name__}")
    cells = [["."] * cols for _ in range(rows)]
    widths = {}
    for mark, squares in marks.items():
        _check_mark(mark)
        widths[mark] = _width(mark)
        if not isinstance(squares, CoordSet):
            raise TypeError(f"a mark's squares must be a CoordSet, not {type(squares).__name__}")
        for square in squares:
            if square.row > rows or square.col > cols:
                message = (
                    f"invalid square {square!r}: {square.label(letter)} has the mark "
                    f"{mark[:20]!r}, but is off the board of {rows} by {cols}"
                )
                raise notation_error("off_board", square, message)
            cells[square.row - 1][square.col - 1] = mark
    widest = max([2, *widths.values()])

    def line(name: str, texts: list[str]) -> str:
        padded = (" " * (widest - widths.get(text, len(text))) + text for text in texts)
        return " ".join([name.rjust(2), *padded])

    letters, numbers = list("ABCDEFGHIJ"), [str(number) for number in range(1, 11)]
    row_names, col_names = (letters, numbers) if letter == "row" else (numbers, letters)
    return "\n".join([line("", col_names[:cols]), *map(line, row_names, cells)])


def _read_size(size: Any) -> tuple[int, int]:
    wrong_type = TypeError("size must be a pair of integers: the rows and the columns")
    try:
        first, second = size
        rows, cols = operator.index(first), operator.index(second)
    except (TypeError, ValueError):
        raise wrong_type from None
    if isinstance(size, bytes | bytearray) or bool in (type(first), type(second)):
        raise wrong_type
    if Coord.get(rows, cols) is None:
        message = "invalid size: expected rows and columns from 1 to 10"
        raise notation_error("invalid_option", size, message)
    return rows, cols


def _check_mark(mark: object) -> None:
    """Refuse what would break a line, or would combine with the text before it."""
    if not isinstance(mark, str):
        raise TypeError(f"a mark must be a str, not {type(mark).__name__}")
    is_printable = all(c.isprintable() or c == JOINER or ord(c) in FLAG_TAGS for c in mark)
    if not mark or not is_printable or unicodedata.category(mark[0])[0] in "MC":
        message = f"invalid mark {mark[:20]!r}: expected printable text on one line"
        raise notation_error("invalid_option", mark, message)


def _width(mark: str) -> int:
    """How many columns of a terminal the mark takes. An emoji or a wide character takes two."""
    widths: list[int] = []
    for before, character in zip(" " + mark, mark, strict=False):
        if widths and (character == EMOJI_STYLE or ord(character) in SKIN_TONES):
            widths[-1] = 2
        elif before != JOINER and unicodedata.category(character) not in ("Mn", "Me", "Cf"):
            widths.append(2 if unicodedata.east_asian_width(character) in ("W", "F") else 1)
    return sum(widths)
