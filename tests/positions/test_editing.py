"""replace, flip and key, by example and by law."""

import itertools
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import CHESS, CHU, DIALECTS, SHOGI, TOKENS, attributes, position_texts
from support import Index, refused

from gamenote import Pin, Position

each_dialect = pytest.mark.parametrize("dialect", DIALECTS)
START = Position(f"{CHESS} w KQkq - 0 1", "fen")


@each_dialect
@given(data=st.data())
def test_what_is_written_reads_back(dialect, data):
    text = data.draw(position_texts(dialect))
    p = Position(text, dialect)
    assert str(p.replace()) == text or "jjj" in text
    for same in p.replace(), Position(str(p.replace()), dialect), pickle.loads(pickle.dumps(p)):
        assert attributes(same) == attributes(p)
    own = {name: getattr(p, name) for name in ("turn", "hands", "castling", "en_passant", "styles")}
    again = p.replace(dict(p.pieces()) if not p.marks else None, **own)
    assert attributes(again) == attributes(p)


@each_dialect
@given(data=st.data())
def test_a_flip_exchanges_the_sides_and_two_are_none(dialect, data):
    p = Position(data.draw(position_texts(dialect)), dialect)
    flipped = p.flip()
    assert str(flipped.flip()) == str(p.replace())
    width = p.shape[-1]
    ranks = [list(range(i, i + width)) for i in range(0, len(p.squares), width)]
    depth = p.shape[-2] if len(p.shape) > 1 else 1
    layers = [ranks[i : i + depth][::-1] for i in range(0, len(ranks), depth)]
    sources = [
        i for layer in layers for rank in layer for i in rank[:: -1 if dialect == "sfen" else 1]
    ]
    assert flipped.squares == tuple(p.squares[i] and p.squares[i].flip() for i in sources)
    assert flipped.marks == {sources.index(i): mark for i, mark in p.marks.items()}
    assert flipped.hands == tuple(
        {pin.flip(): n for pin, n in hand.items()} for hand in p.hands[::-1]
    )
    assert flipped.turn == {"first": "second", "second": "first", None: None}[p.turn]
    assert sorted(flipped.castling or "") == sorted((p.castling or "").swapcase())
    assert (flipped.halfmove_clock, flipped.move_number) == (p.halfmove_clock, p.move_number)


# For each dialect: a pattern for the pieces on its board, one for those in hand, and its marks.
NOTATION = {
    "feen": (r"[-+]?\w\^?", r"[-+]?\w\^?", "'"),
    "fen": (r"\w", r"\w", "|~"),
    "fairy": (r"\+?\w", r"\+?\w", "|~*"),
    "sfen": (r"\+?\w", r"\w", ""),
}


def obstacles(p, dialect):
    """The parts of a position that a dialect has no way to write."""
    on_board, in_hand, marks = NOTATION[dialect]
    held = [
        (side, pin) for side, hand in zip(("first", "second"), p.hands, strict=True) for pin in hand
    ]
    found = {
        "piece": not all(re.fullmatch(on_board, str(pin)) for pin in p.squares if pin),
        "piece in hand": not all(re.fullmatch(in_hand, str(pin)) for _, pin in held),
        "mark": not set("".join(p.marks.values())) <= set(marks),
    }
    if dialect == "feen":
        found["shape"] = p.shape[:-1] == (1,)
        found["no turn"] = p.turn is None
        found["extra"] = bool(p.extra)
        in_hands = sum(count for hand in p.hands for count in hand.values())
        found["more pieces than squares"] = in_hands > p.squares.count(None)
    else:
        found["shape"] = p.shape != (8, 8) if dialect == "fen" else len(p.shape) != 2
        found["piece in the other hand"] = any(pin.side != side for side, pin in held)
        found["mark in hand"] = p.dialect == "feen" and "'" in str(p).split()[1]
    found["a lone rank"] = dialect == "sfen" and p.shape[0] == 1 and p.turn is None
    if dialect in ("feen", "sfen"):
        found["castling"] = bool(p.castling)
        found["en passant"] = bool(p.en_passant)
        found["check counter"] = bool(re.search(r" \+?\d+\+\d+", str(p))) and p.dialect != "feen"
    if dialect == "sfen":
        found["hands without a turn"] = bool(held) and p.turn is None
    if p.dialect == "sfen":
        found["lion square"] = bool(re.fullmatch(r"8j|12a", str(p).split()[2]))
    return [name for name, is_found in found.items() if is_found]


