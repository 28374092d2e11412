"""The geometry of CoordSet, against sets of (row, col)."""

import copy
import itertools
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import SQUARES

from gamenote import BATTLESHIP, ISLANDS, Coord, CoordSet, Fleet, density

BOARD = frozenset(SQUARES)
squares = st.frozensets(st.sampled_from(SQUARES), max_size=25)
shapes = st.frozensets(st.tuples(st.integers(4, 7), st.integers(6, 10)), max_size=5) | squares


def real(model):
    return CoordSet(Coord(*square) for square in model)


def moved(model, rows, cols):
    return frozenset((row + rows, col + cols) for row, col in model)


def at_top_left(model):
    return model and moved(model, *(1 - min(lines) for lines in zip(*model, strict=True)))


def placements(model, avoid):
    every = (
        moved(at_top_left(model), *offset) for offset in itertools.product(range(10), repeat=2)
    )
    return [placement for placement in every if placement and placement <= BOARD - avoid]


def test_every_shift_of_every_square():
    for square, rows, cols in itertools.product(SQUARES, range(-11, 12), range(-11, 12)):
        assert real([square]).shift(rows, cols) == real(moved([square], rows, cols) & BOARD)
    assert (
        CoordSet.full().shift(2**64, 0)
        == CoordSet.full().shift(rows=0, cols=-(2**32))
        == CoordSet()
    )


@pytest.mark.parametrize("diagonal", [False, True])
def test_neighbors_of_every_square(diagonal):
    for row, col in SQUARES:
        near = {(r, c) for r, c in BOARD if 0 < (r - row) ** 2 + (c - col) ** 2 <= 1 + diagonal}
        assert Coord(row, col).neighbors(diagonal=diagonal) == real(near)


@given(squares, st.booleans(), st.integers(-10, 10), st.integers(-10, 10))
def test_a_set_moves_and_touches_as_its_squares_do(model, diagonal, rows, cols):
    near = {n for square in model for n in Coord(*square).neighbors(diagonal=diagonal)}
    assert real(model).neighbors(diagonal=diagonal) == CoordSet(near) - real(model)
    assert real(model).shift(rows, cols) == real(moved(model, rows, cols) & BOARD)


@given(shapes)
def test_rotations(model):
    turns = [at_top_left(model)]
    for _ in range(3):
        turns.append(at_top_left(frozenset((col, -row) for row, col in turns[-1])))
    assert real(model).rotations() == [real(turn) for turn in dict.fromkeys(turns)]


@given(shapes, squares)
def test_placements(model, avoid):
    assert real(model).placements(avoid=real(avoid)) == list(map(real, placements(model, avoid)))


@given(st.lists(shapes, max_size=4), squares, squares)
def test_density(models, avoid, hits):
    counted = [p for model in models for p in placements(model, avoid) if not hits or p & hits]
    expected = [sum(square in placement - hits for placement in counted) for square in SQUARES]
    assert density(map(real, models), avoid=real(avoid), hits=real(hits)) == expected


def test_density_of_the_battleship_fleet():
    ships = [real((1, col + 1) for col in range(size)) for size in (5, 4, 3, 3, 2)]
    fleet = [turn for ship in ships for turn in ship.rotations()]
    counts = density(fleet)
    assert (counts[0], counts[Coord(5, 5).index], sum(counts)) == (10, 34, 2480)
    assert density(fleet * 3000) == [count * 3000 for count in counts]


def test_density_takes_a_mapping_of_ships():
    turns = [turn for ship in BATTLESHIP.values() for turn in ship]
    assert density(BATTLESHIP) == density(Fleet(BATTLESHIP)) == density(turns)
    assert density(ISLANDS) == density(ISLANDS.values())
    dot = ISLANDS["dot"]
    assert density({"one": [dot, dot.shift(1, 1)], "another": dot}) == [2] * 100


@pytest.mark.parametrize("touching", [True, False])
def test_density_of_a_fleet_on_every_board(touching):
    def touches_another_ship(placement, hits):
        pairs = itertools.product(placement, hits - placement)
        return any(abs(a - c) <= 1 and abs(b - d) <= 1 for (a, b), (c, d) in pairs)

    for size in SQUARES:
        board = frozenset(s for s in SQUARES if s[0] <= size[0] and s[1] <= size[1])
        fleet = Fleet([min(3, max(size)), min(2, max(size)), 1, 1], size=size, touching=touching)
        turns = [
            frozenset((s.row, s.col) for s in turn) for ship in fleet.values() for turn in ship
        ]
        avoid = frozenset([(3, 1)])
        free = [p for turn in turns for p in placements(turn, avoid) if p <= board]
        for hits in set(), {size}, {size, (1, 1), (1, 2), (2, 4)} & board:
            counted = [p for p in free if not hits or p & hits]
            counted = [p - hits for p in counted if touching or not touches_another_ship(p, hits)]
            expected = [sum(square in placement for placement in counted) for square in SQUARES]
            assert density(fleet, avoid=real(avoid), hits=real(hits)) == expected


def test_shapes_and_squares_must_be_coord_sets():
    dot = ISLANDS["dot"]
    for call in (
        lambda: density(dot),
        lambda: density({"ship": ["1 1"]}),
        lambda: density({"ship": 3}),
        lambda: density([dot], avoid=[Coord(1)]),
        lambda: density([dot], hits=None),
        lambda: dot.placements(avoid="1 1"),
    ):
        with pytest.raises(TypeError, match="CoordSet"):
            call()


def test_the_five_islands():
    pictures = {
        "atoll": ("## .# ##", 72),
        "dot": ("#", 100),
        "l_shape": ("#. #. ##", 72),
        "s_shape": (".## ##.", 72),
        "square": ("## ##", 81),
    }
    assert list(ISLANDS) == list(pictures)
    for name, (picture, count) in pictures.items():
        rows = enumerate(picture.split(), 1)
        assert ISLANDS[name] == real(
            (r, c) for r, row in rows for c, x in enumerate(row, 1) if x == "#"
        )
        assert len(ISLANDS[name].placements()) == count


def test_islands_is_read_only_and_pickles():
    with pytest.raises(TypeError):
        ISLANDS["dot"] = CoordSet()
    assert pickle.loads(pickle.dumps(ISLANDS)) is copy.deepcopy(ISLANDS) is ISLANDS
    assert b"_fleets" not in pickle.dumps(ISLANDS)
