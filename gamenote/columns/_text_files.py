"""Gives the text of a file in chunks, with every line ending as a newline."""

import codecs
import importlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO, Any, TypeAlias

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str] | io.IOBase

CHUNK_SIZE = 1 << 16  # The few copies of a chunk then stay in the processor's cache.

DECOMPRESSORS = {
    ".gz": "gzip",
    ".bz2": "bz2",
    ".xz": "lzma",
    ".zst": "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd",
}


def open_source(source: Source) -> AbstractContextManager[Any]:
    """Opens a path. A file that is already open is left for its owner to close."""
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "read"):
            raise TypeError(f"source must be a path or an open file, not {type(source).__name__}")
        return nullcontext(source)
    path = os.path.expanduser(os.fsdecode(source))
    if "\n" in path or path.lstrip().startswith('[Event "'):
        raise ValueError("source must be a path or an open file: put a text in io.StringIO")
    module = DECOMPRESSORS.get(os.path.splitext(path)[1].lower(), "io")
    try:
        library = importlib.import_module(module)
    except ModuleNotFoundError as error:
        error.add_note("gamenote's extra, gamenote[columns], installs what .zst files need.")
        raise
    file: AbstractContextManager[Any] = library.open(path, "rb")
    return file


class Chunks:
    """Reads a file. Bytes that cannot be decoded end the text, and are described in `error`."""

    def __init__(self, file: Any, encoding: str) -> None:
        b"\n".decode(encoding, "ignore")  # This refuses a codec that is not for text, such as hex.
        self.file = file
        self.decoder = codecs.getincrementaldecoder(encoding)()
        self.error: UnicodeDecodeError | None = None
        self.ends_inside_character = False

    def __iter__(self) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        while not self.error and (chunk := self.file.read(CHUNK_SIZE)):
            yield newlines.decode(chunk if isinstance(chunk, str) else self._decode(chunk))
        try:
            last = "" if self.error else self.decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            last, self.ends_inside_character = "", True
        yield newlines.decode(last, final=True)

    def _decode(self, chunk: bytes) -> str:
        state = self.decoder.getstate()
        try:
            return self.decoder.decode(chunk)
        except UnicodeDecodeError as error:
            # The text before the error is still read, which finds its line.
            self.error = error
            self.decoder.setstate(state)
            bad = len(error.object) - error.start
            return self.decoder.decode(chunk[: max(len(chunk) - bad, 0)])
