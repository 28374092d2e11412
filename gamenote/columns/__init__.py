"""Whole columns of tokens, sets, positions and games, checked and converted in one call.

`data` is a list or other iterable, a one-dimensional NumPy array, a pandas Series or Index, a
Polars Series, or anything with the Arrow PyCapsule interface. A token's `kind` is a value type
such as Tile, or cgsn (the module, or "cgsn", which pickles), and its options are described under
encode. A position's `dialect` is "fen", "sfen", "fairy" or "feen", and with `shape`, a board of
another shape is a bad row.
"""

try:
    import numpy  # noqa: F401
except ModuleNotFoundError as _error:
    raise ImportError(
        "gamenote.columns needs NumPy: install gamenote with its extra, gamenote[columns]"
    ) from _error

from gamenote.columns._any_kind import fields, problems
from gamenote.columns._endings import endings
from gamenote.columns._engine import Problem
from gamenote.columns._games import plies, replay
from gamenote.columns._pgn.reading import read_pgn
from gamenote.columns._pgn.writing import write_pgn
from gamenote.columns._positions import (
    boards,
    infer_statuses,
    keys,
    legal_move_counts,
    legal_move_masks,
    matches,
    material,
    piece_counts,
    planes,
    square_counts,
)
from gamenote.columns._sets import masks
from gamenote.columns._tokens import categorical, decode, encode

__all__ = [
    "Problem",
    "boards",
    "categorical",
    "decode",
    "encode",
    "endings",
    "fields",
    "infer_statuses",
    "keys",
    "legal_move_counts",
    "legal_move_masks",
    "masks",
    "matches",
    "material",
    "piece_counts",
    "planes",
    "plies",
    "problems",
    "read_pgn",
    "replay",
    "square_counts",
    "write_pgn",
]

# Pickles and help name the public module.
for _name in __all__:
    globals()[_name].__module__ = __name__
