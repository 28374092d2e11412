"""Labelling a million games beside Polars, and replaying games beside python-chess."""

import random
from functools import partial

import chess
import polars as pl
from games import real_moves, real_movetexts
from timing import Clock, Table, call, print_machine, under

from gamenote import cgsn, columns

ROWS = 1_000_000
WORDS = {"mate": "checkmate", "resign": "resignation", "outoftime": "timelimit"}
LABELS = {**WORDS, "draw": "draw", "timeout": "abandoned"}
WINNERS = {"1-0": "first", "0-1": "second", "1/2-1/2": "draw"}
SENTENCES = {
    "mate": "{} won by checkmate",
    "resign": "{} won by resignation",
    "outoftime": "{} won on time",
    "draw": "Game drawn by repetition",
    "timeout": "{} won - game abandoned",
}


def in_polars(games: pl.DataFrame, types: pl.Schema) -> pl.DataFrame:
    word, result = pl.col("word"), pl.col("result")
    return games.select(
        status=word.replace_strict(WORDS, default=None, return_dtype=types["status"]),
        ending=word.replace_strict(LABELS, return_dtype=types["ending"]),
        winner=pl.when(word == "draw")
        .then(pl.lit("draw", types["winner"]))
        .otherwise(result.replace_strict(WINNERS, return_dtype=types["winner"])),
    )


def in_python_chess(moves: list[str]) -> tuple[chess.Outcome | None, bool]:
    board = chess.Board()
    for move in moves:
        board.push_san(move)
    return board.outcome(), board.is_repetition()


def time_replay(table: Table) -> None:
    games = pl.Series(real_movetexts() * 4)
    words = pl.Series(["normal"] * len(games))

    def label(replay: bool) -> Clock:
        work = partial(columns.endings, words, "pgn", moves=games, replay=replay, errors="coerce")
        return under(call(work, len(games)), threads=1)

    few = real_moves()[::25]
    peer = call(lambda: list(map(in_python_chess, few)), len(few))
    table.faster("real games, on one thread", label(True), {"python-chess": peer})
    alone = under(call(lambda: columns.replay(games), len(games)), threads=1)
    table.costs("the same", label(True), {"columns.replay": alone}, 1.5)
    table.costs("the same with replay=False", label(False), {"columns.replay": alone})


def main() -> None:
    print_machine("polars chess")
    rng = random.Random(0)
    words = rng.choices(list(LABELS), [25, 40, 25, 5, 5], k=ROWS)
    results = ["1/2-1/2" if word == "draw" else rng.choice(["1-0", "0-1"]) for word in words]
    games = pl.DataFrame({"word": words, "result": results})
    said = pl.Series([SENTENCES[word].format(f"player{rng.randrange(10**6)}") for word in words])

    def label(data: pl.Series, source: str) -> pl.DataFrame:
        table: pl.DataFrame = columns.endings(data, source, result=games["result"])
        return table

    ours = label(games["word"], "lichess")
    assert ours.equals(in_polars(games, ours.schema))
    short = call(lambda: label(games["word"], "lichess"), ROWS)
    peer = {"Polars replace_strict, when": call(lambda: in_polars(games, ours.schema), ROWS)}
    table = Table(rounds=9)
    table.faster("endings, word and result", short, peer, 2)
    table.faster("the same on one thread", under(short, threads=1), peer)
    sentences = call(lambda: label(said, "chess.com-pgn"), ROWS)
    table.costs("Chess.com's sentences", sentences, {"short words": short}, 10)
    time_replay(table)
    table.faster(
        'encode, source="lichess"',
        call(lambda: columns.encode(games["word"], cgsn, source="lichess", errors="coerce"), ROWS),
        {
            "Polars replace_strict": call(
                lambda: games["word"].replace_strict(
                    WORDS, default=None, return_dtype=ours.schema["status"]
                ),
                ROWS,
            )
        },
    )


if __name__ == "__main__":
    main()
