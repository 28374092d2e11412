"""The colours and the SVG elements that all the pictures use."""

import html
import re
from collections.abc import Callable, Iterable, Sequence

PAPER = "#fbf7ec"
EDGE = "#8c8675"
INK = "#1f1f1f"
MARK = "#1f6fb2"
HEAT = "#ee7a30"
WHITE = "#ffffff"

GAP = 6
CELL = 28  # the side of a square
NOT_IN_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")

# Draws the square in a row and a column, both from 0, with its top left corner at x and y.
SquareDrawer = Callable[[int, int, float, float], Iterable[str]]


def picture(title: str, width: int, height: int, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Roboto, Helvetica, Arial, sans-serif">'
        f"<title>{_escape(title)}</title>{''.join(parts)}</svg>"
    )


def box(x: float, y: float, width: float, height: float, fill: str, radius: int = 0) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius}" '
        f'fill="{fill}" stroke="{EDGE}"/>'
    )


def text(
    x: float, y: float, words: str, fill: str = INK, anchor: str = "middle", size: int = 13
) -> str:
    """Centre the text on `y` by an offset, because not every renderer knows dominant-baseline."""
    style = f'fill="{fill}" text-anchor="{anchor}" font-size="{size}"'
    return f'<text x="{x:g}" y="{y + 0.35 * size:g}" {style}>{_escape(words)}</text>'


def board(
    title: str,
    rows: Sequence[str],
    cols: Sequence[str],
    square: SquareDrawer,
    captions: Sequence[str] = (),
    legend: Callable[[int, int], Iterable[str]] | None = None,
) -> str:
    """Draw a board with labels at its top and its left. Below it come a legend and captions.

    `legend` is given the height of its middle, and the right edge of the board.
    """
    bottom = (len(rows) + 1 + bool(legend)) * CELL
    width = (
        max([(len(cols) + 1) * CELL, *(CELL + 13 * len(line) // 2 for line in captions)]) + 2 * GAP
    )
    height = bottom + 20 * len(captions) + 2 * GAP
    parts = [box(1, 1, width - 2, height - 2, PAPER, radius=5)]
    parts += (text((col + 1.5) * CELL, CELL / 2, label) for col, label in enumerate(cols))
    for row, label in enumerate(rows):
        parts.append(text(CELL / 2, (row + 1.5) * CELL, label))
        for col in range(len(cols)):
            parts += square(row, col, (col + 1) * CELL, (row + 1) * CELL)
    parts += legend(bottom - 8, (len(cols) + 1) * CELL) if legend else ()
    parts += (
        text(CELL, bottom + 16 + 20 * i, line, anchor="start") for i, line in enumerate(captions)
    )
    return picture(title, width, height, parts)


def blend(start: str, end: str, share: float) -> str:
    channels = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def _escape(words: str) -> str:
    return html.escape(NOT_IN_XML.sub("\ufffd", words), quote=False)
