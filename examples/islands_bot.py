"""The Game of Islands: a hunter that shoots by density against one that shoots at random.

Each hunts five hidden islands, and whoever needs fewer shots wins. A shot is a hit or a miss,
and an island is shown once all its squares are hit.
"""

import random
from collections.abc import Callable, Iterable

from match import play_match

from gamenote import ISLANDS, Coord, CoordSet, density

# From the shapes still hidden, the squares that they cannot be on, and the hits on them, a shot.
Hunter = Callable[[Iterable[CoordSet], CoordSet, CoordSet], Coord]


def by_density(shapes: Iterable[CoordSet], ruled_out: CoordSet, hits: CoordSet) -> Coord:
    counts = density(shapes, avoid=ruled_out, hits=hits)
    return Coord.from_index(counts.index(max(counts)))


def hide_islands(rng: random.Random) -> dict[str, CoordSet]:
    islands = {}
    taken = CoordSet()
    for name, shape in ISLANDS.items():
        islands[name] = rng.choice(shape.placements(avoid=taken))
        taken |= islands[name]
    return islands


def shots_needed(hunter: Hunter, hidden: dict[str, CoordSet]) -> int:
    ruled_out = hits = CoordSet()
    while hidden:
        shot = hunter([ISLANDS[name] for name in hidden], ruled_out, hits)
        struck = next((name for name, island in hidden.items() if shot in island), None)
        if struck is None:
            ruled_out = ruled_out.plus(shot)
            continue
        hits = hits.plus(shot)
        if hidden[struck] <= hits:
            ruled_out |= hidden[struck]
            hits -= hidden.pop(struck)
    return len(ruled_out)


def play_game(rng: random.Random) -> float:
    def at_random(_: Iterable[CoordSet], ruled_out: CoordSet, hits: CoordSet) -> Coord:
        return rng.choice(~(ruled_out | hits))

    ours, theirs = (shots_needed(hunter, hide_islands(rng)) for hunter in (by_density, at_random))
    return 0.5 if ours == theirs else float(ours < theirs)


if __name__ == "__main__":
    play_match(__doc__, play_game)
