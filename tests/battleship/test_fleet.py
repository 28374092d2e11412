"""Fleet as a value, as a referee against a plain model, and as a uniform placer."""

import copy
import itertools
import pickle
import random
from collections import Counter
from collections.abc import Mapping

import pytest
from battleship_model import (
    BAR,
    BEND,
    DOT,
    PAIR,
    SHIPS,
    brute_force,
    can_lie_together,
    placements,
    true_outcomes,
)
from support import Index, interrupted, refused

from gamenote import BATTLESHIP, Coord, CoordSet, Fleet, Layouts

RUSSIAN = Fleet([4, 3, 3, 2, 2, 2, 1, 1, 1, 1], touching=False)
SMALL = Fleet({"bar": 3, "pair": 2, "bend": BEND}, size=(4, 5), touching=False)
LAYOUT = {"bar": "1 1, 1 2, 1 3", "pair": [(3, 5), (4, 5)], "bend": BEND.shift(2, 0)}


def test_it_is_a_read_only_mapping_of_orientations():
    expected = {"bar": (*BAR.rotations(),), "pair": (*PAIR.rotations(),), "bend": (BEND,)}
    assert isinstance(SMALL, Mapping)
    assert dict(SMALL) == dict(SMALL.items()) == {**SMALL} == expected
    assert (list(SMALL), list(SMALL.values())) == (list(expected), list(expected.values()))
    assert (len(SMALL), "bar" in SMALL, "x" in SMALL) == (3, True, False)
    assert (SMALL.get("bend"), SMALL.get("x"), SMALL.get("x", 1)) == ((BEND,), None, 1)
    assert (SMALL.size, SMALL.touching, Fleet([]).size, Fleet([]).touching) == (
        ((4, 5), False, (10, 10), True)
    )
    with pytest.raises(KeyError):
        SMALL["x"]
    with pytest.raises(TypeError):
        SMALL["x"] = 1
    assert list(RUSSIAN) == [f"ship{n}" for n in range(1, 11)]


def test_it_compares_hashes_pickles_and_shows_by_its_rules():
    ships = {"bend": [BEND.shift(4, 4)], "pair": PAIR.rotations()[::-1], "bar": Index(3)}
    same = [Fleet(ships, size=[4, 5], touching=False), Fleet(SMALL), eval(repr(SMALL))]
    same += [pickle.loads(pickle.dumps(SMALL, n)) for n in range(2, 6)] + [copy.deepcopy(SMALL)]
    assert {SMALL, *same} == {SMALL}
    others = [Fleet(SMALL, size=(5, 4)), Fleet(SMALL, touching=True), dict(SMALL)]
    others += [
        Fleet(ships | change, size=(4, 5), touching=False) for change in ({"bar": BAR}, {"x": 1})
    ]
    assert SMALL not in others
    assert repr(Fleet([2], size=(6, 7))) == "Fleet({'ship1': 2}, size=(6, 7))"


@pytest.mark.parametrize(
    ("reason", "ships", "size"),
    [
        ("invalid_fleet", [0], (9, 9)),
        ("invalid_fleet", [11], (9, 9)),
        ("invalid_fleet", {"hit": 2}, (9, 9)),
        ("too_many_layouts", itertools.repeat(1), (9, 9)),
        ("invalid_option", [1], (0, 9)),
        ("invalid_option", [1], (9, 11)),
    ],
)
def test_impossible_rules_are_refused(reason, ships, size):
    with refused(reason):
        Fleet(ships, size=size)


@pytest.mark.parametrize("ships", ["543", 5, {3, 2}, [True], [2.0], [[2]]])
def test_ships_of_a_wrong_type_are_refused(ships):
    with pytest.raises(TypeError):
        Fleet(ships)


def test_layouts_follows_the_size_and_the_rule_on_touching():
    layouts = Layouts(SMALL, {(2, 2): "miss"}, touching=False)
    expected = brute_force(SMALL, {Coord(2, 2): "miss"}, touching=False, size=(4, 5))
    assert Counter(tuple(layout.values()) for layout in layouts) == Counter(expected) != Counter()
    assert layouts == pickle.loads(pickle.dumps(layouts)) == eval(repr(layouts))
    assert layouts != Layouts(Fleet(SMALL, size=(5, 4)), layouts.shots)
    assert layouts.size == (4, 5)
    assert Layouts(Fleet({"a": 2}, touching=False)) == Layouts(
        {"a": PAIR.rotations()}, touching=False
    )
    with refused("invalid_option", "touching"):
        Layouts(SMALL, touching=True)
    with refused("too_many_layouts"):
        Layouts(RUSSIAN)


# The referee


