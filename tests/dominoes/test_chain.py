"""Chain, against a model that keeps the tiles as they lie, and against published facts."""

import pickle
import random
from collections import Counter

import pytest
from support import refused

from gamenote import Chain, LargeTile, Tile, TileSet


class Model:
    """The main line is a list of pairs from the left. U and D are lists from the spinner out."""

    def __init__(self, has_spinner):
        self.has_spinner, self.line, self.branches, self.spinner = has_spinner, [], {}, None

    def copy(self):
        return pickle.loads(pickle.dumps(self))

    def outer_tiles(self):
        """Each with its open face last."""
        outer = {"L": self.line[0][::-1], "R": self.line[-1]} if self.line else {}
        return outer | {arm: tiles[-1] for arm, tiles in self.branches.items()}

    def ends(self):
        is_open = self.spinner in self.line[1:-1]
        ends = dict.fromkeys("UD", self.spinner[0]) if is_open else {}
        ends |= {arm: tile[1] for arm, tile in self.outer_tiles().items()}
        return {arm: ends[arm] for arm in "LRUD" if arm in ends}

    def count(self):
        if len(self.line) == 1:
            return sum(self.line[0])
        return sum(a + b if a == b else b for a, b in self.outer_tiles().values())

    def play(self, tile, arm):
        inner = self.ends().get(arm, tile.low)
        laid = inner, tile.pips - inner
        if arm == "L":
            self.line.insert(0, laid[::-1])
        else:
            (self.line if arm == "R" else self.branches.setdefault(arm, [])).append(laid)
        is_spinner = self.has_spinner and tile.is_double and not self.spinner
        self.spinner = laid if is_spinner else self.spinner
        return f"{tile}@{arm}" + "*" * is_spinner


def check_without_an_arm(chain, model, tile, arms):
    outcomes = set()
    for arm in arms:
        after = model.copy()
        after.play(tile, arm)
        outcomes.add((model.ends().get(arm), after.count()))
    if len(outcomes) == 1:
        assert chain.play(str(tile)) == chain.play(tile, arm=arms[0])
    else:
        with refused("ambiguous_move" if arms else "illegal_move"):
            chain.play(tile)
    return len(arms), len(outcomes)


@pytest.mark.parametrize("spinner", [False, True])
def test_seeded_games(spinner):
    seen = Counter()
    for seed in range(40):
        rng = random.Random(seed)
        chain, model, words, left = Chain(spinner=spinner), Model(spinner), [], list(Tile.all())
        while True:
            ends = model.ends()
            plays = [
                (t, arm) for t in left for arm in ends or "L" if not ends or ends[arm] in t.faces
            ]
            assert chain.plays(TileSet.full()) == plays
            assert (list(chain.ends.items()), chain.count) == (list(ends.items()), model.count())
            assert (str(chain), chain.tiles) == (" ".join(words), ~TileSet(left))
            assert chain.count <= 36
            assert Chain(str(chain).replace("*", ""), spinner=spinner) == chain
            for tile in left:
                arms = [arm for fitting, arm in plays if fitting is tile]
                seen[check_without_an_arm(chain, model, tile, arms)] += 1
            if not plays:
                break
            tile, arm = rng.choice(plays)
            chain = chain.play(tile, arm)
            words.append(model.play(tile, arm))
            left.remove(tile)
    assert min(seen[0, 0], seen[1, 1], seen[2, 1], seen[2, 2]) > 20
    assert (seen[4, 2] > 0) == spinner


def test_the_leads_that_score():
    counts = {str(tile): Chain().play(tile).count for tile in Tile.all()}
    scoring = {tile for tile, count in counts.items() if count > 0 and count % 5 == 0}
    assert scoring == {"3-2", "4-1", "5-0", "5-5", "6-4"}


def test_the_highest_count_that_scores_is_35():
    """The four highest ends make 36, so seeded games are checked for no more than that."""
    text = "1-1@L* 6-1@L 6-6@L 5-1@R 5-5@R 4-1@U 4-4@U 3-1@D 5-3@D"
    assert Chain(text, spinner=True).count == 35
    assert Chain(text.replace("5-3@D", "3-3@D"), spinner=True).count == 36


def test_only_the_hand_is_listed():
    assert Chain("6-4@L").plays(TileSet("6-4 4-1 3-3")) == [(Tile(4, 1), "R")]


def test_passes_and_draws_are_skipped():
    chain = Chain(" 5-5@L\tP D\n2-5@L D12\xa05-3@R ", spinner=True)
    assert repr(chain) == "Chain('5-5@L* 5-2@L 5-3@R', spinner=True)"


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        ("invalid_moves", ["5-5", "5-5@", "5-5@l", "7-1@L", "5-5@L**", "*", "PP", "D3x", "\ud800"]),
        ("invalid_moves", ["6-4@L*", "5-5@L 5-4@L 4-4@L*", "5-5@L,5-4@L"]),
        ("illegal_move", ["5-5@R", "6-4@L 4-1@L", "5-5@L 5-4@L 5-3@U"]),
        ("duplicate", ["6-4@L 6-4@R"]),
    ],
)
def test_a_text_that_is_refused(reason, texts):
    for text in texts:
        with refused(reason):
            Chain(text, spinner=True)


def test_wrong_arguments():
    with refused("invalid_moves"):
        Chain("5-5@L*")
    with refused("invalid_option"):
        Chain().play("6-4", "left")
    for call in (
        lambda: Chain().play(LargeTile(6, 4)),
        lambda: Chain().plays([Tile(6, 4)]),
        lambda: Chain(None),
        lambda: Chain(spinner=1),
    ):
        with pytest.raises(TypeError):
            call()


def test_a_chain_is_its_text_and_its_rule():
    chain = Chain("6-4@L", spinner=True)
    assert {chain, Chain(spinner=True).play("6-4"), pickle.loads(pickle.dumps(chain))} == {chain}
    assert chain != Chain("6-4@L") != "6-4@L"
    pydantic = pytest.importorskip("pydantic")
    adapter = pydantic.TypeAdapter(Chain)
    assert adapter.dump_json(chain) == b'{"text":"6-4@L","spinner":true}'
    assert adapter.validate_json(adapter.dump_json(chain)) == chain
    assert adapter.json_schema()["required"] == ["text", "spinner"]
