"""What an adapter does for its library: a Reader opens its data, and a Builder makes its results.

A piece is what the C code reads of a column. It is a list or an iterator of cells, the capsules of
the Arrow PyCapsule interface, or a NumPy array given as (format, items, mask). Data that must be
copied is copied one slice at a time, so that memory stays bounded.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike, NDArray

Output = tuple[Any, ...]
"""What a job wrote: two Arrow capsules, or for NumPy the buffers (items, nulls, text)."""

FOR_NUMPY, FOR_ARROW, FOR_POLARS = range(3)

SLICE_ROWS = 1 << 10  # small, because each row may become a large Python object
SLICE_BYTES = 1 << 20


def slices(array: Any, rows: int = SLICE_ROWS) -> Iterator[Any]:
    return (array[start : start + rows] for start in range(0, len(array), rows))


def among_nulls(values: Any, rows: NDArray[np.int64], nulls: Any) -> list[Any]:
    """Slices that together have the values in these rows, and nulls in the others."""
    starts = [0, *(np.flatnonzero(np.diff(rows) > 1) + 1).tolist(), len(rows)]
    parts, filled = [], 0
    for start, end in pairwise(starts) if len(rows) else ():
        parts += [nulls[filled : int(rows[start])], values[start:end]]
        filled = int(rows[end - 1]) + 1
    return [*parts, nulls[filled:]]


def as_array(output: Output, dtype: DTypeLike) -> NDArray[Any]:
    return np.frombuffer(output[0], dtype)


class Builder(ABC):
    """Wraps a job's outputs. They are laid out as the library wants them, so nothing is copied."""

    layout: int

    @abstractmethod
    def texts(self, output: Output) -> Any: ...

    @abstractmethod
    def rare_texts(self, columns: list[tuple[Output, NDArray[np.int64]]], length: int) -> list[Any]:
        """Columns that have a text only in the given rows. They share the memory of their nulls."""

    @abstractmethod
    def categories(self, output: Output, names: Sequence[str]) -> Any: ...

    @abstractmethod
    def numbers(self, output: Output, dtype: DTypeLike) -> Any: ...

    def never_null(self, output: Output, dtype: DTypeLike) -> Any:
        return self.numbers(output, dtype)

    @abstractmethod
    def column(self, values: Any) -> Any:
        """A column with a row for each row of the data."""

    @abstractmethod
    def table(self, columns: dict[str, Any]) -> Any:
        """A table with a row for each row of the data."""

    def exploded(self, columns: dict[str, Any], rows: Output) -> Any:
        """A table with any number of rows for each. In FOR_NUMPY, `rows` says whose they are."""
        return self.table(columns)

    def numbered(self, columns: dict[str, Any], numbers: range) -> Any:
        """A table of games that have these numbers."""
        return self.table(
            {"game": np.arange(numbers.start, numbers.stop, dtype=np.int64)} | columns
        )


class Reader(ABC):
    """One argument of a call, which may be a column or a table. `label` is its name in errors."""

    index: Any = None  # the labels of its rows, in a library that has them
    holds_connection = False  # whether no other such data can be read while this is

    def __init__(self, data: Any, label: str) -> None:
        self.data = data
        self.label = label

    @classmethod
    def takes(cls, data_type: type) -> bool:
        """Whether it reads this type of its library. Others are read as any library's would be."""
        return True

    @abstractmethod
    def builder(self) -> Builder: ...

    # As a table

    @abstractmethod
    def column_names(self) -> list[Any] | None:
        """None if it is no table."""

    def select(self, names: list[Any]) -> list[Any]:
        """These columns of a table, as data or as Readers. It is called only once."""
        return [self.data[name] for name in names]

    # As a column

    @abstractmethod
    def as_column(self) -> "Reader":
        """Itself, or the only column of a table. Anything else raises TypeError."""

    def length(self) -> int | None:
        """None if only reading it would tell."""
        return len(self.data)

    def in_memory(self) -> "Reader":
        """The same column with a length."""
        return self

    @abstractmethod
    def pieces(self) -> Iterable[object]: ...

    @abstractmethod
    def objects(self) -> Iterator[Iterable[object]]:
        """The cells in batches of Python objects, with None for a null."""

    @abstractmethod
    def integers(self) -> Iterable[NDArray[Any]] | None:
        """The cells in arrays, with NaN for a null; or None if they are not integers."""

    def refuse(self, expected: str) -> NoReturn:
        raise TypeError(f"{self.label} must be {expected}")

    def check_width(self, width: int) -> None:
        if width != 1:
            self.refuse(f"one column, not a table of {width}: select one")


class Exported:
    """Capsules of the Arrow PyCapsule interface, as something that Arrow's libraries import."""

    def __init__(self, capsules: Output) -> None:
        self.capsules = capsules

    def __arrow_c_array__(self, requested_schema: object = None) -> Output:
        return self.capsules
