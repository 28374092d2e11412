"""pyarrow, and anything else that has the Arrow PyCapsule interface.

One column is read without pyarrow. It is needed for a table, and to build a result.
"""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence, Sized
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gamenote import _core
from gamenote.columns import _adapter
from gamenote.columns._adapter import SLICE_BYTES, Exported, Output, among_nulls, slices
from gamenote.columns._arrays import integers_among
from gamenote.columns._imports import import_optional, is_instance

OWN_TYPES = "Array", "ChunkedArray", "Table", "RecordBatch", "RecordBatchReader"
GROUP_BYTES = 2 * SLICE_BYTES  # of a stream's batches that are read together, by several threads
BATCH_BYTES = 1024  # what even an empty batch is taken to hold


def _is_stream(data: Any) -> bool:
    return hasattr(type(data), "__arrow_c_stream__")


def _has_length(data: Any) -> bool:
    """A query may have a length too, but would be run for it."""
    return isinstance(data, Sized) and isinstance(data, Iterable)


class _OpenStream:
    """An Arrow stream that has been opened, and can be read once."""

    def __init__(self, capsule: object) -> None:
        self.capsule = capsule

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.capsule


class Reader(_adapter.Reader):
    @classmethod
    def takes(cls, data_type: type) -> bool:
        return hasattr(data_type, "__arrow_c_stream__") or hasattr(data_type, "__arrow_c_array__")

    def builder(self) -> _adapter.Builder:
        return Builder()

    def column_names(self) -> list[Any] | None:
        if not is_instance(self.data, "pyarrow", *OWN_TYPES):
            self._import_if_table()
        if is_instance(self.data, "pyarrow", "Table", "RecordBatch", "RecordBatchReader"):
            return list(self.data.schema.names)
        is_array = is_instance(self.data, "pyarrow", "Array", "ChunkedArray")
        is_struct = is_array and str(self.data.type).startswith("struct<")
        return [field.name for field in self.data.type] if is_struct else None

    def _import_if_table(self) -> None:
        """Only an open stream tells its columns, and it may not open twice."""
        if not _is_stream(self.data):
            if _core.count_arrow_columns(self.data.__arrow_c_array__()[0]) not in (None, 1):
                self.data = import_optional("pyarrow").array(self.data)
            return
        stream = _OpenStream(self.data.__arrow_c_stream__())
        if _core.count_arrow_columns(stream.capsule) not in (None, 1):
            self.data = import_optional("pyarrow").RecordBatchReader.from_stream(stream)
        elif not _has_length(self.data):
            self.data = stream

    def select(self, names: list[Any]) -> list[Any]:
        if is_instance(self.data, "pyarrow", "Table", "RecordBatch"):
            return [self.data.column(name) for name in names]
        if is_instance(self.data, "pyarrow", "Array", "ChunkedArray"):
            fields = dict(zip(self.column_names() or (), self.data.flatten(), strict=True))
            return [fields[name] for name in names]
        if len(self.column_names() or ()) == 1:
            return [self]
        stream = _SharedStream(self.data, names)
        return [_StreamColumn(stream, name) for name in names]

    def as_column(self) -> _adapter.Reader:
        return self  # the C code takes a table of one for its column, and refuses any other

    def length(self) -> int | None:
        return len(self.data) if _has_length(self.data) else None

    def in_memory(self) -> _adapter.Reader:
        if _has_length(self.data):
            return self
        return Reader(import_optional("pyarrow").chunked_array(self.data), self.label)

    def pieces(self) -> Iterator[object]:
        data = self.data
        yield data.__arrow_c_stream__() if _is_stream(data) else data.__arrow_c_array__()

    def objects(self) -> Iterator[Iterable[object]]:
        parts = import_optional("pyarrow").chunked_array(self.data).flatten()  # a table is a struct
        self.check_width(len(parts))
        return (part.to_pylist() for chunk in parts[0].chunks for part in slices(chunk))

    def integers(self) -> Iterable[NDArray[Any]] | None:
        pa = import_optional("pyarrow")
        column = pa.chunked_array(self.data if _is_stream(self.data) else [pa.array(self.data)])
        if pa.types.is_integer(column.type):
            return [column.to_numpy()]
        return integers_among(Reader(column, self.label).objects())


class _SharedStream:
    """Reads a stream of tables once for several of its columns.

    The engine takes their rows in step, so no column has more than one group waiting.
    """

    def __init__(self, data: Any, names: list[Any]) -> None:
        self.data = data
        self.waiting: dict[Any, deque[Any]] = {name: deque() for name in names}
        self.batches: Any = None

    def open(self) -> Any:
        if self.batches is None:
            self.batches = import_optional("pyarrow").RecordBatchReader.from_stream(self.data)
        return self.batches

    def _read_group(self) -> bool:
        group, size = [], 0
        for batch in self.open():
            group.append(batch.select(list(self.waiting)))
            size += batch.nbytes + BATCH_BYTES
            if size >= GROUP_BYTES:
                break
        for name, waiting in self.waiting.items() if group else ():
            waiting.append(import_optional("pyarrow").chunked_array([each[name] for each in group]))
        return bool(group)

    def chunks(self, name: Any) -> Generator[Any, None, None]:
        try:
            while self.waiting[name] or self._read_group():
                yield self.waiting[name].popleft()
        except BaseException:
            if self.batches is not None:  # a traceback would keep DuckDB's connection busy
                self.batches.close()
            raise


class _StreamColumn(Reader):
    def __init__(self, stream: _SharedStream, name: Any) -> None:
        super().__init__(stream, str(name))
        self.name = name

    def pieces(self) -> Iterator[object]:
        with closing(self.data.chunks(self.name)) as chunks:
            yield from (chunk.__arrow_c_stream__() for chunk in chunks)

    def objects(self) -> Iterator[Iterable[object]]:
        return (part.to_pylist() for chunk in self.data.chunks(self.name) for part in slices(chunk))

    def integers(self) -> Iterable[NDArray[Any]] | None:
        pa = import_optional("pyarrow")
        kind = self.data.open().schema.field(self.name).type
        kind = kind.value_type if pa.types.is_dictionary(kind) else kind
        # A stream cannot be read again, so a number that is not whole fails in the cast.
        if pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind):
            whole = kind if pa.types.is_integer(kind) else pa.int64()
            return (chunk.cast(whole).to_numpy() for chunk in self.data.chunks(self.name))
        del self.data.waiting[self.name]  # nothing will read it
        return None


class Builder(_adapter.Builder):
    layout = _adapter.FOR_ARROW

    def __init__(self) -> None:
        self.pa = import_optional("pyarrow")

    def texts(self, output: Output) -> Any:
        return self.pa.array(Exported(output))

    def rare_texts(self, columns: list[tuple[Output, NDArray[np.int64]]], length: int) -> list[Any]:
        nulls = self.pa.nulls(length, self.pa.large_utf8())
        parts = (among_nulls(self.texts(output), rows, nulls) for output, rows in columns)
        return [self.pa.chunked_array(each) for each in parts]

    def categories(self, output: Output, names: Sequence[str]) -> Any:
        entries = self.pa.array(names, self.pa.string())
        return self.pa.DictionaryArray.from_arrays(self.texts(output), entries, safe=False)

    def numbers(self, output: Output, dtype: DTypeLike) -> Any:
        return self.texts(output)

    def column(self, values: Any) -> Any:
        return values

    def table(self, columns: dict[str, Any]) -> Any:
        return self.pa.table(columns)
