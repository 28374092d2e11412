"""gamenote.picture: heat maps, the two sides of a board, domino tables and PNGs."""

import itertools
import random
import re
import struct
import sys
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from support import refused

from gamenote import Chain, ChessGame, Fleet, Layouts, Picture, Position, Tile, TileSet, picture
from gamenote._drawing import chains, chess, squares

SHOGI = Position("k8/9/9/9/9/9/9/9/+P7K b G", "sfen")


def elements(drawn, tag):
    return ElementTree.fromstring(drawn.svg).findall("{*}" + tag)


def texts(drawn):
    return [text.text for text in elements(drawn, "text")]


def pieces(drawn):
    """Each piece of chess, by its row and its column in the picture."""
    found = {}
    for piece in elements(drawn, "g"):
        x, y = map(int, re.findall(r"\d+", piece.get("transform")))
        found[y // chess.CELL, x // chess.CELL] = piece.get("aria-label")
    return found


def test_a_chess_board_from_either_side():
    position = Position("k7/8/8/8/8/8/8/1Q~5K w", "fen")
    first, second = (picture(position, side=side) for side in ("first", "second"))
    assert first.svg == first._repr_svg_() == position._repr_svg_()
    assert pieces(first) == {(0, 0): "k", (7, 1): "Q", (7, 7): "K"}
    assert pieces(second) == {(7, 7): "k", (0, 6): "Q", (0, 0): "K"}
    assert (texts(first)[:2], texts(second)[:2]) == (["a", "8"], ["h", "1"])
    assert "~" in texts(first)
    assert first.svg.isascii()


def test_other_boards_from_the_second_side():
    assert texts(picture(Position("K1/1k", "fairy"), side="second")) == [*"ba1k2K"]
    turns = re.findall(
        r"rotate\((\d+)\)[^<]*<polygon[^<]*<text[^<]*>(\w)</text>",
        picture(SHOGI, side="second").svg,
    )
    assert turns == [("180", "玉"), ("180", "と"), ("0", "王"), ("180", "金")]


def test_a_game_marks_its_last_move_and_a_check_and_says_how_it_stands():
    for text, moved, checked, caption in [
        ("", 0, 0, "White to move"),
        ("e4 f5 Qh5", 2, 1, "Black to move, in check"),
        ("f3 e5 g4 Qh4", 2, 1, "Checkmate: Black wins"),
    ]:
        drawn = picture(ChessGame(text))
        assert (drawn.svg.count(chess.MOVED), drawn.svg.count(chess.CHECKED)) == (moved, checked)
        assert texts(drawn)[-1] == caption


def test_every_square_that_is_known_to_be_sunk_is_marked():
    shots = {"1 1": "hit", "1 3": "hit", "1 2": "sunk", "1 4": "miss", "3 1": "hit", "2 1": "miss"}
    drawn = picture(Layouts(Fleet([3, 2], size=(3, 4)), shots))
    words = {fill: word for word, fill in squares.SHOTS.items()}
    shown = [words.get(box.get("fill")) for box in elements(drawn, "rect")[1:13]]
    assert shown == ["sunk"] * 3 + ["miss"] * 2 + [None] * 3 + ["hit"] + [None] * 3


def test_a_heat_map():
    numbers = [0] * 64
    numbers[1], numbers[62], numbers[63] = 0.25, 1500, 2_000_000
    drawn = picture(numbers)
    assert drawn == picture([numbers[i : i + 8] for i in range(0, 64, 8)])
    assert texts(drawn) == [*"abcdefgh8", "0.25", *"7654321", "1.5k", "2M", "0", "2M"]
    fills = [box.get("fill") for box in elements(drawn, "rect")]
    assert (fills[1], fills[64]) == (fills[65], fills[-2])  # the two ends of the scale
    assert texts(picture(numbers, side="second"))[:11] == [*"hgfedcba1", "2M", "1.5k"]
    assert texts(picture(Fleet([1]).probabilities()))[9:12] == ["10", "A", "0.01"]
    np = pytest.importorskip("numpy")
    assert picture(np.array(numbers).reshape(8, 8)) == drawn
    assert picture(np.eye(8, dtype=bool)) == picture(np.eye(8).tolist())
    with refused("invalid_option", "missing"):
        picture(np.ma.masked_equal(numbers, 1500))


def test_a_heat_map_takes_decimals_and_arrow():
    pa = pytest.importorskip("pyarrow")
    assert picture([*map(Decimal, range(64))]) == picture(pa.array(range(64))) == picture(range(64))


def test_what_cannot_be_drawn():
    for subject in [None] + [1] * 63, [1] * 63 + [None]:
        with refused("invalid_option", "missing"):
            picture(subject)
    for subject in [], [1] * 63, [[1] * 4] * 16, [float("nan")] * 64, [10**400] * 64, range(10**12):
        with refused("invalid_option", "heat map"):
            picture(subject)
    for subject in (
        "x" * 64,
        b"x" * 64,
        None,
        set(range(64)),
        dict.fromkeys(range(64)),
        [["1"] * 8] * 8,
    ):
        with pytest.raises(TypeError):
            picture(subject)
    with refused("inexpressible", "two dimensions"):
        picture(Position("K / C/c", "feen"))
    with refused("invalid_side"):
        picture(ChessGame(), side="black")


def chains_of_a_game(seed):
    rng = random.Random(seed)
    chain = Chain(spinner=seed % 3 > 0)
    favourite = rng.choice("LRUD ")
    while plays := chain.plays(TileSet.full()):
        chain = chain.play(*rng.choice([play for play in plays if play[1] == favourite] or plays))
        yield chain


def distance(a, b):
    return max(abs((a - b).real), abs((a - b).imag))


def test_tiles_touch_just_where_they_were_played_and_the_table_stays_compact():
    longest = 0
    for chain in (chain for seed in range(45) for chain in list(chains_of_a_game(seed))[::-4]):
        tiles, ends = chains.lay_out(chain)
        assert TileSet(Tile.of(a.face, b.face) for a, b in tiles) == chain.tiles
        assert all(abs(a.place - b.place) == 1 for a, b in tiles)
        joints = 0
        for one, other in itertools.combinations(tiles, 2):
            pairs = list(itertools.product(one, other))
            assert all(distance(a.place, b.place) >= 1 for a, b in pairs), chain
            touching = [a.face == b.face for a, b in pairs if abs(a.place - b.place) < 1.2]
            assert all(touching), chain
            joints += bool(touching)
        assert joints >= len(tiles) - 1
        halves = [half for tile in tiles for half in tile]
        assert ends.keys() == chain.ends.keys()
        for arm, place in ends.items():
            nearest = min(halves, key=lambda half, place=place: abs(half.place - place))
            assert (nearest.face, distance(nearest.place, place)) == (chain.ends[arm], 1), chain
        assert max(distance(a.place, b.place) for a in halves for b in halves) < 27
        longest = max(longest, len(tiles))
    assert longest == 28


def test_a_domino_table_shows_its_pips_its_arms_and_its_count():
    drawn = picture(Chain("5-5@L* 5-2@L 5-3@R", spinner=True))
    assert texts(drawn) == [*"LRUD", "Count: 5"]
    assert len(elements(drawn, "circle")) == 25 + 4
    assert texts(picture(Chain())) == ["No tile has been played"]


@pytest.mark.parametrize(
    "subject", [ChessGame("e4"), Chain("6-4@L"), Layouts(Fleet([2])), SHOGI, [1] * 64], ids=type
)
def test_a_png_has_its_width_and_every_text(subject):
    pytest.importorskip("font_roboto")
    pytest.importorskip("resvg_py")
    drawn = picture(subject)
    assert drawn.png()[:4] == b"\x89PNG"
    assert [struct.unpack(">I", png[16:20])[0] for png in (drawn.png(), drawn.png(99))] == [480, 99]
    assert Picture(re.sub("<text.*?</text>", "", drawn.svg)).png() != drawn.png()


def test_png_names_its_extra_and_limits_its_size(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ImportError, match=r"gamenote\[pictures\]"):
        picture(Tile(6, 4)).png()
    for width in 0, 5000:  # the tile is twice as high
        with refused("invalid_option", "8,192"):
            picture(Tile(6, 4)).png(width)
