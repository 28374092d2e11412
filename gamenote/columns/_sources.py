"""Cuts a user's column into the pieces that the C code reads.

A piece is a list of cells, an iterator of cells, the capsules of the Arrow PyCapsule interface, or
a NumPy array given as (format, items, mask). Data that must be copied is copied one slice at a
time, so that memory stays bounded.
"""

from collections.abc import Iterable, Iterator, Mapping, Sized
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenote import _core
from gamenote.columns._libraries import (
    import_optional,
    is_arrow,
    is_duckdb,
    is_instance,
    polars_is_before,
)

SLICE_ROWS = 1 << 10  # small, because each row may become a large Python object
SLICE_BYTES = 1 << 20
BLOCK_ROWS = 1 << 14  # of columns that are read side by side

# From NumPy's kind and item size to Arrow's name for the same numbers.
NUMBER_FORMATS = {
    **{f"i{1 << i}": letter for i, letter in enumerate("csil")},
    **{f"u{1 << i}": letter for i, letter in enumerate("CSIL")},
    **{f"f{2 << i}": letter for i, letter in enumerate("efg")},
}


def as_column(data: Any, name: str = "data") -> Any:
    """Return `data` if it is a column, or its only column if it is a table of one."""
    if type(data) is list:
        return data
    if is_instance(data, "pandas", "Index"):
        return data.to_series()
    if is_instance(data, "pandas", "DataFrame") or is_instance(data, "polars", "DataFrame"):
        _check_width(data.shape[1], name)
        return data.iloc[:, 0] if hasattr(data, "iloc") else data.to_series()
    if is_instance(data, "polars", "Expr", "LazyFrame"):
        raise TypeError(
            f"{name} must be a collected column here; in a lazy query, give an expression to "
            "a function that returns a column or a table"
        )
    if isinstance(data, np.ndarray) and data.ndim != 1:
        raise TypeError(f"{name} must be one column, not an array of shape {data.shape}")
    if isinstance(data, str | bytes | bytearray):
        raise TypeError(f"{name} must be a column, not a single text: put it in a list")
    if isinstance(data, Mapping):
        raise TypeError(f"{name} must be a column, not a mapping: pass its keys or its values")
    if not is_arrow(data) and hasattr(data, "columns"):  # iterating would give the columns' names
        raise TypeError(f"{name} must be one column, not a table: select one")
    if not (is_arrow(data) or isinstance(data, Iterable) or hasattr(data, "__getitem__")):
        raise TypeError(f"{name} must be a column, not {type(data).__name__}")
    return data


def _check_width(width: int, name: str = "data") -> None:
    if width != 1:
        raise TypeError(f"{name} must be one column, not a table of {width}: select one")


def expected_rows(column: Any) -> int:
    """Return the length if that is cheap, or else 0. A DuckDB relation would run its query."""
    return len(column) if has_length(column) else 0


def with_length(column: Any) -> Any:
    """Return a column that has a length, reading a stream or an iterator into memory if need be."""
    if has_length(column):
        return column
    return import_optional("pyarrow").chunked_array(column) if is_arrow(column) else list(column)


def has_length(column: Any) -> bool:
    return isinstance(column, Sized) and (isinstance(column, Iterable) or not is_arrow(column))


class _Stream:
    """An Arrow stream that has been opened, and can be read once."""

    def __init__(self, capsule: object) -> None:
        self.capsule = capsule

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.capsule


def opened(data: Any) -> Any:
    """Turn an Arrow table of several columns into pyarrow's, unless its library is a known one.

    Only an open stream tells its columns, and it may not open twice. So use what this returns.
    """
    if not is_arrow(data) or _can_cut(data) or stream_names(data) is not None:
        return data
    if is_instance(data, "pandas", "DataFrame") or is_instance(data, "polars", "DataFrame"):
        return data
    if not hasattr(type(data), "__arrow_c_stream__"):
        is_table = _core.count_arrow_columns(data.__arrow_c_array__()[0]) not in (None, 1)
        return import_optional("pyarrow").array(data) if is_table else data
    stream = _Stream(data.__arrow_c_stream__())
    if _core.count_arrow_columns(stream.capsule) in (None, 1):
        return data if has_length(data) else stream
    return import_optional("pyarrow").RecordBatchReader.from_stream(stream)


