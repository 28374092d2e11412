"""The files that read_pgn opens, and the tables that it gives."""

import bz2
import codecs
import gzip
import io
import lzma
import numbers
import os
import sys
import threading
import time
import tracemalloc
import zipfile

import pytest
from support import refused, run_python, setting

pytest.importorskip("pandas")
from gamenote import columns
from gamenote.columns._pgn import progress
from gamenote.columns._pgn.compression import CHUNK_SIZE, FORMATS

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
        "WhiteElo": 1500,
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
    return [
        {name: cell for name, cell in row if isinstance(cell, str | numbers.Integral)}
        for row in rows
    ]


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
        ([], "Result Termination TimeControl Variant FEN movetext"),
        (("Opening", "No"), "Opening No Result Termination TimeControl Variant FEN movetext"),
        (["movetext", "FEN", "Event"], "movetext FEN Event Result Termination TimeControl Variant"),
        ({"Result", "Event"}, "Event Result Termination TimeControl Variant FEN movetext"),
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
    with refused("invalid_pgn", "not utf-8"):
        columns.read_pgn(io.StringIO('[Event "\udc80"] *'))


@pytest.mark.parametrize("batch_size", [None, 1, 2, 4001])
def test_a_wrong_encoding_is_refused_with_its_line(batch_size):
    data = TEXT.encode() * 2000 + TEXT.replace("ø", "o").encode("latin-1")
    games = []
    with refused("invalid_pgn", r"b'\\xe8': line 26005: .* encoding=.*\"latin-1\""):
        for batch in read(data, batch_size=batch_size, tags=[]):
            games += list(batch["movetext"])
    assert len(games) == (4000 if batch_size else 0)


