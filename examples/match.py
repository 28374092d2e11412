"""What the two bots share: playing a seeded match, and saying how sure its result is."""

import argparse
import math
import random
from collections.abc import Callable

from tqdm import trange


def wilson(wins: float, games: int, z: float = 1.96) -> tuple[float, float]:
    """The 95% Wilson score interval for a share of wins."""
    centre = wins + z * z / 2
    spread = z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    return (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)


def play_match(description: str | None, game: Callable[[random.Random], float]) -> None:
    """`game` returns 1 if the bot wins, 0 if it loses and 0.5 for a tie."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    rng = random.Random(arguments.seed)
    wins = sum(game(rng) for _ in trange(arguments.games, unit="game"))
    low, high = wilson(wins, arguments.games)
    print(
        f"The bot scored {wins:g} of {arguments.games} against random play: "
        f"{wins / arguments.games:.1%} (95% interval {low:.1%} to {high:.1%})"
    )
