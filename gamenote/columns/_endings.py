"""How each game of a table ended, from all the facts in its row."""

from typing import Any

import numpy as np

from gamenote import _core
from gamenote._errors import notation_error
from gamenote.columns import _expressions, _sources, _tables
from gamenote.columns._engine import Errors, request, run
from gamenote.columns._libraries import is_instance
from gamenote.columns._results import library_of

FACTS = ("opponent", "result", "moves")


def endings(
    data: Any,
    source: str,
    *,
    opponent: Any = None,
    result: Any = None,
    moves: Any = None,
    replay: bool = False,
    start: Any = None,
    errors: Errors = "raise",
) -> Any:
    """A table of status, ending and winner for each game, in the data's library.

    - data: the source's words for how the games ended.
    - opponent: for "chess.com", the second player's codes. data then has the first player's.
    - result: 1-0, 0-1, 1/2-1/2, "*", 0-0, white, black, sente, gote or draw.
    - moves: the movetext of a game of chess, or only its last move, in which # tells a mate. It may
      be a table with a column movetext. A result at its end is used where result has none.
    - replay: play the moves, so that the last position tells a mate and the reason for a draw. The
      FEN and Variant of a table of moves are then used.
    - start: with replay, one FEN or a column of them, which takes the place of FEN.

    status is the CGSN status, if the facts leave one. ending is never null for a known word: it is
    the status, or abandoned, unfinished, win, draw or other. winner is first, second or draw.

    Rows are matched by position. Polars expressions give a struct expression.
    """
    if not isinstance(replay, bool | np.bool_):
        raise TypeError(f"replay must be True or False, not {type(replay).__name__}")
    if replay and moves is None:
        raise _invalid_option("replay", replay, "it needs moves=, the games to replay")
    if start is not None and not replay:
        raise _invalid_option("start", start, "it needs replay=True, or no move is played")
    optional = {"opponent": opponent, "result": result, "moves": moves, "start": start}
    given = {"data": data} | {name: each for name, each in optional.items() if each is not None}
    one_start = {"start": given.pop("start")} if isinstance(start, str | _core.Position) else {}

    def apply(*columns: Any) -> Any:
        return _table(source, replay, errors, dict(zip(given, columns, strict=True)) | one_start)

    are_lazy = [is_instance(column, "polars", "Expr") for column in given.values()]
    if all(are_lazy):
        return _expressions.lift(list(given.values()), apply, may_raise=errors == "raise")
    if any(are_lazy):
        raise TypeError(f"{', '.join(given)} must all be Polars expressions, or all be columns")
    return apply(*given.values())


def _invalid_option(name: str, value: object, why: str) -> _core.NotationError:
    return notation_error("invalid_option", value, f"invalid {name}=: {why}")


def _table(source: str, replay: bool, errors: Errors, given: dict[str, Any]) -> Any:
    data = _sources.as_column(given["data"])
    library = library_of(data)
    codes = [_codes(name, source, replay, errors, given) for name in FACTS]
    words = request(_sources.with_length(data), errors, library.layout)
    found = run(_core.endings, words, source, *codes)
    columns = map(library.categories, found.outputs, found.about)
    return library.table(dict(zip(("status", "ending", "winner"), columns, strict=True)))


def _codes(name: str, source: str, replay: bool, errors: Errors, given: dict[str, Any]) -> Any:
    """Two bytes for each row of one of FACTS, or None if it was not given."""
    if name not in given:
        return None
    if name != "moves":
        asked = request(_sources.as_column(given[name], name), errors)
        return run(_core.ending_facts, asked, source, name).outputs[0][0]
    games = _tables.games_of(given[name], given.get("start"), name)
    if replay:
        return run(_core.last_positions, games.request(errors), source).outputs[0][0]
    only_moves = games._replace(sides=dict.fromkeys(games.sides))
    return run(_core.ending_facts, only_moves.request(errors), source, name).outputs[0][0]