@pytest.mark.parametrize("saved", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_without_its_name_points_to_the_encoding(saved):
    with refused("invalid_pgn", "line 1: .* encoding="):
        read(TEXT.encode(saved))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_that_is_cut_inside_a_character_is_damaged(encoding):
    data = (TEXT + '[Site "Oslo"] 1. e4 {é').encode(encoding)[:-1]
    with refused("invalid_pgn", "line 14: .* inside a character"):
        read(data, encoding=encoding)
    assert games_of(read(data, encoding=encoding, errors="coerce")) == [*GAMES, {"Site": "Oslo"}]


def test_another_encoding_that_is_wrong_names_the_line():
    with refused("invalid_pgn", "line 14: this is not ascii"):
        read(b"*\n" * 13 + TEXT.encode(), encoding="ascii", errors="coerce")


@pytest.mark.parametrize(
    "bad", [b"\x80", b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xe2a"]
)
def test_only_valid_utf8_reaches_a_table(bad):
    with refused("invalid_pgn", "line 14: this is not utf-8"):
        read(TEXT.encode() + b"1. e4 {" + bad + b"} *", errors="coerce")


def test_letter_case_does_not_matter_in_a_name(library):
    data = b'[EVENT "A"][eco "B"][fen "C"][whiteelo "1"] *\n[ECO "D"][timecontrol "E"] *'
    first, second = read(data, library=library, batch_size=1)
    assert games_of(first) == [
        {"Event": "A", "eco": "B", "FEN": "C", "WhiteElo": 1, "movetext": "*"}
    ]
    assert games_of(second) == [{"eco": "D", "TimeControl": "E", "movetext": "*"}]
    named = games_of(read(data, library=library, tags=["Eco", "WHITEELO", "Fen"]))[0]
    assert named == {"Eco": "B", "WHITEELO": 1, "Fen": "C", "FEN": "C", "movetext": "*"}


def test_ratings_are_numbers(library):
    values = {"959": 959, "+7": 7, "-12": -12, " 2400?": 2400, "007": 7, "1500/20": 1500}
    values |= {str(n): n for n in (2**31 - 1, -(2**31))}
    values |= dict.fromkeys(["?", "", "-", "x1", str(2**31), str(-(2**31) - 1), "-21474836480"])
    for name in "WhiteElo", "BlackElo", "WhiteRatingDiff", "BlackRatingDiff", "PlyCount":
        table = read("".join(f'[{name} "{v}"] *' for v in values).encode(), library=library)
        assert [game.get(name) for game in games_of(table)] == list(values.values())
        assert str(getattr(table[name], "dtype", None) or table[name].type).lower() == "int32"


def test_rare_tags_among_many(library):
    games = [{f"T{i % 70}": "a value of many bytes", "movetext": "*"} for i in range(140)]
    games += [{"T60": str(i), "WhiteElo": 1, "movetext": "*"} for i in range(3)]
    games += [{"T69": "", "movetext": "*"}] * 50
    text = "".join(
        "".join(f'[{k} "{v}"]' for k, v in game.items() if k != "movetext") + "*" for game in games
    )
    assert games_of(read(text.encode(), library=library)) == games


MEASURE = """
import re, {library}
from gamenote import columns

def kilobytes(name):
    return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1])

columns.read_pgn({small!r}, library="{library}")
before = kilobytes("VmRSS")
games = columns.read_pgn({path!r}, library="{library}")
print((kilobytes("VmHWM") - before) * 1024, len(games))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="asks Linux")
@pytest.mark.parametrize("shape", ["one huge game", "rare tags"])
def test_memory_follows_the_size_of_the_file(shape, library, tmp_path):
    pytest.importorskip("pyarrow")
    if shape == "rare tags":
        text = "".join(f'[T{i} "x"]\n*\n' + '[Event "?"]\n*\n' * 200 for i in range(900))
        games, most = 900 * 201, 200e6
    else:
        text, games, most = TEXT + "1. e4 {" + "x" * 16_000_000 + "} *\n" + TEXT * 9, 21, 24e6
    paths = {"small": str(tmp_path / "small.pgn"), "path": str(tmp_path / "large.pgn")}
    (tmp_path / "small.pgn").write_bytes(TEXT.encode())
    (tmp_path / "large.pgn").write_bytes(text.encode())
    peak, count = map(int, run_python(MEASURE.format(library=library, **paths)).split())
    assert count == games
    assert peak < most


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_huge_game_comes_whole_among_others(newline, library):
    huge = "1. e4 {" + "x\n" * 1_000_000 + "} *"
    data = f"{TEXT}{huge}\n{TEXT}".replace("\n", newline).encode()
    assert games_of(read(data, library=library)) == [*GAMES, {"movetext": huge}, *GAMES]


@pytest.mark.skipif(sys.platform == "win32", reason="needs pipes that do not block")
@pytest.mark.parametrize(
    "options", [{"mode": "rb"}, {"mode": "rb", "buffering": 0}, {"encoding": "utf-8"}]
)
def test_a_pipe_with_no_data_yet_has_not_ended(options):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)

    def write():
        with open(writing, "wb", buffering=0) as file:
            for part in TEXT.encode().partition(b"\xc3"):
                time.sleep(0.03)
                file.write(part)

    writer = threading.Thread(target=write)
    writer.start()
    with open(reading, **options) as file:
        assert games_of(columns.read_pgn(file)) == GAMES
        assert not os.get_blocking(reading)
    writer.join()


def compress(suffix, data):
    if suffix == ".zst":
        return pytest.importorskip(FORMATS[suffix].module).compress(data)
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


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zst"])
def test_what_follows_a_compressed_stream_is_never_dropped(suffix, tmp_path, threads):
    path, data = tmp_path / f"games.pgn{suffix}", compress(suffix, TEXT.encode())
    path.write_bytes(data + bytes(4) + data + bytes(300_000) + data + bytes(1))
    assert games_of(columns.read_pgn(path)) == GAMES * 3
    for rest in b"x", TEXT.encode(), data[:3] + bytes([255]) * 50 + data:
        path.write_bytes(data + rest)
        with refused("invalid_pgn", f"games.pgn{suffix}: the file is damaged"):
            columns.read_pgn(path, errors="coerce")


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zst"])
def test_half_a_download_is_of_use(suffix, tmp_path, threads):
    path = tmp_path / f"games.pgn{suffix}"
    text = (TEXT * 3 + '[Site "Oslo"]\n[Result "1-0"]\n1. e4').encode()
    path.write_bytes(compress(suffix, text) + compress(suffix, b" e5 1-0")[:6])
    games = []
    with pytest.raises(EOFError, match='errors="coerce"'):  # noqa: PT012
        for batch in columns.read_pgn(path, batch_size=4):
            games += games_of(batch)
    assert games == GAMES * 3
    coerced = games_of(columns.read_pgn(path, errors="coerce"))
    assert coerced == [*GAMES * 3, {"Site": "Oslo", "Result": "1-0"}]


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("options", [{"mode": "rb"}, {"mode": "rt", "encoding": "utf-8"}])
def test_a_cut_loses_no_game_of_a_compressed_file_that_is_open(suffix, options):
    data = compress(suffix, TEXT.encode() * 3000) + compress(suffix, TEXT.encode())[:6]
    opener = FORMATS[suffix].library().open
    with opener(io.BytesIO(data), **options) as file:
        assert games_of(columns.read_pgn(file, errors="coerce")) == GAMES * 3000
    with opener(io.BytesIO(data), **options) as file, pytest.raises(EOFError):
        columns.read_pgn(file)


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_stream_may_start_at_the_very_end_of_a_chunk(suffix, tmp_path):
    path, data = tmp_path / f"games.pgn{suffix}", compress(suffix, TEXT.encode())
    path.write_bytes(data.ljust(CHUNK_SIZE - 1, b"\0") + data)
    assert games_of(columns.read_pgn(path)) == GAMES * 2


@pytest.mark.parametrize(
    ("text", "junk"),
    [(b"", b"junk"), (b'[Site "S"]\n1. e4 {', b""), (b'[Site "S"]\n[movetext "x"] *', b"")],
)
def test_batches_give_every_whole_game_before_a_fault(text, junk, tmp_path, threads):
    (path := tmp_path / "games.gz").write_bytes(gzip.compress(TEXT.encode() * 3 + text) + junk)
    games = []
    with refused("invalid_pgn"):
        for batch in columns.read_pgn(path, batch_size=4):
            games += games_of(batch)
    assert games == GAMES * 3


def test_a_zst_with_a_long_window(tmp_path):
    zstd = pytest.importorskip(FORMATS[".zst"].module)
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 28})
    (path := tmp_path / "games.zst").write_bytes(packer.compress(TEXT.encode()) + packer.flush())
    assert games_of(columns.read_pgn(path)) == GAMES


def test_no_thread_outlives_the_batches(tmp_path):
    (path := tmp_path / "games.gz").write_bytes(compress(".gz", TEXT.encode() * 10_000) * 50)
    before = threading.active_count()
    with setting(threads=2):
        batches = columns.read_pgn(path, batch_size=5)
        next(batches)
    assert threading.active_count() == before + 1
    batches.close()
    assert threading.active_count() == before


def test_several_files_and_the_members_of_a_zip_are_read_as_one(tmp_path, library):
    with zipfile.ZipFile(tmp_path / "games.ZIP", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("z.PGN", "1. e4")
        archive.writestr("readme.txt", "no games")
        archive.writestr("__MACOSX/._z.PGN", "\0\5\26\7")
        archive.writestr("more/a.pgn", TEXT)
    (tmp_path / "last.pgn").write_bytes(b"1. d4")
    paths = [tmp_path / "games.ZIP", str(tmp_path / "last.pgn")]
    expected = [{"movetext": "1. e4"}, *GAMES, {"movetext": "1. d4"}]
    assert games_of(columns.read_pgn(paths, library=library)) == expected
    batches = list(columns.read_pgn(iter(paths), library=library, batch_size=2))
    assert list(map(games_of, batches)) == [expected[:2], expected[2:]]
    assert set(columns.plies(batches[1])["game"].to_numpy()) == {2, 3}
    (tmp_path / "last.pgn").write_bytes(b"*\n[Broken]\n")
    with refused("invalid_pgn", r"last\.pgn, line 2: "):
        columns.read_pgn(paths)


def test_a_set_of_paths_is_read_in_the_order_of_their_names(tmp_path):
    for name in "abcdefgh":
        (tmp_path / name).write_text(f"1. {name}4")
    moves = columns.read_pgn(set(tmp_path.iterdir()))["movetext"]
    assert moves.tolist() == [f"1. {name}4" for name in "abcdefgh"]


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_is_read_whole_or_refused(method, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "games.zip", "w", method) as archive:
        archive.writestr("games.pgn", TEXT)
        archive.comment = b"two games"
    data = path.read_bytes()
    path.write_bytes(data + bytes(100))
    assert games_of(columns.read_pgn(path)) == GAMES
    for spoiled in data * 2, data + TEXT.encode(), data[:50] + b"\xff" * 20 + data[70:]:
        path.write_bytes(spoiled)
        with refused("invalid_pgn", r"games\.zip.*ZIP archive"):
            columns.read_pgn(path)


def test_utf8_is_not_taken_for_utf16():
    with refused("invalid_pgn", "this is not utf-16"):
        read(b"1. e4 *\n", encoding="utf-16")


def test_a_zip_that_gives_no_games_is_refused(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "games.zip", "w") as archive:
        archive.writestr("games.txt", TEXT)
    with refused("invalid_pgn", "no member"):
        columns.read_pgn(path)
    path.write_bytes(path.read_bytes()[:100])
    with refused("invalid_pgn", "cut short"):
        columns.read_pgn(path)


@pytest.mark.parametrize(
    ("is_terminal", "delay", "is_wanted"),
    [(True, 0, True), (False, 0, True), (True, 99, True), (True, 0, False)],
)
def test_the_bar_shows_late_and_only_on_a_terminal(
    is_terminal, delay, is_wanted, tmp_path, monkeypatch
):
    monkeypatch.setattr(pytest.importorskip("tqdm").tqdm, "monitor_interval", 0)  # a thread
    (path := tmp_path / "games.pgn").write_bytes(TEXT.encode() * 9000)
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "DELAY", delay)
    columns.read_pgn(path, progress=is_wanted)
    is_shown = (is_terminal, delay, is_wanted) == (True, 0, True)
    assert "100%" in screen.getvalue() if is_shown else screen.getvalue() == ""


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"source": "absent.pgn"}, FileNotFoundError, "absent.pgn"),
        ({"source": TEXT}, ValueError, "io.StringIO"),
        ({"source": 0}, TypeError, "or an open file, not int"),
        ({"encoding": "klingon"}, LookupError, "klingon"),
        ({"encoding": "hex"}, LookupError, "not a text encoding"),
        ({"library": "numpy"}, ValueError, "expected 'pandas'"),
        ({"batch_size": 0}, ValueError, "1 or more"),
        ({"batch_size": 1e5}, TypeError, "integer, not float"),
        ({"batch_size": True}, TypeError, "integer, not bool"),
        ({"tags": "Event"}, TypeError, "list of names"),
        ({"tags": [1]}, TypeError, "str, not int"),
        ({"tags": ["Event", "event"]}, ValueError, "twice"),
        ({"source": []}, ValueError, "no path"),
        ({"source": [__file__, "absent.pgn"]}, FileNotFoundError, "absent.pgn"),
        ({"errors": "ignore"}, ValueError, "expected 'raise'"),
        ({"progress": "no"}, TypeError, "True or False"),
        ({"blocksize": 9}, ValueError, "only for library='dask'"),
        ({"library": "dask", "tags": []}, ValueError, "needs paths and tags"),
    ],
)
def test_a_wrong_argument_is_refused_before_any_batch_is_asked_for(options, error, message):
    with pytest.raises(error, match=message):
        columns.read_pgn(**{"source": io.BytesIO(), "batch_size": 1} | options)
