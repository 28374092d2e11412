"""Wraps a job's outputs as columns and tables of the library that the data came from.

The C code has laid each output out as that library wants it, so nothing here copies one. Narwhals
cannot make a categorical from codes, nor any Enum for pyarrow, so each library has its own lines.
"""

import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Protocol

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gamenote.columns._libraries import import_optional, is_arrow, is_instance

Output = tuple[Any, ...]
"""Two Arrow capsules, or for NumPy the buffers (items, nulls, text)."""

FOR_NUMPY, FOR_ARROW, FOR_POLARS = range(3)


def as_array(output: Output, dtype: DTypeLike) -> NDArray[Any]:
    return np.frombuffer(output[0], dtype)


class Library(Protocol):
    layout: int

    def categories(self, output: Output, names: Sequence[str]) -> Any: ...
    def numbers(self, output: Output, dtype: DTypeLike) -> Any: ...
    def never_null(self, output: Output, dtype: DTypeLike) -> Any: ...
    def texts(self, output: Output) -> Any: ...
    def column(self, values: Any) -> Any: ...
    def table(self, columns: dict[str, Any]) -> Any: ...
    def exploded(self, columns: dict[str, Any], positions: Output | None) -> Any:
        """A table with any number of rows for each row of the data.

        `positions` has the data's row for each, as int64. Only FOR_NUMPY needs it.
        """


def library_of(column: Any) -> Library:
    if is_instance(column, "polars", "Series"):
        return Polars(column.name)
    if is_instance(column, "pandas", "Series"):
        return Pandas(column.index, column.name)
    return Arrow() if is_arrow(column) else Pandas(None, None)


class Pandas:
    layout = FOR_NUMPY

    def __init__(self, index: Any, name: object) -> None:
        self.pd = import_optional("pandas")
        self.index = index
        self.name = name

    def categories(self, output: Output, names: Sequence[str]) -> Any:
        codes = as_array(output, np.int8 if len(names) < 127 else np.int16)
        return self.pd.Categorical.from_codes(codes, list(names), validate=False)

    def numbers(self, output: Output, dtype: DTypeLike) -> Any:
        name = {"b": "BooleanArray", "f": "FloatingArray"}.get(np.dtype(dtype).kind, "IntegerArray")
        masked = getattr(self.pd.arrays, name)
        return masked(as_array(output, dtype), np.frombuffer(output[1], bool))

    def never_null(self, output: Output, dtype: DTypeLike) -> Any:
        return as_array(output, dtype)

    def texts(self, output: Output) -> Any:
        _, valid, text = output
        offsets = as_array(output, np.int64)
        rows = len(offsets) - 1
        dtype = self.pd.api.types.pandas_dtype("str")
        if not hasattr(dtype, "storage"):  # pandas 2, which has loaded pyarrow if it is installed
            dtype = self.pd.StringDtype("pyarrow" if sys.modules.get("pyarrow") else "python")
        if dtype.storage.startswith("pyarrow"):
            pa = import_optional("pyarrow")
            buffers = [buffer and pa.py_buffer(buffer) for buffer in (valid, output[0], text)]
            return dtype.__from_arrow__(pa.Array.from_buffers(pa.large_utf8(), rows, buffers))
        view = memoryview(text)
        cells = np.fromiter((str(view[a:b], "utf-8") for a, b in pairwise(offsets)), object, rows)
        if valid is not None:
            cells[np.unpackbits(np.frombuffer(valid, "B"), count=rows, bitorder="little") == 0] = (
                None
            )
        return self.pd.array(cells, dtype, copy=False)

    def column(self, values: Any) -> Any:
        return self.pd.Series(values, index=self.index, name=self.name, copy=False)

    def table(self, columns: dict[str, Any]) -> Any:
        return self.pd.DataFrame(columns, index=self.index, copy=False)

    def exploded(self, columns: dict[str, Any], positions: Output | None) -> Any:
        assert positions is not None
        rows = as_array(positions, np.int64)
        index = self.index
        if index is not None and not isinstance(index, self.pd.RangeIndex):
            return self.pd.DataFrame(columns, index=index.take(rows), copy=False)
        # An index must not change when a column is written to, so it shares no memory with one.
        if any(np.may_share_memory(rows, c) for c in columns.values() if isinstance(c, np.ndarray)):
            rows = rows.copy()
        if index is not None and (index.start, index.step) != (0, 1):
            rows *= index.step
            rows += index.start
        labels = self.pd.Index(rows, name=getattr(index, "name", None), copy=False)
        return self.pd.DataFrame(columns, index=labels, copy=False)


class Exported:
    """An output as something that Arrow libraries import."""

    def __init__(self, capsules: Output) -> None:
        self.capsules = capsules

    def __arrow_c_array__(self, requested_schema: object = None) -> Output:
        return self.capsules


class Polars:
    layout = FOR_POLARS

    def __init__(self, name: str) -> None:
        self.pl = import_optional("polars")
        self.name = name

    def categories(self, output: Output, names: Sequence[str]) -> Any:
        codes, enum = self.texts(output), self.pl.Enum(names)
        return codes.cat.to(enum) if hasattr(codes.cat, "to") else codes.cast(enum)

    def numbers(self, output: Output, dtype: DTypeLike) -> Any:
        return self.texts(output)

    never_null = numbers

    def texts(self, output: Output) -> Any:
        return self.pl.Series(self.name, Exported(output))

    def column(self, values: Any) -> Any:
        return values.alias(self.name)

    def table(self, columns: dict[str, Any]) -> Any:
        return self.pl.DataFrame(columns)

    def exploded(self, columns: dict[str, Any], positions: Output | None) -> Any:
        return self.table(columns)


class Arrow:
    layout = FOR_ARROW

    def __init__(self) -> None:
        self.pa = import_optional("pyarrow")

    def categories(self, output: Output, names: Sequence[str]) -> Any:
        entries = self.pa.array(names, self.pa.string())
        return self.pa.DictionaryArray.from_arrays(self.texts(output), entries, safe=False)

    def numbers(self, output: Output, dtype: DTypeLike) -> Any:
        return self.texts(output)

    never_null = numbers

    def texts(self, output: Output) -> Any:
        return self.pa.array(Exported(output))

    def column(self, values: Any) -> Any:
        return values

    def table(self, columns: dict[str, Any]) -> Any:
        return self.pa.table(columns)

    def exploded(self, columns: dict[str, Any], positions: Output | None) -> Any:
        return self.table(columns)
