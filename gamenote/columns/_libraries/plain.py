"""Lists, other iterables, NumPy arrays and dicts of columns. Their results come in pandas."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenote.columns import _adapter
from gamenote.columns._arrays import array_objects, array_pieces, integers_among
from gamenote.columns._libraries import pandas


class Reader(_adapter.Reader):
    def builder(self) -> _adapter.Builder:
        return pandas.Builder(is_array=isinstance(self.data, np.ndarray))

    def column_names(self) -> list[Any] | None:
        if isinstance(self.data, Mapping):
            return list(self.data)
        first = self.data[:1] if isinstance(self.data, list | tuple) else []
        if isinstance(self.data, Iterator):
            first = list(islice(self.data, 1))
            self.data = chain(first, self.data)
        if first and hasattr(first[0], "columns"):  # each table would pass for one bad cell
            self.refuse("one table, not several: loop over the batches, and pass each in turn")
        return None

    def as_column(self) -> _adapter.Reader:
        data = self.data
        if type(data) is list:
            return self
        if isinstance(data, np.ndarray) and data.ndim != 1:
            self.refuse(f"one column, not an array of shape {data.shape}")
        if isinstance(data, str | bytes | bytearray):
            self.refuse("a column, not a single text: put it in a list")
        if isinstance(data, Mapping):
            self.refuse("a column, not a mapping: pass its keys or its values")
        if hasattr(data, "map_partitions") and hasattr(data, "columns"):
            self.refuse("in memory: give this function to the Dask table's map_partitions")
        if hasattr(data, "columns"):  # iterating would give the columns' names
            self.refuse("one column, not a table: select one")
        if not (isinstance(data, Iterable) or hasattr(data, "__getitem__")):
            self.refuse(f"a column, not {type(data).__name__}")
        return self

    def length(self) -> int | None:
        return len(self.data) if hasattr(type(self.data), "__len__") else None

    def in_memory(self) -> _adapter.Reader:
        return self if self.length() is not None else Reader(list(self.data), self.label)

    def pieces(self) -> Iterable[object]:
        if isinstance(self.data, np.ndarray):
            return array_pieces(self.data)
        return [self.data if type(self.data) is list else iter(self.data)]

    def objects(self) -> Iterator[Iterable[object]]:
        if isinstance(self.data, np.ndarray):
            return array_objects(self.data)
        cells = iter(self.data)
        return iter(lambda: list(islice(cells, _adapter.SLICE_ROWS)), [])

    def integers(self) -> Iterable[NDArray[Any]] | None:
        if type(self.data) is np.ndarray and self.data.dtype.kind in "iu":
            return [self.data]
        return integers_among(self.objects())
