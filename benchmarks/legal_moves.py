"""Legal moves and ChessGame on real games, on one thread. Times are for a ply."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa
from bulletchess import Board, Move
from games import real_fens, real_moves
from timing import Clock, Table, call, print_machine, under

from gamenote import CHESS_MOVES, ChessGame, columns

BATCH = 4096
Games = list[list[str]]


def our_masks(fens: pa.Array) -> None:
    out = np.empty((BATCH, len(CHESS_MOVES)), bool)
    for start in range(0, len(fens) - BATCH + 1, BATCH):
        columns.legal_move_masks(fens[start : start + BATCH], "fen", out=out)


def peers_lists(fens: list[str]) -> None:
    for fen in fens:
        Board.from_fen(fen).legal_moves()


def our_play(games: Games) -> None:
    start = ChessGame()
    for moves in games:
        game = start
        for move in moves:
            game = game.play(move)


def peers_play(games: Games) -> None:
    from_san = Move.from_san
    for moves in games:
        board = Board()
        for move in moves:
            board.apply(from_san(move, board))


def our_play_and_list(games: Games) -> None:
    start = ChessGame()
    for moves in games:
        game = start
        for move in moves:
            game = game.play(move)
            game.legal_moves()


def peers_play_and_list(games: Games) -> None:
    from_san = Move.from_san
    for moves in games:
        board = Board()
        for move in moves:
            board.apply(from_san(move, board))
            board.legal_moves()


def main() -> None:
    print_machine("bulletchess")
    table = Table(rounds=9)
    fens = real_fens()[: 20 * BATCH]
    ours = under(call(partial(our_masks, pa.array(fens)), len(fens)), threads=1)
    peer = {"`from_fen`, `legal_moves`": call(partial(peers_lists, fens), len(fens))}
    table.faster("`legal_move_masks` with `out=`", ours, peer, 5)
    games = real_moves()[::3]

    def job(function: Callable[[Games], None]) -> Clock:
        return call(partial(function, games), sum(map(len, games)))

    table.faster("`ChessGame.play`", job(our_play), {"`from_san`, `apply`": job(peers_play)}, 2)
    peer = {"the same, and `legal_moves`": job(peers_play_and_list)}
    table.faster("the same, and `legal_moves`", job(our_play_and_list), peer, 3)


if __name__ == "__main__":
    main()
