"""How each game of a table ended, from all the facts in its row."""

from typing import Any

from gamenote import _core
from gamenote.columns import _expressions, _sources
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
    errors: Errors = "raise",
) -> Any:
    """A table of status, ending and winner for each game, in the data's library.

    data      the source's words for how the games ended
    opponent  for "chess.com", the second player's codes; data then has the first player's
    result    1-0, 0-1, 1/2-1/2, *, white, black, sente, gote or draw
    moves     the movetext, or only the last move, of standard chess: a # tells a mate

    status is the CGSN status, if the facts leave one. ending is never null for a known word: it is
    the status, or abandoned, unfinished, win, draw or other. winner is first, second or draw.

    Rows are matched by position. Polars expressions give a struct expression.
    """
    facts = zip(FACTS, (opponent, result, moves), strict=True)
    given = {"data": data} | {name: column for name, column in facts if column is not None}

    def apply(*columns: Any) -> Any:
        return _table(source, errors, **dict(zip(given, columns, strict=True)))

    are_lazy = [is_instance(column, "polars", "Expr") for column in given.values()]
    if all(are_lazy):
        return _expressions.lift(list(given.values()), apply, may_raise=errors == "raise")
    if any(are_lazy):
        raise TypeError(f"{', '.join(given)} must all be Polars expressions, or all be columns")
    return apply(*map(_sources.as_column, given.values(), given))


def _table(source: str, errors: Errors, data: Any, **facts: Any) -> Any:
    library = library_of(data)
    codes = {
        name: run(_core.ending_facts, request(column, errors), source, name).outputs[0][0]
        for name, column in facts.items()
    }
    words = request(_sources.with_length(data), errors, library.layout)
    found = run(_core.endings, words, source, *map(codes.get, FACTS))
    columns = map(library.categories, found.outputs, found.about)
    return library.table(dict(zip(("status", "ending", "winner"), columns, strict=True)))
