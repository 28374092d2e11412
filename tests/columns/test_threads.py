"""Threads change nothing but the time: not results, errors, Ctrl-C or what is left running."""

import itertools
import os
import platform
import signal
import sys
import threading
import time
from pathlib import Path

import pytest
from support import KERNELS, refused, run_python, setting, trace, without_views

from gamenote import Pin, Position, Tile

np = pytest.importorskip("numpy")
from gamenote import columns  # noqa: E402

FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
ROWS = 1_000_003
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="asks Linux")
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and setitimer")


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch):
    for name in "GAMENOTE_THREADS", "GAMENOTE_KERNEL", "OMP_NUM_THREADS":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="module")
def indices():
    return np.random.default_rng(0).integers(-1, 28, ROWS)


@pytest.fixture(scope="module")
def tiles(indices):
    return np.array([*map(str, Tile.all()), ""], "S3")[indices]


def ragged_chunks(array):
    """Of lengths that put no two on the same bit of a byte."""
    pa = pytest.importorskip("pyarrow")
    cuts = np.sort(np.random.default_rng(1).integers(0, len(array), 3000))
    whole = pa.array(array).cast(pa.utf8())
    return pa.chunked_array(whole[a:b] for a, b in itertools.pairwise([0, *cuts, len(array)]))


@pytest.mark.threaded
@pytest.mark.parametrize("count", [1, 2, 5, 64])
def test_results_do_not_depend_on_the_number(count, tiles, indices, kernel):
    chunks = ragged_chunks(tiles)
    with setting(threads=1):
        table = columns.fields(chunks, Tile)
    with setting(threads=count):
        assert np.array_equal(columns.encode(tiles, Tile), indices)
        assert np.array_equal(columns.encode(chunks, Tile), indices)
        assert columns.fields(chunks, Tile).equals(table)
    assert np.array_equal(table["id"].fill_null(0), indices + 1)
    assert table["is_double"].null_count == (indices < 0).sum()


@pytest.mark.threaded
@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize("step", [3, 16_385, 499_999])
def test_bad_rows_come_in_order(count, step, tiles):
    spoiled = tiles.copy()
    spoiled[step::step] = b"bad"
    with setting(threads=count):
        for _ in range(5):
            with refused("invalid_tile", match=f"^row {step}:"):
                columns.encode(spoiled, Tile)
        assert [p.row for p in columns.problems(spoiled, Tile)] == list(range(step, ROWS, step))


def varied_fens(rows):
    """Their material takes 1 to 33 bytes, so a view holds some and points to others."""
    pa = pytest.importorskip("pyarrow")
    fens = [FEN, None, "8/8/8/8/8/8/8/Kk6 w - - 0 1", "8/8/8/pppp4/3PPPPP/8/RN6/Kk6 b - e3 0 1"]
    return pa.array(fens).take(np.random.default_rng(2).integers(0, len(fens), rows))


@pytest.mark.threaded
@pytest.mark.parametrize("count", [1, 2, 5, 64])
@pytest.mark.parametrize("library", ["pyarrow", "polars"])
def test_texts_do_not_depend_on_the_number(count, library):
    """The first rows have no text, so the output must grow while threads have texts staged."""
    pa = pytest.importorskip("pyarrow")
    fens = pa.concat_arrays([pa.nulls(20_001, pa.utf8()), varied_fens(400_000)])
    column = fens if library == "pyarrow" else pytest.importorskip("polars").Series(fens)
    with setting(threads=count):
        material = columns.material(column, "fen")
        table = pa.table(columns.fields(column, Position, dialect="fen"))
    material = pa.chunked_array([material] if library == "pyarrow" else material)
    encoded = fens.dictionary_encode()
    few = columns.fields(encoded.dictionary, Position, dialect="fen")
    for found, expected in [
        (material, columns.material(encoded.dictionary, "fen")),
        (table["castling"], few["castling"].chunk(0)),
        (table["en_passant"], few["en_passant"].chunk(0)),
    ]:
        assert (
            without_views(found.combine_chunks())
            .cast(expected.type)
            .equals(expected.take(encoded.indices))
        )


def rounds_allowed(start):
    """The clock ends a round every 50 ms, so a slow machine is allowed more."""
    return (time.monotonic() - start) / 0.05


