"""Games come as a column or a table from any library, and the engine gives them all their rows."""

import itertools
import signal
import sys
import time
import tracemalloc

import pytest
from support import refused, setting, trace, without_views

from gamenote import Position

np = pytest.importorskip("numpy")
pa = pytest.importorskip("pyarrow")
from gamenote import columns  # noqa: E402
from gamenote.columns._libraries import pyarrow as arrow_adapter  # noqa: E402

USUAL = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
ENDGAME = "k7/8/8/8/8/8/4P3/K7 w - - 0 9"
AFTER = {
    USUAL: "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
    ENDGAME: "k7/8/8/8/4P3/8/8/K7 b - - 0 9",
}
TABLE = {
    "White": ["a", "b", "c", "d", "e"],
    "Variant": [None, "From Position", None, "Atomic", "Standard"],
    "movetext": ["1. e4", "9. e4", None, "1. e4", "1. e4 *"],
    "FEN": [None, ENDGAME, ENDGAME, None, USUAL],
}
FINAL = [AFTER[USUAL], AFTER[ENDGAME], None, None, AFTER[USUAL]]
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
RICH = (
    "1. e4 {[%clk 0:01:00] [%eval 0.3]} d5 {[%eval #-1]} 2. exd5 c6 3. dxc6 -- 4. cxb7 a6 5. bxa8=Q"
)


class Stream:
    """Another library's data, which can be opened once."""

    def __init__(self, data):
        self.capsules = [data.__arrow_c_stream__()]

    def __arrow_c_stream__(self, requested_schema=None):
        return self.capsules.pop()


class Batch:
    def __init__(self, table):
        self.batch = table.combine_chunks().to_batches()[0]

    def __arrow_c_array__(self, requested_schema=None):
        return self.batch.__arrow_c_array__()


def in_polars(data):
    return pytest.importorskip("polars").from_arrow(data)


def in_pandas(data):
    """Texts stay in Arrow's buffers, which pandas 2 does only when it is asked to."""
    texts = pytest.importorskip("pandas").StringDtype("pyarrow")
    return data.to_pandas(types_mapper={pa.utf8(): texts}.get)


def in_duckdb(table):
    return pytest.importorskip("duckdb").from_arrow(table)


def pandas_struct(table):
    pd, struct = pytest.importorskip("pandas"), table.to_struct_array()
    return pd.Series(struct, dtype=pd.ArrowDtype(struct.type))


TABLES = {  # how to make it from pyarrow's, and the library of the result
    "pandas": (in_pandas, "pandas"),
    "pandas objects": (lambda table: in_pandas(table).astype(object), "pandas"),
    "pandas categories": (lambda table: in_pandas(table).astype("category"), "pandas"),
    "pandas struct": (pandas_struct, "pandas"),
    "dict": (lambda table: pytest.importorskip("pandas") and table.to_pydict(), "pandas"),
    "polars": (in_polars, "polars"),
    "polars struct": (lambda table: in_polars(table).to_struct(), "polars"),
    "table": (lambda table: table, "pyarrow"),
    "batch": (lambda table: table.combine_chunks().to_batches()[0], "pyarrow"),
    "struct": (lambda table: table.to_struct_array(), "pyarrow"),
    "reader": (lambda table: table.to_reader(2), "pyarrow"),
    "duckdb": (in_duckdb, "pyarrow"),
    "other stream": (Stream, "pyarrow"),
    "other batch": (Batch, "pyarrow"),
}
COLUMNS = {
    "list": lambda array: array.to_pylist(),
    "iterator": lambda array: iter(array.to_pylist()),
    "numpy": lambda array: np.array(array.to_pylist(), object),
    "pandas": lambda array: in_pandas(array),
    "polars": in_polars,
    "dictionary": lambda array: array.dictionary_encode(),
    "chunks": lambda array: pa.chunked_array([array[:1], array[1:1], array[1:]]),
    "reader": lambda array: pa.table([array], ["cells"]).to_reader(3),
    "other stream": lambda array: Stream(pa.chunked_array([array])),
}
each_table = pytest.mark.parametrize("kind", TABLES)


