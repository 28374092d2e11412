"""Partnership block dominoes: two Monte Carlo players against two random ones.

Four players hold seven tiles each. The first to run out wins for their team; if nobody can play,
the team with fewer pips wins.

What it deduces from a pass holds only because nobody draws. For a game with a boneyard, see
"Draw games" in docs/dominoes.md.
"""

import random
from dataclasses import dataclass, replace

from match import play_match

from gamenote import Deals, Tile, TileSet

SAMPLES = 30  # guesses at the hidden hands, for each decision
OPENINGS = Deals(TileSet.full(), [7, 7, 7, 7])

Move = tuple[Tile, int]  # a tile, and the face of it that is matched


@dataclass
class Game:
    hands: list[TileSet]
    player: int
    ends: tuple[int, ...] = ()
    passes: int = 0

    def moves(self) -> list[Move]:
        hand = self.hands[self.player]
        if not self.ends:
            return [(tile, tile.high) for tile in hand]
        return [(tile, end) for end in set(self.ends) for tile in hand.matching(end)]

    def play(self, move: Move | None) -> None:
        self.passes = 0 if move else self.passes + 1
        if move:
            tile, face = move
            self.hands[self.player] = self.hands[self.player].minus(tile)
            self.ends = (tile.other(face), sum(self.ends) - face) if self.ends else tile.faces
        self.player = (self.player + 1) % 4

    def is_over(self) -> bool:
        return self.passes == 4 or not all(self.hands)

    def score(self) -> float:
        """1 if players 0 and 2 have won, 0 if they have lost, and 0.5 for a tie."""
        if not all(self.hands):
            return float(not (self.hands[0] and self.hands[2]))
        ours, theirs = ((self.hands[team] | self.hands[team + 2]).pips for team in (0, 1))
        return 0.5 if ours == theirs else float(ours < theirs)


def random_move(game: Game, rng: random.Random) -> Move | None:
    moves = game.moves()
    return rng.choice(moves) if moves else None


def best_move(game: Game, lacks: list[TileSet], rng: random.Random) -> Move | None:
    """The move that wins most often over deals that fit what this player knows."""
    scores = dict.fromkeys(game.moves(), 0.0)
    if len(scores) < 2:
        return next(iter(scores), None)
    in_play = game.hands[0] | game.hands[1] | game.hands[2] | game.hands[3]  # not yet played
    excluded = lacks.copy()
    excluded[game.player] = ~game.hands[game.player]  # the only hand that it may look at
    deals = Deals(in_play, map(len, game.hands), excluded)
    for _ in range(SAMPLES):
        deal = rng.choice(deals)
        for move in scores:
            guess = replace(game, hands=list(deal))
            guess.play(move)
            while not guess.is_over():
                guess.play(random_move(guess, rng))
            scores[move] += guess.score()
    return max(scores, key=scores.__getitem__)


def play_game(rng: random.Random) -> float:
    game = Game(list(rng.choice(OPENINGS)), player=rng.randrange(4))
    lacks = [TileSet()] * 4
    while not game.is_over():
        move = random_move(game, rng) if game.player % 2 else best_move(game, lacks, rng)
        if move is None:  # a pass shows everyone that this player has neither end
            lacks[game.player] |= TileSet.full().matching(*game.ends)
        game.play(move)
    return game.score()


if __name__ == "__main__":
    play_match(__doc__, play_game)
