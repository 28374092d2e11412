"""columns.infer_statuses against cgsn.from_position, and in each library."""

import pickle
from functools import partial

import pytest
from random_boards import random_fens
from random_games import sfens
from support import refused, setting, trace

from gamenote import Position, cgsn

pa = pytest.importorskip("pyarrow")
from gamenote import columns  # noqa: E402

KINGS = "k7/8/8/8/8/8/8/K7"
MATE = "R5k1/5ppp/8/8/8/8/8/K7 b - - 0 1"
CELLS = [MATE, None, f"{KINGS} w - - 0 1"]
OPTIONS = [
    {"rules": "chess"},
    {"terminal": ["K"]},
    {"terminal": ["q", "N", "+K"]},
    {"terminal": []},
]
by_rules = partial(columns.infer_statuses, dialect="fen", rules="chess")


def expected_table(texts, dialect="fen", **options):
    names = cgsn.inferable_statuses() if "rules" in options else ["bareking", "mareking"]
    rows = [text and cgsn.from_position(Position(text, dialect), **options) for text in texts]
    return {name: [None if row is None else name in row for row in rows] for name in names}


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_column_agrees_with_single_positions(options, kernel, threads):
    texts = [None if i % 97 == 0 else fen for i, fen in enumerate(random_fens(4000))]
    expected = expected_table(texts, **options)
    found = columns.infer_statuses(pa.array(texts * 25), "fen", **options)
    assert found.column_names == list(expected)
    assert found.to_pydict() == {name: values * 25 for name, values in expected.items()}


@pytest.mark.threaded
def test_a_long_column_is_shared_between_threads():
    data = pa.array(random_fens(4000) * 50)
    with setting(threads=3):
        assert trace(by_rules, data).threads > 1


def test_other_dialects_without_rules(kernel):
    feens = ["k^2/3/1PK^ / C/c", "k^p1/3/1PK / C/c", "k^p1/3/1PK^ / C/c"]
    for texts, dialect, options in [
        (feens, "feen", {}),
        (feens, "feen", {"terminal": ["K"]}),
        (sfens(), "sfen", {"terminal": ["+R"]}),
    ]:
        found = columns.infer_statuses(pa.array(texts), dialect, **options)
        assert found.to_pydict() == expected_table(texts, dialect, **options)


@pytest.mark.parametrize(
    ("text", "dialect", "reason", "cause"),
    [
        ("k7/8/K7 w", "fairy", "unsupported_variant", "not 8x8"),
        (f"{KINGS}[] w", "fen", "unsupported_variant", "pockets"),
        (f"{KINGS}[Q] w - - 0 1", "fen", "unsupported_variant", "pockets"),
        (f"{KINGS} w - - 3+3 0 1", "fen", "unsupported_variant", "counter"),
        (f"{KINGS} w - - 0 1 +1+0", "fen", "unsupported_variant", "counter"),
        ("k7/8/8/8/8/8/8/KQ~6 w", "fen", "unsupported_variant", "a mark"),
        ("k7/8/8/8/8/8/8/KM6 w", "fairy", "unsupported_variant", "a piece other than"),
        (f"{KINGS} w - a6b6", "fairy", "unsupported_variant", "several en passant"),
        (KINGS, "fen", "invalid_position", "who moves"),
    ],
)
def test_what_the_rules_refuse(text, dialect, reason, cause, kernel):
    position = Position(text, dialect)
    with refused(reason, cause):
        cgsn.from_position(position, rules="chess")
    for cell in text, position:
        with refused(reason, cause) as caught:
            by_rules([MATE, cell], dialect=dialect)
        assert caught.value.row == 1
    found = by_rules(pa.array([MATE, text, MATE]), dialect=dialect, errors="coerce")
    assert found.to_pydict() == expected_table([MATE, None, MATE], rules="chess")
    assert columns.infer_statuses(pa.array([text]), dialect, terminal=["K"])[0].null_count == 0


def test_a_mistyped_field_is_bad_only_under_the_rules(kernel):
    data = pa.array([f"{KINGS} w Kx - 0 1"])
    with refused("ambiguous_position"):
        by_rules(data)
    assert columns.infer_statuses(data, "fen", terminal=["K"])["bareking"].to_pylist() == [True]


def test_wrong_options_are_refused_without_any_row():
    with refused("invalid_option", "not both"):
        by_rules(pa.array([], pa.utf8()), terminal=["K"])
    with refused("invalid_option", "does not mark terminal pieces"):
        by_rules(pa.array([], pa.utf8()), rules=None)


def test_a_position_without_markers_in_a_column_of_feens_is_a_bad_row():
    with refused("invalid_option", "'fen' does not mark") as caught:
        columns.infer_statuses(["k^1K^ / C/c", Position(MATE, "fen")], "feen")
    assert caught.value.row == 1


def test_pandas():
    pd = pytest.importorskip("pandas")
    expected = pd.DataFrame(expected_table(CELLS, rules="chess"), [7, 5, 3], dtype="boolean")
    pd.testing.assert_frame_equal(by_rules(pd.Series(CELLS, [7, 5, 3])), expected)
    pd.testing.assert_frame_equal(by_rules(CELLS), expected.reset_index(drop=True))


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_polars(engine):
    pl = pytest.importorskip("polars", minversion="1.35")
    expected = expected_table(CELLS, rules="chess")
    assert by_rules(pl.Series(CELLS)).to_dict(as_series=False) == expected
    frame = pl.LazyFrame({"fen": CELLS})
    query = frame.select(by_rules(pl.col("fen"))).unnest("fen")
    assert query.collect_schema() == dict.fromkeys(expected, pl.Boolean)
    assert query.collect(engine=engine).to_dict(as_series=False) == expected
    bare = columns.infer_statuses(pl.col("fen"), "fen", terminal=iter("K")).struct.field("bareking")
    assert frame.filter(bare).collect(engine=engine)["fen"].to_list() == CELLS[2:]
    with refused("invalid_position", "who moves") as caught:
        pl.LazyFrame({"fen": [MATE, KINGS]}).select(by_rules(pl.col("fen"))).collect(engine=engine)
    assert caught.value.row == 1


def test_duckdb():
    duckdb = pytest.importorskip("duckdb")
    for _ in range(20):  # a stream's result starts empty and grows, in memory that was used before
        found = by_rules(duckdb.from_arrow(pa.table({"fen": CELLS})))
        assert found.to_pydict() == expected_table(CELLS, rules="chess")
    assert duckdb.from_arrow(found).filter("checkmate").count("*").fetchall() == [(1,)]


def test_dask():
    pd, dd = pytest.importorskip("pandas"), pytest.importorskip("dask.dataframe")
    series = pd.Series(CELLS * 4)
    function = pickle.loads(pickle.dumps(by_rules))
    found = dd.from_pandas(series, 3).map_partitions(function, meta=by_rules(series[:0]))
    pd.testing.assert_frame_equal(found.compute(), by_rules(series))
