import functools
import itertools

import pytest
from oracle import SQUARES
from support import refused

from gamenote import Coord


def test_attributes_of_every_square():
    for square, (row, col) in enumerate(SQUARES, start=1):
        coord = Coord(square)
        assert (coord.row, coord.col, coord.square) == (row, col, square)
        assert (coord.to_square(), coord.to_row_col()) == (square, f"{row} {col}")
        assert coord is Coord(row, col) is Coord(col=col, row=row) is Coord(square=square)
        assert coord is Coord.get(row, col) is Coord.get(square) is Coord.get(row, col=col)


def test_everything_around_the_board_is_off_it():
    for lines in set(itertools.product(range(-1, 13), repeat=2)) - set(SQUARES):
        assert Coord.get(*lines) is None
        with refused("invalid_coordinates"):
            Coord(*lines)
    for square in 0, 101, 2**64 + 1:
        assert Coord.get(square) is None
        with refused("invalid_square_number"):
            Coord(square)


def test_compare_orders_by_square():
    for (i, a), (j, b) in itertools.product(enumerate(Coord.all()), repeat=2):
        assert Coord.compare(a, b) == (i > j) - (i < j)
    assert sorted(
        Coord.all()[50:] + Coord.all()[:50], key=functools.cmp_to_key(Coord.compare)
    ) == list(Coord.all())


def test_examples_of_the_specification():
    assert Coord.compare(Coord(4, 7), Coord(5, 7)) == -1
    assert Coord(99) is Coord.get(99) is Coord(10, 9)
    assert (Coord(2, 9).to_row_col(), Coord(2, 9).to_square()) == ("2 9", 19)
    for function in Coord.to_row_col, Coord.to_square, functools.partial(Coord.compare, Coord(1)):
        with pytest.raises(TypeError):
            function((1, 2))


def test_labels_of_every_square_in_both_conventions():
    for row, col in SQUARES:
        coord = Coord(row, col)
        labels = {"row": f"{' ABCDEFGHIJ'[row]}{col}", "col": f"{' ABCDEFGHIJ'[col]}{row}"}
        for letter, label in labels.items():
            assert coord.label(letter=letter) == label
            assert Coord.parse(label, letter=letter) is coord
            assert Coord.parse(str(coord), letter=letter) is coord
            with refused("ambiguous_label"):
                Coord.parse(label)


@pytest.mark.parametrize("text", ["K1", "A0", "A11", "A01", "@1", "A", "b9", "B 9", "9B"])
def test_what_is_no_exact_label(text):
    for letter in "row", "col", None:
        with refused("invalid_coord"):
            Coord.parse(text, letter=letter)


def test_the_letter_is_never_guessed():
    with pytest.raises(TypeError, match="transposes"):
        Coord(2, 9).label()
    with refused("invalid_option"):
        Coord(2, 9).label(letter="column")
    with refused("invalid_option"):
        Coord.parse("2 9", letter="rank")
