"""Writes tables of games as a PGN file."""

import datetime
import io
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import IO, Any, NoReturn

from gamenote import ChessGame, NotationError, _core
from gamenote._errors import notation_error
from gamenote.columns import _cells
from gamenote.columns._libraries import open_column, open_data
from gamenote.columns._pgn.compression import FORMATS, suffix_of
from gamenote.columns._pgn.files import Path, as_path
from gamenote.columns._pgn.tags import USUAL_SPELLINGS, fold

TAG_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_+#=:-]*")
TAGS_MAX = 1000
GAME_BYTES_MAX = 16 << 20
# Other closing words, such as 0-0, do not end a game before the next tag does.
USUAL_RESULTS = "1-0", "0-1", "1/2-1/2", "*"


def write_pgn(games: Any, destination: Path | IO[str] | io.TextIOBase) -> None:
    """Write a table of games, or an iterator of tables, as PGN.

    destination is a path, which may end in .gz, .bz2, .xz or .zst, or an open text file. Every
    column but game and movetext is a tag, which is left out where it is null. Moves without a
    closing result get their Result, or "*". read_pgn gives the same tags and moves back.

    A row that could not be read back as it is raises NotationError. A path is then left as it was.
    """
    with _opened(destination) as file:
        is_open_ended = False
        for row, (tags, movetext) in enumerate(chain.from_iterable(map(_rows, _tables(games)))):
            try:
                if is_open_ended and not tags:
                    _refuse(
                        "game", movetext, "it has no tag, and nothing else ends the game before"
                    )
                text = _game_text(*_with_own_tags(tags, movetext))
            except NotationError as error:
                error.row = row
                raise
            is_open_ended = not text.rstrip().endswith(USUAL_RESULTS)
            file.write(text)


def _refuse(noun: str, value: object, why: str, reason: str = "invalid_pgn") -> NoReturn:
    raise notation_error(reason, value, f"invalid {noun} {value!r:.100}: {why}")


# Tables


def _tables(games: Any) -> Iterable[Any]:
    is_several = isinstance(games, Iterator | list | tuple)
    return games if is_several and not hasattr(games, "__arrow_c_stream__") else [games]


def _rows(data: Any) -> Iterator[tuple[dict[str, Any], Any]]:
    """Each game's tags that are not null, and its movetext."""
    table = open_data(data, "games")
    names = table.column_names()
    if names is None or "movetext" not in names:
        table.refuse("a table with a column 'movetext', or an iterator of such tables")
    tags = [name for name in names if name not in ("game", "movetext")]
    _check_names([*tags, *["movetext"] * (names.count("movetext") - 1)])
    columns = map(open_column, table.select(["movetext", *tags]))
    cells = [chain.from_iterable(column.objects()) for column in columns]
    for movetext, *values in zip(*cells, strict=True):
        texts = zip(tags, map(_text_of, values), strict=True)
        yield {name: text for name, text in texts if text is not None}, movetext


def _check_names(names: list[Any]) -> None:
    if len(names) > TAGS_MAX:
        _refuse("table", f"{len(names)} tags", "read_pgn takes at most 1,000")
    spellings = USUAL_SPELLINGS | {"movetext": "the moves"}
    if "initialFen" in names and "FEN" not in names:
        _refuse("column", "initialFen", "no program would read it as the start: rename it FEN")
    for name in names:
        if not isinstance(name, str) or not TAG_NAME.fullmatch(name):
            _refuse("column", name, "a tag's name has only letters, digits and _+#=:-")
        if spellings.setdefault(fold(name), name) != name or names.count(name) > 1:
            _refuse("column", name, f"it would be read back as {spellings[fold(name)]}: rename it")


def _text_of(cell: Any) -> str | None:
    if type(cell) is str or cell is None:
        return cell
    plain = _cells.simplify(cell)
    if plain is None or (isinstance(plain, float) and plain != plain):
        return None
    if isinstance(plain, float) and plain.is_integer():  # as a column of ratings with gaps may be
        return str(int(plain))
    if isinstance(cell, datetime.date) and str(cell)[10:] in ("", " 00:00:00"):
        return str(cell)[:10].replace("-", ".")
    return plain.decode() if isinstance(plain, bytes) else str(cell)


# Games


def _with_own_tags(tags: dict[str, str], cell: Any) -> tuple[dict[str, str], str | None]:
    """The text of a ChessGame has tags for a start of its own, which join the row's."""
    if not isinstance(cell, ChessGame):
        return tags, _text_of(cell)
    head, _, moves = str(cell).rpartition("]")
    own = dict(re.findall(r'\[(\w+) "([^"]*)"', head))
    for name, value in (own | {"FEN": str(cell.start)}).items():
        if tags.get(name, value) != value:
            _refuse(name, tags[name], f"the row's ChessGame has {value!r}")
    return tags | own, moves.strip()


def _game_text(tags: dict[str, str], movetext: str | None) -> str:
    if movetext is None:
        _refuse("movetext", None, "a game needs one, even if it is empty", "invalid_moves")
    if "\0" in movetext:
        _refuse("movetext", movetext, "it has a NUL", "invalid_moves")
    lines = []
    for name, value in tags.items():
        if "\n" in value or "\r" in value or "\0" in value:
            _refuse(name, value, "a tag's value may have no line break and no NUL")
        sign = "+" * (name.endswith("RatingDiff") and value.isdigit())
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        lines.append(f'[{name} "{sign}{escaped}"]\n')
    with_newlines = movetext.replace("\r\n", "\n").replace("\r", "\n")
    moves = _core.closed_movetext(with_newlines, tags.get("Result", ""))
    text = "".join(lines) + "\n" * bool(lines) + moves
    if len(text) > GAME_BYTES_MAX // 4 and len(text.encode()) > GAME_BYTES_MAX:
        _refuse(
            "movetext", movetext, "with its tags, it is past the limit of 16 MB", "invalid_moves"
        )
    return text + "\n\n"


# Files


@contextmanager
def _opened(destination: Any) -> Iterator[Any]:
    """A path is written under another name, which takes its place once all is well."""
    if hasattr(destination, "write") and not isinstance(destination, os.PathLike):
        yield destination
        return
    path = as_path(destination, "destination must be a path or an open text file")
    if suffix_of(path) == ".zip":
        _refuse(
            "destination", path, "a ZIP archive is not written: use .gz or .zst", "invalid_option"
        )
    form = FORMATS.get(suffix_of(path))
    opener = form.library().open if form else open
    is_replaced = os.path.isfile(path) or not os.path.exists(path)  # a pipe or a device is not
    final = os.path.realpath(path)
    if is_replaced:
        os.stat(os.path.dirname(final))  # so that an error names a missing folder, not the draft
    draft = f"{final}.{secrets.token_hex(4)}.part" if is_replaced else path
    try:
        with opener(draft, "xt" if is_replaced else "wt", encoding="utf-8", newline="\n") as file:
            if is_replaced and os.path.exists(final):
                shutil.copymode(final, draft)
            yield file
        if is_replaced:
            os.replace(draft, final)
    finally:
        if is_replaced:
            with suppress(FileNotFoundError):
                os.remove(draft)
