"""Replaying real games, on one thread unless a row says otherwise. Times are for a ply."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

import chess.pgn
import numpy as np
import pyarrow as pa
from games import real_movetexts
from rust_pgn_reader_python_binding import parse_games
from timing import Clock, Table, call, print_machine, under

from gamenote import columns

COPIES = 4
PEER = "`parse_games`"


def peers_planes(games: pa.ChunkedArray) -> list[Any]:
    """The peer's boards have the codes 1 to 12."""
    codes = np.arange(1, 13, dtype=np.uint8).reshape(12, 1, 1)
    return [chunk.boards[:, None] == codes for chunk in parse_games(games, num_threads=1).chunks]


def our_planes(games: pa.ChunkedArray) -> Any:
    return columns.planes(columns.plies(games, columns=["fen"])["fen"], "fen")


def python_chess(texts: list[str]) -> None:
    for text in texts:
        chess.pgn.read_game(io.StringIO(text), Visitor=chess.pgn.BoardBuilder)


def count_legal_moves(games: pa.ChunkedArray) -> Any:
    return columns.legal_move_counts(columns.plies(games, columns=["fen"])["fen"], "fen")


def compare(table: Table, texts: list[str]) -> None:
    games = pa.chunked_array([pa.array(texts * COPIES)])
    plies = len(columns.plies(games, columns=["ply"]))

    def job(function: Callable[..., object], threads: int = 1, **options: Any) -> Clock:
        return under(call(partial(function, games, **options), plies), threads=threads)

    peer = {PEER: job(parse_games, num_threads=1)}
    narrow = ["game", "from_square", "to_square", "clock"]
    table.faster("`replay`", job(columns.replay), peer, 3)
    table.faster("`plies`: game, squares, clock", job(columns.plies, columns=narrow), peer, 2.5)
    table.faster("`plies`: key", job(columns.plies, columns=["key"]), peer)
    table.faster("`plies`: SAN", job(columns.plies, columns=["san"]), peer)
    table.faster("`plies`: default columns", job(columns.plies), peer, 1.1)
    table.faster("games to 12 planes", job(our_planes), {f"{PEER}, NumPy": job(peers_planes)}, 1.5)
    peer = {f"{PEER}, legal moves": job(parse_games, num_threads=1, store_legal_moves=True)}
    table.faster("games to FENs to `legal_move_counts`", job(count_legal_moves), peer, 2)
    table.faster("`plies` on two threads", job(columns.plies, 2), {"one": job(columns.plies)}, 1.6)
    few = texts[:: len(texts) // 50]
    slow = call(partial(python_chess, few), len(columns.plies(pa.array(few))))
    table.faster("`replay`", job(columns.replay), {"python-chess `read_game`": slow})


def main() -> None:
    print_machine("rust-pgn-reader-python-binding chess numpy")
    table = Table(rounds=11)
    compare(table, real_movetexts())


if __name__ == "__main__":
    main()
