"""columns.endings with replay=True, against a model that asks python-chess about the board."""

import itertools
import random
from functools import cache
from typing import NamedTuple

import pytest
from random_games import play, towards
from support import refused
from words import RESULTS, expected_rows

from gamenote import NotationError, cgsn

chess = pytest.importorskip("chess")
pa = pytest.importorskip("pyarrow")
pd = pytest.importorskip("pandas")
from gamenote import columns  # noqa: E402

DRAW = "1/2-1/2"
WINS = {"1-0", "0-1"}
DRAWS = ["stalemate", "insufficient", "repetition", "movelimit"]
CHESS_SOURCES = [source for source in cgsn.sources() if source not in ("csa", "kif", "lishogi")]
OF_VARIANTS = {"variantEnd", "kingofthehill", "threecheck", "bughousepartnerlose"}
OF_VARIANTS |= {"VARIANT_WIN", "VARIANT_LOSS", "VARIANT_DRAW"}
CONFLICT = None, None


# The model


class Word(NamedTuple):
    text: str | None
    alone: dict  # the ending beside each result that the word allows, and beside None
    allows: list


class Game(NamedTuple):
    start: str
    moves: str
    mate: str | None  # the result that the checkmate gives
    draws: tuple
    last_mover_wins: str | None = None


def words_of(source):
    any_seen = ["checkmate", *DRAWS]
    yield Word(None, {"1-0": "win", "0-1": "win", DRAW: "draw", "*": "unfinished"}, any_seen)
    for text, endings in expected_rows(source):
        alone = {r: e for r, e in zip([*RESULTS, None], endings, strict=True) if e}
        is_unknown = text in ("Unknown", "unknownFinish")
        yield Word(text, alone, any_seen if is_unknown else cgsn.candidates(text, source))


def game_of(board, notation="uci"):
    root = board.root()
    in_uci = " ".join(move.uci() for move in board.move_stack)
    moves = in_uci if notation == "uci" else root.variation_san(board.move_stack)
    holds = [
        board.is_stalemate(),
        board.is_insufficient_material(),
        board.is_repetition(3),
        board.halfmove_clock >= 100,
    ]
    mate = board.result() if board.is_checkmate() else None
    return Game(
        root.fen(), moves, mate, tuple(itertools.compress(DRAWS, holds)), ("1-0", "0-1")[board.turn]
    )


def judged(word, result, game):
    """The ending and the winner, by the rules of the manual."""
    possible = {r for r in RESULTS if r in word.alone and result in (None, r)}
    is_seen = game.moves and word.text not in OF_VARIANTS
    if word.allows == ["timelimit"] and possible == WINS - {game.last_mover_wins}:
        is_seen = False  # the last move came too late
    if is_seen and game.mate:
        fits = "checkmate" in word.allows and game.mate in word.alone
        fits = fits and result in (None, "*", game.mate)
        return ("checkmate", RESULTS[game.mate]) if fits else CONFLICT
    if is_seen and "stalemate" in game.draws:
        if possible <= WINS and (possible or result in WINS):
            return CONFLICT
        if "stalemate" in word.allows:
            return "stalemate", "draw"
    if not possible:
        return CONFLICT
    ending = word.alone.get(result)
    if is_seen and possible == {DRAW}:
        ending = next((s for s in (*game.draws, "agreement") if s in word.allows), ending)
    if is_seen and possible <= WINS and word.text in ("Normal", "normal"):
        ending = "resignation"
    return ending, RESULTS[possible.pop()] if len(possible) == 1 else None


def expected(word, result, game, written=""):
    if result != written and {result, written} <= {*WINS, DRAW}:
        return dict.fromkeys(["status", "ending", "winner"])
    if result is None and written in (*WINS, DRAW) and judged(word, written, game) != CONFLICT:
        result = written
    ending, winner = judged(word, result, game)
    return {"status": ending if cgsn.is_valid(ending) else None, "ending": ending, "winner": winner}


# Games


def played(start, moves):
    board = chess.Board(start or chess.STARTING_FEN)
    for move in moves.split():
        board.push_san(move)
    return board


SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
KINGS = "Kd1 Kd8 Ke1 Ke8 "
EXAMPLES = [
    # The start, the moves, and what holds after them.
    (None, "e4 e5", ""),
    (None, "f3 e5 g4 Qh4", "0-1"),
    (None, "e4 f6 d4 g5 Qh5", "1-0"),
    ("7k/8/6K1/8/8/8/8/5Q2 w - - 99 80", "Qf8", "1-0 movelimit"),
    ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 80", "Qf7", "stalemate"),
    ("7k/8/6K1/8/8/8/8/5Q2 w - - 99 80", "Qf7", "stalemate movelimit"),
    ("7k/8/6K1/8/8/8/8/5B2 w - - 0 80", "Bc4", "stalemate insufficient"),
    ("7k/8/6K1/8/8/8/8/5B2 w - - 99 80", "Bc4", "stalemate insufficient movelimit"),
    ("4k3/8/8/8/8/8/4r3/4K3 w - - 0 80", "Kxe2", "insufficient"),
    ("4k3/8/8/8/8/8/8/4K3 w - - 0 80", KINGS * 2, "insufficient repetition"),
    ("4k3/8/8/8/8/8/8/4K3 w - - 99 80", "Kd1", "insufficient movelimit"),
    ("4k3/8/8/8/8/8/8/4K3 w - - 99 80", KINGS * 2, "insufficient repetition movelimit"),
    ("4k3/p7/8/8/8/8/8/4K3 w - - 92 80", KINGS * 2, "repetition movelimit"),
    ("4k3/p7/8/8/8/8/8/4K3 w - - 99 80", "Kd1", "movelimit"),
    ("4k3/p7/8/8/8/8/8/4K3 w - - 98 80", "Kd1", ""),
    (None, SHUFFLE * 2, "repetition"),
    (None, SHUFFLE * 4 + "Nf3", "repetition"),
    (None, SHUFFLE + "Nf3 Nf6 Ng1", ""),
    (None, SHUFFLE * 2 + "Nc3", ""),  # only an earlier position stood three times
    (None, SHUFFLE + "Nc3 Nc6 Nb5 Nb4 Na3 Na6 Nb1 Nb8", "repetition"),
    (None, "e4 e5 " + "Ke2 Ke7 Ke1 Ke8 " * 2, ""),  # the first time, they could castle
    (None, "e4 " + "Nf6 Nf3 Ng8 Ng1 " * 2, "repetition"),  # no pawn could take en passant
    ("4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d5 " + KINGS * 2, ""),  # this one could
    ("4k3/3p4/4r3/4P3/8/8/8/4K3 b - - 0 1", "d5 " + KINGS * 2, "repetition"),  # this one is pinned
    ("4k3/p7/8/8/8/8/8/4K3 w - - 0 1", "Kd1 Kd8 Kd2 Ke8 Ke1 Kd8 Kd1 Ke8 Ke1", ""),  # the other turn
    (None, "Nf3 -- Ng1 -- " * 2, "repetition"),
]


def steered(rng, goal):
    board = (
        chess.Board.from_chess960_pos(rng.randrange(960)) if rng.random() < 0.3 else chess.Board()
    )
    play(board, rng, 300, towards(goal, opening=rng.randrange(40)))
    return game_of(board, rng.choice(["san", "uci"]))


@cache
def seeded_games(each):
    rng = random.Random(18)
    return [steered(rng, goal) for goal in ["checkmate", *DRAWS, "agreement"] for _ in range(each)]


def one(word, moves, source="pgn", **options):
    options = {name: [cell] for name, cell in options.items()}
    table = columns.endings(
        pa.array([word], pa.utf8()), source, moves=[moves], replay=True, **options
    )
    return table["ending"][0].as_py(), table["winner"][0].as_py()


def test_the_examples_show_what_they_say():
    for start, moves, holds in EXAMPLES:
        game = game_of(played(start, moves))
        assert [*filter(None, [game.mate]), *game.draws] == holds.split(), moves


@pytest.mark.parametrize("source", CHESS_SOURCES)
def test_every_word_with_every_result_and_board(source, threads):
    games = [game_of(played(start, moves)) for start, moves, _ in EXAMPLES]
    games.append(Game("7k/6Q1/6K1/8/8/8/8/8 b - - 0 1", "", None, ()))  # a mate, but no move
    rows = list(itertools.product(words_of(source), [*RESULTS, None], games, [*RESULTS, ""]))
    table = columns.endings(
        pa.array([word.text for word, *_ in rows]),
        source,
        result=[result for _, result, _, _ in rows],
        moves=[f"{game.moves} {written}" for _, _, game, written in rows],
        start=[game.start for _, _, game, _ in rows],
        replay=True,
        errors="coerce",
    )
    for row, found in zip(rows, table.to_pylist(), strict=True):
        assert found == expected(*row), row


