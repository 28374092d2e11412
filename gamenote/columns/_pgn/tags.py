"""How the columns for tags are named. Letter case does not matter in a tag's name."""

import string
from collections.abc import Iterable

from gamenote._errors import notation_error

SEVEN_TAGS = "Event", "Site", "Date", "Round", "White", "Black", "Result"
# The first columns of a table that has all the file's tags.
FIRST_TAGS = (*SEVEN_TAGS, "Termination", "Variant", "FEN")
# They follow those that are asked for, because plies and endings read them.
NEEDED = "Result", "Termination", "TimeControl", "Variant", "FEN", "movetext"
NUMBERS = "WhiteElo", "BlackElo", "WhiteRatingDiff", "BlackRatingDiff", "PlyCount"

LOWER_CASE = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def fold(name: str) -> str:
    """As in the C code, only ASCII's letters have a case."""
    return name.translate(LOWER_CASE)


USUAL_SPELLINGS = {fold(name): name for name in (*SEVEN_TAGS, *NEEDED[:-1], *NUMBERS, "Game")}


def column_names(tags: Iterable[str]) -> list[str]:
    """The columns of a table with these tags.

    A needed one follows unless it is named in just that way, since plies would not know it by any
    other spelling.
    """
    if isinstance(tags, str | bytes):
        raise TypeError(f"tags must be a list of names, not {type(tags).__name__}")
    # The order of a set would depend on the hash seed.
    names = sorted(tags) if isinstance(tags, set | frozenset) else list(tags)
    seen = set()
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"a tag must be a str, not {type(name).__name__}")
        if fold(name) in seen:
            raise notation_error("duplicate", name, f"invalid tag {name!r}: tags names it twice")
        seen.add(fold(name))
    names = ["Game" if name == "game" else name for name in names]
    return names + [name for name in NEEDED if name not in names]
