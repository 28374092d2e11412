"""What a function on games is given: a column of games, or a table with a column movetext."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from gamenote import _core
from gamenote.columns import _engine, _expressions, _sides, _sources
from gamenote.columns._engine import Errors, Request
from gamenote.columns._libraries import import_optional, is_arrow, is_duckdb, is_instance
from gamenote.columns._results import FOR_NUMPY, Library, library_of

MOVETEXT, FEN, VARIANT = NAMES = "movetext", "FEN", "Variant"


class Games(NamedTuple):
    """Games, with the job's two sides: first the start, and then the variant."""

    column: Any  # for library_of; only `request` may read it, since a stream is read once
    sides: dict[str, Any]  # by the name that errors use: None, one text, or a column
    is_stream: bool = False  # `column` is then a stream of tables, which may hold sides too

    def request(
        self, errors: object, layout: int = FOR_NUMPY, found: list[Any] | None = None
    ) -> Request:
        """As _engine.request, with the sides."""
        asked = _engine.request(self.column, errors, layout, found)
        if self.is_stream or any(side is not None for side in self.sides.values()):
            return asked._replace(pieces=_sides.pieces(_blocks(self)))
        return asked


def games_of(data: Any, start: Any = None, name: str = "data") -> Games:
    """Read the arguments of a function on games. `name` is what errors call `data`."""
    if isinstance(start, _core.Position):
        start = str(start)
    elif start is not None and not isinstance(start, str):
        start = _sources.as_column(start, "start")
    if is_duckdb(data) and is_duckdb(start):  # a connection runs one query at a time
        start = import_optional("pyarrow").table(start)
    data = _sources.opened(data)
    names = _sources.stream_names(data)
    if names is not None and len(names) != 1:
        _check_names(names, name)
        return Games(data, {"start=": start, VARIANT: None}, is_stream=True)
    table = _columns_of(data)
    if table is None:
        cells = _unless_batches(_sources.as_column(data, name), name)
        games = Games(cells, {"start=": start, VARIANT: None})
    else:
        games = _games_in(table, start, name)
    for side, column in games.sides.items():
        if _is_column(column) and _sources.has_length(column) and _sources.has_length(games.column):
            _sides.check_length(side, len(column), len(games.column))
    return games


def in_library_of(
    data: Any, start: Any, errors: Errors, build: Callable[[Games, Library], Any]
) -> Any:
    """What `build` makes of games, or for a Polars expression, an expression that will."""

    def apply(column: Any, start: Any = start) -> Any:
        games = games_of(column, start)
        return build(games, library_of(games.column))

    if not is_instance(data, "polars", "Expr"):
        return apply(data)
    is_lazy = is_instance(start, "polars", "Expr")
    if not is_lazy and not isinstance(start, str | _core.Position | None):
        raise TypeError("beside a Polars expression, start must be one FEN or an expression")
    expressions = [data, start] if is_lazy else [data]
    return _expressions.lift(expressions, apply, may_raise=errors == "raise")


class _Table(NamedTuple):
    names: list[Any]
    column: Callable[[Any], Any]


def _columns_of(data: Any) -> _Table | None:
    """The columns of a table that is in memory, or None for anything else."""
    if is_instance(data, "pandas", "Series") and str(data.dtype).startswith("struct<"):
        data = data.struct.explode()
    if is_instance(data, "pandas", "DataFrame") or is_instance(data, "polars", "DataFrame"):
        return _Table(list(data.columns), data.__getitem__)
    if is_instance(data, "pyarrow", "Table", "RecordBatch"):
        return _Table(data.column_names, data.column)
    if is_instance(data, "polars", "Series") and data.dtype.base_type().__name__ == "Struct":
        return _Table(data.struct.fields, lambda name: data.struct.field(name).alias(data.name))
    if is_instance(data, "pyarrow", "Array", "ChunkedArray") and str(data.type).startswith(
        "struct<"
    ):
        names = [field.name for field in data.type]
        return _Table(names, lambda name: data.flatten()[names.index(name)])
    if isinstance(data, Mapping):
        return _Table(list(data), data.__getitem__)
    return None


def _unless_batches(column: Any, name: str) -> Any:
    """Return the column, unless it holds tables, each of which would pass for one bad game."""
    first = column[:1] if isinstance(column, list | tuple) else []
    if isinstance(column, Iterator) and not is_arrow(column):
        first = list(islice(column, 1))
        column = chain(first, column)
    if first and hasattr(first[0], "columns"):
        raise TypeError(
            f"{name} must be one table, not several: loop over the batches, and pass each in turn"
        )
    return column


def _check_names(names: list[Any], name: str) -> None:
    if MOVETEXT not in names:
        raise TypeError(
            f"{name} must be one column of games, or a table with a column 'movetext': "
            f"this table of {len(names)} columns has none"
        )
    for each in NAMES:
        if names.count(each) > 1:
            raise TypeError(f"{name} has several columns called {each!r}: keep one")


def _games_in(table: _Table, start: Any, name: str) -> Games:
    def column(key: str) -> Any:
        return _sources.as_column(table.column(key), key) if key in table.names else None

    if len(table.names) == 1:
        only = _sources.as_column(table.column(table.names[0]), name)
        return Games(only, {"start=": start, VARIANT: None})
    _check_names(table.names, name)
    first = {FEN: column(FEN)} if start is None else {"start=": start}
    return Games(column(MOVETEXT), first | {VARIANT: column(VARIANT)})


def _is_column(side: Any) -> bool:
    return side is not None and not isinstance(side, str)


def _blocks(games: Games) -> Iterator[_sides.Block]:
    cutters = {
        name: _sides.Cutter(name, side) for name, side in games.sides.items() if _is_column(side)
    }
    if not cutters and not games.is_stream:
        yield _sides.Block(games.column, tuple(games.sides.values()))
        return
    blocks = _stream_blocks(games) if games.is_stream else _column_blocks(games)
    rows = 0
    for block in blocks:
        rows += len(block.rows)
        taken = {name: cutter.take(len(block.rows)) for name, cutter in cutters.items()}
        if any(slices is None for slices in taken.values()):
            rows += sum(len(later.rows) for later in blocks)
            break
        yield block._replace(sides=tuple(map(taken.get, games.sides, block.sides)))
    for cutter in cutters.values():
        cutter.check_length(rows)


def _column_blocks(games: Games) -> Iterator[_sides.Block]:
    for rows in _sources.slices(games.column):
        yield _sides.Block(rows, tuple(games.sides.values()))


def _stream_blocks(games: Games) -> Iterator[_sides.Block]:
    with import_optional("pyarrow").RecordBatchReader.from_stream(games.column) as reader:
        names = [name for name in NAMES if name in reader.schema.names]
        for table in _sources.grouped(batch.select(names) for batch in reader):
            sides = (
                [table[name]] if side is None and name in names else side
                for name, side in zip((FEN, VARIANT), games.sides.values(), strict=True)
            )
            yield _sides.Block(table[MOVETEXT], tuple(sides))
