"""Reads a PGN file as a table with a row for each game."""

import operator
import sys
import warnings
from collections.abc import Generator, Iterable
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias, overload

from gamenote import NotationError, NotationWarning, _core
from gamenote._errors import notation_error
from gamenote.columns._adapter import Builder
from gamenote.columns._libraries import builder_named
from gamenote.columns._text_files import Chunks, Source, open_source

LibraryName: TypeAlias = Literal["pandas", "polars", "pyarrow"]

STANDARD_TAGS = ("Event", "Site", "Date", "Round", "White", "Black", "Result", "Termination")
NEEDED_TO_REPLAY = ("Variant", "FEN", "movetext")

WITH_RESULT, WITHOUT_RESULT, INSIDE_TAG, INSIDE_COMMENT = range(4)  # as gn_game_end has them


class Progress(NamedTuple):
    """What one table hands on to the next, as gn_pgn_progress describes it."""

    unread: str = ""
    lines: int = 0
    games: int = 0
    games_without_result: int = 0
    last_end: int = WITH_RESULT
    last_line: int = 0


@overload
def read_pgn(
    source: Source,
    *,
    tags: Iterable[str] | None = None,
    batch_size: None = None,
    library: LibraryName = "pandas",
    encoding: str = "utf-8",
) -> Any: ...
@overload
def read_pgn(
    source: Source,
    *,
    tags: Iterable[str] | None = None,
    batch_size: SupportsIndex,
    library: LibraryName = "pandas",
    encoding: str = "utf-8",
) -> Generator[Any, None, None]: ...
def read_pgn(
    source: Source,
    *,
    tags: Iterable[str] | None = None,
    batch_size: SupportsIndex | None = None,
    library: LibraryName = "pandas",
    encoding: str = "utf-8",
) -> Any:
    """A table with a row for each game of a PGN file: its tags as text, and then its movetext.

    source is a path, which may end in .gz, .bz2, .xz or .zst, or an open file. No move is played,
    so the games may be of any variant. plies and replay take the table as it is.

    - tags: the only tags to keep, in their order. Variant, FEN and movetext are always kept.
    - batch_size: gives an iterator of tables of that many games, in memory that does not grow.
    - library: "pandas", "polars" or "pyarrow".
    - encoding: Python's name for the file's encoding, which is never guessed.

    A file that cannot be split into games raises NotationError with the reason invalid_pgn, and one
    that seems to be cut short gives a NotationWarning.
    """
    names = None if tags is None else _column_names(tags)
    rows = None if batch_size is None else _batch_rows(batch_size)
    tables = _read_tables(source, names, rows, _library_named(library), encoding)
    next(tables)  # This opens the file, so a wrong path or encoding is reported at once.
    if rows is not None:
        return tables
    (table,) = tables
    return table


def _column_names(tags: Iterable[str]) -> list[str]:
    if isinstance(tags, str | bytes):
        raise TypeError(f"tags must be a list of names, not {type(tags).__name__}")
    # The order of a set would depend on the hash seed.
    names = sorted(tags) if isinstance(tags, set | frozenset) else list(tags)
    seen = set()
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"a tag must be a str, not {type(name).__name__}")
        if name in seen:
            raise notation_error("duplicate", name, f"invalid tag {name!r}: tags names it twice")
        seen.add(name)
    return names + [name for name in NEEDED_TO_REPLAY if name not in seen]


def _batch_rows(batch_size: SupportsIndex) -> int:
    if isinstance(batch_size, bool) or not isinstance(batch_size, SupportsIndex):
        raise TypeError(f"batch_size must be an integer, not {type(batch_size).__name__}")
    rows = operator.index(batch_size)
    if rows < 1:
        message = f"invalid batch_size {rows}: expected 1 or more"
        raise notation_error("invalid_option", batch_size, message)
    return min(rows, sys.maxsize)


def _library_named(name: str) -> Builder:
    if isinstance(name, str) and (builder := builder_named(name)):
        return builder
    message = f"invalid library {name!r}: expected 'pandas', 'polars' or 'pyarrow'"
    raise notation_error("invalid_option", name, message)


def _read_tables(
    source: Source, names: list[str] | None, rows: int | None, library: Builder, encoding: str
) -> Generator[Any, None, None]:
    """Yields None once the file is open, and then the tables. `rows=None` gives exactly one."""
    tags = [name for name in names or STANDARD_TAGS + NEEDED_TO_REPLAY if name != "movetext"]
    with open_source(source) as file:
        chunks = Chunks(file, encoding)
        texts = iter(chunks)
        yield None
        progress = Progress()
        is_last = False
        while not is_last:
            first = progress.games
            try:
                columns, after = _core.read_pgn(
                    texts, progress, tags, names is None, library.layout, rows or sys.maxsize
                )
            except UnicodeDecodeError as error:  # from a file that was opened as text
                raise _undecodable(error, f"after line {progress.lines}") from error
            progress = Progress(*after)
            is_last = progress.games - first != rows
            # The game in which a bad byte lies is not whole, so no table may have it.
            if chunks.error and (is_last or not progress.unread):
                raise _undecodable(chunks.error, f"line {progress.lines + 1}") from chunks.error
            if is_last:
                _warn_if_cut_short(progress, chunks, stacklevel=3 if rows else 4)
            if progress.games > first or rows is None:
                yield _table(dict(columns), names, library, range(first, progress.games))
            del columns  # so that the next table can take its memory


def _table(outputs: dict[str, Any], names: list[str] | None, library: Builder, rows: range) -> Any:
    columns = {name: library.texts(outputs[name]) for name in names or outputs}
    return library.numbered(
        {"Game" if name == "game" else name: c for name, c in columns.items()}, rows
    )


def _undecodable(error: UnicodeDecodeError, place: str) -> NotationError:
    value = error.object[error.start : error.end]
    return notation_error(
        "invalid_pgn",
        value,
        f"invalid PGN {value!r}: {place}: this is not {error.encoding} text. Name the file's "
        'encoding with encoding=: older files often need "latin-1". If the file is compressed, '
        "give a path that ends in .gz, .bz2, .xz or .zst",
    )


def _warn_if_cut_short(progress: Progress, chunks: Chunks, stacklevel: int) -> None:
    if progress.last_end == INSIDE_TAG:
        cause = f"it ends inside the tag on line {progress.last_line}"
    elif progress.last_end == INSIDE_COMMENT:
        cause = f"the comment that starts on line {progress.last_line} is never closed"
    elif progress.last_end == WITHOUT_RESULT and progress.games_without_result == 1:
        cause = f"its last game, which starts on line {progress.last_line}, has no result"
    elif chunks.ends_inside_character:
        cause = "it ends inside a character, unless encoding= is wrong"
    else:
        return
    warnings.warn(f"the file may be cut short: {cause}", NotationWarning, stacklevel=stacklevel)
