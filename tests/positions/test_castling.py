"""A castling right counts in keys and planes only if it has its king and its rook."""

import itertools

import pytest
from strategies import write_board

from gamenote import Position


def rights_in_key(p):
    """The letters without which the key would be another."""
    return "".join(
        c for c in p.castling if p.replace(castling=p.castling.replace(c, "")).key != p.key
    )


def first_ranks():
    """Every rank of kings, rooks and empty squares, with the rights that it supports."""
    for squares in itertools.product([None, "K", "R"], repeat=8):
        order = "".join(filter(None, squares))
        yield write_board(squares, (8,)), "K" * ("KR" in order) + "Q" * ("RK" in order)


def test_every_first_rank():
    for rank, rights in first_ranks():
        p = Position(f"8/8/8/8/8/8/8/{rank} w KQkq - 0 1", "fen")
        assert (p.castling, rights_in_key(p)) == ("KQkq", rights)
        assert rights_in_key(p.flip()) == rights.lower()


@pytest.mark.usefixtures("kernel")
def test_every_first_rank_in_a_column():
    pytest.importorskip("numpy")
    from gamenote import columns

    ranks, rights = zip(*first_ranks(), strict=True)
    others = ranks[::-1]
    fens = [f"{b.lower()}/8/8/8/8/8/8/{w} w KQkq -" for w, b in zip(ranks, others, strict=True)]
    planes = columns.planes(fens, "fen", extras=["castling"])[:, 12:, 0, 0]
    assert ["".join(itertools.compress("KQkq", row)) for row in planes] == [
        white + black.lower() for white, black in zip(rights, rights[::-1], strict=True)
    ]


@pytest.mark.parametrize(
    ("text", "dialect", "rights"),
    [
        ("4k2R/8/8/8/8/8/7R/r3K3 w KQkq", "fen", ""),
        ("4k3/8/8/8/8/8/8/Q~3K2R[r] w KQkq", "fen", "K"),
        ("4k3/8/8/8/8/8/8/R3K3 w KA", "fen", "A"),
        ("4k3/8/8/8/8/8/8/4K3 w KQkq", "fairy", ""),
        ("4k3/8/8/8/8/8/8/4K2M w KQkq", "fen", "KQkq"),
        ("4k3/8/8/+P7/8/8/8/4K3 w KQkq", "fairy", "KQkq"),
        ("4k3/8/8/*7/8/8/8/4K3 w KQkq", "fairy", "KQkq"),
        ("5k4/10/10/10/10/10/10/5K4 w KQkq", "fairy", "KQkq"),
    ],
)
def test_only_a_chess_board_needs_the_rook(text, dialect, rights):
    assert rights_in_key(Position(text, dialect)) == rights


def test_a_right_follows_its_rook_through_edits():
    p = Position("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "fen")
    assert rights_in_key(p.replace({"h1": None})) == ""
    assert p.replace({"h1": None}).replace({"h1": "R"}).key == p.key


def test_python_chess_agrees_on_exports_that_keep_stale_rights():
    chess = pytest.importorskip("chess")
    polyglot = pytest.importorskip("chess.polyglot")
    for text in "N3k2r/8/8/8/8/8/8/R4RK1 b kq -", "r3k3/8/8/8/8/8/8/4K2b w KQkq - 0 9":
        assert Position(text, "fen").key == polyglot.zobrist_hash(chess.Board(text))


@pytest.mark.parametrize(("rank", "is_same"), [("R3K3", True), ("R1K1K3", False), ("R7", False)])
def test_a_file_stands_for_a_side_only_beside_one_king(rank, is_same):
    by_file, by_side = (Position(f"4k3/8/8/8/8/8/8/{rank} w {right}", "fen") for right in "AQ")
    assert (by_file.key == by_side.key) == is_same
