"""Layouts against replaying every layout, in plain Python sets."""

import copy
import itertools
import pickle
import random
import tracemalloc
from collections import Counter
from collections.abc import Sequence
from xml.etree import ElementTree

import pytest
from battleship_model import (
    BAR,
    BEND,
    DOT,
    HOOK,
    HOOKS,
    PAIR,
    brute_force,
    pond_game,
    true_outcomes,
)
from support import KERNELS, interrupted, refused, setting

from gamenote import BATTLESHIP, ISLANDS, Coord, CoordSet, Layouts


def assert_exact(fleet, shots, **options):
    expected = Counter(brute_force(fleet, shots, **options))
    layouts = Layouts(fleet, shots, **options)
    found = list(layouts)
    assert Counter(tuple(layout.values()) for layout in found) == expected
    assert len(layouts) == layouts.total == len(expected)
    assert all(list(layout) == list(fleet) and layout in layouts for layout in found)
    assert [layouts.index(layout) for layout in found] == list(range(len(found)))
    covered = Counter(square for ships in expected for ship in ships for square in ship)
    assert layouts.counts() == [covered[square] for square in Coord.all()]
    if expected:
        assert layouts.probabilities() == [covered[c] / len(expected) for c in Coord.all()]
        open_squares = [c for c in Coord.all() if c not in shots and covered[c]]
        assert layouts.best() is max(open_squares, key=covered.get, default=None)
    return layouts


def test_ponds_agree_with_replaying_every_layout(kernel):
    sizes = Counter()
    for seed in range(120):
        fleet, shots, options = pond_game(random.Random(f"{kernel} {seed}"))
        layouts = assert_exact(fleet, shots, **options)
        sizes[min(len(layouts), 2)] += 1
        found = list(layouts)
        near = {c: said for c, said in shots.items() if said == "miss"}
        for other in itertools.islice(Layouts(fleet, near), 40):
            assert (other in layouts) == (other in found)
    assert min(sizes[0], sizes[1], sizes[2]) > 5


@pytest.mark.parametrize("fleet", [BATTLESHIP, ISLANDS], ids=["Battleship", "Islands"])
@pytest.mark.parametrize("style", ["named", "sunk", "hit"])
def test_late_boards_agree_with_replaying_every_layout(fleet, style):
    rng = random.Random(style)
    hidden = rng.choice(Layouts(fleet, {Coord(i, i): "miss" for i in range(1, 11)}, touching=False))
    ships = {name: {(c.row, c.col) for c in ship} for name, ship in hidden.items()}
    taken = CoordSet(square for ship in hidden.values() for square in ship)
    spared = [*rng.sample(list(taken), 3), *rng.sample(list(taken.neighbors()), 2)]
    fired = [square for square in rng.sample(Coord.all(), 100) if square not in spared]
    shots = {
        square: style if true[0] in fleet and style != "named" else true[0]
        for square, true in zip(fired, true_outcomes(ships, fired), strict=True)
    }
    assert hidden in assert_exact(fleet, shots, sinks=style != "hit")


def test_ships_that_share_only_their_first_placements_are_counted_separately(kernel):
    across, down = PAIR.rotations()
    fleet = {"a": [DOT, across], "b": [DOT, down]}
    assert_exact(fleet, {c: "miss" for c in Coord.all() if c.row > 3 or c.col > 3})
    # On the open board, the first 100 placements are the same: more than one word of them.
    covered = Counter(c for ships in brute_force(fleet, {}) for ship in ships for c in ship)
    assert Layouts(fleet).counts() == [covered[square] for square in Coord.all()]


def test_the_published_totals(kernel):
    for fleet, total, squares in (BATTLESHIP, 30_093_975_536, 17), (ISLANDS, 1_077_346_308, 18):
        layouts = Layouts(fleet)
        assert (layouts.total, sum(layouts.counts())) == (total, total * squares)


def corners(rows, cols):
    return CoordSet([Coord(1, 1), Coord(rows, cols)])


