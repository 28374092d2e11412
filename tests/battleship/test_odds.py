"""Fleet's odds, against brute force, exact counts and many placed fleets.

With -s, the slow tests print the worst errors that docs/layouts.md gives.
"""

import random
from collections import Counter

import pytest
from battleship_model import HOOKS, brute_force, pond_game
from support import KERNELS, interrupted, refused, setting

from gamenote import BATTLESHIP, Coord, CoordSet, Fleet, Layouts, NotationError, _core

CLASSIC = Fleet(BATTLESHIP)
RUSSIAN = Fleet([4, 3, 3, 2, 2, 2, 1, 1, 1, 1], touching=False)
SMALL = Fleet([3, 2, 2, 1, 1, 1, 1], size=(6, 6), touching=False)
GAMES = {
    "classic": CLASSIC,
    "apart": Fleet(CLASSIC, touching=False),
    "6x6": SMALL,
    "Russian": RUSSIAN,
}


def error_of(chances, expected):
    return max(abs(a - b) for a, b in zip(chances, expected, strict=True))


def test_small_games_are_exact_and_their_estimates_are_close():
    seen = Counter()
    for seed in range(100):
        ships, shots, options = pond_game(random.Random(seed))
        fleet, sinks = Fleet(ships, touching=options["touching"]), options["sinks"]
        layouts = list(brute_force(ships, shots, **options))
        seen[min(len(layouts), 2)] += 1
        if not layouts:
            with refused("no_layouts"):
                fleet.best(shots, sinks=sinks)
            continue
        covered = Counter(square for layout in layouts for ship in layout for square in ship)
        expected = [covered[square] / len(layouts) for square in Coord.all()]
        assert fleet.probabilities(shots, sinks=sinks) == expected
        assert fleet.best(shots, sinks=sinks) is Layouts(fleet, shots, sinks=sinks).best()
        assert error_of(_core.estimate_chances(fleet, shots, sinks), expected) < 0.015
    assert min(seen[0], seen[1], seen[2]) > 5


def board_of(fleet, rng, share, named):
    """The shots of a game, until that share of the ships' squares is hit.

    Half of the games fire at random, which leaves many ships wounded, and half follow up hits.
    """
    layout, shots, follows_up = fleet.place(rng), {}, rng.random() < 0.5
    ships = CoordSet(square for ship in layout.values() for square in ship)
    left = [c for c in Coord.all() if c.row <= fleet.size[0] and c.col <= fleet.size[1]]
    while len(ships & CoordSet(shots)) < share * len(ships):
        fired = CoordSet(shots)
        wounded = CoordSet(c for ship in layout.values() if ship - fired for c in ship & fired)
        near = [square for square in left if follows_up and square in wounded.neighbors()]
        left.remove(square := rng.choice(near or left))
        said = fleet.outcome(layout, shots, square)
        shots[square] = "sunk" if said in fleet and not named else said
    return shots


@pytest.mark.parametrize("boards", [4, pytest.param(120, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", GAMES)
def test_a_forced_estimate_is_close_to_the_exact_count(game, boards):
    fleet, rng, errors = GAMES[game], random.Random(game), []
    while len(errors) < boards:
        share = rng.uniform(0.4 if fleet is RUSSIAN else 0, 0.9)
        shots = board_of(fleet, rng, share, named=len(errors) % 2)
        try:
            exact = Layouts(fleet, shots).probabilities()
        except NotationError as error:
            assert (game, error.reason) == ("Russian", "too_many_layouts")  # noqa: PT017
            continue
        estimate = _core.estimate_chances(fleet, shots, True)
        errors.append(error_of(estimate, exact))
        assert all(a == b for a, b in zip(estimate, exact, strict=True) if b in (0, 1))
    print(f"{game}: the worst error on {boards} boards is {max(errors):.4f}")
    assert 0 < max(errors) < 0.03


@pytest.mark.parametrize("fleets", [5_000, pytest.param(200_000, marks=pytest.mark.slow)])
def test_the_russian_opening_agrees_with_many_placed_fleets(fleets):
    rng = random.Random(0)
    ships = Counter(ship for _ in range(fleets) for ship in RUSSIAN.place(rng).values())
    shares = [sum(n for ship, n in ships.items() if c in ship) / fleets for c in Coord.all()]
    error = error_of(RUSSIAN.probabilities(), shares)
    print(f"the Russian opening: the worst difference from {fleets:,} fleets is {error:.4f}")
    assert error < 0.01 + 1.5 / fleets**0.5


@pytest.mark.parametrize("sunk", ["ship4", "sunk", CoordSet("5 5, 5 6")])
def test_what_is_certain_is_exactly_0_or_1_even_in_an_estimate(sunk):
    shots = {(5, 5): "hit", (5, 6): sunk, (1, 1): "hit", (2, 1): "miss"}
    chances = dict(zip(Coord.all(), RUSSIAN.probabilities(shots), strict=True))
    assert CoordSet(c for c in chances if chances[c] == 1) == CoordSet("1 1, 1 2, 5 5, 5 6")
    empty = CoordSet("5 5, 5 6").neighbors(diagonal=True) | CoordSet("2 1, 2 2, 2 3")
    assert CoordSet(c for c in chances if chances[c] == 0) == empty
    assert RUSSIAN.best(shots) == RUSSIAN.best(shots, rng=random) == Coord(1, 2)


def test_the_same_arguments_give_the_same_answer_on_every_kernel():
    answers = set()
    for kernel in KERNELS:
        with setting(kernel=kernel):
            answers.add((*SMALL.probabilities(), *CLASSIC.probabilities({"5 5": "hit"})))
    assert len(answers) == 1


def test_best_with_a_generator_chooses_among_the_nearly_best():
    fleet, shots, rng = Fleet([5, 2]), {(4, 4): "miss"}, random.Random(0)
    chances = dict(zip(Coord.all(), fleet.probabilities(shots), strict=True))
    good = {c for c in chances if chances[c] >= 0.98 * max(chances.values())}
    assert len({chances[square] for square in good}) > 1
    assert {fleet.best(shots, rng=rng) for _ in range(100)} == good


@pytest.mark.parametrize(
    ("reason", "shots"),
    [
        ("off_board", {(7, 1): "miss"}),
        ("duplicate", {(1, 1): "miss", "1 1": "miss"}),
        ("invalid_outcome", {(1, 1): ("hit", "ship9")}),
        ("invalid_outcome", {(1, 1): ("hit", "sunk")}),
        ("invalid_outcome", {(1, 1): ("sunk", "ship1")}),
        ("invalid_outcome", {(1, 1): ("hit", "ship1", "ship2")}),
        ("invalid_outcome", {(1, 1): CoordSet("1 2")}),
        ("no_layouts", {(1, 1): "hit", (2, 2): "hit"}),
    ],
)
def test_impossible_shots_are_refused(reason, shots):
    for function in SMALL.probabilities, SMALL.best, lambda shots: Layouts(SMALL, shots).best():
        with refused(reason):
            function(shots)


def test_layouts_gives_back_every_kind_of_outcome():
    shots = {Coord(1, 1): ("hit", "ship2"), Coord(1, 2): CoordSet("1 1, 1 2"), Coord(6, 6): "sunk"}
    assert dict(Layouts(SMALL, shots | {Coord(1, 1): ["hit", "ship2"]}).shots) == shots


def test_the_odds_of_a_slow_fleet_answer_ctrl_c():
    fleet = Fleet([HOOKS] * 10)
    with interrupted():
        list(map(fleet.probabilities, [()] * 200))  # a loop in C, which checks no signal itself
