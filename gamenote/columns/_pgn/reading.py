"""Reads PGN files as a table with a row for each game."""

import operator
import sys
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import Any, Literal, NoReturn, SupportsIndex, TypeAlias, overload

import numpy as np

from gamenote import NotationError
from gamenote._errors import notation_error
from gamenote.columns._engine import Errors
from gamenote.columns._libraries import builder_named
from gamenote.columns._pgn import files, parts
from gamenote.columns._pgn.files import Source
from gamenote.columns._pgn.progress import Progress
from gamenote.columns._pgn.tables import NO_LIMIT, READ_ENOUGH, GameReader, Options, is_utf8
from gamenote.columns._pgn.tags import column_names

LibraryName: TypeAlias = Literal["pandas", "polars", "pyarrow", "dask"]


@overload
def read_pgn(
    source: Source,
    *,
    tags: Iterable[str] | None = None,
    batch_size: None = None,
    library: LibraryName = "pandas",
    encoding: str = "utf-8",
    errors: Errors = "raise",
    progress: bool = True,
    blocksize: SupportsIndex | None = None,
) -> Any: ...
@overload
def read_pgn(
    source: Source,
    *,
    tags: Iterable[str] | None = None,
    batch_size: SupportsIndex,
    library: LibraryName = "pandas",
    encoding: str = "utf-8",
    errors: Errors = "raise",
    progress: bool = True,
    blocksize: SupportsIndex | None = None,
) -> Generator[Any, None, None]: ...
def read_pgn(
    source: Source,
    *,
    tags: Iterable[str] | None = None,
    batch_size: SupportsIndex | None = None,
    library: LibraryName = "pandas",
    encoding: str = "utf-8",
    errors: Errors = "raise",
    progress: bool = True,
    blocksize: SupportsIndex | None = None,
) -> Any:
    """A table with a row for each game of a PGN file: its tags, and then its movetext.

    source is a path, which may end in .gz, .bz2, .xz, .zst or .zip; a list of paths; or an open
    file. No move is played, so the games may be of any variant. plies, replay and endings take the
    table as it is. The games are numbered from 0: by the index in pandas, and otherwise in a first
    column, game. Ratings are integers, and other tags are text.

    - tags: the only tags to keep, in their order. Those that plies and endings read follow.
    - batch_size: gives an iterator of tables of that many games, in memory that does not grow.
    - library: "pandas", "polars" or "pyarrow"; or "dask", which needs paths and tags.
    - encoding: Python's name for the file's encoding, which is never guessed.
    - errors: "raise" refuses a damaged game as invalid_pgn. With "coerce", its movetext is null.
    - progress: after two seconds, show a bar on a terminal or in a notebook.
    - blocksize: with "dask", about how many bytes of a file go into one partition.
    """
    if not isinstance(errors, str) or errors not in ("raise", "coerce"):
        _refuse("errors", errors, "expected 'raise' or 'coerce'")
    if not isinstance(progress, bool | np.bool_):
        raise TypeError(f"progress must be True or False, not {type(progress).__name__}")
    is_utf8(encoding)  # which refuses a name that is no encoding
    options = Options(None if tags is None else column_names(tags), encoding, errors == "coerce")
    rows, part_size = _count("batch_size", batch_size), _count("blocksize", blocksize)
    paths = files.paths_in(source)
    if isinstance(library, str) and library == "dask":
        if paths is None or tags is None or rows:
            _refuse("library", library, "it needs paths and tags=, and takes no batch_size=")
        return parts.read_with_dask(paths, options, part_size)
    builder = builder_named(library) if isinstance(library, str) else None
    if builder is None:
        _refuse("library", library, "expected 'pandas', 'polars', 'pyarrow' or 'dask'")
    if part_size:
        _refuse("blocksize", blocksize, "it is only for library='dask'")
    reader = GameReader(options, builder, rows or NO_LIMIT)
    tables = _read_tables(reader, source, paths, bool(progress), is_batched=rows is not None)
    if rows:
        return tables
    (table,) = tables
    return table


def _refuse(name: str, value: object, why: str) -> NoReturn:
    raise notation_error("invalid_option", value, f"invalid {name} {value!r:.100}: {why}")


def _count(name: str, value: SupportsIndex | None) -> int | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if operator.index(value) < 1:
        _refuse(name, value, "expected 1 or more")
    return min(operator.index(value), sys.maxsize)


def _read_tables(
    reader: GameReader, source: Any, paths: list[str] | None, has_bar: bool, is_batched: bool
) -> Generator[Any, None, None]:
    """Unless it is batched, this gives exactly one table."""
    games = 0

    def tables() -> list[Any]:
        nonlocal games
        columns, starts = reader.take_table()
        numbers = range(games, games := games + len(starts))
        return [reader.library.numbered(columns, numbers)] if numbers or not is_batched else []

    progress = Progress(files.size_of(source, paths), has_bar)
    with closing(progress), closing(files.files_in(source, paths, progress)) as opened:
        try:
            for status in (status for file in opened for status in reader.read(file)):
                progress.show()
                if status == READ_ENOUGH:
                    yield from tables()
        except (EOFError, NotationError):
            if is_batched:
                yield from tables()
            raise
    yield from tables()
