"""plies and replay against python-chess, at every move of seeded games."""

import random
import re
import typing
from math import inf

import pytest
from random_games import played_games, uci
from support import refused

from gamenote import CHESS_MOVES, Pin, Position

np = pytest.importorskip("numpy")
pa = pytest.importorskip("pyarrow")
chess = pytest.importorskip("chess")
polyglot = pytest.importorskip("chess.polyglot")
from gamenote import columns  # noqa: E402
from gamenote.columns._games import PlyColumn  # noqa: E402

ALL = list(typing.get_args(PlyColumn))

NOTATIONS = {
    "SAN": chess.Board.san,
    "UCI": uci,
    "UCI of Chess960": lambda board, move: board.uci(move, chess960=True),
    "long algebraic": chess.Board.lan,
}


def expected_row(game, ply, board, move):
    text = uci(board, move)
    taken = None if board.is_castling(move) else board.piece_at(move.to_square)
    if board.is_en_passant(move):
        taken = chess.Piece(chess.PAWN, not board.turn)
    return {
        "game": game,
        "ply": ply,
        "fen": board.fen(),
        "move": text,
        "piece": board.piece_at(move.from_square).symbol(),
        "captured": taken and taken.symbol(),
        "promotion": move.promotion and chess.Piece(move.promotion, board.turn).symbol(),
        "from_square": chess.parse_square(text[:2]) ^ 56,
        "to_square": chess.parse_square(text[2:4]) ^ 56,
        "clock": None,
        "evaluation_after": None,
        "mate_in_after": None,
    }


def key_of(board):
    """The key of its FEN, which has an en passant square only if the capture is legal."""
    return polyglot.zobrist_hash(chess.Board(board.fen(), chess960=True))


def expected_whole_row(game, ply, board, move, relative):
    side, number = ("second", "first")[board.turn], board.fullmove_number
    if relative and side == "second":
        board = board.mirror()
        move = chess.Move(move.from_square ^ 56, move.to_square ^ 56, move.promotion)
    after = board.copy()
    after.push(move)
    after.fullmove_number = number + (side == "second")
    return expected_row(game, ply, board, move) | {
        "evaluation_before": None,
        "mate_in_before": None,
        "side": side,
        "san": board.san(move),
        "gives_check": after.is_check(),
        "fen_after": after.fen(),
        "key": key_of(board),
        "key_after": key_of(after),
        "move_index": CHESS_MOVES.index(uci(board, move)),
        "comment": None,
    }


def table_of(games, write=chess.Board.san):
    return pa.table(
        {"movetext": [game.movetext(write) for game in games], "FEN": [g.start for g in games]}
    )


@pytest.mark.parametrize("count", [20, pytest.param(200, marks=pytest.mark.slow)])
def test_every_ply_in_every_notation(count):
    games = played_games(count)
    expected = [
        expected_row(number, ply, board, move)
        for number, game in enumerate(games)
        for ply, (board, move) in enumerate(zip(game.boards, game.moves, strict=False), 1)
    ]
    for write in NOTATIONS.values():
        table = table_of(games, write)
        assert columns.plies(table).to_pylist() == expected
        assert columns.replay(table).to_pylist() == [game.boards[-1].fen() for game in games]


@pytest.mark.parametrize("relative", [False, True])
@pytest.mark.parametrize("count", [20, pytest.param(40, marks=pytest.mark.slow)])
def test_every_column(count, relative):
    games = played_games(count)
    table = columns.plies(table_of(games), columns=ALL, relative=relative)
    assert table.to_pylist() == [
        expected_whole_row(number, ply, board, move, relative)
        for number, game in enumerate(games)
        for ply, (board, move) in enumerate(zip(game.boards, game.moves, strict=False), 1)
    ]
    for when in "", "_after":
        assert (
            table[f"key{when}"].to_pylist() == columns.keys(table[f"fen{when}"], "fen").to_pylist()
        )


def test_the_type_names_every_column():
    with refused("invalid_option") as caught:
        columns.plies([], columns=["evaluation"])
    assert re.findall(r"'(\w+)'", str(caught.value))[1:] == ALL


def test_the_games_have_every_kind_of_move():
    pairs = [pair for g in played_games() for pair in zip(g.boards, g.moves, strict=False)]
    castlings = {uci(board, move)[::2] for board, move in pairs if board.is_castling(move)}
    assert {"eg", "ec", "eb"} < castlings
    assert len(castlings) > 8
    assert sum(board.is_en_passant(move) for board, move in pairs) > 5
    assert {move.promotion for _, move in pairs} == {None, 2, 3, 4, 5}
    assert any(set(board.castling_xfen()) - set("KQkq-") for board, _ in pairs)
    assert max(len(game.moves) for game in played_games()) > 256


