"""Positions from seeded random games, shuffled so that neighbours are unlike."""

import random

import chess
import cshogi

ROWS = 100_000


def played_fens() -> list[str]:
    """Every position of games of up to 80 half-moves."""
    rng = random.Random(0)
    fens: list[str] = []
    while len(fens) < ROWS:
        board = chess.Board()
        while board.ply() < 80 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
            fens.append(board.fen())
    return rng.sample(fens, ROWS)


def played_sfens() -> list[str]:
    """Every position of games of up to 120 moves."""
    rng = random.Random(0)
    sfens: list[str] = []
    while len(sfens) < ROWS:
        board = cshogi.Board()
        while board.move_number <= 120 and (moves := sorted(board.legal_moves)):
            board.push(rng.choice(moves))
            sfens.append(board.sfen())
    return rng.sample(sfens, ROWS)