def test_both_players_codes_beside_every_board():
    games = [game_of(played(start, moves)) for start, moves, _ in EXAMPLES]
    codes = [word for word in words_of("chess.com") if word.text not in (None, "win")]
    rows = list(itertools.product(codes, [*RESULTS, None], games, [*RESULTS, ""]))
    opponents = [word.text if DRAW in word.alone else "win" for word, *_ in rows]
    table = columns.endings(
        pa.array([word.text for word, *_ in rows] * 3),
        "chess.com",
        opponent=opponents + [None] * len(rows) + ["lose"] * len(rows),
        result=[result for _, result, _, _ in rows] * 3,
        moves=[f"{game.moves} {written}" for _, _, game, written in rows] * 3,
        start=[game.start for _, _, game, _ in rows] * 3,
        replay=True,
        errors="coerce",
    ).to_pylist()
    assert table[: 2 * len(rows)] == [expected(*row) for row in rows] * 2
    assert {row["ending"] for row in table[2 * len(rows) :]} == {
        None
    }  # the first player has not won


@pytest.mark.parametrize("each", [6, pytest.param(40, marks=pytest.mark.slow)])
def test_seeded_games_of_every_ending(each, threads):
    games = seeded_games(each)
    results = [game.mate or DRAW for game in games]
    copies = 6000 // len(games)  # enough for several tasks
    moves = pa.table({"movetext": [g.moves for g in games], "FEN": [g.start for g in games]})
    for word in words_of("lichess-pgn"):
        if word.text in (None, "Normal"):
            table = columns.endings(
                pa.array([word.text] * len(games) * copies),
                "lichess-pgn",
                result=results * copies,
                moves=pa.concat_tables([moves] * copies),
                replay=True,
            )
            rows = [expected(word, *row) for row in zip(results, games, strict=True)]
            assert table.to_pylist() == rows * copies
    seen = {row["ending"] for row, game in zip(rows, games, strict=True) if game.moves}
    assert seen == {"checkmate", *DRAWS, "agreement"}


def test_the_board_decides_and_not_the_mark():
    assert one("normal", "1. e4 e5# 0-1") == ("resignation", "second")
    assert one("normal", "1. f3 e5 2. g4 Qh4+ *", result="*") == ("checkmate", "second")


def test_a_player_who_is_walled_in_is_mated_or_stalemated():
    start = "RRRRRRRK/PPPPPPPP/8/8/5n2/8/8/k7 b - - 0 1"
    for move, verdict in ("Kb1", ("stalemate", "draw")), ("Ng6", ("checkmate", "second")):
        assert "nomove" in cgsn.from_chess(played(start, move))
        assert one(None, move, start=start) == verdict


def test_a_conflict_names_its_cause():
    with refused("conflicting_ending", "row 0.*end in checkmate"):
        one(None, "f3 e5 g4 Qh4", result="1-0")
    with refused("conflicting_ending", "row 0.*end in stalemate"):
        one("normal", "Qf7", result="1-0", start="7k/8/6K1/8/8/8/8/5Q2 w - - 0 80")


def test_a_missing_game_leaves_the_word_and_the_result():
    for moves in None, "", " ":
        assert (
            one("normal", moves, result=DRAW) == one(None, moves, result=DRAW) == ("draw", "draw")
        )
        assert one(None, moves, result="*") == ("unfinished", None)
        assert one(None, moves) == (None, None)


def test_another_variant_is_labelled_as_without_replay():
    texts = ["20. N@f7# 1-0", "1. f3 e5 2. g4 Qh4 0-1", "1. e4 1/2-1/2", "1. e4 {", "1-0"]
    rows = list(itertools.product(["normal", None], texts))
    words = pa.array([word for word, _ in rows])
    moves = [text for _, text in rows]
    plain = columns.endings(words, "pgn", moves=moves, replay=False, errors="coerce")
    assert plain["ending"].to_pylist()[:5] == ["checkmate", "resignation", "draw", None, "win"]
    pockets = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1"
    for tag, value in ("Variant", "Crazyhouse"), ("FEN", pockets):
        table = pa.table({"movetext": [text for _, text in rows], tag: [value] * len(rows)})
        for moves in table, [f'[{tag} "{value}"]\n\n{text}' for _, text in rows]:
            assert columns.endings(words, "pgn", moves=moves, replay=True, errors="coerce") == plain
        with refused("invalid_moves", "row 3.*ends with a move"):
            columns.endings(words, "pgn", moves=table, replay=True)


@pytest.mark.parametrize(
    ("reason", "moves", "start"),
    [
        ("illegal_move", "1. e4 c6 2. Bb6", None),
        ("ambiguous_move", "1. d3 d6 2. Nf3 g6 3. Nd2", None),
        ("invalid_moves", "1. e4 e5 2. Sf3", None),
        ("invalid_moves", 7, None),
        ("invalid_position", "1. Kd1", "8/8/8/8/8/8/8/4K3 w - - 0 1"),
    ],
)
def test_a_bad_game_is_refused_as_replay_refuses_it(reason, moves, start):
    games, starts = ["1. e4 1-0", moves], [None, start]
    with refused(reason) as by_replay:
        columns.replay(games, start=starts)
    with refused(reason) as caught:
        columns.endings(["normal"] * 2, "pgn", moves=games, start=starts, replay=True)
    assert (caught.value.row, str(caught.value)) == (1, str(by_replay.value))
    table = columns.endings(
        ["time forfeit"] * 2, "pgn", moves=games, start=starts, replay=True, errors="coerce"
    )
    assert table.isna().to_numpy().tolist() == [[False] * 3, [True] * 3]


