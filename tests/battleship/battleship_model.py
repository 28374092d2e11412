"""Battleship in plain Python sets, as a model for Layouts and Fleet."""

import itertools
from functools import cache

from gamenote import Coord, CoordSet

DOT, PAIR, BAR, BEND = map(CoordSet, ["1 1", "1 1, 1 2", "1 1, 1 2, 1 3", "1 1, 2 1, 2 2"])
SHIPS = [[DOT], [PAIR], PAIR.rotations(), BAR.rotations(), BEND.rotations(), [DOT, PAIR]]
SHIPS += [[PAIR, PAIR.shift(3, 3), PAIR], [CoordSet("1 1, 2 2")]]
HOOK = CoordSet("1 1, 1 2, 2 2, 3 2, 3 3, 4 2")
HOOKS = [*HOOK.rotations(), *CoordSet(Coord(c.col, c.row) for c in HOOK).rotations()]


@cache
def translations(shape):
    return [
        frozenset((c.row + down, c.col + right) for c in shape)
        for down, right in itertools.product(range(-9, 10), repeat=2)
    ]


def placements(shapes, allowed):
    turns = [shapes] if isinstance(shapes, CoordSet) else shapes
    moved = itertools.chain.from_iterable(map(translations, turns))
    return sorted({ship for ship in moved if ship <= allowed}, key=sorted)


def can_lie_together(ships, touching):
    reach = 0 if touching else 1
    return all(
        max(abs(a[0] - b[0]), abs(a[1] - b[1])) > reach
        for one, other in itertools.combinations(ships, 2)
        for a, b in itertools.product(one, other)
    )


def as_set(ship):
    return CoordSet(Coord(*square) for square in ship)


def true_outcomes(layout, squares, sinks=True):
    """For each shot, everything that a referee could truly say of it. The first is the plainest."""
    afloat = {name: set(ship) for name, ship in layout.items()}
    for square in squares:
        name = next((name for name in afloat if (square.row, square.col) in afloat[name]), None)
        if not name:
            yield ["miss"]
            continue
        afloat[name].remove((square.row, square.col))
        sunk = [] if afloat[name] else [name, "sunk", as_set(layout[name])]
        yield sunk if sunk and sinks else [*sunk, "hit", ("hit", name)]


def fits_in_order(layout, shots, sinks):
    outcomes = zip(shots.values(), true_outcomes(layout, shots, sinks), strict=True)
    return all(said in true for said, true in outcomes)


def fits_as_a_grid(layout, shots, sinks):
    """Any squares of a sunk ship may say so, and with `sinks`, one must."""
    unexplained = {
        (square.row, square.col): said for square, said in shots.items() if said != "miss"
    }
    for name, ship in layout.items():
        marks = [unexplained.pop(square) for square in ship if square in unexplained]
        sinkings = [mark for mark in marks if mark not in ("hit", ("hit", name))]
        has_sunk = len(marks) == len(ship)
        allowed = [name, "sunk", as_set(ship)] if has_sunk else []
        if any(mark not in allowed for mark in sinkings) or (has_sunk and sinks and not sinkings):
            return False
    return not unexplained


def brute_force(fleet, shots, sinks=True, touching=True, size=(10, 10), fits=fits_in_order):
    board = {(c.row, c.col): c for c in Coord.all() if c.row <= size[0] and c.col <= size[1]}
    allowed = {pair for pair, square in board.items() if shots.get(square) != "miss"}
    for ships in itertools.product(*(placements(shapes, allowed) for shapes in fleet.values())):
        layout = dict(zip(fleet, ships, strict=True))
        if can_lie_together(ships, touching) and fits(layout, shots, sinks):
            yield tuple(map(as_set, ships))


def pond_game(rng):
    """Up to four ships in a small pond, and shots at them that now and then lie."""
    top, left = rng.randint(1, 8), rng.randint(1, 7)
    pond = {(top + row, left + col) for row in range(3) for col in range(4)}
    fleet = {name: rng.choice(SHIPS) for name in "abcd"[: rng.randint(0, 4)]}
    options = {"sinks": rng.random() < 0.7, "touching": rng.random() < 0.7}
    for _ in range(30):
        hidden = {name: rng.choice(placements(shapes, pond)) for name, shapes in fleet.items()}
        if can_lie_together(hidden.values(), options["touching"]):
            break
    shots = {c: "miss" for c in Coord.all() if (c.row, c.col) not in pond}
    fired = [Coord(*square) for square in rng.sample(sorted(pond), rng.randint(len(fleet), 12))]
    for square, true in zip(fired, true_outcomes(hidden, fired, options["sinks"]), strict=True):
        shots[square] = rng.choice(true)
        if rng.random() < 0.03:
            hits = [("hit", name) for name in fleet]
            shots[square] = rng.choice(["miss", "hit", "sunk", CoordSet([square]), *fleet, *hits])
    return fleet, shots, options
