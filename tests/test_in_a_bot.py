"""The types in sqlite3, msgspec and json, and the texts that a chat bot writes."""

import itertools
import json
import sqlite3
import unicodedata
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SAMPLES, refused, run_python

from gamenote import Coord, CoordSet, Pin, Position, Tile, TileSet, grid

POSITION = Position("4k3/8/8/8/8/8/8/4K3 w - - 0 1", "fen")
SIZES = list(itertools.product(range(1, 11), repeat=2))
coord_sets = st.integers(0, 2**100 - 1).map(CoordSet.from_bits)


def test_no_library_is_imported_for_this():
    names = "{'pydantic', 'pydantic_core', 'sqlite3', 'unicodedata'}"
    assert run_python(f"import sys, gamenote; print({names} & set(sys.modules))") == "set()"


def test_sqlite_binds_the_text():
    with closing(sqlite3.connect(":memory:")) as database:
        for value in *SAMPLES, CoordSet():
            assert database.execute("select ?", [value]).fetchone() == (str(value),)
        with pytest.raises(sqlite3.ProgrammingError):  # its text alone would lose the dialect
            database.execute("select ?", [POSITION])
    assert Tile(6, 4).__conform__(object) is None


@pytest.mark.parametrize("value", SAMPLES, ids=repr)
def test_the_recipes_for_json_and_msgspec(value):
    assert type(value)(json.loads(json.dumps(value, default=str))) == value
    msgspec = pytest.importorskip("msgspec")
    data = msgspec.json.encode([value], enc_hook=str)
    assert msgspec.json.decode(
        data, type=list[type(value)], dec_hook=lambda kind, text: kind(text)
    ) == [value]


def test_every_glyph_has_its_unicode_name():
    for left, right in itertools.product(range(7), repeat=2):
        tile = Tile.of(left, right)
        assert unicodedata.name(tile.glyph(left)) == f"DOMINO TILE HORIZONTAL-0{left}-0{right}"
        assert tile.glyph() == tile.glyph(None) == tile.glyph(left=tile.high)
        for selector in "", "\ufe0e", "\ufe0f":
            assert Tile.parse(tile.glyph(left) + selector, strict=False) is tile
    assert TileSet.parse("🁟\ufe0f🀱\ufe0f", strict=False) == TileSet("0-0 6-4")
    with refused("missing_face"):
        Tile(6, 4).glyph(5)


@given(coord_sets, st.sampled_from(["row", "col"]))
def test_labels_and_masks_read_back(squares, letter):
    assert squares.label(letter) == ", ".join(square.label(letter) for square in squares)
    assert CoordSet.parse(squares.label(letter), letter=letter) == squares
    flags = [square in squares for square in Coord.all()]
    for mask in squares.to_mask(), flags, [flags[i : i + 10] for i in range(0, 100, 10)]:
        assert CoordSet.from_mask(mask) == squares
    assert CoordSet((square.row, square.col) for square in squares) == squares


def test_masks_from_numpy():
    np = pytest.importorskip("numpy")
    squares = CoordSet("2 9, 10 1")
    board = np.frombuffer(squares.to_mask(), bool).reshape(10, 10)
    for mask in board, board.ravel(), board.astype(float), np.asfortranarray(board.astype("i8")):
        assert CoordSet.from_mask(mask) == squares
    assert CoordSet(np.argwhere(board) + 1) == squares
    assert TileSet.from_mask(np.ones(28, bool)) == TileSet.full()


@pytest.mark.parametrize(
    "mask",
    [
        [],
        [0] * 99,
        [0] * 101,
        itertools.repeat(0),
        [2] * 100,
        [None] * 100,
        ["1"] * 100,
        [[0] * 20] * 5,
        [0] * 36,
        [[]],
        [[0] * 11],
        [[0]] * 11,
        [[0, 2]],
        [[[0]]],
        ["01", "10"],
        [[0], 0],
        [0] * 80 + [[0] * 10],
        [0] * 85 + [[0] * 10] + [0] * 5,
        itertools.repeat([0]),
    ],
)
def test_what_is_no_mask_is_refused(mask):
    with refused("invalid_index", "100 in all"):
        CoordSet.from_mask(mask)