def first_fault(fleet, layout, partial):
    """The reason, and the ships that it applies to."""
    board = set(itertools.product(*(range(1, n + 1) for n in fleet.size)))

    def clashing(touching):
        pairs = itertools.permutations(layout, 2)
        return {a for a, b in pairs if not can_lie_together([layout[a], layout[b]], touching)}

    faults = {
        "unknown_ship": lambda: layout.keys() - fleet.keys(),
        "missing_ship": lambda: set() if partial else fleet.keys() - layout.keys(),
        "off_board": lambda: {name for name in layout if not layout[name] <= board},
        "wrong_shape": lambda: {n for n in layout if layout[n] not in placements(fleet[n], board)},
        "overlapping_ships": lambda: clashing(True),
        "touching_ships": lambda: clashing(fleet.touching),
    }
    return next(((reason, find()) for reason, find in faults.items() if find()), (None, None))


def test_check_agrees_with_a_plain_model():
    rng, seen = random.Random(0), Counter()
    area = set(itertools.product(range(1, 6), repeat=2))
    for _ in range(600):
        ships = {name: rng.choice(SHIPS) for name in "abc"}
        fleet = Fleet(ships, size=rng.choices([4, 5, 5, 10], k=2), touching=rng.random() < 0.5)
        shapes = {name: rng.choice([ships[name]] * 15 + SHIPS[:2]) for name in ships} | {"z": DOT}
        names = [name for name in "cabz" if rng.random() < (0.05 if name == "z" else 0.95)]
        layout = {name: rng.choice(placements(shapes[name], area)) for name in names}
        partial = rng.random() < 0.5
        reason, at_fault = first_fault(fleet, layout, partial)
        seen[reason] += 1
        if reason is None:
            expected = [(name, CoordSet(layout[name])) for name in fleet if name in layout]
            assert list(fleet.check(layout, partial=partial).items()) == expected
            continue
        with refused(reason) as caught:
            fleet.check(layout, partial=partial)
        subject, _, detail = str(caught.value).rpartition(": ")
        named = subject if reason == "unknown_ship" else detail
        assert {name for name in "abcz" if repr(name) in named} == at_fault
    assert len(seen) == 7
    assert min(seen.values()) > 10


def test_a_ship_without_squares_has_the_wrong_shape():
    with refused("wrong_shape", "'bar'"):
        SMALL.check({"bar": []}, partial=True)


@pytest.mark.parametrize("fleet", [Fleet(BATTLESHIP), RUSSIAN, SMALL], ids=len)
def test_outcome_agrees_with_a_plain_model_however_the_shots_are_given(fleet):
    rng = random.Random(0)
    board = [c for c in Coord.all() if c.row <= fleet.size[0] and c.col <= fleet.size[1]]
    for _ in range(5):
        layout, shots = fleet.place(rng), {}
        squares = rng.sample(board, len(board))
        plain = {name: {(c.row, c.col) for c in ship} for name, ship in layout.items()}
        for square, true in zip(squares, true_outcomes(plain, squares), strict=True):
            pairs = {(c.row, c.col): said for c, said in shots.items()}
            forms = [shots, shots.items(), CoordSet(shots), map(str, shots), pairs, pairs.items()]
            assert {fleet.outcome(layout, form, square) for form in forms} == {true[0]}
            shots[square] = fleet.outcome(plain, shots, (square.row, square.col))
        assert fleet.best(shots) is None


@pytest.mark.parametrize(
    ("reason", "layout", "square"),
    [
        ("duplicate", LAYOUT, (1, 1)),
        ("off_board", LAYOUT, (5, 4)),
        ("off_board", LAYOUT, "1 6"),
        ("missing_ship", {}, (2, 2)),
    ],
)
def test_outcome_refuses(reason, layout, square):
    assert SMALL.outcome(LAYOUT, ["1 1"], (4, 5)) == "hit"
    with refused(reason):
        SMALL.outcome(layout, ["1 1"], square)


# Placing


def assert_uniform(counts, kinds):
    """Pearson's statistic must lie within five standard deviations of its mean."""
    mean = counts.total() / len(kinds)
    assert counts.keys() <= set(kinds)
    statistic = sum((counts[kind] - mean) ** 2 / mean for kind in kinds)
    assert abs(statistic - (len(kinds) - 1)) < 5 * (2 * (len(kinds) - 1)) ** 0.5


@pytest.mark.parametrize(
    "fleet",
    [SMALL, Fleet([2, 1, 2], size=(2, 4)), Fleet([[DOT, BAR], 1], size=(2, 5), touching=False)],
    ids=len,
)
def test_every_layout_is_placed_equally_often(fleet):
    rng = random.Random(0)
    layouts = list(brute_force(fleet, {}, touching=fleet.touching, size=fleet.size))
    counts = Counter(tuple(fleet.place(rng).values()) for _ in range(200 * len(layouts)))
    assert_uniform(counts, layouts)


