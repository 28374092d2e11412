"""What a bot does: set arithmetic, sampling hidden hands, shot maps and whole games."""

import random
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import dominoes
import numpy as np
from timing import Clock, Table, call, peak_bytes, print_machine, statement

from gamenote import Chain, Coord, CoordSet, Deals, Tile, TileSet, density

SAMPLES = 100


def played(moves: int) -> Any:
    """A game of the dominoes package that is still on after this many random moves."""
    while True:
        game = dominoes.Game.new()
        for _ in range(moves):
            if game.result is None:
                game.make_move(*random.choice(game.valid_moves))
        if game.result is None:
            return game


def knowledge(game: Any) -> tuple[TileSet, list[int], list[TileSet]]:
    """What the player to move knows of the three other hands."""
    others = [player for player in range(4) if player != game.turn]
    unseen = TileSet(Tile.of(d.first, d.second) for player in others for d in game.hands[player])
    missing = game.missing_values()
    return (
        unseen,
        [len(game.hands[p]) for p in others],
        [unseen.matching(*missing[p]) for p in others],
    )


def samplers(games: Sequence[Any]) -> tuple[Clock, dict[str, Clock]]:
    known = [knowledge(game) for game in games]

    def ours() -> None:
        for arguments in known:
            deals = Deals(*arguments)
            for _ in range(SAMPLES):
                random.choice(deals)

    def theirs() -> None:
        for game in games:
            for _ in range(SAMPLES):
                game.random_possible_hands()

    return call(ours, len(games)), {"`random_possible_hands`": call(theirs, len(games))}


def share_that_fits(game: Any) -> float:
    unseen, sizes, excluded = knowledge(game)
    return len(Deals(unseen, sizes, excluded)) / len(Deals(unseen, sizes))


def shot_maps() -> tuple[Clock, dict[str, Clock]]:
    ships = [CoordSet(Coord(1, col + 1) for col in range(size)) for size in (5, 4, 3, 3, 2)]
    fleet = [turn for ship in ships for turn in ship.rotations()]
    misses = CoordSet(random.sample(Coord.all(), 20))
    masks = [placement.to_mask() for shape in fleet for placement in shape.placements()]
    names: dict[str, Any] = {"density": density, "fleet": fleet, "misses": misses, "np": np}
    # float32 is the type that NumPy multiplies fastest.
    names["matrix"] = np.array([list(mask) for mask in masks], np.float32)
    names["missed"] = np.array(list(misses.to_mask()), np.float32)
    ours, theirs = (
        "density(fleet, avoid=misses)",
        "(matrix @ missed == 0).astype(np.float32) @ matrix",
    )
    assert eval(ours, names.copy()) == eval(theirs, names.copy()).tolist()
    return statement(ours, names, loops=20), {"NumPy products": statement(theirs, names, loops=20)}


def random_game() -> int:
    """Play a block game to its end, and return the pips that are left."""
    hands = list(random.choice(OPENINGS))
    chain = Chain()
    player = passes = 0
    while hands[player - 1] and passes < 4:
        if plays := chain.plays(hands[player]):
            tile, arm = random.choice(plays)
            chain, hands[player], passes = chain.play(tile, arm), hands[player].minus(tile), 0
        else:
            passes += 1
        player = (player + 1) % 4
    return sum(hand.pips for hand in hands)


def random_dominoes_game() -> None:
    game = dominoes.Game.new()
    while game.result is None:
        game.make_move(*random.choice(game.valid_moves))


def repeated(function: Callable[[], object], times: int = 200) -> Clock:
    return call(lambda: [function() for _ in range(times)], times)


OPENINGS = Deals(TileSet.full(), [7] * 4)


def main() -> None:
    print_machine("dominoes numpy")
    random.seed(0)
    table = Table(rounds=9)

    many = random.sample(Tile.all(), 21)
    ours, theirs = (
        statement("a - b", {"a": s(many), "b": s(many[:7])}) for s in (TileSet, frozenset)
    )
    table.faster("21 tiles minus 7", ours, {"`frozenset`": theirs}, 5)

    games = [played(random.randint(8, 16)) for _ in range(500)]
    table.faster("`Deals` and 100 samples, mid-game", *samplers(games[:50]), 40)
    tightest = sorted(games, key=share_that_fits)[:5]
    table.faster("the same, tightest 1% of positions", *samplers(tightest), 1)

    table.faster("`density` of the fleet, 20 misses", *shot_maps(), 5)
    table.faster(
        "a random block game",
        repeated(random_game),
        {"`dominoes`": repeated(random_dominoes_game)},
        8,
    )

    print(f"\nA set is one allocation of {sys.getsizeof(TileSet())} bytes.")
    for sizes in [7, 7, 7, 7], [5, 5, 5, 5, 4, 4]:
        size = peak_bytes(partial(Deals, TileSet.full(), sizes))
        print(f"`Deals` for hands of {sizes} takes {size / 1e3:.0f} kB.")


if __name__ == "__main__":
    main()
