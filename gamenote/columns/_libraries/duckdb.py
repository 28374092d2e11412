"""DuckDB: a relation, which is an Arrow stream whose query runs when it is opened."""

from typing import Any

from gamenote.columns._libraries import pyarrow


class Reader(pyarrow.Reader):
    holds_connection = True  # a connection runs one query at a time

    def column_names(self) -> list[Any] | None:
        return list(self.data.columns)