def stream_names(data: Any) -> list[str] | None:
    """Return the columns of a stream that tells them unopened, or None for anything else."""
    if is_instance(data, "pyarrow", "RecordBatchReader"):
        return list(data.schema.names)
    return list(data.columns) if is_duckdb(data) else None


def _can_cut(data: Any) -> bool:
    return (
        type(data) is list
        or isinstance(data, np.ndarray)
        or is_instance(data, "pandas", "Series")
        or is_instance(data, "polars", "Series")
        or is_instance(data, "pyarrow", "Array", "ChunkedArray", "Table", "RecordBatch")
    )


def cut(column: Any, start: int, end: int) -> Any:
    """Return some rows of what `slices` gave, by position."""
    return column.iloc[start:end] if is_instance(column, "pandas", "Series") else column[start:end]


def slices(column: Any) -> Iterator[Any]:
    """Yield any column as columns that have a length, which is at most BLOCK_ROWS."""
    if _can_cut(column):
        yield from (cut(column, at, at + BLOCK_ROWS) for at in range(0, len(column), BLOCK_ROWS))
    elif is_arrow(column):
        yield from _arrow_slices(column)
    else:
        yield from _iterator_slices(iter(column))


def _arrow_slices(column: Any) -> Iterator[Any]:
    pa = import_optional("pyarrow")
    if not hasattr(type(column), "__arrow_c_stream__"):
        yield from slices(pa.array(column))
        return
    stream = _Stream(column.__arrow_c_stream__())
    width = _core.count_arrow_columns(stream.capsule)
    if width is None:  # pyarrow reads only a table batch by batch
        yield from slices(pa.chunked_array(stream))
        return
    _check_width(width)
    with pa.RecordBatchReader.from_stream(stream) as reader:
        yield from (table.column(0) for table in grouped(reader))


def _iterator_slices(cells: Iterator[object]) -> Iterator[list[object]]:
    """A generator may be making its cells, so only a few are held at once."""
    part: list[object] = []
    size = 0
    for cell in cells:
        part.append(cell)
        size += len(cell) if isinstance(cell, str | bytes | bytearray) else 0
        if size >= SLICE_BYTES or len(part) == SLICE_ROWS:
            yield part
            part, size = [], 0
    if part:
        yield part


def grouped(batches: Iterable[Any]) -> Iterator[Any]:
    """Yield pyarrow's batches as tables that are worth threads, of at most BLOCK_ROWS."""
    pa = import_optional("pyarrow")
    group: list[Any] = []
    size = 0
    for batch in batches:
        group.append(batch)
        size += batch.nbytes + SLICE_BYTES // SLICE_ROWS  # even an empty batch takes memory
        if size >= 2 * SLICE_BYTES:
            yield from slices(pa.Table.from_batches(group))
            group, size = [], 0
    if group:
        yield from slices(pa.Table.from_batches(group))


def objects(column: Any) -> Iterator[Iterable[object]]:
    """Yield the cells in batches of Python objects, with None for a null."""
    column = column.array if is_instance(column, "pandas", "Series") else column
    if isinstance(column, np.ndarray):
        yield from map(_numpy_objects, _slices(column))
    elif is_instance(column, "pandas.api.extensions", "ExtensionArray"):
        yield from map(_pandas_objects, _slices(column))
    elif is_instance(column, "polars", "Series"):
        yield from (part.to_list() for part in _slices(column))
    elif is_arrow(column):
        parts = import_optional("pyarrow").chunked_array(column).flatten()  # a table is a struct
        _check_width(len(parts))
        yield from (part.to_pylist() for chunk in parts[0].chunks for part in _slices(chunk))
    else:
        cells = iter(column)
        while part := list(islice(cells, SLICE_ROWS)):
            yield part


def pieces(column: Any) -> Iterator[object]:
    if type(column) is list:
        yield column
    elif isinstance(column, np.ndarray):
        yield from _numpy_pieces(column)
    elif is_instance(column, "pandas", "Series"):
        yield from _pandas_pieces(column)
    elif is_instance(column, "polars", "Series"):
        yield from _polars_pieces(column)
    elif hasattr(type(column), "__arrow_c_stream__"):
        yield column.__arrow_c_stream__()
    elif hasattr(type(column), "__arrow_c_array__"):
        yield column.__arrow_c_array__()
    else:
        yield iter(column)


