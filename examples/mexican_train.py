"""Mexican Train: the longest train that a hand of double-twelve dominoes can lay from the engine.

Give a hand and the engine's face, as in `mexican_train.py "12-9 9-4 4-4 7-1" 12`. Without them,
it deals a hand.
"""

import argparse
import random
from functools import cache

from gamenote import LargeTile, LargeTileSet, NotationError

Train = tuple[LargeTile, ...]


def longest_train(hand: LargeTileSet, engine: int) -> Train:
    """Among trains of the same length, this prefers the one that leaves the fewest pips in hand."""

    @cache  # Many orders of play leave the same tiles and the same open end.
    def best(tiles: LargeTileSet, end: int) -> Train:
        trains = ((tile, *best(tiles.minus(tile), tile.other(end))) for tile in tiles.matching(end))
        return max(trains, key=lambda train: (len(train), LargeTileSet(train).pips), default=())

    return best(hand, engine)


def show(train: Train, end: int) -> str:
    """Turn each tile so that it matches the one before it."""
    laid = []
    for tile in train:
        laid.append(f"[{end}|{tile.other(end)}]")
        end = tile.other(end)
    return "".join(laid)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hand", nargs="?")
    parser.add_argument(
        "engine", nargs="?", type=int, choices=range(13), default=12, metavar="engine"
    )
    arguments = parser.parse_args()
    if arguments.hand is None:
        boneyard = LargeTileSet.full().minus(LargeTile(12, 12))
        hand = LargeTileSet(random.Random(1).sample(list(boneyard), 15))
    else:
        try:
            hand = LargeTileSet.parse(arguments.hand, strict=False)
        except NotationError as error:
            parser.error(str(error))
    train = longest_train(hand, arguments.engine)
    left = hand - LargeTileSet(train)
    print(f"Hand:  {hand}")
    print(f"Train: {show(train, arguments.engine) or 'no tile matches the engine'}")
    print(f"Left:  {left or 'nothing'} ({left.pips} pips)")


if __name__ == "__main__":
    main()
