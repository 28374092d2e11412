"""Columns of positions and of endings."""

import itertools

import pytest
from support import refused

from gamenote import Pin, Position, Tile, cgsn

np = pytest.importorskip("numpy")
from gamenote import columns  # noqa: E402

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
ENDING = "4k3/8/8/8/8/8/8/2q~1K3[RR] b - - 0 2"


@pytest.fixture(params=["list", "iterator", "numpy", "pandas", "polars", "pyarrow"])
def make(request):
    if request.param in ("list", "iterator"):
        return {"list": list, "iterator": iter}[request.param]
    if request.param == "numpy":
        return lambda cells: np.array([cell or "" for cell in cells], "U")
    library = pytest.importorskip(request.param)
    return library.array if request.param == "pyarrow" else library.Series


def indices(text, dialect):
    return [-1 if pin is None else pin.index for pin in Position(text, dialect).squares]


def test_boards(make):
    boards = columns.boards(make([START, None, ENDING, " "] * 5000), "fen")
    assert (boards.shape, boards.dtype) == ((20_000, 8, 8), np.int16)
    expected = [indices(START, "fen"), [-2] * 64, indices(ENDING, "fen"), [-2] * 64]
    assert boards.reshape(-1, 64).tolist() == expected * 5000
    assert columns.decode(boards[:2], Pin)[0][7][4] is Pin("K")
    assert columns.boards(make([]), "fen").shape == (0, 8, 8)


def test_boards_of_other_shapes():
    assert columns.boards(["K1/2//2/1k / C/c"], "feen", shape=iter([2, 2, 2])).shape == (1, 2, 2, 2)
    cells = [b"+P2/3", Position("+P2/3", "fairy")]
    assert (
        columns.boards(cells, "sfen", shape=(2, 3)).reshape(2, 6).tolist()
        == [indices("+P2/3", "sfen")] * 2
    )


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("2/2/2", r"shape is \(3, 2\), not \(2, 3\)"),
        ("3/2", "rank 2"),
        ("3/3 / C/c", "'feen' reads"),
        ("9" * 5000, "limit"),
    ],
    ids=["shape", "ragged", "dialect", "long"],
)
def test_a_bad_board(make, cell, message):
    with refused("invalid_position", match=f"^row 1: .*{message}") as caught:
        columns.boards(make(["3/3", cell]), "sfen", shape=(2, 3))
    assert (caught.value.row, caught.value.value) == (1, cell)
    boards = columns.boards(make([cell, "3/3"]), "sfen", shape=(2, 3), errors="coerce")
    assert boards.reshape(2, 6).tolist() == [[-2] * 6, [-1] * 6]


def test_a_fen_is_not_written_into_a_board_of_another_shape():
    assert columns.boards([START], "fen", shape=(2, 2), errors="coerce").tolist() == [
        [[-2, -2]] * 2
    ]
    assert (columns.boards([START], "fen", shape=(4, 16), errors="coerce") == -2).all()


def test_a_cell_that_is_no_text():
    for cell in 8, Pin("K"), Position("K w", "fairy"):
        with refused("invalid_position", match="row 0"):
            columns.boards([cell], "fen")


def test_piece_counts(make):
    pytest.importorskip("pandas")
    pa = pytest.importorskip("pyarrow")
    table = pa.table(
        columns.piece_counts(make([START, None, ENDING, "junk"]), "fen", errors="coerce")
    )
    assert table.column_names == [f"{side}_{p}" for side in ("first", "second") for p in "PNBRQK"]
    assert [list(row.values()) for row in table.to_pylist()] == [
        [8, 2, 2, 2, 1, 1] * 2,
        [None] * 12,
        [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1],
        [None] * 12,
    ]
    assert set(table.schema.types) == {pa.int16()}
    assert pa.table(columns.piece_counts(make([]), "fen")).schema.equals(table.schema)


