"""Exact counts, beside the rough answer that Python bots get from 10,000 random fleets."""

import random
from collections import Counter

from timing import Table, call, print_machine, under

from gamenote import BATTLESHIP, ISLANDS, Coord, CoordSet, Layouts, _core

BASELINE = "10,000 fleets by rejection"


def sample_fleets(ships: list[list[int]], rng: random.Random) -> list[int]:
    """On integer masks. Placements are counted, and only then their squares."""
    seen: Counter[int] = Counter()
    found = 0
    while found < 10_000:
        taken, fleet = 0, []
        for placements in ships:
            mask = rng.choice(placements)
            if taken & mask:
                break
            taken |= mask
            fleet.append(mask)
        else:
            found += 1
            seen.update(fleet)
    return [sum(n for mask, n in seen.items() if mask >> square & 1) for square in range(100)]


def logs_of_games(count: int, rng: random.Random) -> list[dict[Coord, str]]:
    """The shots before each move of whole games of exact greedy play."""
    logs = []
    for hidden in rng.sample(Layouts(BATTLESHIP), count):
        shots: dict[Coord, str] = {}
        while shot := Layouts(BATTLESHIP, shots).best():
            logs.append(dict(shots))
            name = next((name for name, ship in hidden.items() if shot in ship), None)
            fired = CoordSet(shots).plus(shot)
            shots[shot] = "miss" if not name else name if hidden[name] <= fired else "hit"
    return logs


def main() -> None:
    print_machine("")
    rng = random.Random(0)
    ships = [[p.bits for turn in ship for p in turn.placements()] for ship in BATTLESHIP.values()]
    islands = [[p.bits for p in shape.placements()] for shape in ISLANDS.values()]
    baseline = {BASELINE: call(lambda: sample_fleets(ships, rng))}
    hardest = call(lambda: Layouts(BATTLESHIP, {Coord(1, 1): "miss"}).counts())
    logs = logs_of_games(6, rng)
    layouts = Layouts(BATTLESHIP, {Coord(1, 1): "miss"})
    table = Table(rounds=5)
    for kernel in _core.kernels():
        table.costs(
            f"Battleship after one miss, {kernel}", under(hardest, kernel=kernel), baseline, 3
        )
    moves = call(lambda: [Layouts(BATTLESHIP, log).best() for log in logs], len(logs))
    table.faster("a move, over whole games", moves, baseline, 3)
    rough = {BASELINE: call(lambda: sample_fleets(islands, rng))}
    table.faster("Islands on an empty board", call(lambda: Layouts(ISLANDS).counts()), rough, 4)
    choice = call(lambda: [rng.choice(layouts) for _ in range(50)], 50)
    table.faster("random.choice(layouts)", choice, {"the count": hardest}, 20)


if __name__ == "__main__":
    main()