# Up to 255 placements are counted in bytes, and more by popcount.
WITH_255 = [DOT, PAIR, corners(4, 6), corners(5, 6)]
WITH_256 = [DOT, PAIR, corners(5, 5), corners(5, 6)]


@pytest.mark.parametrize("touching", [True, False])
@pytest.mark.parametrize(
    "fleet",
    [
        (WITH_255, WITH_255, WITH_255),
        (WITH_255, BAR.rotations(), [HOOK]),
        ([DOT], WITH_256, WITH_255),
        (HOOKS, HOOKS[:5], [HOOK]),
    ],
)
def test_three_ships_with_many_placements(fleet, touching):
    ships = [[p for shape in shapes for p in shape.placements()] for shapes in fleet]

    def beside(one, others):
        taken = one if touching else one | one.neighbors(diagonal=True)
        return sum(1 << i for i, other in enumerate(others) if taken.isdisjoint(other))

    expected = [0] * 100
    for own, second, third in (ships[i:] + ships[:i] for i in range(3)):
        rooms = [beside(other, third) for other in second]
        for one in own:
            seconds, thirds = beside(one, second), beside(one, third)
            ways = sum(
                (room & thirds).bit_count() for i, room in enumerate(rooms) if seconds >> i & 1
            )
            for square in one:
                expected[square.index] += ways
    for kernel in KERNELS:
        with setting(kernel=kernel):
            layouts = Layouts(dict(zip("abc", fleet, strict=True)), touching=touching)
        assert layouts.counts() == expected


def test_a_shot_divides_the_layouts_by_its_outcomes():
    shots = {Coord(5, 5): "hit", Coord(2, 2): "miss"}
    before = Layouts(BATTLESHIP, shots)
    after = {
        said: len(Layouts(BATTLESHIP, shots | {Coord(5, 6): said}))
        for said in ("miss", "hit", "sunk", "destroyer")
    }
    assert after["miss"] + after["hit"] + after["sunk"] == len(before)
    assert after["hit"] + after["destroyer"] == before.counts()[Coord(5, 6).index]


def test_two_hits_are_followed_along_their_line():
    assert Layouts(BATTLESHIP, [("5 5", "hit"), ("5 6", "hit")]).best() in (
        Coord(5, 4),
        Coord(5, 7),
    )


def test_it_is_a_sequence():
    layouts = Layouts(ISLANDS)
    assert isinstance(layouts, Sequence)
    assert layouts[-1] == layouts[len(layouts) - 1] == next(reversed(layouts))
    for place in random.Random(0).sample(range(len(layouts)), 20):
        assert (layouts.index(layouts[place]), layouts.count(layouts[place])) == (place, 1)
    with pytest.raises(IndexError):
        layouts[len(layouts)]
    first = layouts[0]
    for other in None, [], {}, first | {"dot": "1 1"}, first | {"x": DOT}, first | {"dot": BAR}:
        assert other not in layouts
        with pytest.raises(ValueError, match="not one of"):
            layouts.index(other)


def test_an_empty_fleet_has_one_layout_until_something_is_hit():
    assert (list(Layouts({})), Layouts({}).best(), list(Layouts({}, {"1 1": "hit"}))) == (
        [{}],
        None,
        [],
    )


def test_shots_that_contradict_each_other_leave_no_layouts():
    layouts = Layouts(BATTLESHIP, {"1 1": "carrier"})
    assert (bool(layouts), list(layouts), layouts.counts()) == (False, [], [0] * 100)
    for method in layouts.best, layouts.probabilities:
        with refused("no_layouts"):
            method()