def test_a_mask_is_either_rows_or_single_flags():
    for mask in [[0] * 10] + [0] * 90, [0] * 90 + [[0] * 10]:
        with refused("invalid_index"):
            CoordSet.from_mask(mask)


def test_every_square_of_a_mask_of_every_size():
    for rows, cols in SIZES:
        for row, col in itertools.product(range(rows), range(cols)):
            mask = [[(r, c) == (row, col) for c in range(cols)] for r in range(rows)]
            assert CoordSet.from_mask(mask) == CoordSet([(row + 1, col + 1)])


def test_a_smaller_board_from_numpy():
    np = pytest.importorskip("numpy")
    for size in SIZES:
        board = np.random.default_rng(size).random(size) < 0.5
        for mask in board, board.T, board.astype("u1"):
            assert CoordSet.from_mask(mask) == CoordSet(np.argwhere(mask) + 1)


def test_a_ragged_mask_is_refused():
    for first, other in itertools.permutations(range(1, 11), 2):
        with refused("invalid_index", f"row 1 has length {first} and row 3 has length {other}$"):
            CoordSet.from_mask([[0] * first, [0] * first, [0] * other])
    with refused("invalid_index", "28 in all$"):
        TileSet.from_mask([[0] * 7] * 4)


def test_pairs_are_checked():
    assert TileSet([(4, 6), [6, 4], "5-0"]) == TileSet("5-0 6-4")
    with refused("invalid_face"):
        TileSet([(7, 0)])
    with refused("invalid_coordinates"):
        CoordSet([(0, 1)])
    for member in (1, 2, 3), (1.0, 2), b"\1\2", (True, 1):
        with pytest.raises(TypeError):
            CoordSet([member])


def test_every_run():
    for a, b in itertools.product(Coord.all(), repeat=2):
        rows, cols = sorted([a.row, b.row]), sorted([a.col, b.col])
        box = itertools.product(range(rows[0], rows[1] + 1), range(cols[0], cols[1] + 1))
        text = f"{a.label('col')}-{b.label('col')}"
        if a.row == b.row or a.col == b.col:
            assert CoordSet.parse(text, strict=False, letter="col") == CoordSet(box)
        else:
            with refused("invalid_coord", "one row or one column"):
                CoordSet.parse(text, strict=False, letter="col")


def test_runs_among_other_members():
    assert (
        CoordSet.parse("a1 \u2013 a2, c3 (5,5)-(6,5)", strict=False, letter="row").label("row")
        == "A1, A2, C3, E5, F5"
    )
    for reason, text in [
        ("duplicate", "A1-A3 A2"),
        *(("invalid_coord", t) for t in ("A1-", "A1-A3-A5", "A1-A11")),
    ]:
        with refused(reason):
            CoordSet.parse(text, strict=False, letter="row")
    with refused("invalid_coord", "strict=False"):
        CoordSet.parse("A1-A5", letter="row")
    with refused("ambiguous_label"):
        CoordSet.parse("A1-A5", strict=False)


@pytest.mark.parametrize("value", SAMPLES, ids=repr)
def test_a_spreadsheets_text_formula(value):
    assert type(value).parse(f' ="{value}"', strict=False) == value
    with refused("spreadsheet_formula"):
        type(value).parse(f'="{value}"&""', strict=False)


def test_parse_takes_numbers():
    for tile in Tile.all():
        for number, how in (tile.id, "id"), (10 * tile.high + tile.low, "faces"):
            assert Tile.parse(number, numbers=how) is Tile.parse(str(number), numbers=how) is tile
    assert Coord.parse(" 19.0", strict=False, numbers="square") is Coord.parse(
        "B9", letter="row", numbers="square"
    )
    with refused("invalid_square_number"):
        Coord.parse("0", numbers="square")
    with refused("invalid_option"):
        Tile.parse("7", numbers="square")
    for kind in Pin, TileSet, CoordSet:
        with pytest.raises(TypeError):
            kind.parse("7", numbers="id")


