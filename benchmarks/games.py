"""Seeded random games, and their positions, which are shuffled so that neighbours are unlike."""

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


def played_movetexts(count: int, *, with_clocks: bool = False) -> list[str]:
    """Games of 20 to 120 half-moves, as Lichess writes them. Captures and castling are favoured."""
    rng = random.Random(0)
    texts = []
    for _ in range(count):
        board, words, length = chess.Board(), [], rng.randint(20, 120)
        while board.ply() < length and (moves := list(board.legal_moves)):
            lively = [move for move in moves if board.is_capture(move) or board.is_castling(move)]
            if board.turn or with_clocks:
                words.append(f"{board.fullmove_number}{'.' if board.turn else '...'}")
            words.append(
                board.san_and_push(rng.choice(lively if lively and rng.random() < 0.3 else moves))
            )
            if with_clocks:
                words.append(
                    "{{ [%clk 0:{:02}:{:02}] }}".format(*divmod(300 - 2 * board.ply(), 60))
                )
        result = board.result() if board.is_game_over() else rng.choice(["1-0", "0-1"])
        texts.append(" ".join([*words, result]))
    return texts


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
