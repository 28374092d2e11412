"""Gives the chunks of files to the C code's reader, and makes tables of the games that it finds."""

import codecs
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamenote import NotationError, _core
from gamenote._errors import notation_error
from gamenote.columns._adapter import Builder, Output
from gamenote.columns._pgn.files import File
from gamenote.columns._pgn.tags import FIRST_TAGS, USUAL_SPELLINGS, fold

MORE_FOLLOWS, FILE_ENDS, FILE_FAILS = range(3)  # as gn_sequel has them
READ_ALL, READ_ENOUGH, READ_TO_LIMIT = range(3)  # as gn_read_status has them
NO_LIMIT = sys.maxsize
HALF_A_CHARACTER = b"\xc2"


class Options(NamedTuple):
    names: list[str] | None  # of the columns, if they were asked for
    encoding: str
    keeps_damaged_games: bool


class Column(NamedTuple):
    name: str
    holds_numbers: bool
    output: Output
    rows: bytes | None  # for a rare tag, the int64 row of each of the output's cells


def is_utf8(encoding: str) -> bool:
    b"\n".decode(encoding, "ignore")  # This refuses a codec that is not for text, such as hex.
    return codecs.lookup(encoding).name in ("utf-8", "utf-8-sig")


def as_utf8(chunks: Iterator[Any], encoding: str) -> Iterator[Any]:
    """The C code checks UTF-8 by itself, so only other encodings are decoded."""
    decoder = None if is_utf8(encoding) else codecs.getincrementaldecoder(encoding)()
    for chunk in chunks:
        if decoder and not isinstance(chunk, str):
            chunk = decoder.decode(chunk)
        yield chunk.encode() if isinstance(chunk, str) else chunk
    if decoder and decoder.getstate()[0]:
        yield HALF_A_CHARACTER


class GameReader:
    def __init__(self, options: Options, library: Builder, batch_rows: int = NO_LIMIT) -> None:
        self.options = options
        self.library = library
        self.batch_rows = batch_rows
        self.spellings = dict(USUAL_SPELLINGS)
        tags = {fold(name): name for name in options.names or FIRST_TAGS if name != "movetext"}
        settings = options.names is None, library.layout, options.keeps_damaged_games
        self.core = _core.PgnReader(tuple(tags.values()), *settings)

    def read(self, file: File, follows_game: bool = False, limit: int = NO_LIMIT) -> Iterator[int]:
        """Yields what the C code said of each chunk. After READ_ENOUGH, the table must be taken."""
        place = f"{file.name}, " if file.name else ""
        self.core.start_file(place, follows_game)
        chunks = as_utf8(file.chunks, self.options.encoding)
        while True:
            try:
                chunk = next(chunks, None)
            except (EOFError, NotationError) as error:
                if not (isinstance(error, EOFError) and self.options.keeps_damaged_games):
                    yield from self._read_chunk(b"", FILE_FAILS, limit)
                    raise
                chunk = None
            except UnicodeError as error:
                raise self._wrong_encoding(error, place) from error
            if chunk is None:
                yield from self._read_chunk(b"", FILE_ENDS, limit)
                return
            yield from self._read_chunk(chunk, MORE_FOLLOWS, limit)

    def _wrong_encoding(self, error: UnicodeError, place: str) -> Exception:
        line, value, encoding = self.core.tell()[1], b"", self.options.encoding
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
            value, encoding = error.object[error.start : error.end], error.encoding
        return notation_error(
            "invalid_pgn",
            value,
            f"invalid PGN {value!r}: {place}near line {line}: this is not {encoding} text. "
            'Name the file\'s encoding with encoding=: older files often need "latin-1"',
        )

    def _read_chunk(self, chunk: bytes, sequel: int, limit: int) -> Iterator[int]:
        status = READ_ENOUGH
        while status == READ_ENOUGH:
            status = self.core.read(chunk, sequel, self.batch_rows, limit)
            chunk = b""
            yield status

    def take_table(self) -> tuple[dict[str, Any], NDArray[np.int64]]:
        """The columns of the games that were read, and where in its file each game starts."""
        found, offsets = self.core.take_table()
        starts = np.frombuffer(offsets, np.int64)
        *tags, movetext = map(Column._make, found)
        rare = [
            (tag.output, np.frombuffer(tag.rows, np.int64)) for tag in tags if tag.rows is not None
        ]
        rare_texts = iter(self.library.rare_texts(rare, len(starts)) if rare else ())
        values = {
            fold(tag.name): self._wrap(tag) if tag.rows is None else next(rare_texts)
            for tag in tags
        }
        names = self.options.names or [
            *(self.spellings.setdefault(fold(tag.name), tag.name) for tag in tags),
            "movetext",
        ]
        moves = self._wrap(movetext)
        return {name: moves if name == "movetext" else values[fold(name)] for name in names}, starts

    def _wrap(self, column: Column) -> Any:
        if column.holds_numbers:
            return self.library.numbers(column.output, np.int32)
        return self.library.texts(column.output)