@pytest.fixture(params=[1, arrow_adapter.GROUP_BYTES])
def _any_blocks(request, monkeypatch):
    monkeypatch.setattr(arrow_adapter, "GROUP_BYTES", request.param)


def made(kind, cells=TABLE):
    return TABLES[kind][0](pa.table(cells))


def listed(column):
    return pa.chunked_array(
        column if hasattr(column, "__arrow_c_stream__") else [column]
    ).to_pylist()


@each_table
@pytest.mark.usefixtures("_any_blocks")
def test_a_table_gives_its_starts_and_variants(kind):
    final = columns.replay(made(kind), errors="coerce")
    assert type(final).__module__.split(".")[0] == TABLES[kind][1]
    assert listed(final) == FINAL
    moves = columns.plies(made(kind), errors="coerce")
    assert listed(moves["game"]) == [0, 1, 4]
    assert listed(moves["fen"]) == [USUAL, ENDGAME, USUAL]
    assert columns.problems(made(kind), "game") == [(3, "1. e4", "unsupported_variant")]
    with refused("unsupported_variant", match="^row 3:.*Atomic"):
        columns.plies(made(kind))


@each_table
@pytest.mark.usefixtures("_any_blocks")
@pytest.mark.parametrize("start", [ENDGAME, Position(ENDGAME, "fen"), [ENDGAME] * 5])
def test_start_takes_the_place_of_fen_only(kind, start):
    final = columns.replay(made(kind), start=start, errors="coerce")
    assert listed(final) == [cell and AFTER[ENDGAME] for cell in FINAL]


@each_table
def test_a_table_needs_only_its_movetext(kind):
    for cells in {"moves": ["e4"]}, {"movetext": ["e4"], "fen": [ENDGAME]}:
        assert listed(columns.replay(made(kind, cells))) == [AFTER[USUAL]]
    with pytest.raises(TypeError, match="a table with a column 'movetext'"):
        columns.plies(made(kind, {"moves": ["e4"], "FEN": [USUAL]}))


@pytest.mark.parametrize("kind", ["pandas", "polars", "table", "reader", "duckdb"])
@pytest.mark.parametrize("dtype", [pa.null(), pa.float64(), pa.int32(), pa.bool_(), pa.date32()])
def test_sides_of_nulls_may_have_any_type(kind, dtype):
    cells = {"movetext": ["e4"] * 3, "FEN": pa.nulls(3, dtype), "Variant": pa.nulls(3, dtype)}
    assert listed(columns.replay(made(kind, cells))) == [AFTER[USUAL]] * 3


@pytest.mark.parametrize("kind", ["pandas", "polars", "table", "reader", "duckdb"])
def test_a_table_without_rows(kind):
    empty = pa.table(TABLE)[:0]
    assert listed(columns.replay(made(kind, empty))) == []
    assert columns.plies(made(kind, empty)).shape == (0, 12)


def test_a_column_may_not_be_there_twice():
    with pytest.raises(TypeError, match="several columns called 'FEN'"):
        columns.replay(pa.table([["e4"], [USUAL], [ENDGAME]], ["movetext", "FEN", "FEN"]))


@pytest.mark.usefixtures("_any_blocks")
@pytest.mark.parametrize("data", COLUMNS)
@pytest.mark.parametrize("start", COLUMNS)
def test_starts_are_matched_by_position(data, start):
    pytest.importorskip("pandas")
    starts = [ENDGAME, None, USUAL, None, ENDGAME, ENDGAME, None]

    def replay(games):
        cells = COLUMNS[data](pa.array(["e4"] * games))
        return columns.replay(cells, start=COLUMNS[start](pa.array(starts)))

    assert listed(replay(7)) == [AFTER[fen or USUAL] for fen in starts]
    for games in 2, 6, 8, 13:
        cause = "indexes" if data == start == "pandas" else f"7: start= .* data has {games}$"
        with refused("invalid_option", match=cause):
            replay(games)