@pytest.mark.parametrize("missing_rows", [0, 1_800_000])
def test_texts_end_few_rounds(missing_rows):
    pa = pytest.importorskip("pyarrow")
    fens = varied_fens(2_000_000 - missing_rows)
    fens = pa.concat_arrays([pa.nulls(missing_rows, pa.utf8()), fens])
    start = time.monotonic()
    with setting(threads=64):
        went = trace(columns.material, fens, "fen")
    assert went.threads > 8
    assert went.rounds <= 5 + rounds_allowed(start)


def test_many_bad_rows_start_few_threads():
    """Listing them is work for one thread, so only the first round should start many."""
    start = time.monotonic()
    with setting(threads=64):
        went = trace(columns.problems, np.full(600_000, b"?"), Position, dialect="fen")
    assert went.threads > 8
    assert went.threads_started < 300 + 16 * rounds_allowed(start)


def test_how_many_are_started(tiles, monkeypatch):
    def started(data=tiles):
        return trace(columns.encode, data, Tile).threads

    for text in "1", "1,4":
        monkeypatch.setenv("OMP_NUM_THREADS", text)
        assert started() == 1
    with setting(threads=3):
        assert (started(), started(tiles[:50_000]), started(tiles.tolist())) == (3, 1, 1)
    monkeypatch.setenv("OMP_NUM_THREADS", "nonsense")
    assert 1 <= started() <= os.cpu_count()
    for text in "0", "-1", "two", "2.5":
        with setting(threads=text), refused("invalid_option", match="GAMENOTE_THREADS"):
            started([])


@on_linux
def test_no_more_than_the_process_may_use(tiles):
    allowed = os.sched_getaffinity(0)
    quota = columns._cpu_quota.cpu_quota()
    try:
        for count in 1, min(2, len(allowed)):
            os.sched_setaffinity(0, sorted(allowed)[:count])
            started = trace(columns.encode, tiles, Tile).threads
            assert started == min(count, quota)
    finally:
        os.sched_setaffinity(0, allowed)


@on_linux
def test_the_fastest_kernel_that_the_processor_has_is_chosen():
    flags = set(Path("/proc/cpuinfo").read_text().split())
    wide = ["avx512"] * ({"avx512_vbmi2", "avx512_vpopcntdq"} <= flags)
    wide += ["avx2"] * ({"avx2", "bmi2"} <= flags)
    if platform.machine() == "aarch64":  # under qemu, the flags are those of the host
        wide = ["neon"]
    assert [*wide, "portable"] == KERNELS
    assert trace(columns.encode, [], Tile).kernel == KERNELS[0]
    with setting(kernel="mmx"), refused("invalid_option", match="GAMENOTE_KERNEL"):
        columns.encode([], Tile)


PRELUDE = """
        import os, numpy as np
        from gamenote import Tile, columns
        os.environ["GAMENOTE_THREADS"] = "4"
        tiles = np.array([b"6-4"] * 2_000_000)
"""


@on_linux
def test_none_outlives_its_call():
    code = """
        import time
        before = len(os.listdir("/proc/self/task"))
        columns.encode(tiles, Tile)
        tiles[-1] = b"bad"
        try:
            columns.encode(tiles, Tile)
        except ValueError:
            time.sleep(0.05)  # Linux lists a thread for a moment after it has been joined
            print(len(os.listdir("/proc/self/task")) - before)
    """
    assert run_python(PRELUDE + code) == "0"


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs pthread_setattr_default_np")
def test_threads_that_cannot_start_are_done_without():
    code = """
        import ctypes
        from gamenote import _core
        libc, attributes = ctypes.CDLL(None), ctypes.create_string_buffer(256)
        libc.pthread_attr_init(attributes)
        libc.pthread_attr_setstacksize(attributes, ctypes.c_size_t(1 << 60))
        libc.pthread_setattr_default_np(attributes)
        request = columns._engine.request(columns._libraries.open_column(tiles), "raise")
        fields = columns._tokens.PLAIN_INDICES
        outputs, *_, trace = _core.encode(request, Tile, (False, None, None, None), fields)
        print(trace[1], set(np.frombuffer(outputs[0][0], np.int16).tolist()))
    """
    assert run_python(PRELUDE + code) == "1 {24}"


