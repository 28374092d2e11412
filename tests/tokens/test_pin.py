import string

import pytest
from oracle import PIECES, PREFIXES
from support import refused

from gamenote import Pin


def test_attributes_of_every_pin():
    for piece in PIECES:
        pin = Pin(piece.text)
        assert (pin.type, pin.side, pin.state, pin.is_terminal) == piece
        assert (pin.letter, pin.prefix) == (piece.letter, PREFIXES[piece.state])
        for state in PREFIXES:
            assert getattr(pin, f"is_{state}") is (piece.state == state)
        for side in "first", "second":
            assert getattr(pin, f"is_{side}_player") is (piece.side == side)
        assert Pin.identifier(*piece[:3], terminal=piece.terminal) is pin


def test_every_transformation_of_every_pin():
    for piece in PIECES:
        pin = Pin(piece.text)
        assert str(pin.enhance()) == "+" + piece.text.lstrip("+-")
        assert str(pin.diminish()) == "-" + piece.text.lstrip("+-")
        assert str(pin.normalize()) == piece.text.lstrip("+-")
        assert str(pin.unenhance()) == piece.text.lstrip("+")
        assert str(pin.undiminish()) == piece.text.lstrip("-")
        assert str(pin.flip()) == piece.text.swapcase()
        for field, choices in {
            "type": string.ascii_uppercase,
            "side": ["first", "second"],
            "state": PREFIXES,
            "terminal": [False, True],
        }.items():
            for choice in choices:
                changed = getattr(pin, f"with_{field}")(choice)
                assert str(changed) == piece._replace(**{field: choice}).text


def test_likeness_of_every_pair():
    for piece, pin in zip(PIECES, Pin.all(), strict=True):
        for other_piece, other in zip(PIECES, Pin.all(), strict=True):
            assert pin.same_type(other) is (piece.type == other_piece.type)
            assert pin.same_side(other) is (piece.side == other_piece.side)
            assert pin.same_state(other) is (piece.state == other_piece.state)


def test_examples_of_the_specification():
    assert Pin.identifier("K", "first", "normal") is Pin.identifier("K", "first") is Pin.parse("K")
    assert Pin.identifier("R", "first", "enhanced") is Pin.parse("+R")
    assert Pin.identifier(type="P", side="second", state="diminished") is Pin.parse("-p")
    assert all(map(Pin.is_valid, ["K", "+R", "-p"]))
    assert not any(map(Pin.is_valid, ["KK", "++K"]))
    assert " ".join(map(str, Pin.all()[:9])) == "-A -A^ A A^ +A +A^ -a -a^ a"


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        ("type", ["k", "", "KK", "@", "[", "K\0", "Ｋ", "\ud800"]),
        ("side", ["white", "First", "first\0", ""]),
        ("state", ["promoted", "+", "\ud800"]),
    ],
)
def test_a_wrong_field_is_refused_by_name(field, wrong):
    change = getattr(Pin("K"), f"with_{field}")
    for value in wrong:
        with refused(f"invalid_{field}"):
            change(value)
        with refused(f"invalid_{field}"):
            Pin.identifier(**{"type": "K", "side": "first", field: value})
    with pytest.raises(TypeError):
        change(1)


@pytest.mark.parametrize("method", ["same_type", "same_side", "same_state", "with_terminal"])
def test_text_is_no_pin_and_no_flag(method):
    with pytest.raises(TypeError):
        getattr(Pin("K"), method)("K")
