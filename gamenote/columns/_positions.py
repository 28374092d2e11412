"""Columns of positions."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gamenote import Pin, _core
from gamenote.columns import _engine, _sources
from gamenote.columns._engine import Errors
from gamenote.columns._results import Library, as_array

Dialect: TypeAlias = Literal["feen", "fen", "fairy", "sfen"]


def boards(
    data: Any, dialect: Dialect, *, shape: Sequence[int] | None = None, errors: Errors = "raise"
) -> NDArray[np.int16]:
    """An int16 array of shape (rows, *shape) with the index of the Pin on each square.

    An empty square is -1, and a missing row -2 throughout. A board of another shape is a bad row.
    Only "fen" has a default shape, (8, 8).
    """
    request = _engine.request(_sources.as_column(data), errors)
    result = _engine.run(_core.boards, request, dialect, _listed(shape, dialect, (8, 8)))
    return as_array(result.outputs[0], np.int16).reshape(result.rows, *result.about)


def piece_counts(
    data: Any,
    dialect: Dialect,
    *,
    pieces: Iterable[Pin | str] | None = None,
    errors: Errors = "raise",
) -> Any:
    """A table of how many of each of `pieces` are on the board, in the data's library.

    Only "fen" has default pieces, P N B R Q K p n b r q k. A Polars expression gives a struct
    expression.
    """
    pins = _listed(pieces, dialect, tuple("PNBRQKpnbrqk"))

    def build(column: Any, library: Library) -> Any:
        request = _engine.request(column, errors, library.layout)
        outputs = _engine.run(_core.piece_counts, request, dialect, pins).outputs
        names = (str(Pin(pin) if isinstance(pin, str) else pin) for pin in pins)
        counts = (library.numbers(output, np.int16) for output in outputs)
        return library.table(dict(zip(names, counts, strict=True)))

    return _engine.in_library_of(data, errors, build)


def _listed(option: Any, dialect: str, for_fen: tuple[object, ...]) -> Any:
    """The option in a form that can be read twice, and cut where the C code must refuse it."""
    if option is None:
        return for_fen if dialect == "fen" else None
    is_iterable = isinstance(option, Iterable) and not isinstance(option, str)
    return tuple(islice(option, len(Pin.all()) + 1)) if is_iterable else option
