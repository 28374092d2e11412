"""An adapter for each library whose columns and tables gamenote takes and gives.

Each module here is named for its library, and is found by that name. It has a `Reader`, and a
`Builder` if results can come in that library. Data of any other library is read by `pyarrow` if it
has the Arrow PyCapsule interface, and otherwise by `plain`.
"""

import importlib
import pkgutil
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from gamenote.columns._adapter import Builder, Reader

# Importing an adapter does not import its library.
ADAPTERS = {
    module.name: importlib.import_module(f"{__name__}.{module.name}")
    for module in pkgutil.iter_modules(__path__)
}


@lru_cache(maxsize=64)
def _opener_for(data_type: Any) -> Callable[[Any, str], Reader]:
    if issubclass(data_type, Reader):
        return lambda reader, _: reader
    packages = [str(base.__module__).partition(".")[0].lstrip("_") for base in data_type.__mro__]
    readers: list[type[Reader]] = [
        ADAPTERS[name].Reader for name in [*packages, "pyarrow", "plain"] if name in ADAPTERS
    ]
    return next(reader for reader in readers if reader.takes(data_type))


def open_data(data: Any, label: str = "data") -> Reader:
    """Ask which library an argument is from. Nothing else in a call does."""
    data_type: Any = type(data)
    return _opener_for(data_type)(data, label)


def open_column(data: Any, label: str = "data") -> Reader:
    return open_data(data, label).as_column()


def builder_named(name: str) -> Builder | None:
    """None if results cannot come in such a library."""
    builder = getattr(ADAPTERS.get(name), "Builder", None)
    return builder and builder()
