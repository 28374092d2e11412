"""Labelling a million games beside Polars, and replaying games beside python-chess."""

import random

import chess
import polars as pl
from timing import Table, call, print_machine, under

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


def random_game(rng: random.Random) -> str:
    board = chess.Board()
    moves: list[str] = []
    while len(moves) < 80 and not board.is_game_over():
        moves.append(board.san_and_push(rng.choice(list(board.legal_moves))))
    return " ".join(moves)


def in_python_chess(game: str) -> tuple[chess.Outcome | None, bool]:
    board = chess.Board()
    for move in game.split():
        board.push_san(move)
    return board.outcome(), board.is_repetition()


def time_replay(table: Table, rng: random.Random) -> None:
    few = [random_game(rng) for _ in range(200)]
    games = pl.Series(few * 100)
    words = pl.Series(["normal"] * len(games))
    ours = call(lambda: columns.endings(words, "pgn", moves=games, replay=True), len(games))
    ours = under(ours, threads=1)
    peer = call(lambda: list(map(in_python_chess, few)), len(few))
    table.faster("replay=True, 80 plies, on one thread", ours, {"python-chess": peer})
    alone = under(call(lambda: columns.replay(games), len(games)), threads=1)
    table.costs("the same", ours, {"columns.replay": alone}, 1.5)


def main() -> None:
    print_machine("polars chess")
    rng = random.Random(0)
    words = rng.choices(list(LABELS), [25, 40, 25, 5, 5], k=ROWS)
    results = ["1/2-1/2" if word == "draw" else rng.choice(["1-0", "0-1"]) for word in words]
    games = pl.DataFrame({"word": words, "result": results})
    said = pl.Series([SENTENCES[word].format(f"player{rng.randrange(10**6)}") for word in words])

    def label(data: pl.Series, source: str, moves: pl.Series | None = None) -> pl.DataFrame:
        table: pl.DataFrame = columns.endings(
            data, source, result=games["result"], moves=moves, replay=False
        )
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

    def with_moves(plies: int) -> pl.Series:
        game = "20. Nf3 { [%clk 0:01:07] } " * plies + "*"
        return pl.Series([game]).gather([0] * ROWS)

    few, many = with_moves(20), with_moves(400)
    table.costs(
        "moves= of 400 plies",
        call(lambda: label(games["word"], "lichess", many), ROWS),
        {"of 20 plies": call(lambda: label(games["word"], "lichess", few), ROWS)},
    )
    time_replay(table, rng)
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