@on_unix
@pytest.mark.slow
def test_a_child_that_is_forked_during_a_call_can_go_on():
    """Once from another thread, and once from a signal's handler, which returns into the call."""
    code = """
        import signal, threading
        busy = threading.Thread(target=lambda: [columns.encode(tiles, Tile) for _ in range(50)])
        busy.start()
        if os.fork() == 0:
            os._exit(int(columns.encode(tiles, Tile).min()))
        busy.join()
        parent = os.getpid()
        slow = np.broadcast_to(np.array(b" " * 1000 + b"6-4"), 400_000)
        signal.signal(signal.SIGALRM, lambda *_: os.fork())
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        codes = columns.encode(slow, Tile)
        if os.getpid() != parent:
            os._exit(int(codes.min()))
        print([os.waitstatus_to_exitcode(os.wait()[1]) for _ in range(2)])
    """
    assert run_python(PRELUDE + code, "-W", "ignore::DeprecationWarning") == "[24, 24]"


def long_cells(container):
    cell = " " * 1000 + "K"
    if container == "arrow":
        pa = pytest.importorskip("pyarrow")
        return pa.chunked_array([pa.array([cell] * 10_000)] * 10_000)
    return [cell] * 10**7 if container == "list" else np.broadcast_to(np.array(cell), 10**8)


@on_unix
@pytest.mark.parametrize("container", ["list", "numpy", "arrow", "iterator", "decode"])
def test_ctrl_c_stops_a_call_that_would_take_minutes(container, threads):
    endless = {"iterator": itertools.repeat("K"), "decode": itertools.repeat(0)}
    data = endless.get(container) or long_cells(container)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    start = time.process_time()
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            (columns.decode if container == "decode" else columns.problems)(data, Pin)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert time.process_time() - start < 5  # or the signal only waited for the end


@pytest.mark.parametrize("make", [str, str.encode])
def test_a_list_looks_for_signals_after_each_long_cell(make):
    cells = [make("K")] * 5000 + [make(" " * 1_000_000 + "K")] * 20
    assert trace(columns.encode, cells[:5000], Pin).rounds <= 5
    assert trace(columns.encode, cells, Pin).rounds >= 20


def test_a_list_looks_for_signals_after_each_few_large_boards():
    boards = ["/".join(["255"] * 255)] * 40
    options = {"shape": (255, 255), "pieces": list("PNBRQKpnbrqk"), "dtype": "float32"}
    assert trace(columns.planes, boards, "fairy", **options).rounds >= 5


@pytest.mark.threaded
@pytest.mark.parametrize("layout", ["string", "string_view", "dictionary"])
def test_long_cells_among_short_ones_change_no_result(layout, threads):
    """They take long enough for tasks to be paused and resumed."""
    pa = pytest.importorskip("pyarrow")
    texts = ["6-4", "bad", " " * 2_000_000 + "0-0"]
    picks = np.zeros(1_000_000, np.int8)
    picks[[5, 100_003, 100_020, 999_999]] = 1
    picks[100_004:100_020] = picks[120_000:120_016] = 2
    cells = pa.DictionaryArray.from_arrays(picks, texts)
    if layout != "dictionary":
        cells = pa.array([texts[pick] for pick in picks.tolist()], getattr(pa, layout)())
    assert np.array_equal(
        columns.encode(cells, Tile, errors="coerce"), np.array([24, -1, 0])[picks]
    )
    assert [p.row for p in columns.problems(cells, Tile)] == [5, 100_003, 100_020, 999_999]


@pytest.mark.parametrize("has_length", [True, False])
def test_the_gil_is_not_retaken_for_each_chunk(has_length):
    pa = pytest.importorskip("pyarrow")
    table = pa.table({"fen": pa.chunked_array([[FEN] * 500] * 200)})
    start = time.monotonic()
    went = trace(columns.boards, table if has_length else table.to_reader(), "fen")
    assert 1 <= went.releases <= 2 + (time.monotonic() - start) / 0.05


@pytest.mark.threaded
def test_small_chunks_are_shared_among_threads():
    pa = pytest.importorskip("pyarrow")
    with setting(threads=3):
        assert trace(columns.boards, pa.chunked_array([[FEN] * 500] * 200), "fen").threads == 3


