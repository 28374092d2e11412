"""Gives a job the columns beside its own, a slice at a time, so that memory stays bounded.

Each slice of a side column is copied into one form that the C code reads. That copy goes to the
scan as a piece, ahead of the rows that it belongs to: see set_sides in src/python/columns/pieces.h.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from gamenote import _core
from gamenote._errors import notation_error
from gamenote.columns import _sources
from gamenote.columns._engine import request, run

TEXT = 1  # GN_CELL_TEXT; a greater type is neither a text nor missing


class Block(NamedTuple):
    """Some rows of a job's column, and their sides."""

    rows: Any
    sides: tuple[Any, ...]  # each is None, one text for all rows, or a list of slices of a column


def pieces(blocks: Iterable[Block]) -> Iterator[object]:
    for block in blocks:
        yield dict(enumerate(map(_cells, block.sides)))
        yield from _sources.pieces(block.rows)


def _cells(side: Any) -> object:
    if side is None:
        return None
    if isinstance(side, str):
        return side.encode("utf-8", "surrogatepass")
    cells = _copy(side)
    types = np.frombuffer(cells[0], np.uint8)
    if types.max(initial=0) <= TEXT:
        return cells
    objects = (cell for part in side for batch in _sources.objects(part) for cell in batch)
    return _copy([[str(cell) if isinstance(cell, _core.Position) else cell for cell in objects]])


def _copy(slices: list[Any]) -> tuple[Any, Any, Any]:
    asked = request([], "coerce")._replace(
        pieces=chain.from_iterable(map(_sources.pieces, slices)),
        expected_rows=sum(map(len, slices)),
    )
    (types, _, _), (offsets, _, text) = run(_core.copy_side, asked).outputs
    return types, offsets, text


class Cutter:
    """Hands out the rows of a side column in order, however the job's own column is sliced."""

    def __init__(self, name: str, column: Any) -> None:
        self.name = name
        self.slices = _sources.slices(column)
        self.rest: Any = []
        self.taken = 0

    def take(self, rows: int) -> list[Any] | None:
        """Return slices of this many rows in all, or None if the column ends first."""
        parts = []
        while rows > 0:
            if len(self.rest) == 0:
                self.rest = next(self.slices, None)
                if self.rest is None:
                    self.rest = []
                    return None
            parts.append(_sources.cut(self.rest, 0, rows))
            self.rest = _sources.cut(self.rest, rows, len(self.rest))
            rows -= len(parts[-1])
            self.taken += len(parts[-1])
        return parts

    def check_length(self, expected: int) -> None:
        """Read the column to its end, and raise unless it had this many rows."""
        check_length(self.name, self.taken + len(self.rest) + sum(map(len, self.slices)), expected)


def check_length(name: str, length: int, expected: int) -> None:
    if length != expected:
        message = f"invalid length {length}: {name} has that many rows, and data has {expected}"
        raise notation_error("invalid_option", length, message)
