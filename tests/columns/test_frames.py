"""pandas, Polars, pyarrow and DuckDB: what goes in, and what comes back."""

import io
import pickle

import pytest
from oracle import CATEGORIES, FACES, LARGE_FACES, PIECES, SQUARES, TEXTS, name_of
from support import KINDS, as_arrow, refused, run_python

from gamenote import Coord, Pin, Tile, cgsn

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")
pa = pytest.importorskip("pyarrow")
pl = pytest.importorskip("polars")
duckdb = pytest.importorskip("duckdb")
from gamenote import columns  # noqa: E402

each_kind = pytest.mark.parametrize("kind", KINDS, ids=name_of)
each_engine = pytest.mark.parametrize("engine", ["in-memory", "streaming"])

LIBRARIES = {
    "list": (list, pd.Series, pd.DataFrame),
    "numpy": (lambda cells: np.array(cells, object), pd.Index, pd.DataFrame),
    "pandas": (lambda cells: pd.Series(cells, dtype="str"), pd.Series, pd.DataFrame),
    "polars": (lambda cells: pl.Series(cells, dtype=pl.String), pl.Series, pl.DataFrame),
    "pyarrow": (lambda cells: pa.array(cells, pa.utf8()), pa.DictionaryArray, pa.Table),
    "duckdb": (
        lambda cells: duckdb.from_arrow(pa.table({"a": pa.array(cells, pa.utf8())})),
        pa.DictionaryArray,
        pa.Table,
    ),
}
FIELDS = {
    "Pin": ("type side state is_terminal", PIECES),
    "Tile": (
        "id high low pips is_double",
        [(i, h, o, h + o, h == o) for i, (h, o) in enumerate(FACES, 1)],
    ),
    "LargeTile": ("high low pips is_double", [(h, o, h + o, h == o) for h, o in LARGE_FACES]),
    "Coord": ("square row col", [(i, *square) for i, square in enumerate(SQUARES, 1)]),
    "cgsn": (
        "status category is_inferable",
        [(s, c, c != "external") for c in CATEGORIES for s in CATEGORIES[c]],
    ),
}


@each_kind
@pytest.mark.parametrize("library", LIBRARIES)
def test_categorical_has_all_the_categories_whatever_the_rows(kind, library):
    make, column_type, _ = LIBRARIES[library]
    texts = TEXTS[name_of(kind)]
    for cells in [texts[5], None, texts[0]], [None]:
        result = columns.categorical(make(cells), kind)
        assert isinstance(result, column_type)
        array = as_arrow(result)
        assert array.to_pylist() == cells
        assert array.dictionary.to_pylist() == texts


@each_kind
@pytest.mark.parametrize("library", LIBRARIES)
def test_fields_of_every_value(kind, library):
    make, _, table_type = LIBRARIES[library]
    names, rows = FIELDS[name_of(kind)]
    result = columns.fields(make([*TEXTS[name_of(kind)], None]), kind)
    assert isinstance(result, table_type)
    table = pa.table(result)
    assert table.column_names == names.split()
    assert [tuple(row.values()) for row in table.to_pylist()] == [*rows, (None,) * len(rows[0])]
    for column, cell in zip(table.columns, rows[0], strict=True):
        expected = {bool: pa.types.is_boolean, int: pa.types.is_int16, str: pa.types.is_dictionary}
        assert expected[type(cell)](column.type)
    for cells in [], [None], TEXTS[name_of(kind)][:1]:
        assert pa.table(columns.fields(make(cells), kind)).schema.equals(table.schema)


@pytest.mark.parametrize(
    "dtype",
    [
        "str",
        "string[python]",
        "string[pyarrow]",
        object,
        "category",
        "Sparse[object]",
        pd.ArrowDtype(pa.utf8()),
    ],
    ids=str,
)
def test_pandas_text_keeps_its_index_and_name(dtype):
    series = pd.Series(["6-4", None, " 0|0"], index=["b", "b", "a"], name="tile", dtype=dtype)
    result = columns.categorical(series, Tile)
    assert (result.cat.codes.tolist(), result.name) == ([24, -1, 0], "tile")
    assert result.index.equals(series.index)
    assert columns.fields(series, Tile).index.equals(series.index)
    for same in pd.Index(series), series.to_frame(), result:
        assert columns.encode(same, Tile).tolist() == [24, -1, 0]


@pytest.mark.parametrize(
    "dtype",
    ["float64", "Int8", "UInt64", "Float32", "int64[pyarrow]", "category", "Sparse[float]", object],
)
def test_pandas_numbers_with_a_blank(dtype):
    series = pd.Series([19, None, 100], dtype=dtype)
    assert columns.encode(series, Coord, numbers="square").tolist() == [18, -1, 99]


