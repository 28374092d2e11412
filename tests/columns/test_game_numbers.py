"""A game keeps its number, its moves and its ending, whatever is done to its table."""

import io
from decimal import Decimal
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import played_games, uci
from support import refused, setting, trace

from gamenote import Position, Tile

np = pytest.importorskip("numpy")
pa = pytest.importorskip("pyarrow")
pd = pytest.importorskip("pandas")
from gamenote import columns  # noqa: E402
from gamenote.columns._libraries import pyarrow as arrow_adapter  # noqa: E402

ENDGAME = "k7/8/8/8/8/8/4P3/K7 w - - 0 9"
LIBRARIES = ["pandas", "polars", "pyarrow", "duckdb", "dask"]
SHORT_GAMES = [  # the tags, the movetext, the moves that plies gives, and the ending
    ('[Result "0-1"]', "1. f3 e5 2. g4 Qh4 0-1", "f2f3 e7e5 g2g4 d8h4", "checkmate"),
    ('[Result "1-0"][Termination "Time forfeit"]', "1. d4 1-0", "d2d4", "timelimit"),
    ('[Result "1-0"][Variant "Atomic"]', "1. e4 e5# 1-0", "", "win"),
    ('[Result "+/-"]', "+/-", "", "abandoned"),
    ('[Result "1-0"]', "1. e5 1-0", "", None),
    ('[Result "0-0"]', "1. c4 0-0", "c2c4", "other"),
]


@cache
def known_games():
    """A file, and for each of its games the moves and the ending."""
    games = list(SHORT_GAMES)
    for game in played_games(2):
        moves = " ".join(map(uci, game.boards, game.moves))
        tags = f'[Variant "Chess960"][FEN "{game.start}"][Termination "variant word"][Result "?"]'
        last = game.boards[-1]
        ending = (
            "checkmate" if last.is_checkmate() else "stalemate" if last.is_stalemate() else None
        )
        games.append((tags, game.movetext(lambda board, move: board.san(move)), moves, ending))
    text = "".join(f'[Event "?"]{tags}\n\n{movetext}\n\n' for tags, movetext, _, _ in games)
    return text, [(moves.split(), ending) for _, _, moves, ending in games]


def read(library, copies=1, **options):
    pytest.importorskip(library)
    library = {"duckdb": "pyarrow", "dask": "pandas"}.get(library, library)
    return columns.read_pgn(io.StringIO(known_games()[0] * copies), library=library, **options)


def take(table, rows):
    if isinstance(table, pa.Table | pd.DataFrame):
        return table.take(np.array(rows, np.int64))
    return table[rows]


def call(function, table, library):
    """The function's result as pyarrow's table."""
    if library == "duckdb":
        table = pytest.importorskip("duckdb").from_arrow(table)
    if library == "dask":
        parts = pytest.importorskip("dask.dataframe").from_pandas(table, 2, sort=False)
        found = parts.map_partitions(function, errors="coerce", meta=function(table[:0]))
        return pa.table(found.compute(scheduler="sync").reset_index(drop=True))
    found = function(table, errors="coerce")
    return pa.table(found.reset_index(drop=True) if library == "pandas" else found)


def observed(table, library):
    """Each game's number, in the table's order, with its moves and its ending."""
    numbers = table.index if isinstance(table, pd.DataFrame) else table["game"].to_numpy()
    moves = {int(number): [] for number in numbers}
    for row in call(columns.plies, table, library).select(["game", "move"]).to_pylist():
        moves[row["game"]].append(row["move"])
    endings = call(columns.endings, table, library)["ending"].to_pylist()
    return list(zip(moves, zip(moves.values(), endings, strict=True), strict=True))


@pytest.mark.parametrize("library", LIBRARIES)
@settings(max_examples=15)
@given(data=st.data())
def test_filtering_shuffling_and_batching_change_nothing(library, data):
    truth = known_games()[1] * 2
    size = data.draw(st.integers(5, len(truth)))
    for i, batch in enumerate(read(library, copies=2, batch_size=size)):
        rows = data.draw(st.permutations(range(len(batch))))
        rows = rows[: data.draw(st.integers(1, len(rows)))]
        numbers = [i * size + row for row in rows]
        assert observed(take(batch, rows), library) == [(n, truth[n]) for n in numbers]


