"""100,000 FENs from seeded random games, and ten million endings."""

import random
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import repeat
from typing import Any

import bulletchess
import chess
import polars as pl
import pyarrow as pa
from columns import per_row, sample
from timing import Clock, Table, call, print_machine, show_scaling

from gamenote import Position, cgsn, columns

ROWS = 100_000
LETTERS = "PNBRQKpnbrqk"
DECISIVE = ["resign", "mate", "outoftime", "stalemate"]
# Of a hundred endings, six are draws or departures, which have no single status.
MIXED = (
    ["resign"] * 40 + ["mate"] * 26 + ["outoftime"] * 27 + ["stalemate"] + ["draw", "timeout"] * 3
)


def played_fens() -> list[str]:
    """Every position of games of up to 80 half-moves, shuffled so that neighbours are unlike."""
    rng = random.Random(0)
    fens: list[str] = []
    while len(fens) < ROWS:
        board = chess.Board()
        while board.ply() < 80 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
            fens.append(board.fen())
    return rng.sample(fens, ROWS)


def each(function: Callable[..., object], fens: list[str], *more: object) -> Clock:
    return call(lambda: deque(map(function, fens, *map(repeat, more)), 0), len(fens))


def main() -> None:
    print_machine("bulletchess chess polars")
    fens = played_fens()
    array = pa.array(fens, pa.large_utf8())
    table = Table(rounds=9)

    boards = call(partial(columns.boards, array, "fen"), ROWS)
    from_fen = {"`bulletchess.Board.from_fen`": each(bulletchess.Board.from_fen, fens)}
    table.faster("`columns.boards`", boards, from_fen, 6)
    table.faster("`columns.boards`", boards, {"`chess.Board`": each(chess.Board, fens[:5000])})

    # The peer is given the board field alone, since it would count the letters of "b KQkq" too.
    frame = pl.DataFrame({"board": [fen.split()[0] for fen in fens]})
    counts = {x: pl.col("board").str.count_matches(x, literal=True) for x in LETTERS}
    series = pl.Series(fens)
    assert columns.piece_counts(series, "fen").rows() == frame.select(**counts).rows()
    ours = call(partial(columns.piece_counts, series, "fen"), ROWS)
    table.faster(
        "`columns.piece_counts`",
        ours,
        {"Polars `count_matches`": call(lambda: frame.select(**counts), ROWS)},
        4,
    )
    table.faster('`Position(text, "fen")`', each(Position, fens, "fen"), from_fen, 1.5)

    plain = {"plain statuses": per_row(columns.encode, sample(list(cgsn.statuses())), cgsn)}
    for name, words in ("decisive endings", DECISIVE), ("6% coerced", MIXED):
        ours = per_row(columns.encode, sample(words), cgsn, source="lichess", errors="coerce")
        table.costs(f'`source="lichess"`, {name}', ours, plain, 2)

    def tiled(function: Callable[..., Any], rows: int) -> Callable[[], Any]:
        return partial(function, pa.chunked_array([array] * (rows // ROWS)), "fen")

    show_scaling("`boards`", partial(tiled, columns.boards), 128, [10**5, 10**6, 10**7])
    show_scaling("`piece_counts`", partial(tiled, columns.piece_counts), 24, [10**5, 10**6, 10**7])


if __name__ == "__main__":
    main()
