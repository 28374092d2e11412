"""Columns of chess games. A cell is a movetext, or a whole PGN game."""

from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, TypeAlias

from gamenote import Pin, _core
from gamenote.columns import _engine, _expressions, _kinds
from gamenote.columns._adapter import Builder, Output
from gamenote.columns._engine import Errors, Problem
from gamenote.columns._tables import FOR_MOVES, Inputs, is_one_start

PlyColumn: TypeAlias = Literal[
    "game",
    "ply",
    "fen",
    "move",
    "piece",
    "captured",
    "promotion",
    "from_square",
    "to_square",
    "clock",
    "evaluation_after",
    "mate_in_after",
    "evaluation_before",
    "mate_in_before",
    "side",
    "san",
    "gives_check",
    "fen_after",
    "key",
    "key_after",
    "move_index",
    "comment",
]


def plies(
    data: Any,
    *,
    start: Any = None,
    columns: Iterable[PlyColumn] | None = None,
    plies: SupportsIndex | None = None,
    relative: bool = False,
    errors: Errors = "raise",
) -> Any:
    """A table with a row for each move of each game's main line, in the data's library.

    data is a column of games, or a table with a column movetext, whose game, FEN, Variant, Result
    and TimeControl are used if it has them. start is one FEN or a column of them, and takes the
    place of FEN.

    - game: the game's number. It is in the table's column game, or else in a pandas index of
      integers that do not repeat, or else it is the game's position in data.
    - ply: the move's number in its game, from 1.
    - fen: the position before the move.
    - move: the move in UCI.
    - piece, captured, promotion: Pins, or null if there is none.
    - from_square, to_square: as boards and planes number them, so a8 is 0 and h1 is 63.
    - clock: the seconds left, from [%clk ...].
    - evaluation_after, mate_in_after: pawns, or moves to mate, for White after the move, from
      [%eval ...]. The evaluation of a mate is infinite.

    columns lists the ones that are wanted, and only those are computed. It may also name these:

    - evaluation_before, mate_in_before: the same for fen.
    - side: "first" or "second", for who moves.
    - san: the move in SAN.
    - gives_check: whether the move leaves the opponent in check.
    - fen_after: the position after the move.
    - key, key_after: what keys gives for fen and fen_after.
    - move_index: the move's place in CHESS_MOVES.
    - comment: the text of the comments after the move.

    With plies, a game stops after that many moves. With relative=True, a row of Black's is flipped
    whole, as by Position.flip, but for side, clock and comment. A missing game gives no rows, and
    with errors="coerce", neither does a bad one.
    """
    columns = _engine.reusable(columns)
    wants_game = columns is None or (isinstance(columns, tuple | frozenset) and "game" in columns)
    inputs = _open(data, start, [*FOR_MOVES, "TimeControl", *["game"] * wants_game])
    library = inputs.columns["movetext"].builder()
    if wants_game:
        inputs.number_the_games()
    asked = inputs.request("movetext", errors, library.layout)
    result = _engine.run(_core.plies, asked, columns, plies, relative)
    outputs = zip(result.about, result.outputs, strict=False)
    table = {name: _wrap(output, kind, library) for (name, kind), output in outputs}
    return library.exploded(table, result.outputs[-1])


def _open(data: Any, start: Any, wanted: Iterable[str]) -> Inputs:
    inputs = Inputs()
    inputs.add_column("FEN", start, "start=")
    inputs.add_games(data, "data", wanted)
    return inputs


def _wrap(output: Output, kind: str, library: Builder) -> Any:
    """As in pandas, the name of a type of number has a capital if a cell may be null."""
    if kind == "text":
        return library.texts(output)
    if kind == "pin":
        return library.categories(output, _kinds.look_up(Pin).texts)
    if kind == "side":
        return library.categories(output, ["first", "second"])
    return (library.never_null if kind.islower() else library.numbers)(output, kind.lower())


def replay(
    data: Any, *, start: Any = None, plies: SupportsIndex | None = None, errors: Errors = "raise"
) -> Any:
    """A column of FENs, in the data's library: each game's position after all its moves.

    data and start are as for plies, or Polars expressions, which give an expression. With plies, a
    game stops after that many moves, and any later ones are not read.
    """

    def apply(data: Any, start: Any = start) -> Any:
        inputs = _open(data, start, FOR_MOVES)
        library = inputs.columns["movetext"].builder()
        asked = inputs.request("movetext", errors, library.layout)
        (output,) = _engine.run(_core.replay, asked, plies).outputs
        return library.column(library.texts(output))

    given = {"data": data} | ({} if start is None or is_one_start(start) else {"start": start})
    return _expressions.now_or_later(apply, given, may_raise=errors == "raise")


def problems(data: Any, start: Any) -> list[Problem]:
    asked = _open(data, start, FOR_MOVES).request("movetext", "raise")
    return _engine.problems_of(_core.replay, asked, None)
