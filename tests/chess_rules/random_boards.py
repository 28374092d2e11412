"""Seeded boards that no game need reach. The fields of their FENs need not fit them."""

import random
from functools import cache

import pytest
from strategies import write_board

# Each mix of White's and Black's pieces makes some statuses likely.
MIXES = ["PNBRQKpnbrqk", "PNBRQpnbrq", "Pqrrbn", "PPpp", "Bb", "NBnb", "N", "PBPpq", "Rrrq", "qr"]
CASTLING = ["-", "KQkq", "KQkq", "K", "Qk", "q", "AHah", "BGbg", "CFde", "KBqg", "FGbc"]


def scattered(rng):
    squares = [None] * 64
    for square in rng.sample(range(64), rng.choice([0, 1, 2, 3, 5, 8, 12, 20, 40, 62, 64])):
        squares[square] = True
    mix = rng.choice(MIXES)
    squares = [rng.choice(mix) if is_taken else None for is_taken in squares]
    for king in "Kk":
        for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 3])):
            squares[rng.choice([rng.randrange(64), rng.randrange(56, 64), 56, 63])] = king
    return squares


def cornered(rng):
    """White has a king in the corner and little else, and Black's pieces stand near it."""
    squares = [None] * 64
    for piece in rng.choices("qqrrbnpPB", k=rng.randrange(1, 5)):
        squares[8 * rng.randrange(4, 8) + rng.randrange(4)] = piece
    squares[56], squares[rng.randrange(32)] = "K", "k"
    return squares


def with_one_way_out(rng):
    """White's king is walled in by pawns that cannot move, so that much depends on castling."""
    squares = rng.choices("PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPnr", k=56) + rng.choices("PPPPPPPPPr", k=8)
    squares[:40] = "P" * 40
    king, rook = rng.choice([(61, 62), (62, 61), (59, 58), (58, 59), rng.sample(range(56, 64), 2)])
    squares[king], squares[rook] = "K", "R"
    return squares


def around_en_passant(rng, file):
    """Anything at all may stand where the pawn to be captured should."""
    squares = [None] * 64
    for square in rng.sample(range(8, 48), rng.randrange(12)):
        squares[square] = rng.choice("qqrrb")
    beside = rng.choice([other for other in (file - 1, file + 1) if 0 <= other < 8])
    squares[rng.choice([*range(24, 40), rng.randrange(64)])] = "K"
    squares[24 + file] = rng.choice(["p", "p", "p", "q", "k", "K", "P", None])
    squares[24 + beside], squares[16 + beside] = "P", rng.choice("pn")
    return squares


def random_fen(rng):
    file = rng.randrange(8)
    make = rng.choice(
        [scattered] * 4
        + [cornered, cornered, with_one_way_out, lambda _: around_en_passant(rng, file)]
    )
    squares, turn, rank = make(rng), "w", rng.choice([6] * 8 + [1, 3, 5, 8])
    if rng.random() < 0.5:
        squares = [squares[i ^ 56] and squares[i ^ 56].swapcase() for i in range(64)]
        turn, rank = "b", 9 - rank
    en_passant = rng.choice(["-", *[f"{'abcdefgh'[file]}{rank}"] * 2])
    return f"{write_board(squares, (8, 8))} {turn} {rng.choice(CASTLING)} {en_passant}"


@cache
def random_fens(count, seed=0):
    rng = random.Random(seed)
    return [random_fen(rng) for _ in range(count)]


def crowded_boards(count):
    """Boards of python-chess. A king a side among random pieces gives many checks and pins."""
    chess = pytest.importorskip("chess")
    rng = random.Random(0)
    while count:
        board = chess.Board(None, chess960=True)
        pieces = ["K", "k", *rng.choices("PPPNBRQpppnbrq", k=rng.randrange(30))]
        for square, piece in zip(rng.sample(chess.SQUARES, len(pieces)), pieces, strict=True):
            if piece not in "Pp" or 8 <= square < 56:
                board.set_piece_at(square, chess.Piece.from_symbol(piece))
        board.turn = rng.random() < 0.5
        board.castling_rights = chess.BB_ALL
        board.castling_rights = board.clean_castling_rights()
        steps = [m for m in board.legal_moves if abs(m.to_square - m.from_square) == 16]
        if not board.was_into_check():
            count -= 1
            yield board.copy()
            for step in steps:  # some of these allow a capture en passant
                board.push(step)
                if board.has_pseudo_legal_en_passant():
                    yield board.copy()
                board.pop()
