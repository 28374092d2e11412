"""What the manual says about `Deals` in a game where players draw from a boneyard."""

import random

from gamenote import Deals, TileSet

OPENINGS = Deals(TileSet.full(), [7, 7, 14])  # two hands and the boneyard


def keeps_the_true_deal(seed, *, forgets):
    """Plays a game at random, and says whether the deductions always allowed the real hands."""
    rng = random.Random(seed)
    hands = list(rng.choice(OPENINGS))
    lacks = [TileSet()] * 3
    ends, player, passes = (rng.randrange(7),) * 2, 0, 0
    while passes < 2 and hands[0] and hands[1]:
        if playable := hands[player].matching(*ends):
            tile = rng.choice(playable)
            matched = ends[0] if tile.has_face(ends[0]) else ends[1]
            hands[player] = hands[player].minus(tile)
            ends, player, passes = (tile.other(matched), sum(ends) - matched), 1 - player, 0
        else:
            lacks[player] |= TileSet.full().matching(*ends)
            if hands[2]:
                tile = rng.choice(hands[2])
                hands[player], hands[2] = hands[player].plus(tile), hands[2].minus(tile)
                lacks[player] = TileSet() if forgets else lacks[player]
            else:
                player, passes = 1 - player, passes + 1
        if tuple(hands) not in Deals(hands[0] | hands[1] | hands[2], map(len, hands), lacks):
            return False
    return True


def test_forgetting_at_each_draw_is_sound():
    assert all(keeps_the_true_deal(seed, forgets=True) for seed in range(300))


def test_the_deduction_of_a_block_game_is_not():
    assert sum(not keeps_the_true_deal(seed, forgets=False) for seed in range(100)) > 20
