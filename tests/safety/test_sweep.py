"""No public name crashes or leaks, on success, on failure, or when memory runs out."""

import array
import ctypes
import gc
import importlib.util
import io
import sys
from functools import cache, partial

import pytest
from sweep import CHESS_FEN, EXPECTED, FEN, POOL, attempt, distinct_calls, leaks, public

import gamenote
from gamenote import Tile, _core, cgsn

pytestmark = [pytest.mark.slow, pytest.mark.sweep]

FUNCTIONS = public(gamenote, cgsn)
FUNCTIONS["grid"] = [partial(gamenote.grid, letter="row")]  # the sweep begins without keywords
# The sweep adds no more than one keyword, and only to a call that works without it.
FUNCTIONS["from_position"].append(partial(cgsn.from_position, rules="chess"))
FUNCTIONS["_load_chain"] = [_core._load_chain]
FUNCTIONS["_load_chess_game"] = [_core._load_chess_game]
FUNCTIONS["value_types"] = [_core.value_types]
# No argument in the pool is a chess.Board, and from_chess is plain Python.
NEVER_SUCCEEDS = {"from_chess"}

each_owner = pytest.mark.parametrize("owner", [name for name in FUNCTIONS if "." not in name])


@pytest.fixture(scope="module", autouse=True)
def _quick_collections():
    gc.collect()
    gc.freeze()
    gc.disable()  # or its callbacks would be the ones to starve
    yield
    gc.enable()
    gc.unfreeze()


@cache
def calls_of(name):
    found = [distinct_calls(function) for function in FUNCTIONS[name]]
    assert any(succeeds for _, succeeds in found) or name in NEVER_SUCCEEDS, "no call succeeded"
    return [call for calls, _ in found for call in calls]


def run_all(calls):
    for call in calls:
        attempt(call)


def test_the_sweep_sees_what_it_is_for():
    assert {
        "Pin",
        "Tile.pips",
        "TileSet.__ror__",
        "Deals.__getitem__",
        "convert",
    } <= FUNCTIONS.keys()
    tile = ctypes.py_object(Tile(1, 1))
    assert Tile(1, 1) in dict(leaks(lambda: ctypes.pythonapi.Py_IncRef(tile)))
    assert Tile(1, 1) in dict(leaks(lambda: ctypes.pythonapi.Py_DecRef(tile)))
    kept = []
    if sys.getallocatedblocks():  # it is 0 with the system's allocator
        assert "memory blocks" in dict(leaks(lambda: kept.append(object())))


def leaks_by_name(run, owner):
    """Measuring is slow, so a type's members are told apart only if together they leak."""
    names = [name for name in FUNCTIONS if name.split(".")[0] == owner]
    together = leaks(lambda: list(map(run, names)))
    return together and [together, {name: leaks(partial(run, name)) for name in names}]


@each_owner
def test_no_call_crashes_or_leaks(owner):
    assert leaks_by_name(lambda name: run_all(calls_of(name)), owner) == []


POSITION_FUNCTIONS = ["boards", "piece_counts", "keys", "material", "planes", "square_counts"]


@pytest.mark.parametrize(
    "name",
    [
        "encode",
        "decode",
        "problems",
        "categorical",
        "fields",
        "masks",
        "matches",
        "infer_statuses",
        "endings",
        "plies",
        "replay",
        *POSITION_FUNCTIONS,
    ],
)
def test_no_call_on_a_column_crashes_or_leaks(name):
    pytest.importorskip("numpy" if name in ("encode", "decode", "problems", "boards") else "pandas")
    from gamenote import columns

    (function,) = public(columns)[name]
    if name == "matches":  # the sweep tries no more than two arguments at once
        function = partial(function, [FEN])
    if name == "infer_statuses":
        function = partial(function, [FEN, CHESS_FEN], errors="coerce")
    calls, succeeds = distinct_calls(function, keywords=columns._tokens.Options.__annotations__)
    assert succeeds
    # NumPy's references are not in a debug interpreter's total, unless it was built for one.
    assert leaks(partial(run_all, calls), total=False) == []


PGN = '[Event "Tromsø \\"open\\" A"][PlyCount "1"] 1. e4 {a comment} 1-0\n[Site "Oslo"] *\n'


def test_no_replay_of_endings_crashes_or_leaks():
    pytest.importorskip("pandas")
    from gamenote import columns

    def replayed(moves, start=None, result=None):
        options = {"moves": moves, "start": start, "result": result}
        return columns.endings(["normal"], "pgn", replay=True, **options)

    def from_start(start, result=None):
        return replayed(["e4 1-0"], start, result)

    assert from_start(None)["ending"][0] == "resignation"
    calls = distinct_calls(replayed)[0] + distinct_calls(from_start)[0]
    assert leaks(partial(run_all, calls), total=False) == []


def test_no_reading_of_pgn_crashes_or_leaks():
    pytest.importorskip("pandas")
    from gamenote import columns

    def read(tags=None, batch_size=None, library="pandas", encoding="utf-8"):
        options = {"batch_size": batch_size, "library": library, "encoding": encoding}
        return list(columns.read_pgn(io.BytesIO(PGN.encode()), tags=tags, **options))

    def split(chunk, tags=(), sequel=1, rows=9):
        reader = _core.PgnReader(tags, True, 0, False)
        reader.read(PGN.encode(), 0, rows, 999)
        reader.read(chunk.encode() if isinstance(chunk, str) else chunk, sequel, rows, 999)
        return reader.take_table(), reader.tell()

    def write(movetext, tag="Oslo"):
        columns.write_pgn({"Site": [tag], "movetext": [movetext]}, io.StringIO())

    assert len(read(batch_size=1)) == 2
    assert split("")[1][0] == len(PGN.encode())
    calls = distinct_calls(read)[0] + distinct_calls(split)[0] + distinct_calls(write)[0]
    assert leaks(partial(run_all, calls), total=False) == []