def test_a_word_is_a_move_exactly_if_one_legal_move_fits():
    """Every way to name a piece, an origin and a target, on boards from the games."""
    rng = random.Random(0)
    boards = rng.sample([board for game in played_games() for board in game.boards], 60)
    starts, words, expected = [], [], []
    for board in boards:
        moves = [m for m in board.legal_moves if not board.is_castling(m)]
        for letter, target in ((letter, t) for letter in "PNBRQK" for t in chess.SQUARES):
            own = [m for m in moves if m.to_square == target and m.promotion in (None, chess.QUEEN)]
            own = [m for m in own if board.piece_at(m.from_square).symbol().upper() == letter]
            for origin in ["", *"abcdefgh12345678"] if own else [""]:
                fits = [m for m in own if origin in m.uci()[:2]]
                promotion = "=Q" * (letter == "P" and chess.square_rank(target) in (0, 7))
                starts.append(board.fen())
                words.append(f"{letter}{origin}{chess.square_name(target)}{promotion}")
                reason = "ambiguous_move" if fits else "illegal_move"
                expected.append(fits[0].uci() if len(fits) == 1 else reason)
    found = {
        problem.row: problem.reason for problem in columns.problems(words, "game", start=starts)
    }
    table = columns.plies(pa.array(words), start=starts, columns=["game", "move"], errors="coerce")
    found |= dict(zip(table["game"].to_pylist(), table["move"].to_pylist(), strict=True))
    assert [found[row] for row in range(len(words))] == expected
    assert expected.count("ambiguous_move") > 50


def test_castling_is_legal_exactly_where_python_chess_says():
    boards = [b for game in played_games() for b in game.boards if b.has_castling_rights(b.turn)]
    for word, is_that_side in ("O-O", "is_kingside_castling"), ("O-O-O", "is_queenside_castling"):
        legal = [any(map(getattr(b, is_that_side), b.generate_castling_moves())) for b in boards]
        found = columns.replay(
            pa.array([word] * len(boards)), start=[b.fen() for b in boards], errors="coerce"
        )
        assert found.is_valid().to_pylist() == legal
        assert 20 < sum(legal) < len(legal) - 20


def test_the_types_of_the_columns():
    table = columns.plies(pa.array(["1. e4"]))
    pins = columns.categorical(pa.array(["P"]), Pin).type
    assert table.schema.types == [
        *(pa.int64(), pa.int32(), pa.large_utf8(), pa.large_utf8(), pins, pins, pins),
        *(pa.int16(), pa.int16(), pa.float64(), pa.float64(), pa.int16()),
    ]
    assert table["piece"].chunk(0).dictionary.to_pylist() == list(map(str, Pin.all()))


def test_only_the_wanted_columns_come_and_in_their_order():
    table = table_of(played_games()[:5])
    whole = columns.plies(table, columns=ALL)
    for wanted in *([name] for name in whole.column_names), whole.column_names[::-1]:
        assert columns.plies(table, columns=iter(wanted)).equals(whole.select(wanted))
    assert columns.plies(table, columns={"clock", "ply", "fen"}).column_names == [
        "ply",
        "fen",
        "clock",
    ]


def test_one_relative_is_enough():
    table = table_of(played_games())
    plain, relative = (columns.plies(table, columns=ALL, relative=flag) for flag in (False, True))
    for name in "fen", "fen_after":
        flipped = [
            str(Position(fen, "fen").flip()) if side == "second" else fen
            for fen, side in zip(plain[name].to_pylist(), plain["side"].to_pylist(), strict=True)
        ]
        assert relative[name].to_pylist() == flipped
    planes = columns.planes(relative["fen"], "fen")
    for fens in plain["fen"], relative["fen"]:
        assert np.array_equal(planes, columns.planes(fens, "fen", relative=True))


def test_scores_before_and_after_a_move():
    text = "1. f3 {[%eval -0.5]} e5 {[%eval 0]} 2. g4 {[%eval #-1]} Qh4# {[%eval #0]}"
    names = ["evaluation_before", "mate_in_before", "evaluation_after", "mate_in_after"]
    for relative, sign in (False, 1), (True, -1):
        table = columns.plies(pa.array([text, text]), columns=names, relative=relative)
        assert [tuple(row.values()) for row in table.to_pylist()] == 2 * [
            (None, None, -0.5, None),
            (-0.5 * sign, None, 0, None),
            (0, None, -inf, -1),
            (-inf * sign, -1 * sign, -inf * sign, 0),
        ]


