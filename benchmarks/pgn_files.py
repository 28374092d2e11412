"""Reading eight copies of a real file into Polars, in batches. Times are for a game."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import chess.pgn
from games import pgn_path
from timing import Clock, Table, call, header, peak_bytes, print_machine, row, under

from gamenote import columns
from gamenote.columns._pgn.compression import CHUNK_SIZE, FORMATS

COPIES, BATCH = 8, 10_000
TAGS = ["WhiteElo", "BlackElo", "Result", "Termination", "TimeControl"]
zstd = FORMATS[".zst"].library()


def python_chess(path: Path, games: int) -> None:
    with open(path, encoding="utf-8") as file:
        for _ in range(games):
            chess.pgn.read_headers(file)


def decompress(path: Path) -> None:
    with zstd.open(path) as file:
        while file.read(CHUNK_SIZE):
            pass


def batches(path: Path) -> Iterator[Any]:
    return columns.read_pgn(path, tags=TAGS, batch_size=BATCH, library="polars", progress=False)


def count_games(path: Path) -> int:
    return sum(map(len, batches(path)))


def find_endings(path: Path) -> None:
    for games in batches(path):
        columns.endings(games, errors="coerce")


def main(folder: Path) -> None:
    print_machine("chess polars")
    data = pgn_path().read_bytes()
    plain, packed = folder / "games.pgn", folder / "games.pgn.zst"
    plain.write_bytes(zstd.decompress(data) * COPIES)
    packed.write_bytes(data * COPIES)
    games = count_games(plain)

    def job(function: Callable[[Path], object], path: Path, threads: int = 1) -> Clock:
        return under(call(partial(function, path), games), threads=threads)

    table = Table(rounds=9)
    headers = call(partial(python_chess, plain, games // COPIES), games // COPIES)
    table.faster(
        "`read_pgn`", job(count_games, plain), {"python-chess `read_headers`": headers}, 15
    )
    alone = {"decompressing alone": job(decompress, packed)}
    table.costs("`read_pgn` of `.zst`", job(count_games, packed), alone)
    table.costs("`.zst` to `endings`", job(find_endings, packed), alone)
    table.costs("the same on two threads", job(find_endings, packed, 2), alone)

    header(f"games, in batches of {BATCH:,}", "peak memory")
    for copies in COPIES, 10 * COPIES:
        packed.write_bytes(data * copies)
        peak = peak_bytes(partial(count_games, packed))
        row(f"{games // COPIES * copies:,}", f"{peak / 1e6:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
