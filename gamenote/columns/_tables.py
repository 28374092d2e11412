"""Finds the inputs of a job on games among a call's arguments, and among a table's columns."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenote import _core
from gamenote._errors import notation_error
from gamenote.columns import _engine
from gamenote.columns._adapter import FOR_NUMPY, Reader
from gamenote.columns._arrays import array_pieces
from gamenote.columns._engine import Input, Request
from gamenote.columns._libraries import open_column, open_data

# The inputs that decide which moves a game has.
FOR_MOVES = "FEN", "Variant", "Result"
# What Lichess's API calls them.
OTHER_NAMES = {"FEN": "initialFen", "Variant": "variant"}


def is_one_start(start: Any) -> bool:
    return isinstance(start, str | _core.Position)


class Inputs:
    """The columns of one call, by the names of the job's inputs."""

    def __init__(self) -> None:
        self.columns: dict[str, Reader] = {}
        self.others: list[Input] = []

    def add_column(self, name: str, data: Any, label: str) -> None:
        """Do nothing if `data` is None."""
        if name == "FEN" and is_one_start(data):
            self.others.append(Input(name, label, [(data,)]))
        elif data is not None:
            self.columns[name] = open_column(data, label)

    def add_games(self, data: Any, label: str, wanted: Iterable[str]) -> None:
        """Add a column of games or a table of them.

        A table also gives those of the `wanted` inputs that it has, and that were not added before.
        """
        games = open_data(data, label)
        names = games.column_names()
        taken = {*self.columns, *(each.name for each in self.others)}
        if games.holds_connection:
            self._read_into_memory(self._queries())
        if names is None:
            self.columns["movetext"] = games.as_column()
            return
        found = _find_columns(games, names, [name for name in wanted if name not in taken])
        for name, column in zip(found, games.select(list(found.values())), strict=True):
            self.add_column(name, column, label if name == "movetext" else f"{found[name]!r}")
        self.columns["movetext"].label = label

    def number_the_games(self) -> None:
        """Turn the column `game`, or else the index, into the numbers that `plies` copies."""
        column = self.columns.pop("game", None)
        numbers = column.integers() if column else None
        index = self.columns["movetext"].index
        if numbers is None and index is not None and index.dtype.kind in "iu":
            is_usable = index.is_unique and not index.hasnans
            numbers = open_column(index).integers() if is_usable else None
        if numbers is not None:
            self.others.append(Input("game", "'game'", _number_pieces(numbers)))

    def request(self, first: str, errors: object, layout: int = FOR_NUMPY) -> Request:
        """`first` names the input that the others must be as long as."""
        self._read_into_memory(self._queries()[:-1])
        columns = {first: self.columns[first]} | self.columns
        _check_indexes([column for column in columns.values() if column.index is not None])
        rows = _check_lengths(list(columns.values()))
        inputs = [Input(name, each.label, each.pieces()) for name, each in columns.items()]
        return _engine.request_for(inputs + self.others, rows, errors, layout)

    def _queries(self) -> list[str]:
        """The inputs of which only one can be read as a stream."""
        return [name for name, column in self.columns.items() if column.holds_connection]

    def _read_into_memory(self, names: list[str]) -> None:
        for name in names:
            self.columns[name] = self.columns[name].in_memory()


def _find_columns(table: Reader, names: list[Any], wanted: list[str]) -> dict[str, Any]:
    """The table's name for `movetext`, and for each of the wanted inputs that it has."""
    if len(names) == 1:
        return {"movetext": names[0]}
    if "movetext" in names:
        # Elsewhere, `fen` is often the last position. But a database may have lowered every name.
        is_lowered = "variant" in names and "Variant" not in names
        choices = {"movetext": ["movetext"]}
        for name in wanted:
            spellings = [name, OTHER_NAMES.get(name, name)]
            choices[name] = spellings + [each.lower() for each in spellings[::-1] if is_lowered]
    elif "pgn" in names:  # whole games, whose own tags say the rest
        choices = {"movetext": ["pgn"]} | {name: [name] for name in wanted if name == "game"}
    else:
        table.refuse(
            "one column of games, or a table with a column 'movetext' or 'pgn': "
            f"this table of {len(names)} columns has neither"
        )
    found = {}
    for name, spellings in choices.items():
        for spelling in [each for each in spellings if each in names][:1]:
            if names.count(spelling) > 1:
                raise TypeError(f"{table.label} has several columns called {spelling!r}: keep one")
            found[name] = spelling
    return found


def _check_indexes(columns: list[Reader]) -> None:
    for column in columns[1:]:
        if not column.index.equals(columns[0].index):
            raise notation_error(
                "invalid_option",
                column.index,
                f"invalid index: {columns[0].label} and {column.label} have different indexes, so "
                "their rows may not belong together. Take both from one table; or to match them by "
                "position, pass one as .to_numpy()",
            )


def _check_lengths(columns: list[Reader]) -> int | None:
    """Return the first column's length. The engine checks those that only reading can tell."""
    rows = columns[0].length()
    for column in columns[1:] if rows is not None else ():
        if (length := column.length()) not in (None, rows):
            message = f"{column.label} has that many rows, and {columns[0].label} has {rows}"
            raise notation_error("invalid_option", length, f"invalid length {length}: {message}")
    return rows


def _number_pieces(arrays: Iterable[NDArray[Any]]) -> Iterator[object]:
    seen = []
    for numbers in arrays:
        seen.append(_checked_numbers(numbers))
        yield from array_pieces(seen[-1])
    if len(seen) > 1:
        _checked_numbers(np.concatenate(seen))


def _checked_numbers(numbers: NDArray[Any]) -> NDArray[np.int64]:
    """Games that shared a number would be merged by any grouping of their moves."""
    advice = (
        "Number the games afresh, as with assign(game=range(len(games))) in pandas or "
        'drop("game").with_row_index("game") in Polars'
    )
    if (numbers != numbers).any():
        raise notation_error("duplicate", None, f"invalid column 'game': it has a null. {advice}")
    if len(numbers) and not -(2**63) <= int(numbers.min()) <= int(numbers.max()) < 2**63:
        message = f"invalid numbers of games: they must fit 64 bits with a sign. {advice}"
        raise notation_error("invalid_option", int(numbers.max()), message)
    numbers = numbers.astype(np.int64, copy=False)
    if not (numbers[1:] > numbers[:-1]).all():
        in_order = np.sort(numbers)
        for number in in_order[1:][in_order[1:] == in_order[:-1]][:1].tolist():
            message = f"invalid column 'game': several games have the number {number}. {advice}"
            raise notation_error("duplicate", number, message)
    return numbers
