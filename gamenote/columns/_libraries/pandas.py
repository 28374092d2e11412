"""pandas: a Series, an Index, an extension array or a DataFrame."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gamenote.columns import _adapter
from gamenote.columns._adapter import SLICE_BYTES, Output, among_nulls, as_array, slices
from gamenote.columns._arrays import array_pieces, integers_among
from gamenote.columns._imports import import_optional, is_instance


class Reader(_adapter.Reader):
    def __init__(self, data: Any, label: str) -> None:
        super().__init__(data, label)
        self.pd = sys.modules["pandas"]
        if isinstance(data, self.pd.Series | self.pd.DataFrame):
            self.index = data.index

    @classmethod
    def takes(cls, data_type: type) -> bool:
        pd = sys.modules["pandas"]
        known = pd.Series, pd.DataFrame, pd.Index, pd.api.extensions.ExtensionArray
        return issubclass(data_type, known)

    def builder(self) -> _adapter.Builder:
        if isinstance(self.data, self.pd.Series):
            return Builder(self.index, self.data.name)
        if isinstance(self.data, self.pd.Index):
            return Builder(self.data, self.data.name)
        return Builder(is_array=True)

    def column_names(self) -> list[Any] | None:
        if isinstance(self.data, self.pd.Series) and str(self.data.dtype).startswith("struct<"):
            self.data = self.data.struct.explode()
        return list(self.data.columns) if isinstance(self.data, self.pd.DataFrame) else None

    def as_column(self) -> _adapter.Reader:
        if not isinstance(self.data, self.pd.DataFrame):
            return self
        self.check_width(self.data.shape[1])
        return Reader(self.data.iloc[:, 0], self.label)

    def _array(self) -> Any:
        if isinstance(self.data, self.pd.MultiIndex):
            return self.data.to_flat_index().array
        return getattr(self.data, "array", self.data)

    def pieces(self) -> Iterator[object]:
        array, dtype = self._array(), self.data.dtype
        if isinstance(dtype, np.dtype) and dtype.kind not in "mM":
            yield from array_pieces(np.asarray(array))
        elif _holds_arrow(array):
            yield array.__arrow_array__().__arrow_c_stream__()
        elif isinstance(array, self.pd.Categorical):
            yield from _categorical_pieces(array.codes, array.categories.array)
        elif is_instance(array, "pandas.arrays", "IntegerArray", "FloatingArray") and hasattr(
            array, "_mask"
        ):  # pandas has no public way to get the values and the mask without a copy
            yield from array_pieces(array._data, array._mask)
        else:
            yield from map(_objects, slices(array, SLICE_BYTES // 64))

    def objects(self) -> Iterator[Iterable[object]]:
        return map(_objects, slices(self._array()))

    def integers(self) -> Iterable[NDArray[Any]] | None:
        if self.data.dtype.kind in "iu" and not self.data.isna().any():
            return [np.asarray(self.data, getattr(self.data.dtype, "numpy_dtype", None))]
        return integers_among(self.objects())


def _holds_arrow(array: Any) -> bool:
    """A struct would be exported as what looks like a table."""
    wraps = is_instance(array, "pandas.arrays", "ArrowExtensionArray")
    return wraps and not str(array.dtype).startswith("struct")


def _categorical_pieces(codes: NDArray[Any], categories: Any) -> Iterator[object]:
    if not _holds_arrow(categories):
        cells = np.fromiter([*_objects(categories), None], object)  # the code -1 is missing
        yield from (cells[part].tolist() for part in slices(codes, SLICE_BYTES // 64))
        return
    pa = import_optional("pyarrow")
    chunks = categories.__arrow_array__()
    entries = chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()
    for part in slices(codes, 8 * SLICE_BYTES):
        bits = b"".join(
            np.packbits(few >= 0, bitorder="little").tobytes() for few in slices(part, SLICE_BYTES)
        )
        buffers = [pa.py_buffer(bits), pa.py_buffer(np.ascontiguousarray(part))]
        indices = pa.Array.from_buffers(pa.from_numpy_dtype(part.dtype), len(part), buffers)
        yield pa.DictionaryArray.from_arrays(indices, entries, safe=False).__arrow_c_array__()


def _objects(array: Any) -> Any:
    return np.ma.masked_array(np.asarray(array.astype(object)), np.asarray(array.isna())).tolist()


class Builder(_adapter.Builder):
    layout = _adapter.FOR_NUMPY

    def __init__(self, index: Any = None, name: object = None, is_array: bool = False) -> None:
        self.pd = import_optional("pandas")
        self.index = index
        self.name = name
        self.is_array = is_array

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

    def rare_texts(self, columns: list[tuple[Output, NDArray[np.int64]]], length: int) -> list[Any]:
        found = []
        nulls = None
        for output, rows in columns:
            texts = self.texts(output)
            if texts.dtype.storage == "python":
                places = np.full(length, -1)
                places[rows] = np.arange(len(rows))
                found.append(texts.take(places, allow_fill=True))
                continue
            pa = import_optional("pyarrow")
            nulls = pa.nulls(length, pa.large_utf8()) if nulls is None else nulls
            parts = among_nulls(texts.__arrow_array__().combine_chunks(), rows, nulls)
            found.append(texts.dtype.__from_arrow__(pa.chunked_array(parts)))
        return found

    def column(self, values: Any) -> Any:
        if self.is_array:  # a Series would be aligned by an index that the array never had
            return self.pd.Index(values, copy=False)
        return self.pd.Series(values, index=self.index, name=self.name, copy=False)

    def table(self, columns: dict[str, Any]) -> Any:
        return self.pd.DataFrame(columns, index=self.index, copy=False)

    def exploded(self, columns: dict[str, Any], rows: Output) -> Any:
        positions, index = as_array(rows, np.int64), self.index
        if index is None or isinstance(index, self.pd.RangeIndex):
            if index is not None and (index.start, index.step) != (0, 1):
                positions *= index.step
                positions += index.start
            labels = self.pd.Index(positions, name=getattr(index, "name", None), copy=False)
        else:
            labels = index.take(positions)
        # pandas refuses to group or to join by a name that a column and the index both have.
        labels.names = [None if name == "game" else name for name in labels.names]
        return self.pd.DataFrame(columns, index=labels, copy=False)

    def numbered(self, columns: dict[str, Any], numbers: range) -> Any:
        return self.pd.DataFrame(columns, index=numbers, copy=False)
