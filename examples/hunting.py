"""What the Battleship and Islands examples share: the rules, and a match between two bots."""

import argparse
import random
from collections.abc import Callable, Mapping
from functools import cache, partial

from gamenote import BATTLESHIP, Coord, CoordSet, Fleet, density

RULES = {
    "classic": Fleet(BATTLESHIP),
    "russian": Fleet([4, 3, 3, 2, 2, 2, 1, 1, 1, 1], touching=False),
    "6x6": Fleet([3, 2, 2, 1, 1, 1, 1], size=(6, 6), touching=False),
}

Shots = tuple[tuple[Coord, str], ...]  # each square and its outcome, in the order fired
Bot = Callable[[Shots], Coord | None]  # gives None when no ship is left


def board(fleet: Fleet) -> CoordSet:
    rows, cols = fleet.size
    return CoordSet(at for at in Coord.all() if at.row <= rows and at.col <= cols)


def surely_sunk(fleet: Fleet, shots: Shots) -> CoordSet:
    """The hits that belong to a sunk ship, whichever way that ship lies."""
    hits = sunk = CoordSet()
    for square, outcome in shots:
        if outcome != "miss":
            hits = hits.plus(square)
        if outcome in fleet:
            certain = ~CoordSet()
            for shape in fleet[outcome]:
                for place in shape.placements(avoid=~hits | sunk):
                    if square in place:
                        certain &= place
            sunk |= certain
    return sunk


def corners(square: Coord) -> CoordSet:
    alone = CoordSet([square])
    return alone.neighbors(diagonal=True) - alone.neighbors()


def by_density(fleet: Fleet, shots: Shots) -> Coord | None:
    """Count each ship alone, on the squares that misses and sunk ships leave open.

    Where ships may not touch, it supposes that they are straight.
    """
    outcomes = {outcome for _, outcome in shots}
    shapes = [shape for name, ship in fleet.items() if name not in outcomes for shape in ship]
    if not shapes:
        return None
    tried = CoordSet(square for square, _ in shots)
    sunk = surely_sunk(fleet, shots)
    hits = CoordSet(square for square, outcome in shots if outcome != "miss") - sunk
    avoid = ~board(fleet) | tried - hits
    if not fleet.touching:
        avoid |= sunk.neighbors(diagonal=True)
        for hit in hits:
            avoid |= corners(hit)
    through_hits = [density(shapes, avoid=avoid, hits=CoordSet([hit])) for hit in hits]
    anywhere = density(shapes, avoid=avoid)
    return max(
        board(fleet) - tried,
        key=lambda at: (sum(counts[at.index] for counts in through_hits), anywhere[at.index]),
    )


def shots_needed(bot: Bot, fleet: Fleet, layout: Mapping[str, CoordSet]) -> int:
    shots: Shots = ()
    while (square := bot(shots)) is not None:
        shots += ((square, fleet.outcome(layout, shots, square)),)
    return len(shots)


def compare_bots(fleets: Mapping[str, Fleet], description: str | None) -> None:
    """Let both bots hunt the same random layouts of each fleet."""
    # These need tqdm, which the game in battleship.py does without.
    from match import read_arguments, report_shots
    from tqdm import trange

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--rules", choices=fleets, help="play only this game")
    arguments = read_arguments(parser, games=100)
    for title in [arguments.rules] if arguments.rules else fleets:
        fleet, rng = fleets[title], random.Random(arguments.seed)
        bots: dict[str, Bot] = {
            # The first shots are the slowest to choose, and most games share them.
            "Fleet.best": cache(fleet.best),
            "density": partial(by_density, fleet),
        }
        needed: dict[str, list[int]] = {name: [] for name in bots}
        for _ in trange(arguments.games, desc=title, unit="game"):
            layout = fleet.place(rng)
            for name, bot in bots.items():
                needed[name].append(shots_needed(bot, fleet, layout))
        report_shots(title, needed)
