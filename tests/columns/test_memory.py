"""A call needs the memory of its result, and a bounded amount more."""

import sys
import tracemalloc
from pathlib import Path

import pytest
from support import run_python

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="asks Linux")]

# The peak of resident memory, since tracemalloc does not see what Polars and pyarrow allocate.
MEASURE = """
import re, numpy as np, pyarrow as pa
{polars}
from gamenote import *
from gamenote import columns

def kilobytes(name):
    return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1])

def tiles(rows):
    return pa.concat_arrays([pa.array(["6-4", None, "0-0", "5-1"] * 250)] * (rows // 1000))

def fens(rows):
    fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    return pa.concat_arrays([pa.array([fen, None, fen, fen] * 250)] * (rows // 1000))

def games(rows):
    return pa.array(["Nf3 Nf6 Ng1 Ng8 " * 20] * rows)

def with_starts(rows):
    return pa.table({{"movetext": pa.repeat("e4", rows), "FEN": fens(rows)}})

def stream(array):
    return pa.table([array], ["cells"]).to_reader(10_000)

make, call = (lambda rows: {data}), (lambda data: {call})
call(make(1000))
data = make({rows})
np.empty(30 << 20, "u1")  # once this is freed, glibc keeps smaller blocks on its heap
pa.default_memory_pool().release_unused()
open("/proc/self/clear_refs", "w").write("5")
before = kilobytes("VmRSS")
result = call(data)
print((kilobytes("VmHWM") - before) * 1024)
"""
LONG_ENTRY = 'pa.DictionaryArray.from_arrays(np.zeros(rows, "i1"), ["?" * 10_000])'
CASES = [  # data, call, rows, bytes in a row of the result
    ("pl.Series(tiles(rows))", "columns.categorical(data, Tile)", 16_000_000, 1.125),
    ("tiles(rows).to_pandas()", "columns.categorical(data, Tile)", 16_000_000, 1),
    ("tiles(rows).dictionary_encode().to_pandas()", "columns.encode(data, Tile)", 16_000_000, 2),
    ("tiles(rows)", "columns.fields(data, Tile)", 8_000_000, 8.75),
    ("pl.Series(tiles(rows))", "columns.fields(data, Tile)", 8_000_000, 8.75),
    ("tiles(rows).to_pandas()", "columns.fields(data, Tile)", 8_000_000, 14),
    ("tiles(rows)", "columns.problems(data, Tile)", 16_000_000, 0),
    ("np.ones(rows, np.int16)", "columns.decode(data, Tile)", 4_000_000, 8),
    ('(" " * 10_000 + tile for tile in ["6-4"] * rows)', "columns.encode(data, Tile)", 20_000, 2),
    (LONG_ENTRY, "columns.problems(data, Tile)", 20_000, 200),
    ("fens(rows)", 'columns.piece_counts(data, "fen")', 2_000_000, 25.5),
    ("fens(rows).to_pandas()", 'columns.keys(data, "fen")', 2_000_000, 9),
    ("fens(rows).to_pandas()", 'columns.material(data, "fen")', 2_000_000, 33),
    ("pl.Series(fens(rows))", 'columns.material(data, "fen")', 2_000_000, 41),
    ("pl.Series(fens(rows))", 'columns.fields(data, Position, dialect="fen")', 2_000_000, 42),
    ("fens(rows)", 'columns.square_counts(data, "fen", relative=True)', 2_000_000, 0),
    ("fens(rows)", 'columns.material(stream(data), "fen")', 2_000_000, 33),
    ("fens(rows)", 'columns.piece_counts(stream(data), "fen")', 2_200_000, 25.5),
    ("fens(rows)", 'columns.boards(stream(data), "fen")', 500_000, 128),
    ("games(rows)", "columns.plies(data)", 20_000, 80 * 123),
    ("games(rows)", "columns.plies(stream(data))", 20_000, 80 * 123),
    ("pl.Series(games(rows))", "columns.plies(data)", 20_000, 80 * 135),
    ("games(rows).to_pandas()", "columns.plies(data)", 20_000, 80 * 135),
    ("with_starts(rows)", 'columns.problems(data.to_reader(10_000), "game")', 1_000_000, 0),
    ("with_starts(rows).to_pandas()", 'columns.problems(data, "game")', 1_000_000, 0),
]


@pytest.mark.parametrize(("data", "call", "rows", "row_bytes"), CASES)
def test_the_peak_is_the_result_and_a_few_megabytes(data, call, rows, row_bytes):
    for library in "pandas", "polars", "pyarrow":
        pytest.importorskip(library)
    polars = "import polars as pl" * data.startswith("pl.")
    peak = int(run_python(MEASURE.format(polars=polars, data=data, call=call, rows=rows)))
    # glibc copies a block that grows until it has 32 MB, and keeps the pages that it leaves.
    must_grow = "stream" in call or "plies" in call
    assert peak < rows * row_bytes + (40e6 if must_grow else 9e6)


def boards_from_a_stream(rows):
    pa = pytest.importorskip("pyarrow")
    from gamenote import columns

    batch = pa.record_batch([["8/8/8/8/8/8/8/Kk6 w - - 0 1"] * 1000], ["fen"])
    return columns.boards(pa.Table.from_batches([batch] * (rows // 1000)).to_reader(), "fen")


def test_tracemalloc_sees_a_result_that_has_grown():
    boards_from_a_stream(1000)
    tracemalloc.start()
    try:
        boards = boards_from_a_stream(200_000)
        traced, peak = tracemalloc.get_traced_memory()
        size = boards.nbytes
        del boards
        left, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert size <= traced < size + 1e6
    assert peak < 2 * size + 4e6
    assert left < 1e6


def test_a_result_that_grows_gets_huge_pages_as_a_new_one_does():
    np = pytest.importorskip("numpy")

    def huge_bytes():
        summary = Path("/proc/self/smaps_rollup").read_text()
        return int(summary.split("AnonHugePages:")[1].split()[0]) * 1024

    boards_from_a_stream(1000)
    before = huge_bytes()
    new = np.ones(64_000_000, "u1")
    if huge_bytes() - before < 0.9 * new.nbytes:
        pytest.skip("the system gives no huge pages")
    del new
    before = huge_bytes()
    boards = boards_from_a_stream(500_000)
    assert huge_bytes() - before > 0.25 * boards.nbytes
