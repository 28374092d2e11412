import itertools
import re
from xml.etree import ElementTree

import pytest

from gamenote import (
    Coord,
    CoordSet,
    Fleet,
    LargeTile,
    LargeTileSet,
    Layouts,
    Position,
    Tile,
    TileSet,
)
from gamenote._drawing.squares import SHOTS


def elements(thing, tag):
    return ElementTree.fromstring(thing._repr_svg_()).findall("{*}" + tag)


@pytest.mark.parametrize(
    "thing",
    [
        Tile(6, 4),
        TileSet(),
        TileSet.full(),
        LargeTileSet.full(),
        CoordSet("2 9, 3 9"),
        Position("K1/1k[P] w", "fairy"),
    ],
    ids=repr,
)
def test_a_picture_has_its_text_as_a_title_and_stays_within_its_frame(thing):
    assert [title.text or "" for title in elements(thing, "title")] == [str(thing)]
    frame = ElementTree.fromstring(thing._repr_svg_())
    for box in elements(thing, "rect"):
        for start, size in ("x", "width"), ("y", "height"):
            assert float(box.get(start)) + float(box.get(size)) < float(frame.get(size))


def test_every_half_of_every_domino_has_its_pips():
    for tile in *Tile.all(), *LargeTile.all():
        middle = float(elements(tile, "rect")[0].get("height")) / 2
        pips = {(pip.get("cx"), float(pip.get("cy"))) for pip in elements(tile, "circle")}
        assert (sum(y < middle for _, y in pips), sum(y > middle for _, y in pips)) == tile.faces
    assert len(elements(TileSet.full(), "circle")) == 168


def test_a_grid_marks_its_members():
    def fills(squares):
        return [box.get("fill") for box in elements(squares, "rect")[1:]]

    pairs = zip(Coord.all(), fills(CoordSet("2 9, 10 1")), fills(CoordSet()), strict=True)
    assert [coord for coord, marked, plain in pairs if marked != plain] == [
        Coord(2, 9),
        Coord(10, 1),
    ]


def test_a_position_shows_tokens_labels_and_hands():
    shown = [text.text for text in elements(Position("+P1/1k w 2Pb", "sfen"), "text")]
    assert shown == [
        "2",
        "1",
        "a",
        "+P",
        "b",
        "k",
        "White to move",
        "Black holds 2P",
        "White holds b",
    ]
    assert Position("K / C/c", "feen")._repr_svg_() is None


@pytest.mark.parametrize(
    ("text", "dialect", "caption"),
    [
        ("k7/8/8/8/8/8/8/K7 w", "fen", "White to move"),
        ("k7/8/8/8/8/8/8/K7 b", "fen", "Black to move"),
        ("k8/9/9/9/9/9/9/9/K8 b", "sfen", "Black (sente) to move"),
        ("k8/9/9/9/9/9/9/9/K8 w", "sfen", "White (gote) to move"),
        ("k1/1K b", "fairy", "Second player to move"),
    ],
)
def test_a_caption_names_the_mover_as_the_game_does(text, dialect, caption):
    assert elements(Position(text, dialect), "text")[-1].text == caption


def shogi_pieces(position):
    """Each pentagon's kanji, its angle and its place, in squares from the board's top left."""
    _, corner, *_ = elements(position, "rect")
    left, top, size = (float(corner.get(name)) for name in ("x", "y", "width"))
    for piece in elements(position, "g"):
        x, y, angle, _ = map(float, re.findall(r"[\d.]+", piece.get("transform")))
        assert len(piece.find("{*}polygon").get("points").split()) == 5
        if (kanji := piece.find("{*}text")) is not None:
            yield kanji.text, angle, (y - top) // size, (x - left) // size


def test_ordinary_shogi_has_kanji_and_the_second_players_are_turned_round():
    position = Position("krbgsnlp1/+r+b+s+n+l+p3/9/9/9/9/9/+R+B+S+N+L+P3/KRBGSNLP1 b -", "sfen")
    ranks = {0: "王飛角金銀桂香歩", 1: "龍馬全圭杏と", 7: "龍馬全圭杏と", 8: "玉飛角金銀桂香歩"}
    assert list(shogi_pieces(position)) == [
        (kanji, 180 * (row < 2), row, col) for row in ranks for col, kanji in enumerate(ranks[row])
    ]


def test_the_hands_of_shogi_are_beside_the_board():
    position = Position("9/9/9/9/9/9/9/9/9 b 17PR2g", "sfen")
    pieces = [(kanji, angle, col) for kanji, angle, _, col in shogi_pieces(position)]
    assert pieces == [("飛", 0, 10), ("歩", 0, 10), ("金", 180, -2)]
    assert [text.text for text in elements(position, "text")][-3:-1] == ["17", "2"]


@pytest.mark.parametrize("text", ["K8 b Q", "K8 b K", "+G8 b -", "Q8 b -"])
def test_other_shogi_keeps_its_letters_and_black_is_dark(text):
    position = Position("9/" * 8 + text, "sfen")
    assert elements(position, "g") == []
    assert [box.get("fill") for box in elements(position, "rect") if box.get("rx") == "6"] == [
        "#1f1f1f"
    ]


def test_the_odds_can_be_read_against_a_label():
    layouts = Layouts(Fleet([2], size=(7, 4)), {"6 4": "hit", "5 4": "miss", "7 4": "miss"})
    places = {text.text: (text.get("x"), text.get("y")) for text in elements(layouts, "text")}
    assert places["100"][0] == places["3"][0]
    assert float(places["100"][1]) == pytest.approx(float(places["F"][1]), abs=1)
    assert "Best shot: F3" in places


def test_what_follows_the_turn_stays_text():
    position = Position('K w </title><script>alert("&")</script> ]]> \0\ud800', "fairy")
    (title,) = elements(position, "title")
    assert title.text == str(position)[:-2] + "\ufffd\ufffd"
    assert "<script" not in position._repr_svg_()


def test_a_board_with_a_piece_that_chess_lacks_has_letters():
    position = Position("k7/8/8/8/8/8/8/M~6K", "fen")
    assert [text.text for text in elements(position, "text")][-3:] == ["1", "M~", "K"]


def test_a_wall_is_not_drawn_as_an_empty_square():
    walled, open_ = Position("K*1 w", "fairy"), Position("K2 w", "fairy")
    assert (len(elements(walled, "path")), len(elements(open_, "path"))) == (1, 0)


def test_layouts_show_only_the_squares_of_their_board():
    for rows, cols in itertools.product(range(1, 11), repeat=2):
        layouts = Layouts(Fleet([1], size=(rows, cols)))
        assert len(elements(layouts, "rect")) == 1 + rows * cols + len(SHOTS)
        assert elements(layouts, "title")[0].text.startswith(f"{rows * cols} layout")


def test_layouts_show_every_kind_of_outcome():
    shots = {"1 1": "miss", "1 2": "hit", "1 3": CoordSet("1 2, 1 3"), "1 4": ("hit", "ship2")}
    layouts = Layouts(Fleet([2, 2, 1, 1], size=(2, 6)), shots | {"1 5": "ship3", "1 6": "sunk"})
    expected = ["miss", "sunk", "sunk", "hit", "sunk", "sunk"]
    assert [box.get("fill") for box in elements(layouts, "rect")[1:7]] == [
        *map(SHOTS.get, expected)
    ]
