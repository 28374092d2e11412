"""Cuts files into parts that Dask's workers read by themselves.

A part begins at a seam: a place where a tag follows a result. It owns the games from the first seam
in its bytes to the first seam after them. Something in a comment may look like a seam. So each part
reads on to its last seam as one process would, and fails unless a game really starts there.
"""

import codecs
import mmap
import os
import re
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenote._errors import notation_error
from gamenote.columns._adapter import slices
from gamenote.columns._imports import import_optional
from gamenote.columns._libraries import pandas
from gamenote.columns._pgn import files
from gamenote.columns._pgn.compression import CHUNK_SIZE, FORMATS, decompress, suffix_of
from gamenote.columns._pgn.progress import Progress
from gamenote.columns._pgn.tables import NO_LIMIT, READ_TO_LIMIT, GameReader, Options, is_utf8

BLOCKSIZE = 32 << 20
SEAM = re.compile(rb"(?:1-0|0-1|/2|\*)\s{0,32}(?:\xef\xbb\xbf)?(?=\[[A-Za-z]\w{0,32} \")")
SEAM_SIZE_MAX = 80

# Each byte of a file has this many ids for the games in it. No frame of Zstandard expands more.
IDS_PER_BYTE = 1 << 15
FRAME_SIZE_MAX = 256 << 20  # no longer frame is searched for its end
SIZE_HINT = struct.Struct("<8sI")  # the skippable frame that pzstd writes before each frame
SIZE_HINT_START = b"\x50\x2a\x4d\x18\x04\0\0\0"


@dataclass(frozen=True)
class Part:
    path: str
    modified: int  # Dask takes equal parts for the same data, so a new version must differ
    first_id: int  # of the file
    # Where its bytes start and end, and between those where each further frame starts. It is empty
    # for a file that is read whole.
    bounds: tuple[int, ...]


def read_with_dask(paths: list[str], options: Options, blocksize: int | None) -> Any:
    dd = import_optional("dask.dataframe")
    paths = [os.path.abspath(path) for path in paths]
    sizes = map(os.path.getsize, paths)
    parts = [
        Part(path, os.stat(path).st_mtime_ns, before * IDS_PER_BYTE, bounds)
        for path, before in zip(paths, accumulate(sizes, initial=0), strict=False)
        for bounds in _cut(path, blocksize or BLOCKSIZE, options.encoding)
    ]
    no_games = _frame(GameReader(options, pandas.Builder()).take_table()[0], np.empty(0, np.int64))
    read = partial(read_part, options=options)
    # Dask would convert texts to a dtype whose nulls fail every comparison, even !=.
    with import_optional("dask").config.set({"dataframe.convert-string": False}):
        return dd.from_map(read, parts, meta=no_games, label="read-pgn", enforce_metadata=False)


# Cutting


def _has_one_byte_characters(encoding: str) -> bool:
    """Whether each byte is a character, and ASCII is itself."""
    decoder = codecs.getincrementaldecoder(encoding)
    texts = [decoder("replace").decode(bytes([byte])) for byte in range(256)]
    return set(map(len, texts)) == {1} and "".join(texts[:128]) == bytes(range(128)).decode()


def _cut(path: str, blocksize: int, encoding: str) -> list[tuple[int, ...]]:
    size, suffix = os.path.getsize(path), suffix_of(path)
    has_seams = is_utf8(encoding) or _has_one_byte_characters(encoding)
    if size == 0 or not has_seams or suffix in (".gz", ".bz2", ".xz", ".zip"):
        return [()]
    if suffix != ".zst":
        return list(pairwise([*range(0, size, blocksize), size]))
    parts = [[0]]
    for end in _frame_ends(path, size):
        if parts[-1][-1] - parts[-1][0] >= blocksize:
            parts.append(parts[-1][-1:])
        parts[-1].append(end)
    return [()] if parts == [[0, size]] else [tuple(bounds) for bounds in parts]


def _frame_ends(path: str, size: int) -> Iterator[int]:
    """Whatever follows the last frame that can be told apart counts as one frame with it."""
    zstd = FORMATS[".zst"].library()
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        end = 0
        with suppress(zstd.ZstdError, struct.error):
            while True:
                start, hint = SIZE_HINT.unpack_from(data, end)
                if start == SIZE_HINT_START:
                    end += SIZE_HINT.size + hint
                else:
                    with memoryview(data) as whole, whole[end : end + FRAME_SIZE_MAX] as frame:
                        end += zstd.get_frame_size(frame)
                if not data[end : end + 4].startswith(FORMATS[".zst"].starts):
                    break
                yield end
    yield size


# Reading


def read_part(part: Part, options: Options) -> Any:
    reader = GameReader(options, pandas.Builder())
    if part.bounds:
        with open(part.path, "rb") as file:
            return _read_between_seams(reader, part, file)
    with closing(files.files_in(None, [part.path], Progress(None, False))) as opened:
        for _ in (status for file in opened for status in reader.read(file)):
            pass
    columns, starts = reader.take_table()
    ids = _count_games(part, 0, os.path.getsize(part.path), len(starts))
    return _frame(columns, part.first_id + ids)


def _frame(columns: dict[str, Any], ids: NDArray[np.int64]) -> Any:
    pd = import_optional("pandas")
    return pd.DataFrame(columns, pd.Index(ids, np.int64, name="game_id"), copy=False)