def test_a_pandas_categorical_is_read_by_the_categories_that_it_uses():
    for categories in ["junk", "6-4"], [(6, 4), Tile(6, 4)], [0.5, 25]:
        series = pd.Series(pd.Categorical.from_codes([1, -1, 1, 0], pd.Index(categories)))
        assert columns.encode(series[:3], Tile, numbers="id").tolist() == [24, -1, 24]
        assert columns.problems(series, Tile, numbers="id") == [(3, categories[0], "invalid_tile")]
        assert columns.encode(series[1:2].cat.remove_unused_categories(), Tile).tolist() == [-1]


def test_pandas_values_and_missing_markers():
    assert columns.encode(pd.Series([Tile(6, 4), pd.NA, pd.NaT]), Tile).tolist() == [24, -1, -1]
    assert columns.decode(pd.Series([24, None], dtype="Int16"), Tile) == [Tile(6, 4), None]


def test_pandas_without_pyarrow():
    printed = run_python("""
        import sys
        class NoArrow:
            def find_spec(self, name, *_):
                if name == "pyarrow":
                    raise ModuleNotFoundError(name)
        sys.meta_path.insert(0, NoArrow())
        import pandas as pd
        from gamenote import Tile, columns
        tiles = columns.categorical(pd.Series(["4-6", None]), Tile)
        print(tiles.tolist(), columns.fields(tiles, Tile)["pips"].tolist())
    """)
    assert printed == "['6-4', nan] [10, <NA>]"


@pytest.mark.parametrize(
    "dtype",
    [pl.String, pl.Binary, pl.Categorical, pl.Enum(["junk", "6-4", "0|0"]), pl.Object],
    ids=str,
)
def test_polars_text_keeps_its_name(dtype):
    cells = [b"6-4", None, b"0|0"] if dtype == pl.Binary else ["6-4", None, "0|0"]
    series = pl.Series("tile", cells, dtype)
    for data in series, series.to_frame():
        result = columns.categorical(data, Tile)
        assert (result.to_list(), result.name) == (["6-4", None, "0-0"], "tile")
        assert result.dtype == pl.Enum(TEXTS["Tile"])


@pytest.mark.parametrize(
    "dtype", [pl.UInt8, pl.Int64, pl.Int128, pl.Float32, pl.Decimal(10, 2)], ids=str
)
def test_polars_numbers(dtype):
    series = pl.Series([25, None]).cast(dtype)
    assert columns.encode(series, Tile, numbers="id").tolist() == [24, -1]


def test_decode_takes_every_library():
    cells = [24, None, -1]
    table = pa.table({"a": cells})
    for indices in (
        pa.array(cells),
        pl.Series(cells),
        pd.array(cells),
        table,
        duckdb.from_arrow(table),
    ):
        assert columns.decode(indices, Tile) == [Tile(6, 4), None, None]


@each_engine
@pytest.mark.parametrize("errors", ["raise", "coerce"])
def test_polars_expressions(engine, errors):
    frame = pl.DataFrame({"tile": ["[6|4]", None, "0-0"] * 100_000})
    query = frame.lazy().select(
        columns.categorical(pl.col("tile"), Tile, errors=errors),
        fields=columns.fields(pl.col("tile"), Tile, errors=errors),
    )
    result = query.collect(engine=engine)
    assert query.collect_schema() == result.schema
    assert result["tile"].equals(columns.categorical(frame["tile"], Tile))
    assert result["fields"].struct.unnest().equals(columns.fields(frame["tile"], Tile))
    assert query.head(0).collect(engine=engine).schema == result.schema


def test_a_polars_expression_may_change_the_length_or_run_in_groups():
    frame = pl.DataFrame({"game": [1, 1, 2], "tile": ["6-4", None, "0-0"]})
    pips = columns.fields(pl.col("tile").drop_nulls(), Tile).struct.field("pips")
    assert frame.select(pips)["pips"].to_list() == [10, 0]
    assert frame.group_by("game").agg(pips.sum()).sort("game").rows() == [(1, 10), (2, 0)]


def test_any_polars_expression_keeps_its_shape():
    frame = pl.DataFrame({"game": [1, 1], "a": ["6|4", "0|0"], "b": ["1|1", "?"]})
    first = columns.categorical(pl.col("a").first(), Tile)
    assert frame.group_by("game").agg(first).rows() == [(1, "6-4")]
    assert frame.with_columns(first.over("game"))["a"].to_list() == ["6-4", "6-4"]
    both = columns.categorical(pl.col("a", "b"), Tile)
    assert frame.head(1).select(both).rows() == [("6-4", "1-1")]
    with refused("invalid_tile", match=r"^invalid tile '\?'") as caught:
        frame.select(both)
    assert caught.value.row is None


def test_cells_of_other_types_in_a_pandas_series():
    for cells in [{"a": 1, "b": 2}], [{"a": 1}]:
        series = pd.Series(pd.arrays.ArrowExtensionArray(pa.array(cells)))
        assert [problem.row for problem in columns.problems(series, Tile, numbers="id")] == [0]
    scalars = [*pa.array([25, None]), *pa.array(["0-0"])]
    assert columns.encode(scalars, Tile, numbers="id").tolist() == [24, -1, 0]


