"""Lifts a function of Polars Series into an expression, for lazy and streaming queries."""

import sys
from collections.abc import Callable
from typing import Any

from gamenote._core import NotationError
from gamenote.columns._imports import is_instance
from gamenote.columns._libraries.polars import is_before


def now_or_later(function: Callable[..., Any], columns: dict[str, Any], *, may_raise: bool) -> Any:
    """Call `function` with the columns by name. If they are expressions, give one that will."""
    are_lazy = [is_instance(column, "polars", "Expr") for column in columns.values()]
    if not any(are_lazy):
        return function(**columns)
    if not all(are_lazy):
        raise TypeError(f"{', '.join(columns)} must all be Polars expressions, or all be columns")

    def by_position(*series: Any) -> Any:
        return function(**dict(zip(columns, series, strict=True)))

    return _lift(list(columns.values()), by_position, may_raise)


def _lift(expressions: list[Any], function: Callable[..., Any], may_raise: bool) -> Any:
    pl = sys.modules["polars"]
    if is_before(1, 35):
        raise ImportError(
            f"gamenote's expressions need Polars 1.35 or later, and this is {pl.__version__}: "
            "upgrade it, or pass a Series"
        )

    def apply(*columns: Any) -> Any:
        result = function(*columns)
        return result.to_struct(columns[0].name) if isinstance(result, pl.DataFrame) else result

    # A query is read in batches, so for an error to know its row, the cells must take their row
    # numbers along. Only plain columns keep their shape when they are packed with them.
    is_numbered = may_raise and all(map(_is_plain, expressions))
    expression, *extra_fields = expressions
    extra_fields += [pl.int_range(expression.len())] if is_numbered else []

    def apply_to_batch(batch: Any) -> Any:
        columns = batch.struct.unnest().get_columns() if extra_fields else [batch]
        try:
            return apply(*columns[: len(expressions)])
        except NotationError as error:
            error.row = columns[-1][error.row] if is_numbered else None
            raise _reraisable(error) from None

    # No rows are needed to know the type, and a wrong option fails here, not in the query.
    dtype = apply(*(pl.Series(dtype=pl.String) for _ in expressions)).dtype
    if extra_fields:
        expression = pl.struct(
            expression, **{f"gamenote {i}": each for i, each in enumerate(extra_fields)}
        )
    if may_raise and not is_numbered:
        # Polars merges filters that look at one row at a time, and would then show us rows that an
        # earlier one drops. A shift, like the row numbers, makes it keep their order.
        expression = expression.shift(0)
    return expression.map_batches(apply_to_batch, dtype, is_elementwise=True)


def _is_plain(expression: Any) -> bool:
    """Whether this is a column, or a struct of columns."""
    if expression.meta.is_column():
        return True
    inputs = expression.meta.pop()
    if not inputs or not all(each.meta.is_column() for each in inputs):
        return False
    struct = sys.modules["polars"].struct
    return any(expression.meta.eq(struct(fields)) for fields in (inputs, inputs[::-1]))


def _reraisable(error: NotationError) -> NotationError:
    """Polars raises a new exception of the same class, from the text alone: give it a class that
    remembers the rest."""

    def restore(self: NotationError, *_: object) -> None:
        self.args = error.args
        vars(self).update(vars(error))

    members = {"__init__": restore, "__reduce__": lambda _: error.__reduce__()}
    stand_in: NotationError = type(
        "NotationError", (NotationError,), {"__module__": "gamenote", **members}
    )()
    return stand_in