class _Text:
    """The bytes from a part's start on, after any decompressing, as far as they were asked for."""

    def __init__(self, file: Any, part: Part) -> None:
        self.data = bytearray()
        self.frames: list[tuple[int, int]] = []  # where each starts in `data`, and in the file
        self.file, self.part = file, part
        self.form = FORMATS.get(suffix_of(part.path))
        self.error: EOFError | None = None
        self.rest = self._chunks()

    def _range(self, start: int, end: int) -> Iterator[bytes]:
        self.file.seek(start)
        for at in range(start, end, CHUNK_SIZE):
            yield self.file.read(min(CHUNK_SIZE, end - at))

    def _chunks(self) -> Iterator[bytes]:
        size = os.path.getsize(self.part.path)
        starts = self.part.bounds
        if not self.form:
            self.frames = [(0, starts[0]), (starts[-1] - starts[0], starts[-1])]
            yield from self._range(starts[0], size)
            return
        given = 0
        for start, end in pairwise([*starts, size]):
            self.frames.append((given, start))
            frame = decompress(self._range(start, end), self.form, self.part.path)
            try:
                for chunk in frame if start < end else ():
                    given += len(chunk)
                    yield chunk
            except EOFError as error:
                if end < size:
                    message = f"invalid PGN: {self.part.path}: a frame's size is not as it says"
                    raise notation_error("invalid_pgn", self.part.path, message) from error
                self.error = error

    def extend(self) -> bool:
        chunk = next(self.rest, None)
        self.data += chunk or b""
        return chunk is not None

    def read_own_bytes(self) -> int:
        count = len(self.part.bounds)
        while (len(self.frames) < count or len(self.data) < self.frames[-1][0]) and self.extend():
            pass
        return self.frames[-1][0]

    def find_seam(self, start: int, before: int = NO_LIMIT) -> int | None:
        """The end of the first seam that starts between these places."""
        while start < before:
            has_more = len(self.data) > start + SEAM_SIZE_MAX or self.extend()
            sure = len(self.data) - SEAM_SIZE_MAX if has_more else len(self.data)
            found = SEAM.search(self.data, start, min(before, len(self.data)) + SEAM_SIZE_MAX)
            if found and found.start() < sure:
                return found.end() if found.start() < before else None
            if not has_more:
                break
            start = max(start, sure)
        return None

    def chunks_from(self, start: int) -> Iterator[Any]:
        yield from slices(memoryview(self.data)[start:], CHUNK_SIZE)
        yield from self.rest
        if self.error:
            raise self.error


def _read_between_seams(reader: GameReader, part: Part, file: Any) -> Any:
    text = _Text(file, part)
    own_size = text.read_own_bytes()
    is_first = part.bounds[0] == 0
    start = 0 if is_first else text.find_seam(0, own_size)
    if start is None:
        return _frame(reader.take_table()[0], np.empty(0, np.int64))
    end = text.find_seam(own_size)

    # The reader counts bytes of UTF-8. In another encoding, these are where the longer characters
    # start there, and how many bytes all of them up to each have gained.
    places = gains = np.zeros(1, np.int64)
    if not is_utf8(encoding := reader.options.encoding):
        sizes = np.array([len(c.encode()) for c in bytes(range(256)).decode(encoding, "replace")])
        raw = np.frombuffer(text.data, np.uint8)[start:end]
        wide = np.flatnonzero(raw >= 0x80)
        gains = np.cumsum([0, *(sizes[raw[wide]] - 1)])
        places = np.array([0, *(wide + gains[1:] + 1)])
    limit = NO_LIMIT if end is None else end - start + int(gains[-1])

    name = part.path if is_first else f"{part.path}, from about byte {part.bounds[0]}"
    for status in reader.read(files.File(name, text.chunks_from(start)), not is_first, limit):
        if status == READ_TO_LIMIT:
            break
    offset, _, follows_result = reader.core.tell()
    if end is not None and (offset != limit or not follows_result):
        raise notation_error(
            "invalid_pgn",
            part.path,
            f"invalid PGN: {part.path}: it cannot be read in parts, because what looks like the "
            f"start of a game after byte {part.bounds[-1]} is inside another. "
            "Give a larger blocksize=",
        )
    columns, offsets = reader.take_table()
    offsets = start + offsets - gains[np.searchsorted(places, offsets, "right") - 1]
    ids = _ids_in_frames(text, offsets) if text.form else part.bounds[0] + offsets
    return _frame(columns, part.first_id + ids)


def _ids_in_frames(text: _Text, offsets: NDArray[np.int64]) -> NDArray[np.int64]:
    """Games are counted from the first seam of each frame, wherever the parts begin."""
    ids = np.empty_like(offsets)
    after = len(offsets)
    for (start, place), (end, next_place) in reversed(list(pairwise(text.frames))):
        seam = text.find_seam(start, end) if place else 0
        first = after if seam is None else int(np.searchsorted(offsets[:after], seam))
        ids[first:after] = _count_games(text.part, place, next_place, after - first)
        after = first
    return ids


def _count_games(part: Part, start: int, end: int, games: int) -> NDArray[np.int64]:
    """The ids for this many games between two bytes of a file."""
    if games > (end - start) * IDS_PER_BYTE:
        message = f"invalid PGN: {part.path}: it has too many games for its size to give each an id"
        raise notation_error("invalid_pgn", part.path, message)
    return start * IDS_PER_BYTE + np.arange(games, dtype=np.int64)