def check_change_of_dialect(p, other):
    styles = p.styles or "Cc" if other == "feen" else None
    if obstacles(p, other):
        with refused("inexpressible"):
            p.replace(dialect=other, styles=styles)
        return
    changed = p.replace(dialect=other, styles=styles)
    assert (changed.dialect, changed.squares, changed.marks) == (other, p.squares, p.marks)
    assert (changed.hands, changed.turn) == (p.hands, p.turn)
    assert (changed == p) == (changed.key == p.key) == (changed.styles == p.styles)
    assert changed.replace(dialect=p.dialect, styles=p.styles).key == p.key


each_change = pytest.mark.parametrize(
    ("dialect", "other"), list(itertools.permutations(DIALECTS, 2))
)


@each_change
@given(data=st.data())
def test_a_change_of_dialect_is_refused_only_for_what_cannot_be_written(dialect, other, data):
    check_change_of_dialect(Position(data.draw(position_texts(dialect)), dialect), other)


@each_change
def test_a_plain_position_changes_to_every_dialect(dialect, other):
    ends = {"feen": " P/r C/c", "fen": "[Pr] w - - 0 1", "fairy": "[Pr] w", "sfen": " b Pr 1"}
    p = Position(CHESS + ends[dialect], dialect)
    assert obstacles(p, other) == []
    check_change_of_dialect(p, other)


@each_dialect
@given(data=st.data())
def test_squares_change_and_nothing_else(dialect, data):
    p = Position(data.draw(position_texts(dialect)), dialect)
    places = st.integers(0, len(p.squares) - 1)
    edits = data.draw(
        st.dictionaries(places, st.none() | st.sampled_from(TOKENS[dialect]), max_size=4)
    )
    expected = attributes(p)
    squares = list(p.squares)
    for square, token in edits.items():
        bare = (token or "").strip("|~'*")
        squares[square] = Pin(bare) if bare else None
        expected["marks"][square] = (token or "").replace(bare, "", 1)
    edited = p.replace(edits)
    expected |= {"squares": tuple(squares), "key": edited.key}
    expected["marks"] = {square: mark for square, mark in expected["marks"].items() if mark}
    assert attributes(edited) == expected
    assert (edited.key == p.key) == ((edited.squares, edited.marks) == (p.squares, p.marks))


@pytest.mark.parametrize(
    ("text", "dialect", "change", "expected"),
    [
        ("K1/1k w", "fairy", {"squares": {"a2": None, "1a": Pin("Q"), Index(2): "*"}}, "1Q/*k w"),
        ("Q~1/2", "fairy", {"squares": {"a2": "Q", "b2": "r~"}}, "Qr~/2"),
        ("K w KQ a1 3 4", "fairy", {"castling": None, "en_passant": None}, "K w - - 3 4"),
        ("K w KQ", "fairy", {"castling": None}, "K w"),
        ("K w 0 1", "fairy", {"castling": "Kq", "turn": "second"}, "K b Kq - 0 1"),
        ("K1 w", "fairy", {"en_passant": "1a"}, "K1 w - b1"),
        ("K w - - 3 4", "fairy", {"halfmove_clock": None, "move_number": None}, "K w - -"),
        ("K w - -", "fairy", {"move_number": 7}, "K w - - 0 7"),
        ("K w - 0 1", "fairy", {"move_number": None}, "K[] w - 0"),
        ("K w - - 3 4", "fairy", {"turn": None}, "K[]"),
        ("K r - - 0 1", "fairy", {"halfmove_clock": 1}, "K r - - 1 1"),
        ("K[QPq] w", "fairy", {"hands": ({"N": 1, "P": 2, "Q": 0}, {"q": 1})}, "K[PPqN] w"),
        ("K[P] w", "fairy", {"hands": None}, "K[] w"),
        ("K[-] w", "fairy", {"hands": ({}, {"+p": 1})}, "K[+p] w"),
        ("K w", "fairy", {"hands": ({"P": 1}, {})}, "K[P] w"),
        (f"{CHESS}/P w", "fen", {"hands": ({"P": 2}, {})}, f"{CHESS}/PP w"),
        ("K b P 1", "sfen", {"hands": ({"P": 1, "R": 2}, {"p": 10, "b": 1})}, "K b 2RPb10p 1"),
        ("K b PSPpbpb 19", "sfen", {}, "K b S2P2b2p 19"),
        ("K b 65535P1P", "sfen", {}, "K b 65535PP"),
        ("K b", "sfen", {"move_number": 3, "halfmove_clock": 9}, "K b - 3"),
        ("K9 2P'P/ C/c", "feen", {"hands": ({"P": 4}, {"P": 1})}, "K9 2P2P'/P C/c"),
        ("K9 2P'P/ C/c", "feen", {"hands": ({"P": 1, "P'": 0}, {})}, "K9 P/ C/c"),
        ("K / C/c", "feen", {"styles": ("S", "x"), "turn": "second"}, "K / x/S"),
        ("K/k w 2Pb 10", "sfen", {"dialect": "fairy"}, "K/k[PPb] b - - 0 5"),
        ("K/k[bPP] w - - 7 5", "fairy", {"dialect": "sfen"}, "K/k b 2Pb 9"),
        ("K/k b - - 7 5", "fairy", {"dialect": "sfen"}, "K/k w - 10"),
        ("K/k b - 2", "sfen", {"dialect": "fairy"}, "K/k[] w - - 0 2"),
        ("K/k w - 9", "sfen", {"dialect": "fairy", "move_number": 9}, "K/k[] b - - 0 9"),
        ("K1/1k w P 9", "sfen", {"dialect": "feen", "styles": "Ss"}, "K1/1k P/ s/S"),
    ],
)
def test_an_edit(text, dialect, change, expected):
    assert str(Position(text, dialect).replace(**change)) == expected


