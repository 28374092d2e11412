"""Fleet and Layouts, beside what Python bots do: place random fleets until their ships fit."""

import random
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from timing import Clock, Table, call, print_machine, under

from gamenote import BATTLESHIP, ISLANDS, Coord, Fleet, Layouts, _core

BASELINE = "10,000 fleets by rejection"
GAMES = {
    "classic": Fleet(BATTLESHIP),
    "Russian": Fleet([4, 3, 3, 2, 2, 2, 1, 1, 1, 1], touching=False),
    "6x6": Fleet([3, 2, 2, 1, 1, 1, 1], size=(6, 6), touching=False),
}

Log = tuple[tuple[Coord, str], ...]


def masks_of(fleet: Fleet) -> list[list[tuple[int, int]]]:
    """Each ship's placements, each with the squares that it keeps from other ships."""
    return [
        [
            (p.bits, (p if fleet.touching else p | p.neighbors(diagonal=True)).bits)
            for turn in ship
            for p in turn.placements()
        ]
        for ship in fleet.values()
    ]


def place_by_rejection(ships: list[list[tuple[int, int]]], rng: random.Random) -> list[int]:
    while True:
        taken, fleet = 0, []
        for placements in ships:
            mask, blocked = rng.choice(placements)
            if taken & mask:
                break
            taken |= blocked
            fleet.append(mask)
        else:
            return fleet


def sample_fleets(ships: list[list[tuple[int, int]]], rng: random.Random) -> list[int]:
    """On integer masks. Placements are counted, and only then their squares."""
    seen = Counter(mask for _ in range(10_000) for mask in place_by_rejection(ships, rng))
    return [sum(n for mask, n in seen.items() if mask >> square & 1) for square in range(100)]


def logs_of_games(fleet: Fleet, count: int, rng: random.Random) -> dict[Log, float]:
    """The shots before each move of whole games, with the time that the move took.

    In every other game, a ship that sinks is not named.
    """
    logs = {}
    for game in range(count):
        hidden = fleet.place(rng)
        shots: Log = ()
        while True:
            started = time.perf_counter()
            shot = fleet.best(shots, rng=rng)
            if not shot:
                break
            logs[shots] = time.perf_counter() - started
            said = fleet.outcome(hidden, shots, shot)
            shots += ((shot, "sunk" if game % 2 and said in fleet else said),)
    return logs


def repeated(function: Callable[[], object], times: int) -> Clock:
    return call(lambda: [function() for _ in range(times)], times)


def compare_fleets(table: Table, baseline: dict[str, Clock], rng: random.Random) -> None:
    for name, times, goal in ("classic", 2_000, 2), ("Russian", 100, 20):
        ours = repeated(partial(GAMES[name].place, rng), times)
        peer = repeated(partial(place_by_rejection, masks_of(GAMES[name]), rng), times)
        table.faster(f"`place`, {name}", ours, {"one fleet by rejection": peer}, goal)
    for name, fleet in GAMES.items():
        seconds = logs_of_games(fleet, 10, rng)
        logs = sorted(seconds, key=seconds.__getitem__)
        for which, log in (
            ("median", logs[len(logs) // 2]),
            ("slowest in 100", logs[-len(logs) // 100]),
        ):
            move = call(partial(fleet.probabilities, log))
            table.costs(
                f"`probabilities`, {name}, {which}", move, baseline, 2 * (which != "median")
            )


def main() -> None:
    print_machine("")
    rng = random.Random(0)
    ships, islands = masks_of(GAMES["classic"]), masks_of(Fleet(ISLANDS))
    baseline = {BASELINE: call(lambda: sample_fleets(ships, rng))}
    hardest = call(lambda: Layouts(BATTLESHIP, {Coord(1, 1): "miss"}).counts())
    logs = logs_of_games(GAMES["classic"], 6, rng)
    layouts = Layouts(BATTLESHIP, {Coord(1, 1): "miss"})
    table = Table(rounds=5)
    compare_fleets(table, baseline, rng)
    for kernel in _core.kernels():
        table.costs(
            f"`Layouts`, classic after one miss, {kernel}",
            under(hardest, kernel=kernel),
            baseline,
            3,
        )
    moves = call(lambda: [Layouts(BATTLESHIP, log).best() for log in logs], len(logs))
    table.faster("`Layouts`, the mean move of a classic game", moves, baseline, 3)
    rough = {BASELINE: call(lambda: sample_fleets(islands, rng))}
    table.faster(
        "`Layouts`, Islands on an empty board", call(lambda: Layouts(ISLANDS).counts()), rough, 4
    )
    choice = call(lambda: [rng.choice(layouts) for _ in range(50)], 50)
    table.faster("`random.choice(layouts)`", choice, {"the count": hardest}, 20)


if __name__ == "__main__":
    main()
