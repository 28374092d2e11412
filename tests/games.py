"""Positions from seeded random games, as other libraries write them."""

import random
from functools import cache

import pytest

CHESS_VARIANTS = ["chess", "chess960", "crazyhouse", "3check"]


@cache
def chess_boards(variant, games=8):
    chess = pytest.importorskip("chess")
    variants = pytest.importorskip("chess.variant")
    rng = random.Random(variant)
    boards = []
    for _ in range(games):
        if variant == "chess960":
            board = chess.Board.from_chess960_pos(rng.randrange(960))
        else:
            board = variants.find_variant(variant)()
        while (
            board.ply() < 140 and not board.is_variant_end() and (moves := list(board.legal_moves))
        ):
            # Pawns are favoured, or there would be little en passant and no castling left.
            pawn_moves = [move for move in moves if board.pawns >> move.from_square & 1]
            board.push(rng.choice(pawn_moves if pawn_moves and rng.random() < 0.4 else moves))
            boards.append(board.copy(stack=False))
    return boards


@cache
def shogi_games(games=6):
    """Each is a list of (USI move, SFEN after it)."""
    cshogi = pytest.importorskip("cshogi")
    rng = random.Random(0)
    played = []
    for _ in range(games):
        board = cshogi.Board()
        played.append([])
        while len(played[-1]) < 200 and (moves := sorted(board.legal_moves)):
            move = rng.choice(moves)
            board.push(move)
            played[-1].append((cshogi.move_to_usi(move), board.sfen()))
    return played


def sfens():
    return [sfen for game in shogi_games() for _, sfen in game]


@cache
def fairy_fens(variant, plies=30):
    pyffish = pytest.importorskip("pyffish")
    rng = random.Random(variant)
    fens = [pyffish.start_fen(variant)]
    while len(fens) <= plies and (moves := pyffish.legal_moves(variant, fens[-1], [])):
        fens.append(pyffish.get_fen(variant, fens[-1], [rng.choice(sorted(moves))]))
    return fens