@each_engine
def test_an_error_in_a_polars_query_has_its_true_row(engine):
    frame = pl.LazyFrame({"tile": ["6-4"] * 400_000 + ["4-Jun"]})
    with refused("spreadsheet_date", match="^row 400000: invalid tile '4-Jun'") as caught:
        frame.select(columns.categorical(pl.col("tile"), Tile)).collect(engine=engine)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.row, error.value) == (400_000, "4-Jun")


def test_what_is_not_one_column():
    two = {"a": ["K"], "b": ["K"]}
    for data in pd.DataFrame(two), pl.DataFrame(two), duckdb.sql("select 'K' a, 'K' b"):
        with pytest.raises(TypeError, match="not a table of 2"):
            columns.encode(data, Pin)
    for data in pl.col("a"), pl.LazyFrame(two):
        with pytest.raises(TypeError, match="lazy query"):
            columns.encode(data, Pin)
    with refused("invalid_option"):
        columns.categorical(pl.col("a"), Pin, numbers="id")


def test_duckdb_types():
    for cell in "'6-4'", "'6-4'::enum('junk', '6-4')", "25", "25.0", "25::hugeint", "'6-4'::blob":
        relation = duckdb.sql(f"select {cell} from range(3000)")
        assert columns.encode(relation, Tile, numbers="id").tolist() == [24] * 3000


each_reader = pytest.mark.parametrize(
    "read_csv", [pd.read_csv, pl.read_csv], ids=["pandas", "polars"]
)


@each_reader
def test_an_untidy_file_gives_what_a_clean_one_does(read_csv):
    clean = "piece,tile,square,status\n+R,6-4,19,timelimit\n,,,\nk^,0-0,100,check\n"
    untidy = (
        "\ufeffpiece,tile,square,status\r\n"
        "'+R ,[4|6],19.0,TIME LIMIT\r\n"
        ' ,"",,\xa0\r\n'
        ' k^,"0, 0",100.0,Check \r\n'
    )
    for text in clean, untidy:
        frame = read_csv(io.BytesIO(text.encode()))
        assert columns.encode(frame["piece"], Pin).tolist() == [
            Pin("+R").index,
            -1,
            Pin("k^").index,
        ]
        assert columns.encode(frame["tile"], Tile).tolist() == [24, -1, 0]
        assert columns.encode(frame["square"], Coord, numbers="square").tolist() == [18, -1, 99]
        assert columns.encode(frame["status"], cgsn).tolist() == [10, -1, 0]


def test_real_dates_are_refused_with_their_row():
    naive = pd.Series(pd.to_datetime([None, "2026-06-04"]))
    for data in (
        naive,
        naive.dt.tz_localize("UTC"),
        naive.dt.to_period("M"),
        pl.Series(naive).dt.date(),
    ):
        with refused("spreadsheet_date", match="^row 1: .*2026.*spreadsheet"):
            columns.categorical(data, Tile)


def test_parquet_keeps_the_categories(tmp_path):
    path = tmp_path / "log.parquet"
    tiles = columns.categorical(["6-4", None], Tile)
    tiles.to_frame("tile").to_parquet(path)
    assert pd.read_parquet(path)["tile"].equals(tiles)
    enum = columns.categorical(pl.Series("tile", ["6-4", None]), Tile)
    enum.to_frame().write_parquet(path)
    assert pl.read_parquet(path)["tile"].dtype == enum.dtype


@each_engine
@pytest.mark.parametrize("cells", [pl.col("v"), pl.col("v").str.strip_chars()], ids=str)
def test_a_row_that_a_filter_dropped_raises_nothing(engine, cells):
    lazy = pl.LazyFrame({"kind": ["t", "x", "t"], "v": [" 6-4", "junk", "1-1"]})
    pips = columns.fields(cells, Tile).struct.field("pips")
    query = lazy.filter(pl.col("kind") == "t").filter(pips > 5)
    assert query.collect(engine=engine).rows() == [("t", " 6-4")]


def test_an_old_polars_is_not_asked_to_export_its_enums(monkeypatch):
    export = pl.Series.__arrow_c_stream__

    def failing_export(series):
        assert series.dtype == pl.String
        return export(series)

    monkeypatch.setattr(pl, "__version__", "1.30.0")
    monkeypatch.setattr(pl.Series, "__arrow_c_stream__", failing_export)
    for dtype in pl.Categorical, pl.Enum(["0-0", "6-4"]):
        assert columns.encode(pl.Series(["6-4", None], dtype=dtype), Tile).tolist() == [24, -1]
    assert columns.encode(pl.Series([25], dtype=pl.Decimal(5, 1)), Tile, numbers="id")[0] == 24
    with pytest.raises(ImportError, match=r"need Polars 1\.35"):
        columns.categorical(pl.col("tile"), Tile)