def test_options_that_do_not_fit():
    with refused("invalid_option", "needs moves="):
        columns.endings(["normal"], "pgn", replay=True)
    for options in {}, {"moves": ["e4"], "replay": False}:
        with refused("invalid_option", "no game is replayed"):
            columns.endings(["normal"], "pgn", start=chess.STARTING_FEN, **options)
    with pytest.raises(TypeError, match="True or False"):
        columns.endings(["normal"], "pgn", moves=["e4"], replay="no")
    with refused("invalid_option", "shogi"):
        columns.endings(["%TORYO"], "csa", moves=["e4"], replay=True)
    with refused("invalid_option", "moves= has that many rows"):
        columns.endings(["normal"], "pgn", moves=["e4", "d4"], replay=True)


# Libraries

STALEMATING = "7k/8/6K1/8/8/8/8/5Q2 w - - 0 80"
TABLE = {
    "Termination": ["normal", None, "normal", "normal"],
    "Result": [DRAW, "*", "1-0", DRAW],
    "FEN": [None, None, None, STALEMATING],
    "Variant": [None, "Standard", "Crazyhouse", None],
    "movetext": [SHUFFLE * 2, "f3 e5 g4 Qh4", "20. N@f7#", "Qf7"],
}
ENDINGS = {
    True: ["repetition", "checkmate", "checkmate", "stalemate"],
    False: ["draw", None, "checkmate", "draw"],
}


def label(games, replay):
    words, results = games["Termination"], games["Result"]
    return columns.endings(words, "pgn", result=results, moves=games, replay=replay)


@pytest.mark.parametrize("replay", [True, False])
@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow", "duckdb"])
def test_a_table_of_every_library(library, replay):
    module = pytest.importorskip(library)
    table = pa.table(TABLE)
    if library != "pyarrow":
        table = module.from_arrow(table) if library == "duckdb" else module.DataFrame(TABLE)
    assert pa.table(label(table, replay))["ending"].to_pylist() == ENDINGS[replay]


def test_dask():
    dd = pytest.importorskip("dask.dataframe")
    games = pd.DataFrame(TABLE, index=[5, 6, 7, 8])
    found = dd.from_pandas(games, npartitions=2).map_partitions(
        label, True, meta=label(games[:0], True)
    )
    assert found.compute()["ending"].to_dict() == dict(zip(games.index, ENDINGS[True], strict=True))


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_polars_expressions(engine):
    pl = pytest.importorskip("polars", minversion="1.35")

    def run(**options):
        ended = columns.endings(pl.col("Termination"), "pgn", result=pl.col("Result"), **options)
        query = pl.LazyFrame(TABLE).select(ended).unnest("Termination")
        return query.collect(engine=engine)["ending"].to_list()

    for replay in True, False:
        assert run(moves=pl.struct("movetext", "FEN", "Variant"), replay=replay) == ENDINGS[replay]
    games = pl.struct("movetext", "Variant")
    assert run(moves=games, start=pl.col("FEN"), replay=True) == ENDINGS[True]
    found = run(moves=games, start=STALEMATING, replay=True, errors="coerce")
    assert found == [None, None, "checkmate", "stalemate"]
    with pytest.raises(NotationError, match="row 2"):
        run(moves=pl.col("movetext"), replay=True)


def test_a_column_of_no_words_may_have_any_type():
    pl = pytest.importorskip("polars")
    dtypes = [object, float, "string", "category", "Int64", "boolean", "datetime64[ns]"]
    empty = [pd.Series([None] * 2, dtype=dtype) for dtype in dtypes]
    types = [pa.null(), pa.utf8(), pa.float64(), pa.int32(), pa.bool_(), pa.date32()]
    empty += [pa.array([None] * 2, each) for each in types]
    empty += [pl.Series([None] * 2, dtype=dtype) for dtype in (pl.Null, pl.String, pl.Categorical)]
    for words in [[None] * 2, *empty]:
        table = columns.endings(words, "pgn", moves=["f3 e5 g4 Qh4", "e4 1-0"], replay=True)
        assert pa.table(table)["ending"].to_pylist() == ["checkmate", "win"]
