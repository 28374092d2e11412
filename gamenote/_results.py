"""Builds columns and tables in the library that the data came from.

Every column starts as int16 codes in which -1 is missing. Narwhals cannot make a categorical
from codes, nor any Enum for pyarrow, so each library has its own few lines here.
"""

from collections.abc import Sequence
from typing import Any, Protocol

from gamenote._libraries import is_arrow, is_instance, need
from gamenote._scan import Codes


class Library(Protocol):
    def categorical(self, codes: Codes, categories: Sequence[str]) -> Any: ...
    def integers(self, codes: Codes) -> Any: ...
    def booleans(self, codes: Codes) -> Any: ...
    def table(self, columns: dict[str, Any]) -> Any: ...


def library_of(column: Any) -> Library:
    if is_instance(column, "polars", "Series"):
        return Polars(column.name)
    if is_instance(column, "pandas", "Series"):
        return Pandas(column.index, column.name)
    return Arrow() if is_arrow(column) else Pandas(None, None)


class Pandas:
    def __init__(self, index: Any, name: object) -> None:
        self.pd = need("pandas")
        self.index = index
        self.name = name

    def categorical(self, codes: Codes, categories: Sequence[str]) -> Any:
        values = self.pd.Categorical.from_codes(codes, list(categories), validate=False)
        return self.pd.Series(values, index=self.index, name=self.name, copy=False)

    def integers(self, codes: Codes) -> Any:
        return self.pd.arrays.IntegerArray(codes, codes < 0)

    def booleans(self, codes: Codes) -> Any:
        return self.pd.arrays.BooleanArray(codes > 0, codes < 0)

    def table(self, columns: dict[str, Any]) -> Any:
        # Bare arrays, or pandas would align Series on an index that may have duplicates.
        arrays = {name: getattr(column, "array", column) for name, column in columns.items()}
        return self.pd.DataFrame(arrays, index=self.index, copy=False)


class Polars:
    def __init__(self, name: str) -> None:
        self.pl = need("polars")
        self.name = name

    def categorical(self, codes: Codes, categories: Sequence[str]) -> Any:
        choices = self.pl.Series(self.name, [*categories, None], dtype=self.pl.Enum(categories))
        return choices.gather(codes)

    def integers(self, codes: Codes) -> Any:
        series = self.pl.Series(codes)
        return series.set(series < 0, None) if codes.min(initial=0) < 0 else series

    def booleans(self, codes: Codes) -> Any:
        return self.integers(codes) > 0

    def table(self, columns: dict[str, Any]) -> Any:
        return self.pl.DataFrame(columns)


class Arrow:
    def __init__(self) -> None:
        self.pa = need("pyarrow")

    def categorical(self, codes: Codes, categories: Sequence[str]) -> Any:
        entries = self.pa.array(categories, self.pa.string())
        return self.pa.DictionaryArray.from_arrays(self.integers(codes), entries, safe=False)

    def integers(self, codes: Codes) -> Any:
        return self.pa.array(codes, mask=codes < 0 if codes.min(initial=0) < 0 else None)

    def booleans(self, codes: Codes) -> Any:
        return self.pa.array(codes > 0, mask=codes < 0)

    def table(self, columns: dict[str, Any]) -> Any:
        return self.pa.table(columns)
