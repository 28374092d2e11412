"""Reading files of 20,000 seeded games, with the tags that Lichess writes. Times are for a game."""

import importlib
import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import chess.pgn
from games import played_movetexts
from timing import Table, call, header, interleave, peak_bytes, print_machine, row, under

from gamenote import columns
from gamenote.columns._text_files import DECOMPRESSORS

DISTINCT, GAMES, BATCH, MONTH = 2_000, 20_000, 10_000, 100_000_000
OPENINGS = ["Sicilian Defense: Closed", "Queen's Pawn Game", "French Defense: Advance Variation"]
zstd = importlib.import_module(DECOMPRESSORS[".zst"])


def with_tags(movetext: str, rng: random.Random) -> str:
    tags = {
        "Event": "Rated Blitz game",
        "Site": f"https://example.org/{rng.getrandbits(32):08x}",
        "Date": "2026.01.31",
        "Round": "-",
        "White": f"player{rng.getrandbits(rng.randint(4, 30))}",
        "Black": f"player{rng.getrandbits(rng.randint(4, 30))}",
        "Result": movetext.split()[-1],
        "UTCDate": "2026.01.31",
        "UTCTime": f"23:{rng.randrange(60):02}:{rng.randrange(60):02}",
        "WhiteElo": rng.randint(600, 2600),
        "BlackElo": rng.randint(600, 2600),
        "WhiteRatingDiff": f"{rng.randint(-12, 12):+}",
        "BlackRatingDiff": f"{rng.randint(-12, 12):+}",
        "ECO": f"B{rng.randrange(100):02}",
        # Real files have a few letters beyond ASCII, and those make decoding slower.
        "Opening": "Grünfeld Defense" if rng.random() < 0.005 else rng.choice(OPENINGS),
        "TimeControl": "300+0",
        "Termination": "Normal",
    }
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{movetext}\n\n"


def write_files(folder: Path, with_clocks: bool) -> tuple[Path, Path]:
    """A movetext recurs only after 2,000 games, which is too far back for the compressor to see."""
    rng = random.Random(0)
    movetexts = played_movetexts(DISTINCT, with_clocks=with_clocks) * (GAMES // DISTINCT)
    data = "".join(with_tags(movetext, rng) for movetext in movetexts).encode()
    plain, packed = (folder / f"{with_clocks}.pgn{suffix}" for suffix in ("", ".zst"))
    plain.write_bytes(data)
    packed.write_bytes(zstd.compress(data, options={zstd.CompressionParameter.window_log: 20}))
    return plain, packed


def python_chess(path: Path) -> None:
    with open(path, encoding="utf-8") as file:
        while chess.pgn.read_headers(file) is not None:
            pass


def decompress_and_decode(plain: Path, packed: Path) -> None:
    with zstd.open(packed) as file:
        while file.read(1 << 17):
            pass
    plain.read_text(encoding="utf-8")


def count_games(path: Path) -> int:
    return sum(map(len, columns.read_pgn(path, batch_size=BATCH)))


def find_endings(path: Path) -> None:
    for games in columns.read_pgn(path, tags=["Termination", "Result"], batch_size=BATCH):
        facts = {"result": games["Result"], "moves": games}
        columns.endings(games["Termination"], "pgn", replay=True, **facts)


def main(folder: Path) -> None:
    print_machine("chess pandas pyarrow")
    files = {"": write_files(folder, False), ", with clocks": write_files(folder, True)}

    def job(function: Callable[..., object], *paths: Path) -> Callable[[], float]:
        return call(partial(function, *paths), GAMES)

    table = Table(rounds=9)
    for suffix, (plain, packed) in files.items():
        peers = {"python-chess `read_headers`": job(python_chess, plain)}
        table.faster(f"`read_pgn`{suffix}", job(columns.read_pgn, plain), peers, 15)
        peers = {"decompressing, `read_text`": job(decompress_and_decode, plain, packed)}
        table.costs(f"`read_pgn` of `.zst`{suffix}", job(columns.read_pgn, packed), peers, 1.5)

    header("from `.zst` to `endings(replay=True)`", "games a second", "100 million games")
    for suffix, (_, packed) in files.items():
        for threads in 1, 2:
            (seconds,) = interleave(under(job(find_endings, packed), threads=threads), rounds=9)
            name = "one thread" if threads == 1 else "two threads"
            row(name + suffix, f"{1 / seconds:,.0f}", f"{seconds * MONTH / 60:.0f} minutes")

    header(f"games with clocks, in batches of {BATCH:,}", "peak memory")
    data = files[", with clocks"][1].read_bytes()
    for copies in 2, 20:
        (path := folder / "long.pgn.zst").write_bytes(data * copies)
        row(f"{GAMES * copies:,}", f"{peak_bytes(partial(count_games, path)) / 1e6:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
