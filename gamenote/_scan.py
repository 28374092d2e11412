"""The Python half of a pass over a column: memory for the result, and other libraries' cells."""

import numbers
import operator
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenote import _sources
from gamenote._libraries import is_instance

Codes = NDArray[np.int16]

STRUCT_FORMATS = dict(zip("csilCSILefg", "bhiqBHIQefd", strict=True))
NANOSECONDS = {"D": 86_400_000_000_000, "s": 10**9, "m": 10**6, "u": 1000, "n": 1}


class Host:
    """What the C code calls while it reads a column into arrays whose rows have this shape.

    There is an array for each of `outputs`. They are made only when the C code asks for room,
    which is after it has checked the options.
    """

    def __init__(
        self, column: Any, shape: Iterable[int] = (), outputs: Iterable[object] = (0,)
    ) -> None:
        self._column = column
        self._shape = shape
        self._outputs = outputs
        self._arrays: tuple[Codes, ...] = ()

    def __iter__(self) -> Iterator[object]:
        return _sources.pieces(self._column)

    def reserve(self, rows: int) -> tuple[Codes, ...]:
        """The arrays, with room for this many rows. Growing in small steps keeps the peak low."""
        room = (
            len(self._arrays[0]) * 65 // 64
            if self._arrays
            else _sources.expected_rows(self._column)
        )
        return self.resize(max(rows, room))

    def resize(self, rows: int) -> tuple[Codes, ...]:
        shape = (rows, *self._shape)
        self._arrays = self._arrays or tuple(np.empty(shape, np.int16) for _ in self._outputs)
        for array in self._arrays:
            array.resize(shape, refcheck=False)  # nobody else has a view yet
        return self._arrays

    @staticmethod
    def simplify(cell: Any) -> object:
        """The built-in object that a cell stands for, `...` for a date or a time, or the cell."""
        if is_instance(cell, "pyarrow", "Scalar"):
            cell = cell.as_py()
        if is_instance(cell, "pandas.api.typing", "NAType", "NaTType"):
            return None
        if isinstance(cell, np.datetime64 | np.timedelta64):
            return None if np.isnat(cell) else ...
        if isinstance(cell, date | time | timedelta) or is_instance(cell, "pandas", "Period"):
            return ...
        if isinstance(cell, bool | np.bool_ | np.ndarray):
            return None if cell is np.ma.masked else cell
        if isinstance(cell, bytearray | memoryview):
            return bytes(cell)
        if hasattr(type(cell), "__index__"):
            with suppress(TypeError, ValueError):  # as a tensor of floats does
                return operator.index(cell)
        if isinstance(cell, numbers.Real | Decimal):
            return _exact_float(cell)
        return NotImplemented if cell is ... else cell

    @staticmethod
    def unpack(form: str, item: bytes) -> object:
        """The object to report for an item of this Arrow format that is not text."""
        if form in STRUCT_FORMATS:
            return struct.unpack("=" + STRUCT_FORMATS[form], item)[0]
        integer = int.from_bytes(item, sys.byteorder, signed=True)
        if form.startswith("d:"):
            return Decimal(f"{integer}e{-int(form.split(',')[1])}")
        if form.startswith("t") and item:
            return _moment(form, integer)
        return "<a boolean>" if form == "b" else f"<a cell of Arrow format {form}>"


def _exact_float(number: Any) -> object:
    try:
        rounded = float(number)
    except (OverflowError, ValueError):
        return number
    return rounded if rounded == number or rounded != rounded else number


def _moment(form: str, ticks: int) -> object:
    """Arrow writes t, then d(ate), t(ime), s(tamp) or D(uration), then the unit and any zone."""
    try:
        span = timedelta(microseconds=ticks * NANOSECONDS[form[2]] // 1000)
        moment = datetime(1970, 1, 1, tzinfo=UTC if form[4:] else None) + span
    except OverflowError:
        return ticks
    return {"d": moment.date(), "t": moment.time(), "s": moment, "D": span}[form[1]]
