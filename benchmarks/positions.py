"""100,000 positions from games: one at a time, and as a column on one thread."""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import repeat
from typing import Any, Final

import bulletchess
import cshogi
import esca
import numpy as np
import polars as pl
import pyarrow as pa
import tensor_chess
from columns import read_once
from games import ROWS, played_sfens, real_fens
from timing import (
    Clock,
    Table,
    call,
    duration,
    header,
    interleave,
    print_machine,
    row,
    show_scaling,
    under,
)

from gamenote import Position, _core, columns

EXTRAS: Final = "turn", "castling", "en_passant"
PATTERN = {"e4": "P", "d5": None, "f3": ["N", "B"]}
AVX512_GOALS = {
    "`boards`": 10,
    "`material`": 10,
    "`matches`": 15,
    "`square_counts`": 12,
    "`keys`": 40,
}


def each(function: Callable[..., object], texts: list[str], *more: object) -> Clock:
    return call(lambda: deque(map(function, texts, *map(repeat, more)), 0), len(texts))


def job(function: Callable[..., object], *args: Any, **kwargs: Any) -> Clock:
    return under(call(partial(function, *args, **kwargs), ROWS), threads=1)


def compare_single_positions(table: Table, fens: list[str], sfens: list[str]) -> None:
    from_fen, board = bulletchess.Board.from_fen, cshogi.Board()
    table.faster(
        '`Position(text, "fen")`',
        each(Position, fens, "fen"),
        {"bulletchess `from_fen`": each(from_fen, fens)},
    )
    table.faster(
        '`Position(text, "sfen")`',
        each(Position, sfens, "sfen"),
        {"cshogi `set_sfen`": each(board.set_sfen, sfens)},
    )
    table.faster(
        "read a FEN, change a square, write it",
        each(lambda text: str(Position(text, "fen").replace({"e4": "P"})), fens),
        {"bulletchess `from_fen`, `fen`": each(lambda text: from_fen(text).fen(), fens)},
        2,
    )
    table.faster(
        "the same for an SFEN",
        each(lambda text: str(Position(text, "sfen").replace({"5e": "P"})), sfens),
        {
            "cshogi `set_sfen`, `sfen`": each(
                lambda text: (board.set_sfen(text), board.sfen()), sfens
            )
        },
        2,
    )


def split_fields(series: pl.Series) -> pl.DataFrame:
    parts = series.str.split_exact(" ", 5).struct.unnest()
    return parts.select(
        pl.col("field_1").cast(pl.Enum(["w", "b"])),
        pl.col("field_2", "field_3"),
        pl.col("field_4", "field_5").cast(pl.Int32),
    )


def compare_columns(table: Table, fens: list[str], sfens: list[str], kernel: str) -> None:
    array, series = pa.array(fens, pa.large_utf8()), pl.Series(fens)
    position = tensor_chess.Position()

    def faster(name: str, ours: Clock, peers: dict[str, Clock], goal: float = 0) -> None:
        goal = AVX512_GOALS.get(name, goal) if kernel == "avx512" else goal
        table.faster(f"{name}, {kernel}", under(ours, kernel=kernel), peers, goal)

    set_fen = {"tensor-chess `set_fen`": each(position.set_fen, fens)}
    faster("`boards`", job(columns.boards, array, "fen"), set_fen, 7)
    faster("`material`", job(columns.material, array, "fen"), set_fen, 6)
    faster("`matches`", job(columns.matches, array, "fen", PATTERN), set_fen, 10)
    faster("`square_counts`", job(columns.square_counts, array, "fen"), set_fen, 8)
    faster("`piece_counts`", job(columns.piece_counts, array, "fen"), set_fen)

    from_fen = esca.Position.from_fen
    assert columns.keys(array, "fen").to_pylist() == [from_fen(fen).polyglot_key for fen in fens]
    polyglot = {"esca `polyglot_key`": each(lambda text: from_fen(text).polyglot_key, fens)}
    faster("`keys`", job(columns.keys, array, "fen"), polyglot, 30)

    to_tensor = each(lambda text: (position.set_fen(text), position.to_tensor()), fens)
    planes = job(columns.planes, array, "fen", extras=EXTRAS)
    faster("`planes`, 18 of bytes", planes, {"tensor-chess `set_fen`, `to_tensor`": to_tensor}, 3)

    def ask_the_rules(text: str) -> tuple[bool, bool, bool]:
        position.set_fen(text)
        return position.in_check(), position.has_legal_moves(), position.is_insufficient_material()

    asked = "tensor-chess `set_fen`, `in_check`, `has_legal_moves`, `is_insufficient_material`"
    statuses = job(columns.infer_statuses, array, "fen", rules="chess")
    faster("`infer_statuses`", statuses, {asked: each(ask_the_rules, fens)}, 5)

    split = {"Polars `split_exact`, casts": job(split_fields, series)}
    faster("`fields`", job(columns.fields, series, Position, "fen"), split, 2)
    set_sfen = {"cshogi `set_sfen`": each(cshogi.Board().set_sfen, sfens)}
    faster("`boards` of SFEN", job(columns.boards, pa.array(sfens), "sfen"), set_sfen, 10)


def compare_threads(table: Table, fens: list[str]) -> None:
    array = pa.array(fens, pa.large_utf8())
    keys = call(partial(columns.keys, pa.chunked_array([array] * 10), "fen"), 10 * ROWS)
    table.faster(
        "`keys` on two threads", under(keys, threads=2), {"one thread": under(keys, threads=1)}, 1.6
    )


def show_the_limit(fens: list[str], sfens: list[str]) -> None:
    kernels = _core.kernels()
    header("one thread", *kernels, "reading the input once", "filling the output once")
    pockets = [fen.replace(" ", "[QPn] ", 1) for fen in fens]
    cases: dict[str, tuple[Callable[..., Any], list[str], str]] = {
        "`boards`": (columns.boards, fens, "fen"),
        "`boards`, with pockets": (columns.boards, pockets, "fen"),
        "`boards` of SFEN": (columns.boards, sfens, "sfen"),
        "`planes`": (partial(columns.planes, extras=EXTRAS), fens, "fen"),
        "`keys`": (columns.keys, fens, "fen"),
    }
    for name, (function, texts, dialect) in cases.items():
        array = pa.array(texts, pa.large_utf8())
        clocks = [under(job(function, array, dialect), kernel=kernel) for kernel in kernels]
        limits = job(read_once, array), job(np.ones, function(array, dialect).nbytes, np.uint8)
        row(name, *map(duration, interleave(*clocks, *limits, rounds=9)))


def main() -> None:
    print_machine("bulletchess cshogi esca polars tensor-chess")
    fens, sfens = real_fens(), played_sfens()
    table = Table(rounds=15)
    compare_single_positions(table, fens, sfens)
    for kernel in _core.kernels()[:-1] or ["portable"]:
        compare_columns(table, fens, sfens, kernel)
    compare_threads(table, fens)
    show_the_limit(fens, sfens)

    array = pa.array(fens, pa.large_utf8())

    def tiled(function: Callable[..., Any], rows: int) -> Callable[[], Any]:
        return partial(function, pa.chunked_array([array] * (rows // ROWS)), "fen")

    for function, row_bytes in (columns.boards, 128), (columns.keys, 8), (columns.square_counts, 0):
        show_scaling(
            f"`{function.__name__}`", partial(tiled, function), row_bytes, [10**5, 10**6, 10**7]
        )


if __name__ == "__main__":
    main()
