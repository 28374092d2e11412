"""Draws 64 or 100 numbers as a heat map on a board."""

import math
import numbers
import sys
from collections.abc import Iterable, Iterator, Mapping, Sized
from decimal import Decimal
from itertools import islice
from typing import Any

from gamenote._drawing import svg
from gamenote._drawing.svg import CELL, HEAT, PAPER
from gamenote._errors import notation_error

STEPS = 20  # of the scale


def read_numbers(subject: Any) -> list[float]:
    """They may be flat, or in 8 rows of 8 or 10 rows of 10."""
    items = _items(subject)
    if items and isinstance(items[0], Iterable):
        rows = [_items(row) for row in items]
        is_square = all(len(row) == len(rows) for row in rows)
        items = [item for row in rows for item in row] if is_square else []
    if not all(map(_is_number, items)):
        raise TypeError("a heat map is made of numbers, flat or in rows")
    if len(items) not in (64, 100):
        why = "expected 64 or 100 numbers, flat or in as many rows as columns"
    elif not all(abs(item) <= sys.float_info.max for item in items):
        why = "a number is missing or infinite"
    else:
        return list(map(float, items))
    raise notation_error("invalid_option", subject, f"invalid heat map: {why}")


def _is_number(item: object) -> bool:
    return isinstance(item, numbers.Real)


def _items(things: Any) -> list[Any]:
    """A set has no order, and a mapping or a table would give its keys."""
    is_listed = isinstance(things, Iterable) and isinstance(things, Sized)
    if (
        not is_listed
        or isinstance(things, str | bytes | Mapping | set | frozenset)
        or hasattr(things, "columns")
    ):
        raise TypeError(f"cannot draw a {type(things).__name__}")
    items = list(islice(things, 101))
    return list(map(_plain, items))


def _plain(item: Any) -> Any:
    """The built-in number for one of another library's, and NaN for a missing one."""
    if hasattr(item, "as_py"):
        item = item.as_py()
    if getattr(item, "ndim", None) == 0:
        item = None if getattr(item, "mask", False) else item.item()
    return math.nan if item is None else float(item) if isinstance(item, Decimal) else item


def draw(values: list[float], is_turned: bool) -> str:
    """A chess board starts at a8, as planes do. The other board has letters for its rows."""
    side = math.isqrt(len(values))
    order = -1 if is_turned and side == 8 else 1
    values = values[::order]
    low, high = min(0, *values), max(0, *values)

    def square(row: int, col: int, x: float, y: float) -> Iterator[str]:
        value = values[row * side + col]
        share = (value / 2 - low / 2) / (high / 2 - low / 2 or 1)  # halves cannot overflow
        yield svg.box(x, y, CELL, CELL, svg.blend(PAPER, HEAT, share))
        if value:
            label = _shorten(value)
            yield svg.text(x + CELL / 2, y + CELL / 2, label, size=min(11, 44 // len(label)))

    def scale(y: int, right: int) -> Iterator[str]:
        left, right = CELL + 44, right - 44
        step = (right - left) / STEPS
        for i in range(STEPS):
            frame = f'x="{left + i * step:g}" y="{y - 6}" width="{step:g}" height="12"'
            fill = svg.blend(PAPER, HEAT, i / (STEPS - 1))
            yield f'<rect {frame} fill="{fill}" shape-rendering="crispEdges"/>'
        yield svg.box(left, y - 6, right - left, 12, "none")
        yield svg.text(left - 5, y, _shorten(low), anchor="end")
        yield svg.text(right + 5, y, _shorten(high), anchor="start")

    if side == 8:
        return svg.board("heat map", "87654321"[::order], "abcdefgh"[::order], square, (), scale)
    return svg.board("heat map", "ABCDEFGHIJ", [*map(str, range(1, 11))], square, (), scale)


def _shorten(value: float) -> str:
    """A few characters, such as 0.25, 250 or 2.5k."""
    for size, suffix in (1e9, "G"), (1e6, "M"), (1e3, "k"), (1, ""):
        if 0.9995 * size <= abs(value) < 999.5 * size:
            return f"{value / size:.{2 if abs(value) < 9.95 * size else 3}g}{suffix}"
    return f"{value:.2f}" if 0.005 <= abs(value) < 1 else f"{value:.1g}"
