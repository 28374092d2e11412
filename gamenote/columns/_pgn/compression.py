"""The compressed formats, which are told by a path's suffix."""

import importlib
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from queue import Empty, Queue
from threading import Event, Thread
from typing import Any, NamedTuple

from gamenote._errors import notation_error

CHUNK_SIZE = 1 << 18  # The few copies of a chunk then stay in the processor's cache.
READ_AHEAD = 32 << 20  # bytes, which is about one batch of games


def _library(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        error.add_note("gamenote's extra, gamenote[columns], installs what .zst files need.")
        raise


def _zstd_decompressor(zstd: Any) -> Any:
    window = zstd.DecompressionParameter.window_log_max
    return zstd.ZstdDecompressor(options={window: window.bounds()[1]})


class Format(NamedTuple):
    module: str  # whose `open` writes it
    starts: tuple[bytes, ...]  # with which a stream may start
    start_stream: Callable[[Any], Any]  # makes a decompressor from that module

    def library(self) -> Any:
        return _library(self.module)


SKIPPABLE_FRAMES = tuple(bytes([0x50 + i]) + b"\x2a\x4d\x18" for i in range(16))
FORMATS = {
    ".gz": Format("gzip", (b"\x1f\x8b",), lambda _: _library("zlib").decompressobj(wbits=31)),
    ".bz2": Format("bz2", (b"BZh",), lambda bz2: bz2.BZ2Decompressor()),
    ".xz": Format("lzma", (b"\xfd7zXZ\0",), lambda lzma: lzma.LZMADecompressor()),
    ".zst": Format(
        "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd",
        (b"\x28\xb5\x2f\xfd", *SKIPPABLE_FRAMES),
        _zstd_decompressor,
    ),
}


def suffix_of(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def decompress(chunks: Iterable[bytes], form: Format, name: str) -> Iterator[bytes]:
    """Read every stream of a file, and give all that can be had before a cut raises EOFError.

    The files that Python's own libraries open stop without a word at padding or at other bytes.
    """
    library = form.library()
    stream = form.start_stream(library)
    for data in chunks:
        while data:
            if stream.eof:
                if not (data := data.lstrip(b"\0")):
                    break
                if not any(data.startswith(start[: len(data)]) for start in form.starts):
                    raise _damaged(name, data, "other bytes follow the end of its data")
                stream = form.start_stream(library)
            yield from _drain(stream, data, name)
            data = stream.unused_data if stream.eof else b""
    if not stream.eof:
        raise EOFError(
            f"{name}: the compressed file ended before its data did. "
            'With errors="coerce", the games before the cut are read'
        )


def _drain(stream: Any, data: bytes, name: str) -> Iterator[bytes]:
    while not stream.eof:
        try:
            text = stream.decompress(data, CHUNK_SIZE)
        except MemoryError:
            raise
        except Exception as error:  # each library has a class of its own
            raise _damaged(name, data, str(error)) from error
        if not text:
            return
        yield text
        data = getattr(stream, "unconsumed_tail", b"")  # only zlib hands it back


def _damaged(name: str, data: bytes, cause: str) -> Exception:
    message = f"invalid PGN: {name}: the file is damaged, or not compressed as its name says"
    return notation_error("invalid_pgn", data[:16], f"{message}: {cause}")


def read_ahead(chunks: Iterator[bytes]) -> Generator[bytes, None, None]:
    """The same chunks, made on another thread, which ends when this generator does."""
    ready: Queue[bytes | BaseException | None] = Queue(READ_AHEAD // CHUNK_SIZE)
    is_closed = Event()

    def work() -> None:
        try:
            for chunk in chunks:
                ready.put(chunk)
                if is_closed.is_set():
                    return
            ready.put(None)
        except BaseException as error:
            ready.put(error)

    thread = Thread(target=work, name="gamenote.read_pgn", daemon=True)
    process = os.getpid()
    thread.start()
    try:
        while os.getpid() == process:
            item = ready.get()
            if item is None:
                return
            if isinstance(item, BaseException):
                raise item
            yield item
        raise RuntimeError("a compressed file must be read by the process that opened it")
    finally:
        is_closed.set()
        if os.getpid() == process and not sys.is_finalizing():
            with suppress(Empty):
                while True:
                    ready.get_nowait()
            thread.join()
