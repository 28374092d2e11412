"""How each game of a table ended, from all the facts in its row."""

from typing import Any

import numpy as np

from gamenote import _core
from gamenote._errors import notation_error
from gamenote.columns import _engine, _expressions
from gamenote.columns._engine import Errors
from gamenote.columns._tables import FOR_MOVES, Inputs, is_one_start


def endings(
    data: Any,
    source: str | None = None,
    *,
    opponent: Any = None,
    result: Any = None,
    moves: Any = None,
    replay: bool | None = None,
    start: Any = None,
    errors: Errors = "raise",
) -> Any:
    """A table of status, ending and winner for each game, in the data's library.

    Without a source, data is games of chess, as for plies. Their Termination, their Result and
    their moves are used. With a source, data is that source's words for how the games ended, and
    the other facts are these:

    - opponent: for "chess.com", the second player's codes. data then has the first player's.
    - result: such as 1-0, 0-1, 1/2-1/2, "*", white or draw. It takes the place of Result.
    - moves: games of chess, as for plies, or only the last move of each.

    The games are replayed, so that the last position tells a mate and the reason for a draw. Only a
    lone move with no number 1 and no start is taken for a game's last, and is a mate if it bears #.

    - replay: False reads every game by that mark, as a variant is. True replays even a lone move.
    - start: one FEN or a column of them, which takes the place of FEN.

    status is the CGSN status, if the facts leave one. ending is never null for a known word: it is
    the status, or abandoned, unfinished, win, draw or other. winner is first, second or draw.

    Polars expressions give a struct expression.
    """
    facts = {"opponent": opponent, "result": result, "moves": moves}
    facts = {name: column for name, column in facts.items() if column is not None}
    _check_options(source, facts, replay, start)

    def apply(data: Any, start: Any = start, **facts: Any) -> Any:
        inputs = Inputs()
        inputs.add_column("FEN", start, "start=")
        if source is None:
            inputs.add_games(data, "data", [*FOR_MOVES, "Termination"])
        else:
            inputs.add_column("Termination", data, "data")
            inputs.add_column("opponent", facts.get("opponent"), "opponent=")
            inputs.add_column("Result", facts.get("result"), "result=")
            if "moves" in facts:
                inputs.add_games(facts["moves"], "moves=", FOR_MOVES)
        first = "movetext" if source is None else "Termination"
        library = inputs.columns[first].builder()
        asked = inputs.request(first, errors, library.layout)
        found = _engine.run(_core.endings, asked, source, replay)
        columns = map(library.categories, found.outputs, found.about)
        return library.table(dict(zip(("status", "ending", "winner"), columns, strict=True)))

    starts = {} if start is None or is_one_start(start) else {"start": start}
    given = {"data": data} | facts | starts
    return _expressions.now_or_later(apply, given, may_raise=errors == "raise")


def _check_options(source: object, facts: dict[str, Any], replay: object, start: object) -> None:
    def refuse(name: str, value: object, why: str) -> None:
        raise notation_error("invalid_option", value, f"invalid {name}=: {why}")

    if not isinstance(replay, bool | np.bool_ | None):
        raise TypeError(f"replay must be True or False, not {type(replay).__name__}")
    for name, column in facts.items() if source is None else ():
        refuse(name, column, "it needs a source; without one, the games in data say everything")
    has_games = source is None or "moves" in facts
    if replay and not has_games:
        refuse("replay", replay, "it needs moves=, the games to replay")
    if start is not None and not (has_games and (replay or replay is None)):
        refuse("start", start, "no game is replayed, so nothing would start from it")