def test_counts_of_chosen_pieces_on_boards_of_any_size():
    pd = pytest.importorskip("pandas")
    boards = pd.Series(["+PPp b 9P", "/".join(["P" * 200] * 20)], index=[7, 7])
    counts = columns.piece_counts(boards, "sfen", pieces=iter([Pin("+P"), "P"]))
    assert counts.to_dict("list") == {"first_+P": [1, 0], "first_P": [1, 4000]}
    assert counts.index.tolist() == [7, 7]
    assert columns.piece_counts(boards, "sfen", pieces=Pin.all()).sum(axis=1).tolist() == [3, 4000]


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_piece_counts_as_a_polars_expression(engine):
    pl = pytest.importorskip("polars")
    counts = columns.piece_counts(pl.col("fen"), "fen", pieces=iter(["q", "P"]))
    query = pl.LazyFrame({"fen": [START, None, ENDING]}).select(counts).unnest("fen")
    assert query.collect(engine=engine).rows() == [(1, 8), (None, None), (1, 0)]


def test_wrong_options():
    pytest.importorskip("pandas")
    for shape in None, (), (0, 8), (-1, 8), (256,), (1, 1, 1, 1), (255, 255, 2), (2**64,):
        with refused("invalid_option", match="shape"):
            columns.boards([START], "fairy", shape=shape)
    for pieces in None, []:
        with refused("invalid_option", match="pieces"):
            columns.piece_counts([], "fairy", pieces=pieces)
    for pieces, reason in (["K", Pin("K")], "duplicate"), (["king"], "invalid_pin"):
        with refused(reason):
            columns.piece_counts([], "fen", pieces=pieces)
    for function in columns.boards, columns.piece_counts:
        with refused("invalid_option", match="dialect"):
            function([], "pgn")
        with refused("invalid_option", match="errors"):
            function([], "fen", errors="skip")
    for options in {"shape": 8}, {"shape": (8.0, 8)}, {"pieces": "+P"}, {"pieces": [Tile(1, 1)]}:
        with pytest.raises(TypeError, match="must be"):
            (columns.boards if "shape" in options else columns.piece_counts)([], "fen", **options)


def test_endings_from_a_source(make):
    words = ["mate", " RESIGN", None, "draw", "timeout", "checkmate", "'outoftime", "#NAME?"]
    assert columns.problems(make(words), cgsn, source="lichess") == [
        (3, "draw", "ambiguous_ending"),
        (4, "timeout", "no_status"),
        (5, "checkmate", "unknown_ending"),
        (7, "#NAME?", "spreadsheet_formula"),
    ]
    codes = columns.encode(make(words * 999), cgsn, source="lichess", errors="coerce")
    assert (
        columns.decode(codes, cgsn)
        == ["checkmate", "resignation", *[None] * 4, "timelimit", None] * 999
    )
    with refused("ambiguous_ending", match="row 3: .*cgsn.candidates"):
        columns.encode(make(words), cgsn, source="lichess")


def test_sentences_and_other_scripts(make):
    sentences = make(["Mario77 won on time", "Zoé A GAGNÉ par abandon"])
    assert columns.encode(sentences, cgsn, source="chess.com-pgn").tolist() == [10, 8]
    assert columns.encode(make(["投了", "詰"]), cgsn, source="kif").tolist() == [8, 2]


def test_a_source_is_for_statuses_and_must_be_known():
    for kind, source in (Tile, "lichess"), (cgsn, "fics"):
        with refused("invalid_option"):
            columns.encode([], kind, source=source)


def test_a_shape_is_read_once():
    class Fickle:
        answers = iter([8, 200])

        def __index__(self):
            return next(self.answers)

    assert columns.boards([START], "fen", shape=(Fickle(), 8)).ravel().tolist() == indices(
        START, "fen"
    )


def test_an_endless_option_is_refused_at_once():
    with refused("invalid_option"):
        columns.boards([START], "fen", shape=itertools.repeat(1))
    pytest.importorskip("pandas")
    with refused("duplicate"):
        columns.piece_counts([START], "fen", pieces=itertools.cycle(Pin.all()))
