"""Lifts a function of a Polars Series into an expression, for lazy and streaming queries."""

import sys
from collections.abc import Callable
from typing import Any

from gamenote._core import NotationError

ROW = "gamenote row"


def lift(expression: Any, function: Callable[[Any], Any], *, may_raise: bool) -> Any:
    pl = sys.modules["polars"]

    def apply(series: Any) -> Any:
        result = function(series)
        return result.to_struct(series.name) if isinstance(result, pl.DataFrame) else result

    def apply_numbered(numbered: Any) -> Any:
        try:
            return apply(numbered.struct[0])
        except NotationError as error:
            error.row = numbered.struct[1][error.row]
            raise _relayed(error) from None

    # No rows are needed to know the type, and a wrong option fails here, not in the query.
    dtype = apply(pl.Series(dtype=pl.String)).dtype
    if not may_raise:
        return expression.map_batches(apply, dtype, is_elementwise=True)
    if expression.meta.has_multiple_outputs():
        raise TypeError("data must be one column, not an expression that may select several")
    # A streaming query is read in batches, so the cells take their row numbers along.
    numbered = pl.struct(expression, pl.int_range(expression.len()).alias(ROW))
    return numbered.map_batches(apply_numbered, dtype, is_elementwise=True)


def _relayed(error: NotationError) -> NotationError:
    """Polars raises a new exception of the same class, from the text alone: give it a class that
    remembers the rest."""

    def restore(self: NotationError, *_: object) -> None:
        self.args = error.args
        vars(self).update(vars(error))

    members = {"__init__": restore, "__reduce__": lambda _: error.__reduce__()}
    relayed: NotationError = type(
        "NotationError", (NotationError,), {"__module__": "gamenote", **members}
    )()
    return relayed
