"""Converts other libraries' cells to built-in objects. The C code calls this during a scan."""

import numbers
import operator
import struct
import sys
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

import numpy as np

from gamenote._core import ChessGame
from gamenote.columns._imports import is_instance

STRUCT_FORMATS = dict(zip("csilCSILefg", "bhiqBHIQefd", strict=True))
NANOSECONDS = {"D": 86_400_000_000_000, "s": 10**9, "m": 10**6, "u": 1000, "n": 1}

OTHER, ALWAYS_MISSING, INTEGER, REAL = range(4)
# Subclasses of these types do not count, because converting one could run any Python code while
# the C code holds a list's lock.
NUMPY_NATURES: dict[type, int] = {
    **{np.dtype(code).type: INTEGER for code in np.typecodes["AllInteger"]},
    np.float16: REAL,
    np.float32: REAL,
    type(np.ma.masked): ALWAYS_MISSING,
}


def nature_of(cell_type: type) -> int:
    """Say whether every cell of this type is missing, an integer or a real number.

    The C code remembers the answer, so that it need not call `simplify` for each such cell.
    """
    pandas = sys.modules.get("pandas")
    if any(cell_type is type(getattr(pandas, name, None)) for name in ("NA", "NaT")):
        return ALWAYS_MISSING
    return NUMPY_NATURES.get(cell_type, OTHER) if type(cell_type) is type else OTHER


def simplify(cell: Any) -> object:
    """Return the built-in object that a cell stands for, or the cell itself if there is none.

    A date or a time gives `...`, so a cell that really is `...` gives NotImplemented.
    """
    if type(cell) is ChessGame:
        return str(cell) or "*"  # a blank cell would be a missing game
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
        with suppress(TypeError, ValueError):  # a tensor of floats has __index__, but it raises
            return operator.index(cell)
    if isinstance(cell, numbers.Real | Decimal):
        return _exact_float(cell)
    return NotImplemented if cell is ... else cell


def unpack(form: str, item: bytes) -> object:
    """Turn the bytes of an Arrow item that is not text into an object for an error to show."""
    if form in STRUCT_FORMATS:
        return struct.unpack("=" + STRUCT_FORMATS[form], item)[0]
    integer = int.from_bytes(item, sys.byteorder, signed=True)
    if form.startswith("d:"):
        return Decimal(f"{integer}e{-int(form.split(',')[1])}")
    if form.startswith("t") and item:
        return _date_or_time(form, integer)
    if form.startswith("<"):  # an extension type that the C code has named
        return form
    return "<a boolean>" if form == "b" else f"<a cell of Arrow format {form}>"


def _exact_float(number: Any) -> object:
    """Return the number as a float if that loses nothing, and otherwise unchanged."""
    try:
        rounded = float(number)
    except (OverflowError, ValueError):
        return number
    return rounded if rounded == number or rounded != rounded else number


def _date_or_time(form: str, ticks: int) -> object:
    """Convert an item of one of Arrow's temporal formats.

    The format is "t", then "d" for a date, "t" for a time, "s" for a timestamp or "D" for a
    duration, then the unit, and then any time zone.
    """
    try:
        span = timedelta(microseconds=ticks * NANOSECONDS[form[2]] // 1000)
        moment = datetime(1970, 1, 1, tzinfo=UTC if form[4:] else None) + span
    except OverflowError:
        return ticks
    return {"d": moment.date(), "t": moment.time(), "s": moment, "D": span}[form[1]]
