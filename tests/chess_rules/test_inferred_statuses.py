"""cgsn.from_position under the rules, and from_chess, against python-chess."""

from collections import Counter

import pytest
from random_boards import random_fens
from random_games import chess_boards
from status_oracle import statuses_of
from support import refused, run_python

from gamenote import Position, cgsn


def infer(fen):
    return cgsn.from_position(Position(fen, "fen"), rules="chess")


def board_of(fen):
    return pytest.importorskip("chess").Board(fen, chess960=True)


@pytest.mark.parametrize("variant", ["chess", "chess960"])
def test_played_positions(variant):
    for board in chess_boards(variant):
        expected = statuses_of(board)
        assert cgsn.from_chess(board) == expected
        assert infer(board.fen(en_passant="fen")) == infer(board.shredder_fen()) == expected


@pytest.mark.parametrize("count", [4000, pytest.param(20_000, marks=pytest.mark.slow)])
def test_random_boards(count):
    seen = Counter()
    for fen in random_fens(count):
        found = infer(fen)
        assert found == statuses_of(board_of(fen)) == cgsn.from_chess(board_of(fen)), fen
        seen.update(found)
    for status in cgsn.inferable_statuses():
        assert count / 100 < seen[status] < count * 0.9, status


@pytest.mark.parametrize("field", [2, 3], ids=["castling", "en passant"])
def test_the_random_boards_include_some_that_a_field_decides(field):
    def without_field(fen):
        return " ".join("-" if i == field else part for i, part in enumerate(fen.split()))

    assert sum(infer(fen) != infer(without_field(fen)) for fen in random_fens(4000)) > 10


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("8/8/8/8/8/8/8/8 w", "nomove mareking insufficient"),
        ("7k/5Q2/6K1/8/8/8/8/8 b", "stale stalemate bareking"),
        ("R5k1/5ppp/8/8/8/8/8/K7 b", "check checkmate"),
        # One king is mated while the other is safe.
        ("R5k1/5ppp/8/8/8/2k5/8/K7 b", "check stale checkmate"),
        # A king can be captured like any other piece.
        ("8/8/8/8/8/8/1k6/K7 w", "check bareking insufficient"),
        # The pawn that could step forward is pinned.
        ("7k/8/4b1b1/8/3b4/8/1P6/K7 w", "stale stalemate"),
        # Only en passant answers the check.
        ("k7/8/2p5/1pP5/K7/7r/3b4/8 w - b6", "check"),
        ("k7/8/2p5/1pP5/K7/7r/3b4/8 w - -", "check checkmate"),
        # Only a pawn's two steps from its first rank block the check.
        ("7k/8/8/7r/7r/K6r/7r/3P4 w", "check"),
        ("k7/8/8/8/8/8/8/KN6 w", "stale bareking insufficient"),
        ("k7/8/8/8/8/8/8/KNN5 w", "stale bareking"),
        ("kn6/8/8/8/8/8/8/KN6 w", "stale"),
        ("k1b5/8/8/8/8/8/8/KB6 w", "stale insufficient"),
        ("kb6/8/8/8/8/8/8/KB6 w", "stale"),
    ],
)
def test_an_example(fen, expected):
    assert infer(fen) == expected.split()


def test_python_chess_is_not_needed():
    code = """
        import sys
        sys.modules["chess"] = None
        from gamenote import Position, cgsn
        print(*cgsn.from_position(Position("R5k1/5ppp/8/8/8/8/8/K7 b", "fen"), rules="chess"))
    """
    assert run_python(code) == "check checkmate"


def test_wrong_options():
    position = Position("k7/8/8/8/8/8/8/K7 w", "fen")
    for terminal in ["K"], []:
        with refused("invalid_option", "not both"):
            cgsn.from_position(position, terminal=terminal, rules="chess")
    with refused("invalid_option", "'chess'"):
        cgsn.from_position(position, rules="shogi")
    with refused("invalid_option", "or give rules='chess'"):
        cgsn.from_position(position, rules=None)
    with pytest.raises(TypeError, match="rules"):
        cgsn.from_position(position, rules=True)