def starve(call):
    """Fails the first allocation of a call, then the second, and so on, until it needs no more."""
    testcapi = pytest.importorskip("_testcapi")
    start = spare = 0
    while spare < 8:  # some failures are recovered from, so one success is not the end
        start, spare = start + 1, spare + 1
        testcapi.set_nomemory(start - 1, start)
        try:
            try:
                call()
            finally:
                testcapi.remove_mem_hooks()
        except MemoryError:
            spare = 0
        except EXPECTED:
            pass
    return start


@each_owner
def test_a_failed_allocation_is_an_exception(owner):
    def run(name):
        # CPython itself crashes when it cannot allocate what iterates over a dict's items.
        is_python = name in ("from_chess", "grid") or "svg" in name
        calls = [] if is_python else calls_of(name)
        working = [call for call in calls if attempt(call) is None]
        for call in calls[:: len(calls) // 25 + 1] + working[:25]:
            starve(call)

    assert leaks_by_name(run, owner) == []


class PlainCells:
    """What a scan asks about cells, without NumPy, which does not survive a failed allocation."""

    nature_of = staticmethod(lambda cell_type: 0)
    simplify = staticmethod(lambda cell: cell)
    unpack = staticmethod(lambda form, item: item)


CELLS = [FEN, "6-4", "é", 25, None, POOL, "é" * 9999]
BUFFERS = [("numpy:U4", array.array("I", b"K\0\0\0"), None), ("C", b"12", b"\1\0")]
READING = False, None, None, None
FIELDS = ("c", 28, None), ("b", 0, bytes(56)), ("i", 0, bytes(56))
JOBS = [
    (_core.encode, Tile, READING, FIELDS),
    (_core.masks, gamenote.TileSet, READING),
    (_core.endings, "lichess", None),
    (_core.endings, None, False),
    (_core.replay, None),
    (_core.plies, None, None, True),
    (_core.plies, ("comment", "san", "fen_after", "key", "gives_check", "side"), 9, True),
    (_core.legal_move_counts, "fen", None, False),
    (_core.legal_move_masks, "fen", None, True, None),
    (_core.boards, "fen", (8, 7), False),
    (_core.piece_counts, "fen", None, False, ("K", "k"), "board", "pins"),
    (_core.planes, "fen", (8, 8), False, ["K"], (), "uint8", None),
    (_core.square_counts, "fen", None, True, ["K"]),
    (_core.matches, "fairy", None, False, {"z9": ["K", None]}),
    (_core.infer_statuses, "fen", None, False, ["K"], None),
    (_core.infer_statuses, "fen", None, False, None, "chess"),
    *((job, "fen", None, False) for job in (_core.position_fields, _core.keys, _core.material)),
]


@pytest.mark.parametrize("errors", ["raise", "coerce", "list"])
@pytest.mark.parametrize("layout", range(3))
def test_a_failed_allocation_in_a_column_is_an_exception(errors, layout):
    def of_cells(name):
        return name, name, (CELLS, iter(CELLS), BUFFERS[0], BUFFERS[1])

    # This builds only tuples, since CPython leaks or crashes if it cannot fill a list.
    def call(job, *arguments):
        found = [] if errors == "list" else None
        inputs = (of_cells("data"),)
        if job in (_core.endings, _core.replay, _core.plies):
            start = "FEN", "start=", ((CHESS_FEN,),)
            inputs = of_cells("movetext"), of_cells("Result"), of_cells("Termination"), start
        request = inputs, 0, errors.replace("list", "raise"), found, layout, PlainCells, 1
        partial(job, request)(*arguments)

    calls = [partial(call, *job) for job in JOBS] + [partial(_core.decode, (1, None, 99), Tile, 0)]
    assert min(map(starve, calls)) > 8
    assert leaks(lambda: list(map(starve, calls))) == []


@pytest.mark.parametrize("layout", range(3))
def test_a_failed_allocation_in_a_pgn_file_is_an_exception(layout):
    def call(text):
        reader = _core.PgnReader(("Site", "PlyCount"), True, layout, False)
        reader.start_file("games.pgn, ", False)
        reader.read(PGN.encode(), 0, 1000, 1 << 30)
        reader.read(text.encode(), 1, 1000, 1 << 30)
        reader.take_table()
        _core.closed_movetext("1. e4", "1-0")

    calls = [partial(call, text) for text in (PGN * 200, "[Broken]\n", f"e4 {{{'x' * 2**20}}} *")]
    assert min(map(starve, calls)) > 8
    assert leaks(lambda: list(map(starve, calls))) == []


# Making a type or interning a name calls PyDict_SetDefault, which in these versions mishandles a
# failed allocation. The interpreter then crashes, or reports a failure without an exception.
@pytest.mark.skipif((3, 13) <= sys.version_info < (3, 13, 6), reason="a fault in CPython")
def test_a_failed_allocation_during_import_is_an_exception():
    spec = importlib.util.find_spec("gamenote._core")
    assert starve(lambda: spec.loader.exec_module(importlib.util.module_from_spec(spec))) > 1000
