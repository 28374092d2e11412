"""The games that are timed. Those of chess are real: give the path of a PGN file as an argument.

Shuffled positions would flatter code that has no branches, so games and positions keep their order.
"""

import argparse
import random
from functools import cache
from itertools import cycle, islice
from pathlib import Path

import cshogi
import pyarrow as pa

from gamenote import columns

ROWS = 100_000


@cache
def pgn_path() -> Path:
    parser = argparse.ArgumentParser()
    parser.add_argument("pgn", type=Path, help="a .pgn.zst file of some thousand Lichess games")
    path: Path = parser.parse_args().pgn
    return path


@cache
def real_movetexts() -> list[str]:
    """Those of standard chess from the usual start."""
    games = columns.read_pgn(pgn_path(), tags=[], library="pyarrow").to_pylist()
    return [game["movetext"] for game in games if not game["FEN"] and not game["Variant"]]


def real_fens() -> list[str]:
    fens = columns.plies(pa.array(real_movetexts()), columns=["fen"])["fen"].to_pylist()
    return list(islice(cycle(fens), ROWS))


def real_moves() -> list[list[str]]:
    """Each game's moves in SAN."""
    moves = columns.plies(pa.array(real_movetexts()), columns=["game", "san"])
    games = moves.group_by("game", use_threads=False).aggregate([("san", "list")])
    return list(games["san_list"].to_pylist())


def played_sfens() -> list[str]:
    """Every position of seeded random games of up to 120 moves."""
    rng = random.Random(0)
    sfens: list[str] = []
    while len(sfens) < ROWS:
        board = cshogi.Board()
        while board.move_number <= 120 and (moves := sorted(board.legal_moves)):
            board.push(rng.choice(moves))
            sfens.append(board.sfen())
    return sfens[:ROWS]
