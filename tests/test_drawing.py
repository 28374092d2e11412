import itertools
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
        "second to move",
        "first holds 2P",
        "second holds b",
    ]
    assert Position("K / C/c", "feen")._repr_svg_() is None


def test_what_follows_the_turn_stays_text():
    position = Position('K w </title><script>alert("&")</script> ]]> \0\ud800', "fairy")
    (title,) = elements(position, "title")
    assert title.text == str(position)[:-2] + "\ufffd\ufffd"
    assert "<script" not in position._repr_svg_()


def test_ordinary_chess_has_glyphs_and_other_games_have_letters():
    def shown(text, dialect):
        return [text.text for text in elements(Position(text, dialect), "text")]

    chess = shown("k7/p7/8/8/8/8/8/Q~6K", "fen")
    assert chess[:10] == [*"abcdefgh", "8", "♚"]
    assert {"♕", "♔", "~", "♟\ufe0e"} <= set(chess)
    assert shown("k7/8/8/8/8/8/8/M~6K", "fen")[-3:] == ["1", "M~", "K"]


def test_a_wall_is_not_drawn_as_an_empty_square():
    walled, open_ = Position("K*1", "fairy"), Position("K2", "fairy")
    assert (len(elements(walled, "path")), len(elements(open_, "path"))) == (1, 0)


def test_layouts_show_only_the_squares_of_their_board():
    for rows, cols in itertools.product(range(1, 11), repeat=2):
        layouts = Layouts(Fleet([1], size=(rows, cols)))
        assert len(elements(layouts, "rect")) == 1 + rows * cols
        assert elements(layouts, "title")[0].text.startswith(f"{rows * cols} layout")


def test_layouts_show_every_kind_of_outcome():
    shots = {"1 1": "miss", "1 2": "hit", "1 3": CoordSet("1 2, 1 3"), "1 4": ("hit", "ship2")}
    layouts = Layouts(Fleet([2, 2, 1, 1], size=(2, 6)), shots | {"1 5": "ship3", "1 6": "sunk"})
    assert [text.text for text in elements(layouts, "text")][7:13] == [*"ox#x##"]
