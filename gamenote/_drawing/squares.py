"""Draws sets of squares, and the odds of a game of Battleship."""

from collections.abc import Iterator

from gamenote._core import Coord, CoordSet, Layouts
from gamenote._drawing import svg
from gamenote._drawing.svg import CELL, INK, MARK, PAPER, WHITE

HEAT = "#ee7a30"
SHOTS = {"miss": ("#cfe0ee", MARK, "o"), "hit": (MARK, WHITE, "x"), "sunk": (INK, WHITE, "#")}
ONE_TO_TEN = [str(number) for number in range(1, 11)]


def draw_squares(squares: CoordSet) -> str:
    def square(row: int, col: int, x: float, y: float) -> Iterator[str]:
        yield svg.box(x, y, CELL, CELL, MARK if Coord(row + 1, col + 1) in squares else PAPER)

    return svg.board(str(squares), ONE_TO_TEN, ONE_TO_TEN, square)


def draw_odds(layouts: Layouts) -> str:
    """Each square not yet shot shows its chance in percent, and the likeliest is the darkest.

    The rows have letters, as in Coord.label("row").
    """
    total, counts = layouts.total, layouts.counts()
    outcomes = {square.index: _outcome_word(outcome) for square, outcome in layouts.shots}
    most = max((count for i, count in enumerate(counts) if i not in outcomes), default=0)

    def square(row: int, col: int, x: float, y: float) -> Iterator[str]:
        outcome, count = outcomes.get(row * 10 + col), counts[row * 10 + col]
        if outcome is None:
            fill, ink = _blend(PAPER, HEAT, count / (most or 1)), INK
            label = (f"{100 * count / total:.0f}" if 200 * count > total else "<1") if count else ""
        else:
            fill, ink, label = SHOTS[outcome]
        yield svg.box(x, y, CELL, CELL, fill)
        yield svg.text(x + CELL / 2, y + CELL / 2, label, ink, size=12)

    title = f"{total:,} layout{'s' * (total != 1)}"
    captions = [title, "% chance; o miss, x hit, # sunk"]
    if best := layouts.best() if layouts else None:
        captions.append(f"Best shot: {best.label('row')}, or {best!r}")
    rows, cols = layouts.size
    return svg.board(title, "ABCDEFGHIJ"[:rows], ONE_TO_TEN[:cols], square, captions)


def _outcome_word(outcome: str | tuple[str, str] | CoordSet) -> str:
    """A pair is a hit that names its ship. A ship's name or its squares mean that it sank."""
    if isinstance(outcome, tuple):
        return "hit"
    return outcome if isinstance(outcome, str) and outcome in SHOTS else "sunk"


def _blend(start: str, end: str, share: float) -> str:
    channels = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()
