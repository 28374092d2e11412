import itertools

from oracle import FACES
from support import refused

from gamenote import Tile


def test_attributes_of_every_tile():
    for id_, (high, low) in enumerate(FACES, start=1):
        tile = Tile.from_id(id_)
        assert (tile.id, tile.high, tile.low, tile.faces) == (id_, high, low, (high, low))
        assert (tile.pips, tile.stringify()) == (high + low, f"{high}-{low}")
        assert tile.is_double is (high == low)
        assert tile is Tile(high, low) is Tile(low=low, high=high) is Tile(f"{low}-{high}")
        assert tile is Tile.of(high, low) is Tile.of(low, high)
        assert [other for other in Tile.all() if tile.equals(other)] == [tile]


def test_every_face_of_every_tile():
    for faces, face in itertools.product(FACES, [*range(-1, 8), 2**64]):
        tile = Tile(*faces)
        assert tile.has_face(face) is (face in faces)
        if face in faces:
            assert sorted([face, tile.other(face)]) == sorted(faces)
        else:
            with refused("missing_face"):
                tile.other(face)


def test_examples_of_the_specification():
    tile = Tile.of(4, 6)
    assert (tile.high, tile.low, tile.pips, tile.is_double, tile.id) == (6, 4, 10, False, 25)
    assert (tile.other(6), tile.stringify(), tile.has_face(6)) == (4, "6-4", True)
    assert not tile.equals("6-4")
    assert sum(tile.pips for tile in Tile.all()) == 168
    assert [Tile(text).id for text in ("0-0", "6-0", "1-1", "6-6")] == [1, 7, 8, 28]


def test_errors_of_the_specification():
    for high, low in FACES:
        if high != low:
            with refused("unsorted_faces"):
                Tile(low, high)
    for faces in (7, 0), (0, 7), (6, -1):
        for make in Tile, Tile.of:
            with refused("invalid_face"):
                make(*faces)
    for id_ in 0, 29:
        with refused("invalid_tile_id"):
            Tile.from_id(id_)