@pytest.mark.parametrize(
    ("text", "dialect", "expected"),
    [
        ("Kq~/1*/2[PPq] w Kaq a3b1 2+10 5 9", "fairy", "2/1*/kQ~[Qpp] b AQk a1b3 10+2 5 9"),
        ("K/k w - - 0 3 +1+0", "fairy", "K/k b - - 0 3 +0+1"),
        ("K/k w - 128 0 33", "fairy", "K/k b - 128 0 33"),
        (f"{CHU} b 8j 7", "sfen", "k11/12/7+O4/2N9/12/12/12/12/12/12/12/K11 w 5c 7"),
        ("K'8 2Pr/+b C/s", "feen", "k'8 +B/2pR c/S"),
    ],
)
def test_a_flip(text, dialect, expected):
    assert str(Position(text, dialect).flip()) == expected


@pytest.mark.parametrize(
    ("change", "reason", "message"),
    [
        ({"squares": {"i1": None}}, "invalid_square", "a1 to h8"),
        ({"squares": {64: None}}, "invalid_square", "0 to 63"),
        ({"squares": {-1: None}}, "invalid_square", "0 to 63"),
        ({"squares": {"a8": None, 0: "K"}}, "duplicate", "another name"),
        ({"squares": {"a1": "king"}}, "invalid_pin", "king"),
        ({"squares": {"a1": "+P"}}, "inexpressible", r"no piece \+P"),
        ({"squares": {"a1": "K^"}}, "inexpressible", r"no piece K\^"),
        ({"squares": {"a1": "*"}}, "inexpressible", r"no mark \*"),
        ({"hands": ({"P": -1}, {})}, "invalid_position", "count -1"),
        ({"hands": ({"P": 65536}, {})}, "invalid_position", "0 to 65535"),
        ({"hands": ({"P": 5000}, {})}, "invalid_position", "limit of 4096 bytes"),
        ({"hands": ({"p": 1}, {})}, "inexpressible", "other side's hand cannot hold p"),
        ({"hands": ({"P": 1, Pin("P"): 1}, {})}, "duplicate", "twice"),
        ({"hands": ({"Q~": 1}, {})}, "inexpressible", "mark"),
        ({"turn": "white"}, "invalid_side", "'first' or 'second'"),
        ({"turn": None}, "inexpressible", "without a turn"),
        ({"castling": "KZ"}, "invalid_position", "castling 'KZ'"),
        ({"castling": "K Q"}, "invalid_position", "castling"),
        ({"castling": "Ｋ"}, "invalid_position", "castling"),
        ({"en_passant": "e9"}, "invalid_square", "e9"),
        ({"halfmove_clock": -1}, "invalid_position", "halfmove_clock"),
        ({"halfmove_clock": None}, "inexpressible", "move_number=None"),
        ({"move_number": 2**31}, "invalid_position", "move_number"),
        ({"styles": "Cc"}, "inexpressible", "no styles"),
        ({"styles": "cC"}, "invalid_position", "capital"),
        ({"dialect": "sfen"}, "inexpressible", "castling=None"),
        ({"dialect": "feen", "castling": None}, "inexpressible", "needs styles"),
        ({"dialect": "pgn"}, "invalid_option", "dialect"),
    ],
)
def test_a_bad_edit(change, reason, message):
    with refused(reason, match=message):
        START.replace(**change)


