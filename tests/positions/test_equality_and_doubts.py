"""Positions are equal as their keys are, and a doubtful one answers only what is certain."""

import itertools
import pickle
import warnings

import pytest
from support import refused

from gamenote import NotationWarning, Position, cgsn

BOARD = "r3k2r/8/8/3pP3/8/8/8/R3K2R"
CHU = "11k/12/12/12/12/12/12/12/9n2/12/12/11K"
TEXTS = {
    "fen": [
        *(f"{BOARD} w {castling} -" for castling in ("KQkq", "HAha", "kqKQ", "KQk", "-", "B", "C")),
        *(f"{BOARD} w - {rest}" for rest in ("d6", "a6", "- 7 9", "- 2+3 0 1", "- 0 1 +1+0")),
        *(f"{BOARD}{pocket} w - -" for pocket in ("[]", "[PPq]", "[qPP]", "[Pq]", "~")),
        *(f"{BOARD} w - - 3+2 0 1", f"{BOARD} b - -", f"{BOARD} w", BOARD, f"{BOARD} w - - bm e6;"),
    ],
    "fairy": [f"{BOARD} w KQkq - 0 1", "K/k w", "K*/k1 w", "K1/k1 w", "Kk w"],
    "sfen": ["K/k b - 1", "K/k b 2P 1", "K/k b PP 9", f"{CHU} b - 1", f"{CHU} b 3i 1"],
    "feen": [f"K1k {rest}" for rest in ("/ C/c", "/ S/c", "/ c/C", "P/ C/c", "P'/ C/c", "/P C/c")],
}


def test_two_positions_are_equal_exactly_if_their_keys_are():
    positions = [Position(text, dialect) for dialect in TEXTS for text in TEXTS[dialect]]
    pairs = list(itertools.combinations(positions, 2))
    for a, b in pairs:
        assert (a == b) == (hash(a) == hash(b)) == (a.key == b.key), (a, b)
    assert 20 < sum(a == b for a, b in pairs) < len(pairs) / 10


OF_BOARD = {
    "shape": lambda p: p.shape,
    "squares": lambda p: p.squares,
    "marks": lambda p: p.marks,
    "styles": lambda p: p.styles,
    "at": lambda p: p.at("a1"),
    "pieces": Position.pieces,
    "counts": Position.counts,
    "statuses": lambda p: cgsn.from_position(p, terminal=["K"]),
}
OF_TURN = OF_BOARD | {"turn": lambda p: p.turn, "hands": lambda p: p.hands}
OF_ALL = OF_TURN | {
    "castling": lambda p: p.castling,
    "en_passant": lambda p: p.en_passant,
    "halfmove_clock": lambda p: p.halfmove_clock,
    "move_number": lambda p: p.move_number,
    "extra": lambda p: p.extra,
    "key": lambda p: p.key,
    "flip": Position.flip,
    "replace": Position.replace,
    "rules": lambda p: cgsn.from_position(p, rules="chess"),
}
DOUBTFUL = [  # a text, its dialect, and what is certain
    (f"{BOARD} w - - 0 1 moves e1e2", "fen", {}),
    (f"{BOARD} w - - | {BOARD} b - -", "fen", {}),
    (f"{BOARD}/PPPPpppp w - -", "fairy", {}),
    ("nan", "sfen", {}),
    ("nan", "fairy", {}),
    ("K/k b 2P 1", "fairy", OF_BOARD),
    (f"{BOARD} w Kx - 0 1", "fen", OF_TURN),
]


def doubtful(text, dialect):
    with pytest.warns(NotationWarning, match="doubtful"):
        return Position(text, dialect)


@pytest.mark.parametrize(("text", "dialect", "certain"), DOUBTFUL)
def test_what_is_in_doubt_is_refused(text, dialect, certain):
    position = doubtful(text, dialect)
    for name, ask in OF_ALL.items():
        if name in certain:
            ask(position)
        else:
            with refused("ambiguous_position"):
                ask(position)
    assert (str(position), position.dialect) == (text, dialect)
    assert (position._repr_svg_() is None) == ("turn" not in certain)


@pytest.mark.parametrize(("text", "dialect", "certain"), DOUBTFUL)
def test_a_column_has_the_same_rule_for_a_text_and_for_a_position(text, dialect, certain):
    pytest.importorskip("pandas")
    from gamenote import columns

    for cell, (name, function) in itertools.product(
        (text, doubtful(text, dialect)),
        {
            "squares": columns.material,
            "turn": lambda *given: columns.material(*given, relative=True),
            "key": columns.keys,
        }.items(),
    ):
        if name in certain:
            assert function([cell], dialect)[0].startswith("K")
        else:
            with refused("ambiguous_position"):
                function([cell], dialect)


def test_a_turn_or_a_shape_settles_a_single_rank():
    assert Position("nan b", "sfen").shape == (1, 3)
    assert str(Position("nan w", "fairy").replace(turn=None)) == "nan[]"
    with refused("inexpressible", "stray word"):
        Position("nan b", "sfen").replace(turn=None)
    pytest.importorskip("pandas")
    from gamenote import columns

    assert list(columns.material(["nan", doubtful("nan", "sfen")], "sfen", shape=(1, 3))) == 2 * [
        "vNNA"
    ]
    with refused("invalid_position", "shape"):
        columns.boards(["nan"], "sfen")


def test_a_doubtful_position_equals_only_its_own_text():
    positions = [doubtful(text, dialect) for text, dialect, _ in DOUBTFUL]
    positions += [Position(f"{BOARD} w - - 0 1", "fen"), doubtful(f"{BOARD} w Kx - 0 2", "fen")]
    stored = dict(zip(positions, itertools.count(), strict=False))
    assert len(stored) == len(positions)
    with warnings.catch_warnings(action="ignore"):
        assert pickle.loads(pickle.dumps(stored)) == stored