@pytest.mark.slow
def test_a_fleet_too_tight_to_find_by_chance_is_placed_uniformly():
    """These fit in only one random try in millions, so their layouts are counted."""
    fleet, rng = Fleet([1] * 9, size=(5, 5), touching=False), random.Random(0)
    counts = Counter(item for _ in range(200) for item in fleet.place(rng).items())
    squares = [CoordSet([pair]) for pair in itertools.product([1, 3, 5], repeat=2)]
    assert_uniform(counts, list(itertools.product(fleet, squares)))
    # Here the spare column may lie in any of four places in each of the three rows.
    fleet = Fleet(fleet, size=(5, 6))
    ships = [CoordSet(c for s in fleet.place(rng).values() for c in s) for _ in range(640)]
    rows = list(itertools.combinations_with_replacement([0, 1], 3))
    layouts = [
        CoordSet((2 * r + 1, 2 * c + 1 + shifts[r][c]) for r in range(3) for c in range(3))
        for shifts in itertools.product(rows, repeat=3)
    ]
    assert_uniform(Counter(ships), layouts)


def test_the_tight_fleet_of_six_by_six_covers_each_square_as_often_as_its_layouts_do():
    fleet, rng = Fleet([3, 2, 2, 1, 1, 1, 1], size=(6, 6), touching=False), random.Random(0)
    covered = Counter(c for _ in range(2500) for ship in fleet.place(rng).values() for c in ship)
    shares = [covered[square] / 2500 for square in Coord.all()]
    assert shares == pytest.approx(Layouts(fleet).probabilities(), abs=0.04)


def test_placing_follows_the_generator_that_it_is_given():
    first = RUSSIAN.place(random.Random(7))
    random.seed(7)
    assert RUSSIAN.place() == first == RUSSIAN.check(first) != RUSSIAN.place(random)
    assert Fleet([]).place() == {}
    with pytest.raises(TypeError, match=r"random\.Random"):
        RUSSIAN.place(7)


@pytest.mark.parametrize(
    "fleet",
    [
        Fleet([7], size=(6, 6)),
        Fleet([5] * 10, size=(7, 7)),
        Fleet(RUSSIAN, size=(6, 7)),
        Fleet([1] * 5, size=(4, 4), touching=False),
        Fleet([[BEND]] * 2, size=(2, 3)),
    ],
    ids=["too long", "too many squares", "too many corners", "by search", "by shape"],
)
def test_a_fleet_that_cannot_fit_has_no_layouts(fleet):
    for method in fleet.place, fleet.probabilities, fleet.best:
        with refused("no_layouts", "do not fit"):
            method()


# Ten different ships, each a block of six squares and four more that lie round it, would
# have to cover the whole board. Neither chance nor a short search settles whether they can.
BLOCK = CoordSet(itertools.product([2, 3], [2, 3, 4]))
AROUND = list(BLOCK.neighbors(diagonal=True))
HOPELESS = Fleet([(BLOCK | CoordSet(AROUND[i : i + 4])).rotations() for i in range(10)])


@pytest.mark.slow
def test_a_search_that_reaches_its_bound_gives_up():
    for method in HOPELESS.place, HOPELESS.probabilities:
        with refused("too_many_layouts", "bound"):
            method()


def test_a_long_search_lets_other_threads_run_and_answers_ctrl_c():
    with interrupted():
        HOPELESS.place()


def test_no_two_of_ten_ships_may_touch():
    fleet = Fleet([1] * 10, touching=False)
    apart = {name: CoordSet([(1 + 8 * (i // 5), 1 + 2 * (i % 5))]) for i, name in enumerate(fleet)}
    assert fleet.check(apart) == apart
    for one, other in itertools.combinations(fleet, 2):
        with refused("touching_ships"):
            fleet.check(apart | {one: CoordSet("5 5"), other: CoordSet("6 6")})


def test_ships_of_one_shape_take_each_others_places_in_a_tight_fleet():
    """Too few tries succeed on this board, so its layouts are counted, with twins in order."""
    fleet, rng = Fleet([10] * 10), random.Random(0)
    layouts = [fleet.place(rng) for _ in range(20)]
    assert len({layout["ship1"] for layout in layouts}) > 6


def test_a_random_best_shot_is_any_within_two_percent_of_the_best():
    fleet, rng = Fleet([3, 2], size=(7, 7)), random.Random(0)
    shots = dict.fromkeys(["5 2", "3 2", "6 7"], "miss")
    chances = fleet.probabilities(shots)
    shares = {square: chances[square.index] / max(chances) for square in Coord.all()}
    assert {0.978, 0.981} < {round(share, 3) for share in shares.values()}
    good = {square for square, share in shares.items() if share >= 0.98}
    assert {fleet.best(shots, rng=rng) for _ in range(150)} == good
