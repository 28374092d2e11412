import itertools
import math
import pickle
import random
from collections.abc import Sequence

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import refused, run_python

from gamenote import CoordSet, Deals, Tile, TileSet

FULL = TileSet.full()


def brute_force(tiles, sizes):
    if not sizes:
        return [()]
    hands = map(TileSet, itertools.combinations(tiles, sizes[0]))
    return [(hand, *rest) for hand in hands for rest in brute_force(tiles - hand, sizes[1:])]


@st.composite
def small_cases(draw):
    sizes = draw(st.lists(st.integers(0, 3), max_size=6).filter(lambda sizes: sum(sizes) <= 7))
    tiles = TileSet(draw(st.permutations(Tile.all()))[: sum(sizes)])
    excluded = [FULL.matching(*draw(st.sets(st.integers(0, 6), max_size=2))) for _ in sizes]
    return tiles, sizes, excluded


@given(small_cases())
def test_small_cases_against_brute_force(case):
    tiles, sizes, excluded = case
    every = brute_force(tiles, sizes)
    fitting = {deal for deal in every if all(map(TileSet.isdisjoint, deal, excluded))}
    deals = Deals(tiles, sizes, excluded)
    listed = list(deals)
    assert (len(deals), bool(deals), set(listed)) == (len(fitting), bool(fitting), fitting)
    assert listed == [deals[i] for i in range(-len(deals), 0)] == list(reversed(deals))[::-1]
    assert list(map(deals.index, listed)) == list(range(len(listed)))
    assert all((deal in deals) == deals.count(deal) == (deal in fitting) for deal in every)
    if fitting:
        assert deals.probabilities() == [
            [sum(tile in deal[hand] for deal in listed) / len(listed) for tile in Tile.all()]
            for hand in range(len(sizes))
        ]
    else:
        with refused("no_deals"):
            deals.probabilities()


@pytest.mark.parametrize(
    "sizes", [[28], [7, 7, 14], [7, 7, 7, 7], [5, 5, 5, 5, 4, 4], [0, 27, 0, 1]]
)
def test_the_full_set_against_the_multinomial(sizes):
    deals = Deals(FULL, sizes)
    assert len(deals) == math.factorial(28) // math.prod(map(math.factorial, sizes))
    assert deals.probabilities() == [pytest.approx([size / 28] * 28) for size in sizes]
    for i in 0, len(deals) - 1, *random.Random(0).choices(range(len(deals)), k=100):
        assert list(map(len, deals[i])) == sizes
        assert TileSet(itertools.chain(*deals[i])) == FULL
        assert deals.index(deals[i]) == i
    for i in len(deals), -len(deals) - 1, 2**64:
        with pytest.raises(IndexError):
            deals[i]


def test_nothing_but_iteration_takes_time_in_proportion_to_the_length():
    deals = Deals(FULL, [7, 7, 7, 7])
    assert len(deals) == 472_518_347_558_400
    assert isinstance(deals, Sequence)
    assert (next(iter(deals)), next(reversed(deals))) == (deals[0], deals[-1])
    assert all(deal in deals for deal in random.Random(0).sample(deals, 5))
    first = deals[0]
    for other in list(first), first[:3], (first[0],) * 4, (*first[:3], CoordSet()), None, "deal":
        assert other not in deals
        with pytest.raises(ValueError, match="not one of the deals"):
            deals.index(other)
    np = pytest.importorskip("numpy")
    assert np.array([deals]).shape == (1,)


def test_a_deals_is_its_arguments_in_every_process():
    deals = Deals(sizes=iter([7, 21]), tiles=FULL, excluded=(FULL.matching(6), TileSet()))
    assert {deals, pickle.loads(pickle.dumps(deals)), eval(repr(deals))} == {deals}
    assert deals != Deals(FULL, [7, 21])
    assert run_python(f"from gamenote import *; print({deals!r}[12345])") == str(deals[12345])


@pytest.mark.parametrize(
    ("sizes", "excluded"),
    [
        ([7, 7, 7], None),
        ([], None),
        ([29, -1], None),
        ([2**64 + 28], None),
        ([2**32, 28], None),
        ([4] * 7, None),
        (itertools.repeat(0), None),
        ([14, 14], [FULL]),
        ([14, 14], itertools.repeat(FULL)),
    ],
)
def test_sizes_that_do_not_fit(sizes, excluded):
    with refused("invalid_sizes"):
        Deals(FULL, sizes, excluded)


@pytest.mark.parametrize(
    "arguments",
    [
        (list(FULL), [28]),
        (FULL, 28),
        (FULL, "28"),
        (FULL, [28.0]),
        (FULL, [28], [None]),
        (FULL, [28], FULL),
    ],
)
def test_wrong_types(arguments):
    with pytest.raises(TypeError, match="must be"):
        Deals(*arguments)


def test_an_iterable_that_raises_midway_keeps_its_error():
    with pytest.raises(ZeroDivisionError):
        Deals(FULL, (14 // n for n in (1, 0)))
