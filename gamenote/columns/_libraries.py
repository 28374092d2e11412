"""Recognises other libraries' objects, and imports those libraries only when they are needed."""

import importlib
import re
import sys
from typing import Any


def is_instance(data: object, library: str, *classes: str) -> bool:
    """Like isinstance, but never imports: a library that is not loaded can have no instances."""
    module = sys.modules.get(library)  # another thread may be halfway through importing it
    return module is not None and isinstance(data, tuple([getattr(module, c, ()) for c in classes]))


def polars_is_before(*version: int) -> bool:
    numbers = re.findall(r"\d+", sys.modules["polars"].__version__)
    return tuple(map(int, numbers[:2])) < version


def is_arrow(data: object) -> bool:
    return hasattr(type(data), "__arrow_c_stream__") or hasattr(type(data), "__arrow_c_array__")


def is_duckdb(data: object) -> bool:
    return is_instance(data, "duckdb", "DuckDBPyRelation")


def import_optional(library: str) -> Any:
    try:
        return importlib.import_module(library)
    except ModuleNotFoundError as error:
        raise ImportError(
            f"for this kind of data, that takes {library}: `pip install {library}`. "
            "columns.encode needs only NumPy"
        ) from error
