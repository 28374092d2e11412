"""The files that read_pgn opens, and the tables that it gives."""

import bz2
import codecs
import gzip
import importlib
import io
import lzma
import tracemalloc
import zipfile

import pytest
from support import refused

from gamenote import NotationWarning

pytest.importorskip("pandas")
from gamenote import columns
from gamenote.columns._text_files import DECOMPRESSORS

TEXT = """[Event "Tromsø open"]
[WhiteElo "1500"]
[Result "1-0"]

1. e4 { très bien } e5
2. Nf3 1-0

[Opening "Réti"]
[Event "Rapid"]

1. Nf3 ; quiet
d5 *

"""
USUAL = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Termination"]
NAMES = [*USUAL, "Variant", "FEN", "WhiteElo", "Opening", "movetext"]
GAMES = [
    {
        "Event": "Tromsø open",
        "Result": "1-0",
        "WhiteElo": "1500",
        "movetext": "1. e4 { très bien } e5\n2. Nf3 1-0",
    },
    {"Event": "Rapid", "Opening": "Réti", "movetext": "1. Nf3 ; quiet\nd5 *"},
]


@pytest.fixture(params=["pandas", "polars", "pyarrow"])
def library(request):
    pytest.importorskip(request.param)
    return request.param


def lists_of(table):
    if hasattr(table, "iloc"):
        return {name: list(table[name]) for name in table}
    lists = table.to_pydict() if hasattr(table, "to_pydict") else table.to_dict(as_series=False)
    assert next(iter(lists)) == "game"
    return {name: cells for name, cells in lists.items() if name != "game"}


def games_of(table):
    lists = lists_of(table)
    rows = [zip(lists, row, strict=True) for row in zip(*lists.values(), strict=True)]
    return [{name: cell for name, cell in row if isinstance(cell, str)} for row in rows]


def read(data, **options):
    return columns.read_pgn(io.BytesIO(data), **options)


def test_the_table_has_the_usual_tags_then_the_others_then_the_movetext(library):
    table = read(TEXT.encode() * 400, library=library)
    assert type(table).__module__.startswith(library)
    assert (list(lists_of(table)), games_of(table)) == (NAMES, GAMES * 400)
    assert len(columns.plies(table)) == 5 * 400


def test_a_tag_that_comes_late_is_null_before_that(library):
    table = read(b"1. d4 *\n" * 1000 + TEXT.encode(), library=library)
    assert games_of(table) == [{"movetext": "1. d4 *"}] * 1000 + GAMES


def test_an_empty_file_gives_an_empty_table_and_no_batches(library):
    table = read(b"", library=library)
    assert lists_of(table) == {name: [] for name in [*USUAL, "Variant", "FEN", "movetext"]}
    assert len(columns.plies(table)) == 0
    assert list(read(b"", library=library, batch_size=2)) == []


@pytest.mark.parametrize(
    ("tags", "names"),
    [
        ([], "Variant FEN movetext"),
        (("Opening", "Absent"), "Opening Absent Variant FEN movetext"),
        (["movetext", "FEN", "Event"], "movetext FEN Event Variant"),
        ({"Result", "Opening", "Event"}, "Event Opening Result Variant FEN movetext"),
    ],
)
def test_tags_chooses_the_columns(tags, names, library):
    table = read(TEXT.encode(), tags=tags, library=library)
    assert list(lists_of(table)) == names.split()
    assert games_of(table) == [{k: game[k] for k in names.split() if k in game} for game in GAMES]


@pytest.mark.parametrize(("size", "lengths"), [(3, [3, 3]), (4, [4, 2]), (10**30, [6])])
def test_batches_have_that_many_games(size, lengths, library):
    batches = list(read(TEXT.encode() * 3, batch_size=size, library=library))
    assert list(map(len, batches)) == lengths
    assert [game for batch in batches for game in games_of(batch)] == GAMES * 3
    numbers = [batch.index if library == "pandas" else batch["game"] for batch in batches]
    assert [int(number) for batch in numbers for number in batch.to_numpy()] == list(range(6))


@pytest.mark.parametrize("errors", ["raise", "coerce"])
@pytest.mark.parametrize("container", [iter, list, tuple])
def test_batches_do_not_pass_for_a_column_of_bad_games(container, errors, library):
    def batches():
        return container(read(TEXT.encode(), batch_size=1, library=library))

    for function in columns.plies, columns.replay:
        with pytest.raises(TypeError, match="data must be one table, not several"):
            function(batches(), errors=errors)
    with pytest.raises(TypeError, match="moves= must be one table, not several"):
        columns.endings(["normal"] * 2, "pgn", moves=batches(), replay=True, errors=errors)
    assert len(columns.plies(container(game["movetext"] for game in GAMES), errors=errors)) == 5