@pytest.mark.threaded
@pytest.mark.parametrize("library", LIBRARIES)
def test_every_library_agrees_on_two_threads(library, kernel):
    with setting(threads=2):
        games = read(library, copies=150)
        assert observed(games, library) == list(enumerate(known_games()[1] * 150))
        for function in columns.plies, columns.endings:
            used = trace(call, function, games, library)
            assert (used.kernel, used.threads) == (kernel, 2)


def numbers_of(data, **options):
    found = columns.plies(data, columns=["game"], **options)["game"]
    return found.to_numpy().tolist()


@pytest.mark.parametrize(
    ("game", "index", "expected"),
    [
        ([7, -3], [5, 6], [7, -3]),
        (pd.array([7, 2**62 + 1], "UInt64"), list("ab"), [7, 2**62 + 1]),
        (pd.Categorical([7, 3]), None, [7, 3]),
        (np.array([7, 3], object), None, [7, 3]),
        (["x", "y"], [6, 5], [6, 5]),
        ([0.5, 1.0], pd.array([6, 5], "Int8"), [6, 5]),
        ([True, False], range(9, 5, -2), [9, 7]),
        (None, [6, 6], [0, 1]),
        (None, pd.array([6, None]), [0, 1]),
        (None, list("ab"), [0, 1]),
    ],
)
def test_the_number_is_the_column_or_the_index_or_the_position(game, index, expected):
    assert numbers_of(pd.DataFrame({"movetext": ["e4", "d4"], "game": game}, index)) == expected


@pytest.mark.parametrize(
    "game",
    [pa.array([7.0, 3.0]), pa.array([7, 3]).dictionary_encode(), pa.array(map(Decimal, "73"))],
    ids=["float", "dictionary", "decimal"],
)
def test_whole_numbers_of_any_type_number_the_games(game):
    pl = pytest.importorskip("polars")
    table = pa.table({"movetext": ["e4", "d4"], "game": game})
    for data in table, table.to_reader(1), table.to_pandas(), pl.DataFrame(table.to_pydict()):
        assert numbers_of(data) == [7, 3]


@pytest.mark.parametrize("game", [[3, 3], [3.0, None]])
def test_a_neighbour_may_repeat_a_number_or_lack_one(game, monkeypatch):
    monkeypatch.setattr(arrow_adapter, "GROUP_BYTES", 1)
    table = pa.table({"movetext": ["e4", "d4"], "game": game})
    for data in table, table.to_reader(1):
        with refused("duplicate"):
            numbers_of(data)


def test_the_index_of_every_argument_is_checked():
    words, results = pd.Series(["normal"] * 2), pd.Series(["1-0", "0-1"])
    for name in "result", "moves":
        options = {"result": results, "moves": pd.Series(["1. e4", "1. d4"])}
        options[name] = options[name][::-1]
        with refused("invalid_option", f"{name}= have different indexes"):
            columns.endings(words, "pgn", **options)


def test_other_tables_and_columns_have_numbers_too():
    assert numbers_of(pd.Series(["e4", "d4"], [8, 2])) == [8, 2]
    for game in [4, 2], np.array([4, 2], "u1"), pa.array([4, 2]):
        assert numbers_of({"movetext": ["e4", "d4"], "game": game}) == [4, 2]
    assert numbers_of({"pgn": ["e4", "d4"], "game": [4, 2]}) == [4, 2]
    stream = pa.table({"movetext": ["e4", "d4"], "game": ["x", "y"]}).to_reader(1)
    assert numbers_of(stream) == [0, 1]
    for game in np.array([2**63], "u8"), [10**400]:
        with refused("invalid_option", "64 bits"):
            numbers_of({"movetext": ["e4"], "game": game})


def test_an_index_named_game_does_not_hide_the_column():
    games = pd.DataFrame({"movetext": ["e4 e5", "d4"], "n": [3, 9]})
    for frame in games.rename_axis("game"), games.set_index("n").rename_axis("game"):
        moves = columns.plies(frame)
        assert moves.groupby("game").size().to_dict() == dict(zip(frame.index, [2, 1], strict=True))
        assert (moves.index.name, frame.index.name) == (None, "game")