def _slices(array: Any, rows: int = SLICE_ROWS) -> Iterator[Any]:
    return (array[start : start + rows] for start in range(0, len(array), rows))


def _exports_badly(dtype: object) -> bool:
    """Whether this type exports to Arrow in a private format, or in one that looks like a table."""
    return str(dtype).lower().startswith(("object", "int128", "uint128", "struct"))


def _polars_pieces(series: Any) -> Iterator[object]:
    name = series.dtype.base_type().__name__
    # Before 1.35, Polars fails to export any type that it stores as another.
    is_plain = name.startswith(("String", "Binary", "Int", "UInt", "Float"))
    if (is_plain or not polars_is_before(1, 35)) and not _exports_badly(name):
        yield series.__arrow_c_stream__()
    elif name in ("Enum", "Categorical"):
        parts = _slices(series, SLICE_BYTES // 16)
        yield from (part.cast(str).__arrow_c_stream__() for part in parts)
    else:
        yield from objects(series)


def _numpy_pieces(array: NDArray[Any], mask: Any = None) -> Iterator[object]:
    kind, size = array.dtype.kind, array.dtype.itemsize
    form = f"numpy:{kind}{size}" if kind in "SU" and size else NUMBER_FORMATS.get(f"{kind}{size}")
    if type(array) is np.ndarray and kind == "O":
        yield from (part.tolist() for part in _slices(array, SLICE_BYTES // 256))  # no new objects
    elif form is None:
        yield from objects(array)
    elif not array.dtype.isnative:
        for part in _slices(array, SLICE_BYTES // size + 1):
            yield from _numpy_pieces(part.astype(array.dtype.newbyteorder("=")))
    else:
        if is_instance(array, "numpy.ma", "MaskedArray") and np.ndim(np.ma.getmask(array)):
            mask = np.ma.getmask(array)
        yield form, np.asarray(array), mask


def _pandas_pieces(series: Any) -> Iterator[object]:
    array = series.array
    if isinstance(series.dtype, np.dtype) and series.dtype.kind not in "mM":
        yield from _numpy_pieces(series.to_numpy())
    elif _holds_arrow(array):
        yield from pieces(array.__arrow_array__())
    elif is_instance(array, "pandas", "Categorical"):
        yield from _categorical_pieces(array.codes, array.categories.array)
    elif is_instance(array, "pandas.arrays", "IntegerArray", "FloatingArray") and hasattr(
        array, "_mask"
    ):  # pandas has no public way to get the values and the mask without a copy
        yield from _numpy_pieces(array._data, array._mask)
    else:
        yield from map(_pandas_objects, _slices(array, SLICE_BYTES // 64))


def _holds_arrow(array: Any) -> bool:
    wraps = is_instance(array, "pandas.arrays", "ArrowExtensionArray")
    return wraps and not _exports_badly(array.dtype)


def _categorical_pieces(codes: NDArray[Any], categories: Any) -> Iterator[object]:
    if not _holds_arrow(categories):
        cells = np.fromiter([*_pandas_objects(categories), None], object)  # the code -1 is missing
        yield from (cells[part].tolist() for part in _slices(codes, SLICE_BYTES // 64))
        return
    pa = import_optional("pyarrow")
    chunks = categories.__arrow_array__()
    entries = chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()
    for part in _slices(codes, 8 * SLICE_BYTES):
        bits = b"".join(
            np.packbits(few >= 0, bitorder="little").tobytes() for few in _slices(part, SLICE_BYTES)
        )
        buffers = [pa.py_buffer(bits), pa.py_buffer(np.ascontiguousarray(part))]
        indices = pa.Array.from_buffers(pa.from_numpy_dtype(part.dtype), len(part), buffers)
        yield from pieces(pa.DictionaryArray.from_arrays(indices, entries, safe=False))


def _numpy_objects(array: NDArray[Any]) -> Any:
    """Use tolist, which is quicker, except for dates and durations, which it may make integers."""
    return list(array) if array.dtype.kind in "mM" else array.tolist()


def _pandas_objects(array: Any) -> Any:
    return np.ma.masked_array(np.asarray(array.astype(object)), np.asarray(array.isna())).tolist()