def test_a_start_is_a_text_or_a_position():
    starts = [Position(ENDGAME, "fen"), 7, ENDGAME.encode(), float("nan")]
    final = columns.replay(pa.array(["e4"] * 4), start=starts, errors="coerce")
    assert listed(final) == [AFTER[ENDGAME], None, AFTER[ENDGAME], AFTER[USUAL]]
    with refused("invalid_position", match="^row 1:"):
        columns.replay(pa.array(["e4"] * 4), start=starts)


def test_duckdb_is_free_after_an_error_and_may_give_the_starts():
    connection = pytest.importorskip("duckdb").connect()
    games = connection.from_arrow(pa.concat_tables([pa.table(TABLE)] * 20_000))
    with pytest.raises(ValueError, match=r"^row 3:") as kept:
        columns.plies(games)
    final = columns.replay(games, start=games.select("FEN"), errors="coerce")
    assert (listed(final), kept.value.row) == (FINAL * 20_000, 3)


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_needs_no_pyarrow(library, monkeypatch):
    module = pytest.importorskip(library)
    frame = module.DataFrame(TABLE, **{"dtype": object} if library == "pandas" else {})
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    moves = columns.plies(frame, columns=["game"], errors="coerce")
    assert moves["game"].to_list() == [0, 1, 4]


@pytest.mark.parametrize(
    "labels", [range(3), range(10, 4, -2), list("xyx"), [(1, 2), (3, 4), (5, 6)]]
)
@pytest.mark.parametrize("wanted", [["game", "ply"], ["move"]])
def test_pandas_plies_are_indexed_as_by_explode(labels, wanted):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"movetext": ["e4 e5", "d4", "c4 c5 g3"], "n": 1}, pd.Index(labels))
    moves = columns.plies(frame, columns=wanted)
    expected = frame["movetext"].str.split().explode().index
    moves.iloc[0, 0] = moves.iloc[-1, 0]  # the index shares no memory with a column
    pd.testing.assert_index_equal(moves.index, expected, exact=False)
    assert columns.replay(frame).index.equals(frame.index)
    assert list(columns.plies(list(frame["movetext"]), columns=wanted).index) == [0, 0, 1, 2, 2, 2]


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_polars_expressions(engine):
    pl = pytest.importorskip("polars")
    frame = pl.concat([pl.DataFrame(TABLE)] * 3, rechunk=False).lazy()
    games = pl.struct("movetext", "FEN", "Variant")

    def final(*arguments, **options):
        query = frame.select(final=columns.replay(*arguments, **options))
        assert query.collect_schema() == {"final": pl.String}
        return query.collect(engine=engine)["final"].to_list()

    assert final(games, errors="coerce") == FINAL * 3
    assert final(pl.struct(pl.all()), start=pl.col("FEN"), errors="coerce") == FINAL * 3
    assert final(pl.col("movetext"), start=pl.col("FEN"))[:4] == [*FINAL[:3], AFTER[USUAL]]
    for start in ENDGAME, pl.lit(ENDGAME):
        assert set(final(pl.col("movetext"), start=start)) == {AFTER[ENDGAME], None}
    with refused("unsupported_variant", match="^row (3|8|13):"):
        final(games)
    with pytest.raises(TypeError, match="all be Polars expressions"):
        final(games, start=[USUAL])
    with pytest.raises(TypeError, match="collected"):
        columns.plies(games)