def test_scores_and_comments_run_on_through_a_long_game():
    moves = ["Nf3", "Nf6", "Ng1", "Ng8"] * 200
    text = " ".join(f"{move} {{[%eval {i}]}}" for i, move in enumerate(moves))
    table = columns.plies(pa.array([f"1. {text}"] * 20), columns=ALL)
    assert table["evaluation_before"].to_pylist() == [None, *range(799)] * 20
    assert table["comment"].to_pylist() == [f"[%eval {i}]" for i in range(800)] * 20


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
def test_comments_and_null_moves_in_each_library(library, kernel):
    text = (
        '[Event "{no}"] {before} 1. e4 { good, \n Tromsø } $1 {} (1. d4 {no}) { [%clk 0:00:01] } '
        "-- { } 2. Qh5 N ; rest of the line \n g6 3. Qxg6 * {after}"
    )
    module = pytest.importorskip(library)
    cells = (pa.array if module is pa else module.Series)([text] * 20)
    names = ["comment", "san", "move_index", "gives_check", "side", "key"]
    rows = pa.table(columns.plies(cells, columns=names)).select(names).to_pylist()
    assert len({row.pop("key") for row in rows}) == 5
    assert [tuple(row.values()) for row in rows] == 20 * [
        ("good, \n Tromsø [%clk 0:00:01]", "e4", CHESS_MOVES.index("e2e4"), False, "first"),
        (None, "--", None, False, "second"),
        ("rest of the line", "Qh5", CHESS_MOVES.index("d1h5"), False, "first"),
        (None, "g6", CHESS_MOVES.index("g7g6"), False, "second"),
        (None, "Qxg6", CHESS_MOVES.index("h5g6"), False, "first"),
    ]


@pytest.mark.parametrize(
    "text",
    [b"1. e4 {\xe9}", "1. e4 {\ud800}", b"1. e4 {\xf4\x90\x80\x80}"],
    ids=["latin-1", "a surrogate", "past Unicode"],
)
def test_a_comment_that_is_not_utf8_cannot_be_a_cell(text):
    assert len(columns.plies([text])) == 1
    with refused("invalid_moves", "comment is not valid UTF-8"):
        columns.plies([text], columns=["comment"])


def test_plies_stops_after_some_plies():
    table = table_of(played_games())
    whole = columns.plies(table, columns=ALL).to_pylist()
    for most in 0, 1, 40, 256, 257, 10**30:
        found = columns.plies(table, columns=ALL, plies=most).to_pylist()
        assert found == [row for row in whole if row["ply"] <= most]
    assert len(columns.plies(pa.array(["1. e4 junk"]), plies=1)) == 1


def test_replay_stops_after_some_plies():
    games = played_games()
    for plies in 0, 1, 39, 40, 41, 10**30:
        expected = [game.boards[min(plies, len(game.moves))].fen() for game in games]
        assert columns.replay(table_of(games), plies=plies).to_pylist() == expected
    for later in "Ke4", "junk", "{never closed", "* 2. d4":
        assert " b " in columns.replay(pa.array([f"1. e4 {later}"]), plies=1)[0].as_py()


def test_missing_and_bad_games_give_no_rows():
    long = played_games()[0].movetext(uci).removesuffix("*")
    games = pa.array(["e4 e5", None, " ", f"{long} junk", "*", "d4"])
    table = columns.plies(games, columns=["game", "ply", "move", "fen"], errors="coerce")
    assert [tuple(row.values())[:3] for row in table.to_pylist()] == [
        (0, 1, "e2e4"),
        (0, 2, "e7e5"),
        (5, 1, "d2d4"),
    ]
    assert table["fen"][2].as_py() == chess.STARTING_FEN
    found = columns.replay(games, errors="coerce")
    assert found.is_valid().to_pylist() == [True, False, False, False, True, True]


def test_wrong_options_are_refused_even_without_rows():
    none = pa.array([], pa.utf8())
    for reason, call in [
        ("invalid_option", lambda: columns.plies(none, columns=["lan"])),
        ("invalid_option", lambda: columns.plies(none, columns=[])),
        ("duplicate", lambda: columns.plies(none, columns=["fen", "fen"])),
        ("invalid_option", lambda: columns.plies(none, errors="skip")),
        ("invalid_option", lambda: columns.replay(none, plies=-1)),
        ("invalid_option", lambda: columns.plies(none, plies=-1)),
    ]:
        with refused(reason):
            call()
    for call in (
        lambda: columns.plies(none, columns="fen"),
        lambda: columns.plies(none, relative=1),
        lambda: columns.replay(none, plies=1.0),
        lambda: columns.replay("1. e4"),
        lambda: columns.problems(none, "game", "fen"),
        lambda: columns.problems(none, "game", strict=True),
        lambda: columns.problems(none, Pin, start="8/8"),
    ):
        with pytest.raises(TypeError):
            call()