@pytest.mark.parametrize("letter", ["row", "col"])
def test_a_grid_shows_each_mark_under_its_label(letter):
    for square in Coord.all():
        head, *lines = grid({"o": ~CoordSet(), "X": CoordSet([square])}, letter=letter).split("\n")
        (line,) = (line for line in lines if "X" in line)
        names = [line[:2].strip(), head[line.index("X") - 1 :][:2].strip()]
        assert "".join(names if letter == "row" else names[::-1]) == square.label(letter)
        assert {len(line) for line in lines} == {len(head)}


def test_a_grids_marks():
    assert (
        grid({"💥": CoordSet("1 1"), "\u2600\ufe0f": CoordSet("1 2")}, letter="row")
        .split("\n")[1]
        .startswith(" A 💥 \u2600\ufe0f  .")
    )
    for mark in "", "a\tb", "\n", "\u0301", "\x1b", "\u200d", "\ufe0f", "a\u202e":
        with refused("invalid_option"):
            grid({mark: CoordSet()}, letter="row")
    with refused("invalid_option"):
        grid({}, letter="x")
    for marks in [], {1: CoordSet()}, {"x": "1 1"}:
        with pytest.raises(TypeError):
            grid(marks, letter="row")


def test_a_grid_of_every_size_is_a_corner_of_the_whole():
    for (rows, cols), letter in itertools.product(SIZES, ["row", "col"]):
        marks = {"o": CoordSet.from_mask([[1] * cols] * rows), "X": CoordSet([(rows, cols)])}
        corner = [line[: 2 + 3 * cols] for line in grid(marks, letter=letter).split("\n")]
        assert grid(marks, letter=letter, size=(rows, cols)).split("\n") == corner[: rows + 1]
        for square in ~marks["o"]:
            with refused("off_board", f"{square.label(letter)}.* {rows} by {cols}") as caught:
                grid({"X": CoordSet([square])}, letter=letter, size=(rows, cols))
            assert caught.value.value is square


def test_a_grids_size_is_checked():
    for size in (0, 5), (5, 11), (-1, 1):
        with refused("invalid_option", "from 1 to 10"):
            grid({}, letter="row", size=size)
    for size in 6, None, "66", b"\6\6", (6,), (6, 6, 6), (6.0, 6), (True, 6):
        with pytest.raises(TypeError, match="size"):
            grid({}, letter="row", size=size)


def test_a_grids_columns_are_as_wide_as_its_widest_mark():
    marks = {":fire:": CoordSet("1 1"), "💥": CoordSet("1 2"), "ab": CoordSet("2 1")}
    assert grid(marks, letter="row", size=(2, 2)).split("\n") == [
        "        1      2",
        " A :fire:     💥",
        " B     ab      .",
    ]


@pytest.mark.parametrize(
    ("mark", "width"),
    [
        ("e\u0301", 1),
        ("\u2600\ufe0e", 1),
        ("1\ufe0f\u20e3", 2),  # a keycap
        ("\U0001f44d\U0001f3fd", 2),  # a thumb with a skin tone
        ("\u261d\U0001f3fd", 2),  # the same on a narrow character
        ("\U0001f3f4\u200d\u2620\ufe0f", 2),  # two emoji joined into a pirate flag
        ("\U0001f1eb\U0001f1f7", 2),  # a country's flag
        ("\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", 2),  # a region's
        ("命中", 4),
        ("<:hit:12>", 9),
    ],
)
def test_the_width_of_a_mark(mark, width):
    marks = {"x" * 10: CoordSet(), mark: CoordSet("1 1")}
    assert grid(marks, letter="row", size=(1, 1)).endswith("\n A " + " " * (10 - width) + mark)
