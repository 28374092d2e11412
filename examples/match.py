"""What the bots share: playing seeded games, and saying how sure their result is."""

import argparse
import math
import random
import statistics
from collections.abc import Callable, Mapping

from tqdm import trange


def wilson(wins: float, games: int, z: float = 1.96) -> tuple[float, float]:
    """The 95% Wilson score interval for a share of wins."""
    centre = wins + z * z / 2
    spread = z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    return (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)


def read_arguments(parser: argparse.ArgumentParser, games: int) -> argparse.Namespace:
    parser.add_argument("--games", type=int, default=games)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 2:
        parser.error("--games must be at least 2")
    return arguments


def report_shots(title: str, shots: Mapping[str, list[int]]) -> None:
    """Print each strategy's mean, and its difference from the first over the same fleets."""

    def mean(values: list[int]) -> str:
        centre = statistics.mean(values)
        spread = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
        return f"{centre:.2f} (95% interval {centre - spread:.2f} to {centre + spread:.2f})"

    (first, best), *others = shots.items()
    print(f"{title}, mean shots to win {len(best)} games\n  {first}: {mean(best)}")
    for name, values in others:
        gaps = [theirs - ours for theirs, ours in zip(values, best, strict=True)]
        print(f"  {name}: {mean(values)}, which is more by {mean(gaps)}")


def play_match(
    description: str | None, rules: list[str], game: Callable[[str, random.Random], float]
) -> None:
    """`game` returns 1 if the bot wins, 0 if it loses and 0.5 for a tie."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--rules", choices=rules, default=rules[0])
    arguments = read_arguments(parser, games=500)
    rng = random.Random(arguments.seed)
    wins = sum(game(arguments.rules, rng) for _ in trange(arguments.games, unit="game"))
    low, high = wilson(wins, arguments.games)
    print(
        f"The bot scored {wins:g} of {arguments.games} against random play: "
        f"{wins / arguments.games:.1%} (95% interval {low:.1%} to {high:.1%})"
    )
