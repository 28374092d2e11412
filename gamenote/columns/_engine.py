"""The Python end of the column engine: what a job is asked, and what it gives back."""

from collections.abc import Callable, Iterable
from itertools import islice
from types import GeneratorType, ModuleType
from typing import Any, Literal, NamedTuple, TypeAlias

from gamenote.columns import _cells, _expressions
from gamenote.columns._adapter import FOR_NUMPY, Builder, Output, Reader
from gamenote.columns._cpu_quota import cpu_quota
from gamenote.columns._libraries import open_column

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


class Input(NamedTuple):
    """One of the columns that a job reads side by side."""

    name: str  # as the job declares it
    label: str  # as errors call it
    pieces: Iterable[object]  # a piece that is a tuple of one cell stands for every row


class Request(NamedTuple):
    """What to read and how. open_scan in src/python/columns/run.c takes these fields."""

    inputs: tuple[Input, ...]  # all must be as long as the first
    expected_rows: int  # 0 if no column can tell
    errors: object
    problems: list[Any] | None  # if this is a list, each bad row goes there
    layout: int  # of the outputs: FOR_NUMPY, FOR_ARROW or FOR_POLARS
    cells: ModuleType  # the module that knows other libraries' cells
    cpu_quota: int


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


def request_for(
    inputs: Iterable[Input], rows: int | None, errors: object, layout: int = FOR_NUMPY
) -> Request:
    return Request(tuple(inputs), rows or 0, errors, None, layout, _cells, cpu_quota())


def request(column: Reader, errors: object, layout: int = FOR_NUMPY) -> Request:
    """The request of a job that has a single input."""
    inputs = (Input("data", column.label, column.pieces()),)
    return request_for(inputs, column.length(), errors, layout)


def run(job: Job, asked: Request, *arguments: object) -> Result:
    try:
        return Result._make(job(asked, *arguments))
    finally:
        # A traceback would keep a stream open, and with it DuckDB's connection busy.
        for each in asked.inputs:
            if isinstance(each.pieces, GeneratorType):
                each.pieces.close()


def list_problems(job: Job, data: Any, *arguments: object) -> list[Problem]:
    return problems_of(job, request(open_column(data), "raise"), *arguments)


def problems_of(job: Job, asked: Request, *arguments: object) -> list[Problem]:
    found: list[Any] = []
    run(job, asked._replace(problems=found), *arguments)
    for i, problem in enumerate(found):  # in place, so that there are never two lists
        found[i] = Problem._make(problem)
    return found


def in_library_of(data: Any, errors: Errors, build: Callable[[Reader, Builder], Any]) -> Any:
    """What `build` makes of a column, or for a Polars expression, an expression that will."""

    def apply(data: Any) -> Any:
        column = open_column(data)
        return build(column, column.builder())

    return _expressions.now_or_later(apply, {"data": data}, may_raise=errors == "raise")


def reusable(option: Any) -> Any:
    """A copy of the option that can be read many times. An endless one is cut off."""
    if isinstance(option, set | frozenset):
        return frozenset(option)
    if isinstance(option, str) or not isinstance(option, Iterable):
        return option
    return tuple(option if isinstance(option, list | tuple) else islice(option, 4096))
