"""Cuts a user's column into the pieces that the C code reads.

A piece is a list of cells, what the Arrow PyCapsule interface exports, or a NumPy array as
(format, items, validity bits). Whatever must be copied is copied a slice at a time.
"""

from collections.abc import Iterable, Iterator, Mapping, Sized
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenote._libraries import is_arrow, is_instance, need

SLICE_ROWS = 1 << 14
SLICE_BYTES = 1 << 20

# From NumPy's kind and item size to Arrow's name for the same numbers.
NUMBER_FORMATS = {
    **{f"i{1 << i}": letter for i, letter in enumerate("csil")},
    **{f"u{1 << i}": letter for i, letter in enumerate("CSIL")},
    **{f"f{2 << i}": letter for i, letter in enumerate("efg")},
}


def as_column(data: Any) -> Any:
    """The one column that `data` is or holds."""
    if is_instance(data, "pandas", "Index"):
        return data.to_series()
    if is_instance(data, "pandas", "DataFrame") or is_instance(data, "polars", "DataFrame"):
        _check_width(data.shape[1])
        return data.iloc[:, 0] if hasattr(data, "iloc") else data.to_series()
    if is_instance(data, "polars", "Expr", "LazyFrame"):
        raise TypeError(
            "data must be a collected column here; in a lazy query, give an expression to "
            "categorical, fields or piece_counts"
        )
    if isinstance(data, np.ndarray) and data.ndim != 1:
        raise TypeError(f"data must be one column, not an array of shape {data.shape}")
    if isinstance(data, str | bytes | bytearray):
        raise TypeError("data must be a column, not a single text: put it in a list")
    if isinstance(data, Mapping):
        raise TypeError("data must be a column, not a mapping: pass its keys or its values")
    if not is_arrow(data) and hasattr(data, "columns"):  # iterating would give the columns' names
        raise TypeError("data must be one column, not a table: select one")
    if not (is_arrow(data) or isinstance(data, Iterable) or hasattr(data, "__getitem__")):
        raise TypeError(f"data must be a column, not {type(data).__name__}")
    return data


def _check_width(width: int) -> None:
    if width != 1:
        raise TypeError(f"data must be one column, not a table of {width}: select one")


def expected_rows(column: Any) -> int:
    """The length, where asking costs nothing. A DuckDB relation would run its query for it."""
    known = isinstance(column, Sized) and (isinstance(column, Iterable) or not is_arrow(column))
    return len(column) if known else 0


def as_objects(column: Any) -> tuple[object, ...]:
    """Every cell as a Python object, with None for a null."""
    if isinstance(column, np.ndarray):
        return tuple(_numpy_objects(column))
    column = column.array if is_instance(column, "pandas", "Series") else column
    if is_instance(column, "pandas.api.extensions", "ExtensionArray"):
        return tuple(_pandas_objects(column))
    if is_arrow(column) and not is_instance(column, "polars", "Series"):
        parts = need("pyarrow").chunked_array(column).flatten()  # a table is a struct
        _check_width(len(parts))
        return tuple(parts[0].to_pylist())
    return tuple(column)


def pieces(column: Any) -> Iterator[object]:
    if type(column) is list:
        yield column
    elif isinstance(column, np.ndarray):
        yield from _numpy_pieces(column)
    elif is_instance(column, "pandas", "Series"):
        yield from _pandas_pieces(column)
    elif is_instance(column, "polars", "Series") and _exports_badly(column.dtype):
        yield from (part.to_list() for part in _slices(column))
    elif hasattr(type(column), "__arrow_c_stream__"):
        yield column.__arrow_c_stream__()
    elif hasattr(type(column), "__arrow_c_array__"):
        yield column.__arrow_c_array__()
    else:
        cells = iter(column)
        while part := list(islice(cells, SLICE_ROWS)):
            yield part


def _slices(array: Any, rows: int = SLICE_ROWS) -> Iterator[Any]:
    return (array[start : start + rows] for start in range(0, len(array), rows))


def _exports_badly(dtype: object) -> bool:
    """These export in a format of their library's own, or as what they are not, such as a table."""
    return str(dtype).lower().startswith(("object", "int128", "uint128", "struct"))


def _numpy_pieces(array: NDArray[Any]) -> Iterator[object]:
    kind, size = array.dtype.kind, array.dtype.itemsize
    form = f"numpy:{kind}{size}" if kind in "SU" and size else NUMBER_FORMATS.get(f"{kind}{size}")
    if form is None:
        yield from map(_numpy_objects, _slices(array))
        return
    for part in _slices(array, SLICE_BYTES // size + 1):
        items = np.ascontiguousarray(part, array.dtype.newbyteorder("="))
        masked = is_instance(part, "numpy.ma", "MaskedArray")
        valid = np.packbits(~np.ma.getmaskarray(part), bitorder="little") if masked else None
        yield form, items.view(np.uint8), None if valid is None else valid.tobytes()


def _pandas_pieces(series: Any) -> Iterator[object]:
    array = series.array
    if isinstance(series.dtype, np.dtype) and series.dtype.kind not in "mM":
        yield from _numpy_pieces(series.to_numpy())
    elif _holds_arrow(array):
        yield from pieces(array.__arrow_array__())
    elif is_instance(array, "pandas", "Categorical"):
        yield from _categorical_pieces(array.codes, array.categories.array)
    elif is_instance(array, "pandas.arrays", "IntegerArray", "FloatingArray"):
        for part in _slices(array, SLICE_BYTES // 8):
            numbers = part.to_numpy(array.dtype.numpy_dtype, na_value=0)
            yield from _numpy_pieces(np.ma.masked_array(numbers, part.isna()))
    else:
        yield from map(_pandas_objects, _slices(array))


def _holds_arrow(array: Any) -> bool:
    wraps = is_instance(array, "pandas.arrays", "ArrowExtensionArray")
    return wraps and not _exports_badly(array.dtype)


def _categorical_pieces(codes: NDArray[Any], categories: Any) -> Iterator[object]:
    if _holds_arrow(categories):
        pa = need("pyarrow")
        entries = categories.__arrow_array__().combine_chunks()
        for part in _slices(codes, SLICE_BYTES):
            indices = pa.array(part, mask=part < 0)
            yield from pieces(pa.DictionaryArray.from_arrays(indices, entries, safe=False))
    else:
        cells = np.fromiter([*_pandas_objects(categories), None], object)  # the code -1 is missing
        yield from (cells[part].tolist() for part in _slices(codes))


def _numpy_objects(array: NDArray[Any]) -> Any:
    """tolist is quicker, but makes integers of some dates."""
    return list(array) if array.dtype.kind in "mM" else array.tolist()


def _pandas_objects(array: Any) -> Any:
    return np.ma.masked_array(np.asarray(array.astype(object)), np.asarray(array.isna())).tolist()
