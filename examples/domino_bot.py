"""Partnership dominoes without a boneyard: two Monte Carlo players against two random ones.

In the block game, the team that goes out first wins, or else the one with fewer pips. In All Fives,
a play scores a count that is a multiple of five, and that team also scores the other's pips.
"""

import random
from typing import NamedTuple

from match import play_match

from gamenote import Chain, Deals, Tile, TileSet

SAMPLES = 30  # guesses at the hidden hands, for each decision
Play = tuple[Tile, str] | None


class Game(NamedTuple):
    chain: Chain  # it has a spinner in All Fives
    hands: tuple[TileSet, ...]  # the mover's first
    team: int  # the mover's: 1 for the bots, or -1
    lead: int = 0  # the bots' points less the others'
    passes: int = 0

    def plays(self) -> list[Play]:
        return [*self.chain.plays(self.hands[0])] or [None]

    def after(self, play: Play) -> "Game":
        chain = self.chain.play(*play) if play else self.chain
        points = chain.count if play and chain.spinner and chain.count % 5 == 0 else 0
        hands = *self.hands[1:], self.hands[0] - chain.tiles
        passes = 0 if play else self.passes + 1
        return Game(chain, hands, -self.team, self.lead + self.team * points, passes)

    def score(self) -> float | None:
        """1 if the bots have won, 0 if they have lost, 0.5 for a tie, and None until then."""
        if self.passes < 4 and self.hands[3]:
            return None
        own, other = ((self.hands[i] | self.hands[i + 2]).pips for i in (0, 1))
        won = -max(own, 1) if not self.hands[3] or other < own else other * (own < other)
        lead = self.lead + self.team * won
        return (lead > 0) + (lead == 0) / 2


def best_play(game: Game, lacks: list[TileSet], rng: random.Random) -> Play:
    """The play that wins most often over deals that fit what the mover knows."""
    wins = dict.fromkeys(game.plays(), 0.0)
    deals = Deals(~game.chain.tiles, map(len, game.hands), [~game.hands[0], *lacks[1:]])
    for _ in range(SAMPLES * (len(wins) > 1)):
        guess = game._replace(hands=rng.choice(deals))
        for play in wins:
            end = guess.after(play)
            while (score := end.score()) is None:
                end = end.after(rng.choice(end.plays()))
            wins[play] += score
    return max(wins, key=wins.__getitem__)


def play_game(rules: str, rng: random.Random) -> float:
    hands = rng.choice(Deals(TileSet.full(), [7] * 4))
    game = Game(Chain(spinner=rules == "all-fives"), hands, rng.choice([1, -1]))
    lacks = [TileSet()] * 4
    while (score := game.score()) is None:
        play = best_play(game, lacks, rng) if game.team == 1 else rng.choice(game.plays())
        if play is None:  # nobody draws, so this player will never have any of the ends
            lacks[0] |= TileSet.full().matching(*game.chain.ends.values())
        game, lacks = game.after(play), [*lacks[1:], lacks[0]]
    return score


if __name__ == "__main__":
    play_match(__doc__, ["block", "all-fives"], play_game)