@pytest.mark.parametrize(
    ("reason", "fleet", "shots"),
    [
        ("duplicate", ISLANDS, [("1 1", "miss"), (Coord(1, 1), "miss")]),
        ("duplicate", ISLANDS, itertools.repeat(("1 1", "miss"))),
        ("invalid_outcome", ISLANDS, {"1 1": "carrier"}),
        ("invalid_outcome", ISLANDS, {"1 1": True}),
        *(("invalid_fleet", {name: DOT}, ()) for name in ("miss", "hit", "sunk")),
        *(("invalid_fleet", {"a": shapes}, ()) for shapes in (CoordSet(), [], [DOT, CoordSet()])),
        ("too_many_layouts", dict.fromkeys("abcdefghijk", DOT), ()),
        ("too_many_layouts", dict.fromkeys("abcdefg", DOT), ()),
        ("too_many_layouts", dict.fromkeys("abcdef", HOOKS), {"5 5": "hit"}),
        ("too_many_layouts", {"a": [*HOOKS, DOT]}, ()),
    ],
)
def test_refusals(reason, fleet, shots):
    with refused(reason, "density|Fleet" if reason == "too_many_layouts" else None):
        Layouts(fleet, shots)


@pytest.mark.parametrize(
    "arguments", [[{2, 3}], [3], [{1: DOT}], [{"a": "1 1"}], [{"a": [1]}], [{}, [1]]]
)
def test_wrong_types(arguments):
    with pytest.raises(TypeError):
        Layouts(*arguments)


def test_ten_ships_are_counted_once_the_shots_leave_few_places():
    fleet = dict.fromkeys("abcdefghij", DOT)
    shots = dict.fromkeys(Coord.all()[10:], "miss")
    assert len(Layouts(fleet, shots)) == 3_628_800


def test_five_ships_are_exempt_from_the_bound_on_steps_up_to_six_squares_each():
    """So many hits put both fleets far over the bound, although the search is short."""
    hidden = {name: HOOK.shift(0, 2 * i) for i, name in enumerate("abcd")}
    hidden["e"] = HOOK.shift(4, 0)
    shots = {square: "hit" for ship in hidden.values() for square in ship}
    fleet = dict.fromkeys(hidden, HOOKS)
    assert hidden in Layouts(fleet, shots, sinks=False)
    with refused("too_many_layouts"):
        Layouts(fleet | {"e": HOOK.plus(Coord(4, 1)).rotations()}, shots, sinks=False)


def test_it_is_its_arguments():
    layouts = Layouts({"a": [PAIR.shift(1, 1), PAIR]}, {"1 1": "hit"}, sinks=False, touching=False)
    copies = [pickle.loads(pickle.dumps(layouts, protocol)) for protocol in range(6)]
    copies += [copy.deepcopy(layouts), eval(repr(layouts))]
    assert {layouts, *copies} == {layouts} != {Layouts({"a": PAIR}, layouts.shots, sinks=False)}
    assert layouts.shots == ((Coord(1, 1), "hit"),)
    assert pickle.loads(pickle.dumps(BATTLESHIP)) is BATTLESHIP


@pytest.mark.parametrize(
    "shapes",
    [[DOT, *(corners(1, cols) for cols in (2, 3, 4)), *BEND.rotations()], WITH_255],
    ids=["of bits", "of bytes"],
)
def test_the_largest_tables_take_under_20_megabytes(shapes):
    blocks = [CoordSet.full().minus(square) for square in Coord.all()[11:19]]
    tracemalloc.start()
    Layouts({**dict.fromkeys("abcdefghi", shapes), "j": blocks}, {"1 1": "miss"})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 4e6 < peak < 20e6


@pytest.mark.threaded
def test_a_long_count_lets_other_threads_run_and_answers_ctrl_c():
    with interrupted():
        Layouts(dict.fromkeys("abcde", HOOKS))


def test_the_heat_map_shows_the_odds():
    layouts = Layouts({"<a>": PAIR, "b": DOT}, {"1 1": "hit", "1 2": "<a>", "1 3": "miss"})
    texts = [text.text for text in ElementTree.fromstring(layouts._repr_svg_()).findall("{*}text")]
    assert texts[10:19] == ["A", *"1111111", "B"]
    assert "% chance of a ship, in 97 layouts" in texts
    assert "0 layouts" in Layouts({}, {"1 1": "hit"})._repr_svg_()
