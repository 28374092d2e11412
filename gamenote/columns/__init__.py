"""Whole columns of pieces, tiles, squares and statuses, checked and typed in one call.

`data` is a list or other iterable, a one-dimensional NumPy array, a pandas Series or Index, a
Polars Series, or anything with the Arrow PyCapsule interface. `kind` is Pin, Tile, Coord, or cgsn
(the module, or "cgsn", which pickles). The options are described under encode.
"""

try:
    import numpy  # noqa: F401
except ModuleNotFoundError as _error:
    raise ImportError(
        "gamenote.columns needs NumPy: install gamenote with its extra, gamenote[columns]"
    ) from _error

from gamenote.columns._engine import Problem
from gamenote.columns._positions import boards, piece_counts
from gamenote.columns._tokens import categorical, decode, encode, fields, problems

__all__ = [
    "Problem",
    "boards",
    "categorical",
    "decode",
    "encode",
    "fields",
    "piece_counts",
    "problems",
]

# Pickles and help name the public module.
for _name in __all__:
    globals()[_name].__module__ = __name__
