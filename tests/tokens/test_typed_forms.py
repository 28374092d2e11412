"""Glyphs, numbers and formulas that stand for a value."""

import itertools
import unicodedata

import pytest
from support import SAMPLES, refused

from gamenote import Coord, CoordSet, Pin, Tile, TileSet


def test_every_glyph_has_its_unicode_name():
    for left, right in itertools.product(range(7), repeat=2):
        tile = Tile.of(left, right)
        assert unicodedata.name(tile.glyph(left)) == f"DOMINO TILE HORIZONTAL-0{left}-0{right}"
        assert tile.glyph() == tile.glyph(None) == tile.glyph(left=tile.high)
        for selector in "", "\ufe0e", "\ufe0f":
            assert Tile.parse(tile.glyph(left) + selector, strict=False) is tile
    assert TileSet.parse("🁟\ufe0f🀱\ufe0f", strict=False) == TileSet("0-0 6-4")
    with refused("missing_face"):
        Tile(6, 4).glyph(5)


@pytest.mark.parametrize("value", SAMPLES, ids=repr)
def test_a_spreadsheets_text_formula(value):
    assert type(value).parse(f' ="{value}"', strict=False) == value
    with refused("spreadsheet_formula"):
        type(value).parse(f'="{value}"&""', strict=False)


def test_parse_takes_numbers():
    for tile in Tile.all():
        for number, how in (tile.id, "id"), (10 * tile.high + tile.low, "faces"):
            assert Tile.parse(number, numbers=how) is Tile.parse(str(number), numbers=how) is tile
    assert Coord.parse(" 19.0", strict=False, numbers="square") is Coord.parse(
        "B9", letter="row", numbers="square"
    )
    with refused("invalid_square_number"):
        Coord.parse("0", numbers="square")
    with refused("invalid_option"):
        Tile.parse("7", numbers="square")
    for kind in Pin, TileSet, CoordSet:
        with pytest.raises(TypeError):
            kind.parse("7", numbers="id")
