"""What Islands and Battleship share: answering a shot, and two ways to choose one."""

import random
from collections.abc import Callable, Mapping

from gamenote import Coord, CoordSet, Layouts, density

Fleet = Mapping[str, CoordSet | tuple[CoordSet, ...]]
Shots = dict[Coord, str]  # in the order fired
Hunter = Callable[[Fleet, Shots], Coord]


def outcome(hidden: Mapping[str, CoordSet], shots: Shots, shot: Coord) -> str:
    """What the owner of the fleet announces: a miss, a hit, or the name of the ship that sank."""
    for name, ship in hidden.items():
        if shot in ship:
            return name if ship <= CoordSet(shots).plus(shot) else "hit"
    return "miss"


def has_won(fleet: Fleet, shots: Shots) -> bool:
    return set(fleet) <= set(shots.values())


def by_layouts(fleet: Fleet, shots: Shots) -> Coord:
    shot = Layouts(fleet, shots).best()
    if shot is None:
        raise ValueError("every ship is sunk")
    return shot


def by_density(fleet: Fleet, shots: Shots) -> Coord:
    """Count each ship alone, and ignore the hits that must belong to a ship that has sunk."""
    afloat = {name: [s] if isinstance(s, CoordSet) else s for name, s in fleet.items()}
    hits = sunk = CoordSet()
    for square, announced in shots.items():
        hits = hits if announced == "miss" else hits.plus(square)
        if announced in afloat:
            certain = ~CoordSet()
            for shape in afloat.pop(announced):
                for place in shape.placements(avoid=~hits | sunk):
                    certain &= place if square in place else certain
            sunk |= certain
    shapes = [shape for ship in afloat.values() for shape in ship]
    avoid = CoordSet(shots) - hits | sunk
    through_hits = [density(shapes, avoid=avoid, hits=CoordSet([hit])) for hit in hits - sunk]
    anywhere = density(shapes, avoid=avoid)
    return max(
        ~CoordSet(shots),
        key=lambda at: (sum(c[at.index] for c in through_hits), anywhere[at.index]),
    )


def shots_needed(hunter: Hunter, fleet: Fleet, hidden: Mapping[str, CoordSet]) -> int:
    shots: Shots = {}
    while not has_won(fleet, shots):
        shot = hunter(fleet, shots)
        shots[shot] = outcome(hidden, shots, shot)
    return len(shots)


def compare_hunters(title: str, fleet: Fleet, description: str | None) -> None:
    """Play both strategies against the same fleets, through_hits hidden uniformly at random."""
    from match import read_arguments, report_shots
    from tqdm import trange

    arguments = read_arguments(description)
    rng = random.Random(arguments.seed)
    layouts = Layouts(fleet)
    # The first shots are the slowest to choose, and most games share them.
    cache: dict[tuple[tuple[Coord, str], ...], Coord] = {}

    def by_cached_layouts(fleet: Fleet, shots: Shots) -> Coord:
        history = tuple(shots.items())
        if history not in cache:
            cache[history] = by_layouts(fleet, shots)
        return cache[history]

    needed: dict[str, list[int]] = {"Layouts": [], "density": []}
    for _ in trange(arguments.games, unit="game"):
        hidden = rng.choice(layouts)
        needed["Layouts"].append(shots_needed(by_cached_layouts, fleet, hidden))
        needed["density"].append(shots_needed(by_density, fleet, hidden))
    report_shots(title, needed)