@pytest.mark.parametrize("errors", ["raise", "coerce"])
@pytest.mark.parametrize(("game", "cause"), [([3, 1, 3], "the number 3"), ([1, 2, None], "a null")])
@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow", "stream", "dict"])
def test_numbers_that_would_merge_games_are_refused(library, game, cause, errors, monkeypatch):
    monkeypatch.setattr(arrow_adapter, "GROUP_BYTES", 1)

    def games():
        cells = {"movetext": ["e4"] * 3, "game": game}
        if library in ("pandas", "polars"):
            return pytest.importorskip(library).DataFrame(cells)
        return {"dict": cells, "pyarrow": pa.table(cells)}.get(library) or pa.table(
            cells
        ).to_reader(1)

    with refused("duplicate", f"{cause}. Number the games afresh"):
        columns.plies(games(), errors=errors)
    assert len(columns.plies(games(), columns=["move"])) == len(columns.endings(games())) == 3


def test_pandas_arguments_must_have_one_index():
    games = read("pandas")[:2]
    other = games[::-1]
    for function, options, names in [
        (columns.endings, {"result": other["Result"]}, "data and result="),
        (columns.endings, {"moves": other}, "data and moves="),
    ]:
        with refused("invalid_option", f"{names} have different indexes"):
            function(games["Termination"], "pgn", **options)
    for function in columns.plies, columns.replay, columns.endings:
        with refused("invalid_option", "data and start= have different indexes"):
            function(games, start=other["FEN"])
    for result in other["Result"].to_numpy(), other["Result"].array, pd.Index(other["Result"]):
        found = columns.endings(games["Termination"], "pgn", result=result)
        assert found["winner"].tolist() == ["first", "second"]


@pytest.mark.parametrize("unwrap", [pd.Series.to_numpy, lambda series: series.array])
def test_a_column_made_from_an_array_fits_a_filtered_frame(unwrap):
    frame = pd.DataFrame({"fen": [None, ENDGAME, None], "tile": "4-6", "moves": "e4"})[1:]
    for function, name, arguments in [
        (columns.keys, "fen", ["fen"]),
        (columns.material, "fen", ["fen"]),
        (columns.categorical, "tile", [Tile]),
        (columns.replay, "moves", []),
    ]:
        found = function(unwrap(frame[name]), *arguments)
        assert isinstance(found, pd.Index)
        expected = function(frame[name], *arguments).rename("new")
        pd.testing.assert_series_equal(frame.assign(new=found)["new"], expected)
    assert isinstance(columns.fields(unwrap(frame["tile"]), Tile), pd.DataFrame)
    assert isinstance(columns.keys([ENDGAME], "fen"), pd.Series)


@pytest.mark.parametrize(
    ("cells", "is_used"),
    [
        ({"initialFen": ENDGAME}, True),
        ({"FEN": ENDGAME, "initialFen": "?"}, True),
        ({"variant": "fromPosition", "fen": ENDGAME}, True),
        ({"variant": "fromPosition", "initialfen": ENDGAME, "fen": "?"}, True),
        ({"fen": ENDGAME}, False),
        ({"Variant": "Standard", "variant": "atomic", "fen": ENDGAME}, False),
    ],
)
def test_other_names_for_the_start(cells, is_used):
    games = pa.table({name: [cell] for name, cell in (cells | {"movetext": "e4"}).items()})
    assert columns.replay(games)[0].as_py().startswith("k7") == is_used


def test_a_table_whose_names_were_lowered():
    games = read("pyarrow")
    lowered = games.rename_columns([name.lower() for name in games.column_names])
    assert observed(lowered, "pyarrow") == observed(games, "pyarrow")


def test_a_position_of_another_dialect_starts_no_game():
    other = Position(ENDGAME, "fairy")
    for start in other, [other]:
        for function in columns.plies, columns.replay:
            with refused("unsupported_variant", "a Position in 'fairy'"):
                function(["e4"], start=start)
