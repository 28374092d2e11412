"""ordered=False, against brute force."""

import pickle
import random
from collections import Counter

import pytest
from battleship_model import brute_force, fits_as_a_grid, pond_game
from support import refused

from gamenote import BATTLESHIP, Coord, CoordSet, Fleet, Layouts, _core


def test_small_games_are_exact_and_their_estimates_are_close():
    seen = Counter()
    for seed in range(150):
        rng = random.Random(seed)
        ships, history, options = pond_game(rng)
        shots = dict(rng.sample(list(history.items()), len(history)))
        fleet, how = Fleet(ships, touching=options["touching"]), {"sinks": options["sinks"]}
        expected = list(brute_force(ships, shots, **options, fits=fits_as_a_grid))
        found = Layouts(fleet, shots, ordered=False, **how)
        assert found.total == len(expected)
        assert all(dict(zip(ships, layout, strict=True)) in found for layout in expected)
        seen[min(len(expected), 2)] += 1
        seen["order matters"] += Layouts(fleet, history, **how).total < len(expected)
        if not expected:
            with refused("no_layouts", "must be marked as sunk"):
                fleet.best(shots, ordered=False, **how)
            assert not found.sunk
            continue
        covered = Counter(square for layout in expected for ship in layout for square in ship)
        chances = [covered[square] / len(expected) for square in Coord.all()]
        assert fleet.probabilities(shots, ordered=False, **how) == chances
        assert fleet.best(shots, ordered=False, **how) is found.best()
        estimate = _core.estimate_chances(fleet, shots, options["sinks"], False)
        assert estimate == pytest.approx(chances, abs=0.015)
        sunk = [{c for s in layout if s <= CoordSet(shots) for c in s} for layout in expected]
        assert set(found.sunk) == set.intersection(*sunk)
    assert min(seen[0], seen[1], seen[2], seen["order matters"]) > 1


@pytest.mark.parametrize("marks_whole_ships", [False, True])
def test_the_true_layout_fits_whatever_the_order(marks_whole_ships):
    fleet = Fleet(BATTLESHIP)
    for seed in range(20):
        rng = random.Random(seed)
        layout, shots = fleet.place(rng), {}
        for square in rng.sample(Coord.all(), 85):
            outcome = shots[square] = fleet.outcome(layout, shots, square)
            if outcome in fleet and marks_whole_ships:
                shots |= dict.fromkeys(
                    layout[outcome], rng.choice([outcome, "sunk", layout[outcome]])
                )
        assert layout in Layouts(fleet, sorted(shots.items()), ordered=False)


def test_ordered_shots_that_fit_nothing_mention_the_option():
    fleet, grid = Fleet([2]), {"1 1": "sunk", "1 2": "hit"}
    for call in Layouts(fleet, grid).best, lambda: fleet.probabilities(grid):
        with refused("no_layouts", "ordered=False"):
            call()


def test_the_option_is_part_of_a_layouts():
    layouts = Layouts(Fleet([2]), {"1 1": "hit"}, ordered=False)
    assert pickle.loads(pickle.dumps(layouts)) == layouts != Layouts(Fleet([2]), {"1 1": "hit"})
    assert repr(layouts).endswith(", ordered=False)")