@pytest.mark.parametrize(
    ("text", "dialect", "change", "message"),
    [
        (f"{SHOGI} b - 1", "sfen", {"dialect": "fen"}, "8x8"),
        (f"{CHU} b 8j", "sfen", {"dialect": "fairy"}, "lion"),
        (f"{CHU} b 8j", "sfen", {"hands": ({"P": 1}, {})}, "lion"),
        ("K/k w - - 3+3", "fairy", {"dialect": "sfen"}, "counter"),
        ("K[+P] w", "fairy", {"dialect": "sfen"}, r"in hand \+P"),
        ("K/k w - - 0 1 35", "fairy", {"move_number": None}, "one field for another"),
        ("K/k w - - bm e4;", "fairy", {"dialect": "feen", "styles": "Cc"}, "extra"),
        ("K / C/c", "feen", {"dialect": "fairy", "styles": None}, "shape"),
        ("K1 P/ C/c", "feen", {"squares": {1: "k"}}, "more pieces than squares"),
        ("2/2 P'/ C/c", "feen", {"dialect": "sfen", "styles": None}, "mark '"),
    ],
)
def test_nothing_is_dropped(text, dialect, change, message):
    with refused("inexpressible", match=message):
        Position(text, dialect).replace(**change)


def test_a_result_past_the_limits():
    empty = Position("/".join(["255"] * 255), "fairy")
    for count in 3500, 5000:
        with refused("invalid_position", match="limit"):
            empty.replace(dict.fromkeys(range(count), "+P"))


def test_wrong_types():
    for change in (
        {"squares": [("e4", "P")]},
        {"squares": {1.0: "P"}},
        {"squares": {True: "P"}},
        {"squares": {"e4": 1}},
        {"hands": {"P": 1, "Q": 1}},
        {"hands": ({},)},
        {"hands": itertools.repeat({})},
        {"hands": ({"P": 1.0}, {})},
        {"castling": 0},
        {"move_number": "1"},
        {"extra": ()},
    ):
        with pytest.raises(TypeError):
            START.replace(**change)


EP = "4k3/8/8/{}/8/8/8/4K3 w - {}"
ROOKS = "r3k2r/8/8/8/8/8/8/RN2K1RR w "


@pytest.mark.parametrize(
    "texts",
    [
        [
            f"{CHESS} w KQkq - 0 1",
            f"{CHESS}[] w qkQK - 9 9 bm e4;",
            f"{CHESS}_w_HAha",
            f"{CHESS} w KQkq e6",
        ],
        [f"{CHESS} w - - 2+3 0 1", f"{CHESS} w - - 0 1 +1+0"],
        [f"{CHESS} w - 128 0 33", f"{CHESS} w"],
        [f"{CHESS}[PqP] w", f"{CHESS}/qPP w"],
        [EP.format("4p3", "e6"), EP.format("4p3", "-")],
        [EP.format("p6P", "a6"), EP.format("p6P", "-")],
        [ROOKS + "Kq", ROOKS + "Ha", ROOKS + "Ga"],
    ],
)
def test_these_share_a_key(texts):
    assert len({Position(text, dialect).key for text in texts for dialect in ("fen", "fairy")}) == 1


def test_these_do_not():
    ends = [
        "",
        " w",
        " b",
        " w K",
        " w Q",
        " w k",
        " w q",
        " w KH",
        " w KB",
        " w KC",
        " w Kb",
        " w B",
    ]
    ends += [" w - - 3+3", " w - - 3+2", " w - - 2+3", " w - a3b4", " w - a3c4"]
    ends += ["[P] w", "[PP] w", "[p] w", "[N] w", "[+P] w", "~ w", "/8 w"]
    texts = [(CHESS + end, "fairy") for end in ends]
    texts += [
        (text, "fairy")
        for text in (f"|{CHESS} w", "4[]", "2/2", "1/1/1/1", "*3[]", "1*2[]", "K3[]", "+K3[]")
    ]
    texts += [(EP.format("3Pp3", square), "fen") for square in ("-", "e6")]
    texts += [(ROOKS + rights, "fen") for rights in ("K", "GH", "KG", "QB")]
    texts += [(f"{CHU} b {field}", "sfen") for field in ("-", "8j", "8i", "jjjjjjjj")]
    texts += [
        (f"{board} {hands} {styles}", "feen")
        for board in ("K3", "K'3", "K^3", "K1/2")
        for hands in ("/", "P/", "/P", "P'/")
        for styles in ("C/c", "c/C", "C/s", "S/c")
    ]
    assert len({Position(*text).key for text in texts}) == len(texts)


def test_a_dict_that_changes_while_it_is_read():
    class Meddler:
        def __index__(self):
            squares.clear()
            return 0

    squares = {Meddler(): "K", "a1": None}
    with pytest.raises(RuntimeError, match="changed size"):
        START.replace(squares)