def test_other_threads_run_while_a_buffer_is_read():
    """With the interpreter's own switching off, the watcher can only run if the loop lets go."""
    array = np.broadcast_to(np.array(b" " * 1000 + b"K"), 30_000)
    reading = threading.Event()
    finished = []
    seen = []
    watcher = threading.Thread(target=lambda: reading.wait() and seen.append(not finished))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        watcher.start()
        reading.set()
        finished.append(columns.encode(array, Pin))
        watcher.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen == [True]


@pytest.mark.racy
@pytest.mark.parametrize("dtype", ["S3", "U3"])
def test_a_row_that_is_being_written_spoils_no_other(dtype):
    cells = np.array(["6-4"] * 8, dtype)  # each call has a new memo, and so one chance to fail
    unit = np.dtype("u1" if dtype == "S3" else "u4")
    flicker = np.tile(np.array([ord("5"), ord("6")], unit), 1_000_000)
    first_digit = np.lib.stride_tricks.as_strided(cells.view(unit), flicker.shape, (0,))
    done = threading.Event()

    def write():
        while not done.is_set():
            np.add(flicker, 0, out=first_digit)  # an assignment would write only the last

    writer = threading.Thread(target=write)
    writer.start()
    try:
        seen = {tuple(columns.encode(cells, Tile)[::7].tolist()) for _ in range(20_000)}
    finally:
        done.set()
        writer.join()
    assert {last for _, last in seen} == {24}
    if len(seen) == 1:
        pytest.skip("the writer was never seen at work")


GAME = '[FEN "4k3/P7/8/8/8/8/8/R3K2R w KQ -"] 1. O-O {[%clk 0:01:02]} (1. a8=N) ♔d7!? 2. a8=Q 1-0'
LONG_GAME = (
    "1. e4 e5 " + "2. Nf3 { [%clk 0:01:02] } Nc6 {[%eval #-3]} 3. Ng1+ (a3) Nb8 " * 4 + "0-1"
)
MORE_COLUMNS = ["comment", "san", "key", "evaluation_before"]
EPD = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 hmvc 5; fmvn 9;"
READERS = {
    "plies": (GAME, lambda cells: columns.plies(cells, errors="coerce").tail(3).to_csv()),
    "replay": (GAME, lambda cells: columns.replay(cells, errors="coerce").array[-1]),
    "comments": (
        LONG_GAME,
        lambda cells: columns.plies(cells, columns=MORE_COLUMNS, errors="coerce").tail(9).to_csv(),
    ),
    "last move": (
        LONG_GAME,
        lambda cells: (
            columns.endings(
                ["normal"] * len(cells), "pgn", moves=cells, replay=False, errors="coerce"
            )
            .tail(1)
            .to_csv()
        ),
    ),
    "keys": (FEN, lambda cells: columns.keys(cells, "fen", errors="coerce").array[-1]),
    "material": (FEN, lambda cells: columns.material(cells, "fen", errors="coerce").array[-1]),
    "fields": (
        EPD,
        lambda cells: columns.fields(cells, Position, "fen", errors="coerce").tail(1).to_csv(),
    ),
    "statuses": (
        FEN,
        lambda cells: (
            columns.infer_statuses(cells, "fen", rules="chess", errors="coerce").tail(1).to_csv()
        ),
    ),
}


@pytest.mark.racy
@pytest.mark.parametrize("name", READERS)
def test_a_game_or_a_fen_that_is_being_written_spoils_no_other(name):
    pytest.importorskip("pandas")
    text, read_last_row = READERS[name]
    cells = np.array([text.encode()] * 2001)
    expected = read_last_row(cells)
    good = cells[:-1].view("u1")
    versions = np.tile(good, (50, 1))
    rng = np.random.default_rng(0)
    is_changed = rng.random(versions.shape) < 0.02
    versions[is_changed] = rng.choice(good, is_changed.sum())
    all_but_last = np.lib.stride_tricks.as_strided(good, versions.shape, (0, 1))
    done = threading.Event()

    def write():
        while not done.is_set():
            np.add(versions, 0, out=all_but_last)

    writer = threading.Thread(target=write)
    writer.start()
    try:
        seen = {read_last_row(cells) for _ in range(50)}
    finally:
        done.set()
        writer.join()
    assert seen == {expected}
