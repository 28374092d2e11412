"""grid, which shows a board as text."""

import itertools

import pytest
from support import refused

from gamenote import Coord, CoordSet, grid

SIZES = list(itertools.product(range(1, 11), repeat=2))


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
