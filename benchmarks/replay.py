"""Replaying 20,000 seeded games, on one thread unless a row says otherwise. Times are for a ply."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

import chess.pgn
import numpy as np
import pyarrow as pa
from games import played_movetexts
from rust_pgn_reader_python_binding import parse_games
from timing import Clock, Table, call, print_machine, under

from gamenote import columns

DISTINCT, COPIES = 2_000, 10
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


def compare(table: Table, texts: list[str], suffix: str, has_goals: bool) -> None:
    games = pa.chunked_array([pa.array(texts * COPIES)])
    plies = len(columns.plies(games, columns=["ply"]))

    def job(function: Callable[..., object], threads: int = 1, **options: Any) -> Clock:
        return under(call(partial(function, games, **options), plies), threads=threads)

    def faster(name: str, ours: Clock, peers: dict[str, Clock], goal: float = 0) -> None:
        table.faster(name + suffix, ours, peers, goal if has_goals else 0)

    peer = {PEER: job(parse_games, num_threads=1)}
    narrow = ["game", "from_square", "to_square"]
    faster("`replay`", job(columns.replay), peer, 3)
    faster("`plies`, the game and the squares", job(columns.plies, columns=narrow), peer, 2.5)
    faster("`plies`, every column", job(columns.plies), peer, 1.1)
    if has_goals:
        faster("games to 12 planes", job(our_planes), {f"{PEER}, NumPy": job(peers_planes)}, 1.5)
        faster("`plies` on two threads", job(columns.plies, 2), {"one": job(columns.plies)}, 1.6)
        few = texts[:50]
        slow = call(partial(python_chess, few), len(columns.plies(pa.array(few))))
        faster("`replay`", job(columns.replay), {"python-chess `read_game`": slow})


def main() -> None:
    print_machine("rust-pgn-reader-python-binding chess numpy")
    table = Table(rounds=11)
    compare(table, played_movetexts(DISTINCT), "", has_goals=True)
    compare(table, played_movetexts(DISTINCT, with_clocks=True), ", with clocks", has_goals=False)


if __name__ == "__main__":
    main()
