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
    """Each ship is counted alone. A hit is set aside once a sunk ship must have covered it."""
    turns = {name: [s] if isinstance(s, CoordSet) else s for name, s in fleet.items()}
    struck = sunk = CoordSet()
    for square, said in shots.items():
        struck = struck if said == "miss" else struck.plus(square)
        if said in turns:
            certain = ~CoordSet()
            for shape in turns.pop(said):
                for place in shape.placements(avoid=~struck | sunk):
                    certain &= place if square in place else certain
            sunk |= certain
    shapes = [shape for ship in turns.values() for shape in ship]
    avoid = CoordSet(shots) - struck | sunk
    each = [density(shapes, avoid=avoid, hits=CoordSet([hit])) for hit in struck - sunk]
    anywhere = density(shapes, avoid=avoid)
    return max(
        ~CoordSet(shots), key=lambda at: (sum(c[at.index] for c in each), anywhere[at.index])
    )


def shots_needed(hunter: Hunter, fleet: Fleet, hidden: Mapping[str, CoordSet]) -> int:
    shots: Shots = {}
    while not has_won(fleet, shots):
        shot = hunter(fleet, shots)
        shots[shot] = outcome(hidden, shots, shot)
    return len(shots)


def compare_hunters(title: str, fleet: Fleet, description: str | None) -> None:
    """Let both hunt the same fleets, each hidden uniformly at random."""
    from match import read_arguments, report_shots
    from tqdm import trange

    arguments = read_arguments(description)
    rng = random.Random(arguments.seed)
    layouts = Layouts(fleet)
    # The first shots are the slowest to choose, and most games share them.
    book: dict[tuple[tuple[Coord, str], ...], Coord] = {}

    def by_book(fleet: Fleet, shots: Shots) -> Coord:
        log = tuple(shots.items())
        if log not in book:
            book[log] = by_layouts(fleet, shots)
        return book[log]

    needed: dict[str, list[int]] = {"Layouts": [], "density": []}
    for _ in trange(arguments.games, unit="game"):
        hidden = rng.choice(layouts)
        needed["Layouts"].append(shots_needed(by_book, fleet, hidden))
        needed["density"].append(shots_needed(by_density, fleet, hidden))
    report_shots(title, needed)
