"""Recognises other libraries' objects, and imports those libraries only when they are needed."""

import importlib
import sys
from typing import Any


def is_instance(data: object, library: str, *classes: str) -> bool:
    """Like isinstance, but never imports: a library that is not loaded can have no instances."""
    module = sys.modules.get(library)  # another thread may be halfway through importing it
    return module is not None and isinstance(data, tuple([getattr(module, c, ()) for c in classes]))


def import_optional(library: str) -> Any:
    try:
        return importlib.import_module(library)
    except ModuleNotFoundError as error:
        raise ImportError(
            f"for this kind of data, that takes {library}: `pip install {library}`. "
            "columns.encode needs only NumPy"
        ) from error
