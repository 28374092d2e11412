import copy
import pickle

import pytest
from support import Text, refused

from gamenote import Coord, NotationError, Pin, Tile, cgsn


def test_the_error_is_a_value_error_that_survives_pickling():
    with refused("invalid_coordinates") as caught:
        Coord(0, 1)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)), copy.copy(caught.value):
        assert isinstance(error, ValueError)
        assert type(error) is NotationError
        assert (error.value, error.reason, error.row) == ((0, 1), "invalid_coordinates", None)
        assert str(error) == str(caught.value)


def test_a_message_quotes_expects_and_advises():
    with refused("invalid_tile") as caught:
        Tile(Text("[6|4]"))
    assert str(caught.value) == (
        "invalid tile '[6|4]': expected two faces 0-6, as in '6-4'; "
        "Tile.parse(text, strict=False) reads this spelling"
    )


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: Tile(4, 6), "Tile.of"),
        (lambda: Tile("64"), r"; Tile.parse\(text, numbers='faces'\) reads it"),
        (lambda: Tile("4-Jun"), "spreadsheet"),
        (lambda: Pin("#NAME?"), "spreadsheet"),
        (lambda: Pin("\N{KELVIN SIGN}"), r"U\+212A"),
        (lambda: Pin("K" * 1000), r"K'\.\.\. \(1000 characters\)"),
        (lambda: Pin.identifier("k", "second"), "the side, not the type"),
        (lambda: Pin("K").with_side("white"), "expected 'first' or 'second'"),
        (lambda: Coord.parse("K9", letter="row"), "a letter A-J"),
        (lambda: Coord.parse("B9"), "letter='row' or letter='col'"),
        (lambda: cgsn.parse("mate", strict=False), "cgsn.convert"),
    ],
)
def test_a_message_names_the_fix(call, advice):
    with pytest.raises(NotationError, match=advice):
        call()


def test_lenient_reading_is_not_offered_where_it_would_not_help():
    with refused("invalid_tile") as caught:
        Tile("7-1")
    assert "strict" not in str(caught.value)


@pytest.mark.parametrize("character", ["K", "\0", "\\", "\u200b", "\U000e0001"])
@pytest.mark.parametrize("length", [2, 20, 99, 100, 101, 10**5])
def test_a_quoted_value_stays_within_its_limit(character, length):
    with refused("invalid_pin") as caught:
        Pin(character * length)
    quoted = str(caught.value).removeprefix("invalid pin ").split(": expected")[0]
    assert len(quoted) <= 100 + len("''")
    assert quoted.startswith(repr(character * 2)[:-1])
    assert caught.value.value == character * length
