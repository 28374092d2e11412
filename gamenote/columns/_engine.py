"""The Python end of the column engine: what a job is asked, and what it gives back."""

from collections.abc import Callable, Generator, Iterator
from types import ModuleType
from typing import Any, Literal, NamedTuple, TypeAlias

from gamenote.columns import _cells, _expressions, _sources
from gamenote.columns._libraries import is_instance
from gamenote.columns._results import FOR_NUMPY, Library, Output, library_of

Errors: TypeAlias = Literal["raise", "coerce"]
Job: TypeAlias = Callable[..., tuple[Any, ...]]


class Problem(NamedTuple):
    """A bad row: its 0-based position, its cell, and the reason that NotationError would give."""

    row: int
    value: Any
    reason: str


Problem.row.__doc__ = "The row's position in the data, from 0. It is not a pandas label."
Problem.value.__doc__ = "The cell."
Problem.reason.__doc__ = "Why the cell is bad, as in NotationError.reason."


class Request(NamedTuple):
    """What to read and how. open_scan in src/python/columns/run.c takes these fields."""

    pieces: Iterator[object]
    expected_rows: int  # 0 if the column cannot tell
    errors: object
    problems: list[Any] | None  # if this is a list, each bad row goes there
    layout: int  # of the outputs: FOR_NUMPY, FOR_ARROW or FOR_POLARS
    cells: ModuleType  # the module that knows other libraries' cells


class Trace(NamedTuple):
    """How a job went. Tests read it, since timing would not tell them reliably."""

    kernel: str
    threads: int  # the most at one time, with the caller's own
    threads_started: int
    rounds: int  # signals are looked for between them
    releases: int  # of the GIL
    memo_rows: int  # that no vector kernel read
    slow_rows: int  # that only the full parser could read


class Result(NamedTuple):
    """What run_scan in src/python/columns/run.c returns."""

    outputs: tuple[Output, ...]
    rows: int  # of the outputs
    about: Any  # the options as the C code read them
    trace: tuple[Any, ...]  # the fields of a Trace


def request(
    column: Any, errors: object, layout: int = FOR_NUMPY, found: list[Any] | None = None
) -> Request:
    """With a list for `found`, each bad row goes there, whatever `errors` says."""
    rows = len(column) if type(column) is list else _sources.expected_rows(column)
    return Request(_sources.pieces(column), rows, errors, found, layout, _cells)


def run(job: Job, asked: Request, *arguments: object) -> Result:
    try:
        return Result._make(job(asked, *arguments))
    finally:
        # A traceback would keep a stream open, and with it DuckDB's connection busy.
        if isinstance(asked.pieces, Generator):
            asked.pieces.close()


def list_problems(job: Job, data: Any, errors: object, *arguments: object) -> list[Problem]:
    return problems_of(job, request(_sources.as_column(data), errors), *arguments)


def problems_of(job: Job, asked: Request, *arguments: object) -> list[Problem]:
    found: list[Any] = []
    run(job, asked._replace(problems=found), *arguments)
    for i, problem in enumerate(found):  # in place, so that there are never two lists
        found[i] = Problem._make(problem)
    return found


def in_library_of(data: Any, errors: Errors, build: Callable[[Any, Library], Any]) -> Any:
    """What `build` makes of a column, or for a Polars expression, an expression that will."""

    def apply(column: Any) -> Any:
        return build(column, library_of(column))

    if is_instance(data, "polars", "Expr"):
        return _expressions.lift([data], apply, may_raise=errors == "raise")
    return apply(_sources.as_column(data))
