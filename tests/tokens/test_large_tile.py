"""What LargeTile and LargeTileSet have beyond what every value type and set has."""

import itertools

import pytest
from oracle import LARGE_FACES
from support import refused

from gamenote import Deals, LargeTile, LargeTileSet, NotationError, Tile, TileSet

BEYOND_SIX = [(high, low) for high, low in LARGE_FACES if high > 6]


def test_attributes_of_every_tile():
    assert len(LARGE_FACES) == 91
    for high, low in LARGE_FACES:
        tile = LargeTile.from_index(high * (high + 1) // 2 + low)
        assert (tile.high, tile.low, tile.faces) == (high, low, (high, low))
        assert (tile.pips, tile.stringify()) == (high + low, f"{high}-{low}")
        assert tile.is_double is (high == low)
        assert tile is LargeTile(high, low) is LargeTile(low=low, high=high)
        assert tile is LargeTile.of(low, high) is LargeTile(f"{low}-{high}")
        assert [other for other in LargeTile.all() if tile.equals(other)] == [tile]
        if high != low:
            with refused("unsorted_faces", "LargeTile.of"):
                LargeTile(low, high)


def test_every_face_of_every_tile():
    for faces, face in itertools.product(LARGE_FACES, [*range(-1, 14), 2**64]):
        tile = LargeTile(*faces)
        assert tile.has_face(face) is (face in faces)
        if face in faces:
            assert sorted([face, tile.other(face)]) == sorted(faces)
        else:
            with refused("missing_face"):
                tile.other(face)


def test_it_has_all_that_a_tile_has_but_ids_and_glyphs():
    assert set(dir(Tile)) ^ set(dir(LargeTile)) == {"id", "from_id", "glyph"}
    assert set(dir(TileSet)) ^ set(dir(LargeTileSet)) == {"__invert__"}
    with pytest.raises(TypeError, match="numbers"):
        LargeTile.parse("64", numbers="faces")
    with pytest.raises(TypeError, match=r"two faces, not one int$"):
        LargeTile(25)


def test_each_smaller_set_is_the_start_of_a_larger_one():
    for highest in range(13):
        expected = [faces for faces in LARGE_FACES if faces[0] <= highest]
        assert [tile.faces for tile in LargeTileSet.full(highest)] == expected
        assert LargeTileSet.full(highest=highest).bits == 2 ** len(expected) - 1
    assert (len(LargeTileSet.full(9)), LargeTileSet.full().pips) == (55, 1092)
    for highest in -1, 13, 2**64:
        with refused("invalid_face", "from 0 to 12$"):
            LargeTileSet.full(highest)


def test_the_two_kinds_never_mix():
    for tile in Tile.all():
        twin = LargeTile(*tile.faces)
        assert tile != twin
        assert not twin.equals(tile)
        assert len({tile, twin}) == 2
        for kind, member in (TileSet, twin), (LargeTileSet, tile):
            with pytest.raises(TypeError, match="LargeTile"):
                kind([member])
    with pytest.raises(TypeError, match="only the double-six set"):
        Deals(LargeTileSet.full(6), [14, 14])


def test_a_tile_that_refuses_a_large_face_names_the_large_type():
    for high, low in BEYOND_SIX:
        for call in Tile, Tile.of, TileSet.full().matching, lambda *pair: TileSet([pair]):
            with refused("invalid_face", "LargeTile"):
                call(high, low)
        for text, strict in itertools.product([f"{high}-{low}", f"[{low}|{high}]"], [True, False]):
            with refused("invalid_tile", "; LargeTile takes"):
                Tile.parse(text, strict=strict)
            with refused("invalid_tile", "; LargeTileSet takes"):
                TileSet.parse(f"6-4 {text} 5-5", strict=strict)
    with refused("invalid_face", "LargeTile"):
        Tile.parse(97, numbers="faces")


def test_a_column_of_tiles_names_the_large_type():
    columns = pytest.importorskip("gamenote.columns")
    for cell in "12-9", b"12-9":
        with refused("invalid_tile", "^row 1: .*; LargeTile takes"):
            columns.encode(["6-4", cell], Tile)
    assert columns.problems([Tile(6, 4)], LargeTile) == [(0, Tile(6, 4), "invalid_tile")]
    with refused("invalid_option"):
        columns.encode([64], LargeTile, numbers="faces")


@pytest.mark.parametrize("given", [("13-1",), ("[6|4]",), ("6-",), (13, 1), (6, -1)])
def test_other_faults_do_not_name_it(given):
    with pytest.raises(NotationError) as caught:
        Tile(*given)
    assert "Large" not in str(caught.value)
