"""Compares a value with a column of NumPy or pandas. The C code calls this.

A value equals no number and no text, so a column of those would give False in every row.
"""

import numbers
import operator
import sys
from typing import Any

# What a column is asked for each of CPython's comparisons, in which the value is on the left.
MIRRORED = operator.gt, operator.ge, operator.eq, operator.ne, operator.lt, operator.le


class _Deferring:
    """Stands for a value, but has no priority, so the column compares its cells with it."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return hash(self.value)

    def __eq__(self, cell: object) -> bool:
        return type(cell) is type(self.value) and bool(self.value == cell)

    def __lt__(self, cell: object) -> Any:
        return self.value < cell

    def __le__(self, cell: object) -> Any:
        return self.value <= cell

    def __gt__(self, cell: object) -> Any:
        return self.value > cell

    def __ge__(self, cell: object) -> Any:
        return self.value >= cell


def compare(value: Any, column: Any, comparison: int) -> Any:
    np = sys.modules.get("numpy")
    if np is None or not (isinstance(column, np.ndarray) or hasattr(column, "__pandas_priority__")):
        return NotImplemented
    parts = [part for _, part in column.items()] if hasattr(column, "columns") else [column]
    arrays = [np.asarray(getattr(part.dtype, "categories", part)) for part in parts]
    if any(cells.dtype != object or _has_only_numbers_and_texts(cells) for cells in arrays):
        raise TypeError(
            f"{value!r} equals no number and no text, so it cannot be compared with this "
            f"{type(column).__name__}: compare with its .index, or with str() of it"
        )
    return MIRRORED[comparison](column, _Deferring(value))


def _has_only_numbers_and_texts(cells: Any) -> bool:
    """Missing cells do not count, and nor does a column that has nothing else."""
    found = False
    for cell in cells.flat:
        if type(cell).__module__ == "gamenote":
            return False
        found = found or (isinstance(cell, str | bytes | numbers.Number) and cell == cell)
    return found
