"""Opens what read_pgn is given, and turns each file in it into chunks of bytes."""

import io
import os
import stat
import time
import zipfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import IO, Any, NamedTuple, TypeAlias

from gamenote import _core
from gamenote._errors import notation_error
from gamenote.columns._cpu_quota import cpu_quota
from gamenote.columns._pgn import compression
from gamenote.columns._pgn.compression import CHUNK_SIZE, FORMATS, suffix_of
from gamenote.columns._pgn.progress import Progress

Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Path | Iterable[Path] | IO[bytes] | IO[str] | io.IOBase


class File(NamedTuple):
    name: str  # for errors; it may be empty
    chunks: Iterator[Any]  # of bytes, or of str if it was opened as text


def as_path(path: Any, expected: str) -> str:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{expected}, not {type(path).__name__}")
    return os.path.expanduser(os.fsdecode(path))


def paths_in(source: Any) -> list[str] | None:
    """None for an open file. A path that cannot be read is reported here, before any is read."""
    if hasattr(source, "read") and not isinstance(source, os.PathLike):
        return None
    is_several = isinstance(source, Iterable) and not isinstance(source, str | bytes | os.PathLike)
    expected = "source must be a path, a list of paths or an open file"
    paths = [as_path(path, expected) for path in (source if is_several else [source])]
    if not paths:
        raise notation_error("invalid_option", source, "invalid source: it has no path")
    for path in paths:
        if "\n" in path or path.lstrip().startswith('[Event "'):
            raise ValueError(f"{expected}: put a text in io.StringIO")
        if not stat.S_ISFIFO(os.stat(path).st_mode):  # closing a pipe would end its writer
            open(path, "rb").close()
        if form := FORMATS.get(suffix_of(path)):
            form.library()
    return sorted(paths) if isinstance(source, set | frozenset) else paths


def size_of(source: Any, paths: list[str] | None) -> int | None:
    """The bytes that will be read, if that can be told."""
    if paths is not None:
        return sum(map(os.path.getsize, paths)) or None
    if isinstance(source, io.BufferedReader | io.FileIO | io.TextIOWrapper):
        with suppress(OSError):
            return os.fstat(source.fileno()).st_size - source.tell() or None
    return None


def read_chunks(file: Any, progress: Progress | None = None) -> Iterator[Any]:
    while True:
        with _blocking(file):
            chunk = file.read(CHUNK_SIZE)
        if chunk is None:  # no data yet
            time.sleep(0.005)
        elif not chunk:
            return
        else:
            if progress:
                progress.done += len(chunk)
            yield chunk


def _read_open_file(file: Any, progress: Progress) -> Iterator[Any]:
    """When one of Python's compressed files meets a cut, its `read` drops all that it gathered."""
    module = type(getattr(file, "buffer", file)).__module__
    if not module.startswith(tuple(form.module for form in FORMATS.values())):
        yield from read_chunks(file, progress)
        return
    is_text = isinstance(file, io.TextIOBase)
    read = file.readline if is_text else file.read1
    while first := read(CHUNK_SIZE):
        parts, size = [first], len(first)
        try:
            while size < CHUNK_SIZE and (part := read(CHUNK_SIZE)):
                parts.append(part)
                size += len(part)
        except EOFError:
            yield first[:0].join(parts)
            raise
        progress.done += size
        yield first[:0].join(parts)


@contextmanager
def _blocking(file: Any) -> Iterator[None]:
    """A text file would take a pipe that has no data yet for one that has ended."""
    descriptor = None
    if isinstance(file, io.TextIOWrapper):
        with suppress(AttributeError, OSError):
            descriptor = None if os.get_blocking(file.fileno()) else file.fileno()
    if descriptor is not None:
        os.set_blocking(descriptor, True)
    try:
        yield
    finally:
        if descriptor is not None:
            os.set_blocking(descriptor, False)


def files_in(
    source: Any, paths: list[str] | None, progress: Progress
) -> Generator[File, None, None]:
    """Each file must be read before the next is asked for. An open one is left open."""
    if paths is None:
        name = getattr(source, "name", "")
        yield File(name if isinstance(name, str) else "", _read_open_file(source, progress))
    for path in paths or ():
        if suffix_of(path) == ".zip":
            yield from _members_of(path, progress)
            continue
        with open(path, "rb", buffering=0) as file:
            chunks = read_chunks(file, progress)
            if form := FORMATS.get(suffix_of(path)):
                yield from _decompressed(path, compression.decompress(chunks, form, path))
            else:
                yield File(path, chunks)


def _decompressed(name: str, chunks: Iterator[bytes]) -> Iterator[File]:
    if _core.count_threads(cpu_quota()) == 1:
        yield File(name, chunks)
        return
    with closing(compression.read_ahead(chunks)) as ahead:
        yield File(name, ahead)


@contextmanager
def _zip_errors(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # each method of compression has a class of its own
        why = "the ZIP archive is damaged, cut short or of an unknown kind"
        message = f"invalid PGN: {name}: {why}: {error}"
        raise notation_error("invalid_pgn", name, message) from error


def _check_nothing_is_joined(archive: zipfile.ZipFile, path: str) -> None:
    """zipfile passes over what comes before an archive, such as another one, and after it."""
    with open(path, "rb") as file:
        file.seek(max(os.path.getsize(path) - (1 << 17), 0))  # zipfile looks no further back
        last_record = file.read().rpartition(b"PK\5\6")[2]
    after = last_record[18 + len(archive.comment) :]
    before = min((member.header_offset for member in archive.infolist()), default=0)
    if before > len(b"PK00") or after.strip(b"\0\r\n "):  # some archives start with that mark
        message = f"invalid PGN: {path}: other bytes are joined to the ZIP archive"
        raise notation_error("invalid_pgn", path, message)


def _members_of(path: str, progress: Progress) -> Iterator[File]:
    with _zip_errors(path):
        archive = zipfile.ZipFile(path)

    def chunks_of(member: zipfile.ZipInfo, name: str) -> Iterator[bytes]:
        with _zip_errors(name), archive.open(member) as file:
            for chunk in read_chunks(file):
                progress.done += len(chunk) * member.compress_size // member.file_size
                yield chunk

    with archive:
        _check_nothing_is_joined(archive, path)
        # macOS adds a file of metadata for each member, whose name ends as the member's does.
        members = [
            member
            for member in archive.infolist()
            if suffix_of(member.filename) == ".pgn" and not member.filename.startswith("__MACOSX/")
        ]
        if not members:
            message = f"invalid PGN: {path}: no member of the archive ends in .pgn"
            raise notation_error("invalid_pgn", path, message)
        for member in members:
            name = f"{path}/{member.filename}"
            yield from _decompressed(name, chunks_of(member, name))
