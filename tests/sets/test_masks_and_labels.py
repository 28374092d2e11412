"""Sets of squares from masks, pairs, labels and runs."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import refused

from gamenote import Coord, CoordSet, TileSet

SIZES = list(itertools.product(range(1, 11), repeat=2))
coord_sets = st.integers(0, 2**100 - 1).map(CoordSet.from_bits)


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
