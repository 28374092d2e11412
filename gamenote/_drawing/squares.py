"""Draws sets of squares, and the odds of a game of Battleship."""

from collections.abc import Iterator

from gamenote._core import Coord, CoordSet, Layouts
from gamenote._drawing import svg
from gamenote._drawing.svg import CELL, HEAT, INK, MARK, PAPER, WHITE

WATER = "#cfe0ee"
SHOTS = {"miss": WATER, "hit": "#c62828", "sunk": INK}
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
    outcomes |= {square.index: "sunk" for square in layouts.sunk}
    most = max((count for i, count in enumerate(counts) if i not in outcomes), default=0)

    def square(row: int, col: int, x: float, y: float) -> Iterator[str]:
        outcome, count = outcomes.get(row * 10 + col), counts[row * 10 + col]
        if outcome:
            yield svg.box(x, y, CELL, CELL, SHOTS[outcome])
            yield _sign(outcome, x + CELL / 2, y + CELL / 2, 6)
            return
        yield svg.box(x, y, CELL, CELL, svg.blend(PAPER, HEAT, count / (most or 1)))
        if count:
            label = f"{100 * count / total:.0f}" if 200 * count > total else "<1"
            yield svg.text(x + CELL / 2, y + CELL / 2, label, size=12)

    def legend(y: int, _: int) -> Iterator[str]:
        for x, outcome in zip((CELL, CELL + 62, CELL + 114), SHOTS, strict=True):
            yield svg.box(x, y - 8, 16, 16, SHOTS[outcome], radius=2)
            yield _sign(outcome, x + 8, y, 3.5)
            yield svg.text(x + 21, y, outcome, anchor="start")

    title = f"{total:,} layout{'s' * (total != 1)}"
    captions = [f"% chance of a ship, in {title}"]
    if best := layouts.best() if layouts else None:
        captions.append(f"Best shot: {best.label('row')}")
    rows, cols = layouts.size
    return svg.board(title, "ABCDEFGHIJ"[:rows], ONE_TO_TEN[:cols], square, captions, legend)


def _sign(outcome: str, x: float, y: float, reach: float) -> str:
    if outcome == "miss":
        return f'<circle cx="{x:g}" cy="{y:g}" r="{reach * 0.6:g}" fill="{MARK}"/>'
    side = 2 * reach
    cross = f"M{x - reach:g} {y - reach:g}l{side:g} {side:g}m0 -{side:g}l-{side:g} {side:g}"
    pen = f'stroke="{WHITE}" stroke-width="{reach / 2.5:g}" stroke-linecap="round"'
    return f'<path d="{cross}" {pen}/>'


def _outcome_word(outcome: str | tuple[str, str] | CoordSet) -> str:
    """A pair is a hit that names its ship. A ship's name or its squares mean that it sank."""
    if isinstance(outcome, tuple):
        return "hit"
    return outcome if isinstance(outcome, str) and outcome in SHOTS else "sunk"
