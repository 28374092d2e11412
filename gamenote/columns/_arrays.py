"""Reads NumPy arrays, which users give directly and which pandas keeps its columns in."""

import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenote.columns._adapter import SLICE_BYTES, slices
from gamenote.columns._imports import is_instance

# From NumPy's kind and item size to Arrow's name for the same numbers.
NUMBER_FORMATS = {
    **{f"i{1 << i}": letter for i, letter in enumerate("csil")},
    **{f"u{1 << i}": letter for i, letter in enumerate("CSIL")},
    **{f"f{2 << i}": letter for i, letter in enumerate("efg")},
}


def array_pieces(array: NDArray[Any], mask: Any = None) -> Iterator[object]:
    kind, size = array.dtype.kind, array.dtype.itemsize
    form = f"numpy:{kind}{size}" if kind in "SU" and size else NUMBER_FORMATS.get(f"{kind}{size}")
    if type(array) is np.ndarray and kind == "O":
        yield from (part.tolist() for part in slices(array, SLICE_BYTES // 256))  # no new objects
    elif form is None:
        yield from array_objects(array)
    elif not array.dtype.isnative:
        for part in slices(array, SLICE_BYTES // size + 1):
            yield from array_pieces(part.astype(array.dtype.newbyteorder("=")))
    else:
        if is_instance(array, "numpy.ma", "MaskedArray") and np.ndim(np.ma.getmask(array)):
            mask = np.ma.getmask(array)
        yield form, np.asarray(array), mask


def array_objects(array: NDArray[Any]) -> Iterator[list[object]]:
    """Use tolist, which is quicker, except for dates and durations, which it may make integers."""
    return (list(part) if array.dtype.kind in "mM" else part.tolist() for part in slices(array))


def _is_whole(cell: Any) -> bool:
    if isinstance(cell, float | Decimal):
        return math.isfinite(cell) and cell == int(cell)
    return isinstance(cell, Integral) and not isinstance(cell, bool)


def integers_among(groups: Iterable[Iterable[Any]]) -> list[NDArray[Any]] | None:
    """As Reader.integers, for Reader.objects. Libraries make floats of integers that have a gap."""
    numbers: list[float] = []
    for cell in chain.from_iterable(groups):
        if cell is None or (isinstance(cell, float) and cell != cell):
            numbers.append(np.nan)
        elif _is_whole(cell):
            numbers.append(int(cell))
        else:
            return None
    array = np.array(numbers)
    return None if (array != array).all() else [array]
