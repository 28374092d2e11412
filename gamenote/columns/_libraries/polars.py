"""Polars: a Series or a DataFrame. `_expressions` gives a query's batches to these."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gamenote.columns import _adapter
from gamenote.columns._adapter import SLICE_BYTES, Exported, Output, among_nulls, slices
from gamenote.columns._arrays import integers_among
from gamenote.columns._imports import import_optional


def is_before(*version: int) -> bool:
    numbers = re.findall(r"\d+", sys.modules["polars"].__version__)
    return tuple(map(int, numbers[:2])) < version


class Reader(_adapter.Reader):
    def __init__(self, data: Any, label: str) -> None:
        super().__init__(data, label)
        self.pl = sys.modules["polars"]
        if not isinstance(data, self.pl.Series | self.pl.DataFrame):
            self.refuse(
                "a collected column here; in a lazy query, give an expression to a function that "
                "gives one row for each row"
            )

    def builder(self) -> _adapter.Builder:
        return Builder(self.data.name)

    def column_names(self) -> list[Any] | None:
        if isinstance(self.data, self.pl.DataFrame):
            return list(self.data.columns)
        return list(self.data.struct.fields) if self.data.dtype == self.pl.Struct else None

    def select(self, names: list[Any]) -> list[Any]:
        if isinstance(self.data, self.pl.DataFrame):
            return super().select(names)
        return [self.data.struct.field(name).alias(self.data.name) for name in names]

    def as_column(self) -> _adapter.Reader:
        if isinstance(self.data, self.pl.Series):
            return self
        self.check_width(self.data.width)
        return Reader(self.data.to_series(), self.label)

    def pieces(self) -> Iterator[object]:
        name = self.data.dtype.base_type().__name__
        # These are exported in a private format, or in one that looks like a table.
        exports_badly = name in ("Object", "Int128", "UInt128", "Struct")
        # Before 1.35, Polars fails to export any type that it stores as another.
        is_plain = name.startswith(("String", "Binary", "Int", "UInt", "Float"))
        if (is_plain or not is_before(1, 35)) and not exports_badly:
            yield self.data.__arrow_c_stream__()
        elif name in ("Enum", "Categorical"):
            parts = slices(self.data, SLICE_BYTES // 16)
            yield from (part.cast(str).__arrow_c_stream__() for part in parts)
        else:
            yield from self.objects()

    def objects(self) -> Iterator[Iterable[object]]:
        return (part.to_list() for part in slices(self.data))

    def integers(self) -> Iterable[NDArray[Any]] | None:
        if self.data.dtype.is_integer() and "128" not in str(self.data.dtype):
            return [self.data.to_numpy()]
        return integers_among(self.objects())


class Builder(_adapter.Builder):
    layout = _adapter.FOR_POLARS

    def __init__(self, name: str = "") -> None:
        self.pl = import_optional("polars")
        self.name = name

    def texts(self, output: Output) -> Any:
        return self.pl.Series(self.name, Exported(output))

    def rare_texts(self, columns: list[tuple[Output, NDArray[np.int64]]], length: int) -> list[Any]:
        nulls = (
            self.pl.Series(self.name, dtype=self.pl.String).extend_constant(None, length).rechunk()
        )
        parts = (among_nulls(self.texts(output), rows, nulls) for output, rows in columns)
        return [self.pl.concat(each, rechunk=False) for each in parts]

    def categories(self, output: Output, names: Sequence[str]) -> Any:
        codes, enum = self.texts(output), self.pl.Enum(names)
        return codes.cat.to(enum) if hasattr(codes.cat, "to") else codes.cast(enum)

    def numbers(self, output: Output, dtype: DTypeLike) -> Any:
        return self.texts(output)

    def column(self, values: Any) -> Any:
        return values.alias(self.name)

    def table(self, columns: dict[str, Any]) -> Any:
        return self.pl.DataFrame(columns)
