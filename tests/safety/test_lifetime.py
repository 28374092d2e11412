"""Threads, subinterpreters, unloading and exit."""

import random
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import run_python

from gamenote import (
    Coord,
    CoordSet,
    Deals,
    NotationError,
    Pin,
    Position,
    Tile,
    TileSet,
    cgsn,
    density,
)

THREADS = 8
OBJECTS = """
    import {0}
    hand = {0}.TileSet.full()
    objects = [{0}.Pin("K"), hand, iter(hand), {0}.Deals(hand, [14, 14]), {0}.Coord(5).neighbors()]
    objects += [{0}.Position("K[P]", "fairy"), {0}.NotationError(), {0}.Tile.parse]
    objects.append(objects)
"""


def in_threads(work):
    barrier = threading.Barrier(THREADS)

    def start(seed):
        barrier.wait()
        return work(seed)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(start, range(THREADS)))


@pytest.mark.threaded
def test_threads_that_share_objects_get_what_one_thread_does():
    deals = Deals(TileSet.full(), [7, 7, 7, 7])
    positions = [Position(f"K{gap}k[PP] w", "fairy") for gap in range(1, 250)] * 4

    def work(seed):
        rng = random.Random(seed)
        results = []
        for position in positions:
            hand, square = rng.choice(deals)[0], rng.choice(Coord.all())
            results += [position.squares, position.hands, TileSet(str(hand)).matching(6).pips]
            results += [density([square.neighbors()], hits=CoordSet([square]))]
            results += [Pin(str(rng.choice(Pin.all()))).flip(), cgsn.convert("mate", "lichess")]
            try:
                Tile(rng.randrange(7), rng.randrange(7))
            except NotationError as error:
                results.append(str(error))
        return results

    assert in_threads(work) == [work(seed) for seed in range(THREADS)]


@pytest.mark.threaded
def test_threads_read_a_column_while_another_changes_it():
    np = pytest.importorskip("numpy")
    from gamenote import columns

    cells = ["6-4"] * 50_000
    array = np.array(cells)

    def work(seed):
        outcomes = set()
        for _ in range(20):
            if seed < 2:
                cells[:] = ["".join(["6-", "4"]) for _ in range(50_000 + seed)]
            try:
                outcomes.update(
                    np.unique(columns.encode(cells if seed % 2 else array, Tile)).tolist()
                )
            except RuntimeError as error:
                outcomes.add(str(error))
        return outcomes

    assert set().union(*in_threads(work)) - {"the list changed size while it was read"} == {24}


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="has a GIL")
def test_the_gil_stays_off():
    assert run_python("import sys; from gamenote import *; print(sys._is_gil_enabled())") == "False"


def test_a_subinterpreter_has_its_own_module():
    code = (
        OBJECTS.format("gamenote").replace("\n    ", "\n")
        + "print(gamenote.Tile(6, 4).id, flush=True)"
    )
    if sys.version_info >= (3, 14):  # with a GIL of its own
        launch = (
            f"from concurrent import interpreters as i; s = i.create(); s.exec({code!r}); s.close()"
        )
    else:
        pytest.importorskip("_testcapi")
        launch = f"import _testcapi; assert _testcapi.run_in_subinterp({code!r}) == 0"
    assert run_python(f"import gamenote; {launch}; print(gamenote.Tile(6, 5).id)").split() == [
        "25",
        "27",
    ]


def test_the_module_lives_as_long_as_its_objects_and_no_longer():
    printed = run_python(
        "if True:"
        + OBJECTS.format("gamenote")
        + """
    import gc, sys, weakref
    module = weakref.ref(gamenote._core)
    del sys.modules["gamenote"], sys.modules["gamenote._core"], gamenote
    for _ in range(3):
        gc.collect()
    print(module() is not None, objects[0].flip(), objects[3][0][0][0])
    del objects, hand
    for _ in range(3):
        gc.collect()
    print(module() is None)
    """
    )
    assert printed.split() == ["True", "k", "0-0", "True"]


def test_exit_with_live_objects_is_clean():
    late = """
    class Late:
        def __del__(self, objects=objects, print=print):
            print(objects[0].flip(), len(objects[1]), objects[5].hands)
    objects.append(Late())
    """
    printed = run_python("if True:" + OBJECTS.format("gamenote") + late, "-X", "dev")
    assert printed == "k 28 ({Pin('P'): 1}, {})"