def test_batches_take_no_more_memory_from_a_longer_file(tmp_path):
    def peak(copies):
        (path := tmp_path / "games.pgn").write_bytes(TEXT.encode() * copies)
        tracemalloc.start()
        try:
            assert sum(map(len, columns.read_pgn(path, batch_size=2000))) == 2 * copies
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(50_000) < 1.2 * peak(5_000)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("saved", "named"),
    [("utf-8-sig", "utf-8"), ("utf-8", "utf-8-sig"), ("latin-1", "latin-1"), ("utf-16", "utf-16")],
)
def test_files_as_people_save_them_may_be_joined(newline, saved, named):
    one = TEXT.strip().replace("\n", newline).encode(saved)
    assert games_of(read(one * 2000, encoding=named)) == GAMES * 2000


def test_an_open_file_may_be_text_and_is_left_open(tmp_path):
    (path := tmp_path / "games.pgn").write_bytes(codecs.BOM_UTF8 + TEXT.encode())
    with open(path, encoding="utf-8") as file:
        assert (games_of(columns.read_pgn(file)), file.closed) == (GAMES, False)
    assert games_of(columns.read_pgn(io.StringIO(TEXT.replace("\n", "\r\n")))) == GAMES
    with open(path, encoding="ascii") as file, refused("invalid_pgn", "not ascii .* encoding="):
        columns.read_pgn(file)
    with pytest.raises(UnicodeEncodeError, match="surrogates"):
        columns.read_pgn(io.StringIO('[Event "\udc80"] *'))


@pytest.mark.parametrize("batch_size", [None, 1, 2, 4001])
def test_a_wrong_encoding_is_refused_with_its_line(batch_size):
    data = TEXT.encode() * 2000 + TEXT.replace("ø", "o").encode("latin-1")
    games = []
    with refused("invalid_pgn", r"b'\\xe8': line 26005: .* encoding=.*\"latin-1\""):
        for batch in read(data, batch_size=batch_size, tags=[]):
            games += list(batch["movetext"])
    assert len(games) == (4000 if batch_size in (1, 2) else 0)


@pytest.mark.parametrize("saved", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_without_its_name_points_to_the_encoding(saved):
    with refused("invalid_pgn", "line 1: .* encoding="):
        read(TEXT.encode(saved))


def test_a_file_that_is_cut_inside_a_character_warns():
    with pytest.warns(NotationWarning, match="inside a character"):
        assert games_of(read(TEXT.encode("utf-16")[:-1], encoding="utf-16")) == GAMES


def compress(suffix, data):
    if suffix == ".zst":
        pytest.importorskip(DECOMPRESSORS[suffix])
        return importlib.import_module(DECOMPRESSORS[suffix]).compress(data)
    return {".gz": gzip, ".bz2": bz2, ".xz": lzma}[suffix].compress(data)


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zst"])
def test_a_compressed_file_is_read_whole_or_raises(suffix, tmp_path):
    path, data = tmp_path / f"games.pgn{suffix.upper()}", compress(suffix, TEXT.encode() * 1000)
    path.write_bytes(data * 2)
    assert games_of(columns.read_pgn(str(path))) == GAMES * 2000
    for length in 20, len(data) // 2, len(data) - 1:
        path.write_bytes(data + data[:length])
        with pytest.raises(EOFError, match="ended before"):
            columns.read_pgn(path)
    with refused("invalid_pgn", "compressed"):
        read(data)


def test_a_zip_is_not_pgn(tmp_path):
    with zipfile.ZipFile(tmp_path / "games.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("games.pgn", TEXT)
    with refused("invalid_pgn", "not PGN.* archive"):
        columns.read_pgn(tmp_path / "games.zip")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"source": "absent.pgn"}, FileNotFoundError, "absent.pgn"),
        ({"source": TEXT}, ValueError, "io.StringIO"),
        ({"source": 0}, TypeError, "a path or an open file, not int"),
        ({"encoding": "klingon"}, LookupError, "klingon"),
        ({"encoding": "hex"}, LookupError, "not a text encoding"),
        ({"library": "numpy"}, ValueError, "expected 'pandas'"),
        ({"batch_size": 0}, ValueError, "1 or more"),
        ({"batch_size": 1e5}, TypeError, "integer, not float"),
        ({"batch_size": True}, TypeError, "integer, not bool"),
        ({"tags": "Event"}, TypeError, "list of names"),
        ({"tags": [1]}, TypeError, "str, not int"),
        ({"tags": ["Event", "Event"]}, ValueError, "twice"),
    ],
)
def test_a_wrong_argument_is_refused_before_any_batch_is_asked_for(options, error, message):
    with pytest.raises(error, match=message):
        columns.read_pgn(**{"source": io.BytesIO(), "batch_size": 1} | options)