def test_dask():
    pd, dd = pytest.importorskip("pandas"), pytest.importorskip("dask.dataframe")
    frame = pd.concat([pd.DataFrame(TABLE)] * 4, ignore_index=True)
    for function in columns.replay, columns.plies:
        found = dd.from_pandas(frame, 3).map_partitions(
            function, errors="coerce", meta=function(frame[:0])
        )
        assert found.compute().equals(function(frame, errors="coerce"))


def cells_of(column):
    """pyarrow cannot take rows from views, nor from a dictionary of them."""
    array = column.combine_chunks()
    if pa.types.is_dictionary(array.type):
        return array.indices
    return without_views(array)


@pytest.mark.threaded
@pytest.mark.parametrize("count", [1, 2, 5, 64])
@pytest.mark.parametrize("kind", ["pandas", "polars", "table", "other stream"])
def test_plies_do_not_depend_on_threads(count, kind):
    """The first games give no rows, so the outputs must grow while threads have rows staged."""
    games = [None, "", "e4", RICH, SHUFFLE * 9, SHUFFLE * 70 + "Ke5", SHUFFLE * 70]
    picks = np.random.default_rng(0).choice(7, 8000, p=[0.1, 0.1, 0.3, 0.3, 0.16, 0.02, 0.02])
    picks[:500] = 0
    cells = {"movetext": pa.array(games).take(picks), "FEN": pa.nulls(len(picks))}
    with setting(threads=count):
        found = pa.table(columns.plies(made(kind, cells), errors="coerce"))
        with refused("illegal_move", match=f"^row {np.argmax(picks == 5)}:"):
            columns.plies(made(kind, cells))
        used = trace(columns.plies, made(kind, cells), errors="coerce").threads
    assert min(count, 2) <= used <= count
    few = pa.table(columns.plies(made(kind, {"movetext": games}), errors="coerce"))
    rows = [np.flatnonzero(few["game"].to_numpy() == game) for game in range(len(games))]
    expected = np.concatenate([rows[pick] for pick in picks])
    lengths = [len(rows[pick]) for pick in picks]
    assert np.array_equal(found["game"], np.repeat(np.arange(len(picks)), lengths))
    for name in few.column_names[1:12]:
        assert cells_of(found[name]).equals(cells_of(few[name]).take(expected)), name


def test_the_outputs_grow_in_few_steps():
    games = pa.array([SHUFFLE * 20] * 10_000)
    start = time.monotonic()
    rounds = trace(columns.plies, games).rounds
    assert rounds <= 16 + (time.monotonic() - start) / 0.05  # the clock ends a round every 50 ms


@pytest.mark.skipif(sys.platform == "win32", reason="needs setitimer")
@pytest.mark.parametrize("kind", ["list", "iterator", "dictionary", "table"])
def test_ctrl_c_stops_games_that_would_take_minutes(kind):
    game, rows = SHUFFLE * 60_000, 50_000
    shared = pa.DictionaryArray.from_arrays(np.zeros(rows, "i1"), [game])
    data = {
        "list": [game] * rows,
        "iterator": itertools.repeat(game),
        "dictionary": shared,
        "table": pa.table({"movetext": shared, "FEN": pa.nulls(rows)}),
    }[kind]
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            columns.problems(data, "game")
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def test_a_list_looks_for_signals_after_each_long_game():
    assert trace(columns.problems, [SHUFFLE * 70_000] * 10, "game").rounds >= 10


@pytest.mark.parametrize("shape", ["even", "longest first", "stream"])
def test_spare_memory_is_given_back(shape):
    games = [SHUFFLE * 20] * 8000 + ["e4"] * 40_000 * (shape == "longest first")
    table = pa.table({"movetext": games, "FEN": pa.nulls(len(games))})
    columns.plies(table[:1])
    tracemalloc.start()
    try:
        with setting(threads=1):
            moves = columns.plies(table.to_reader(500) if shape == "stream" else table)
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert abs(kept - moves.nbytes) < 2e6
    assert peak < (8 if shape == "longest first" else 2) * moves.nbytes + 9e6
