"""plies and replay against python-chess, at every move of seeded games."""

import random

import pytest
from played_games import played_games, uci
from support import refused

from gamenote import Pin

np = pytest.importorskip("numpy")
pa = pytest.importorskip("pyarrow")
chess = pytest.importorskip("chess")
from gamenote import columns  # noqa: E402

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
        "evaluation": None,
        "mate_in": None,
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
    whole = columns.plies(table)
    for wanted in *([name] for name in whole.column_names), whole.column_names[::-1]:
        assert columns.plies(table, columns=iter(wanted)).equals(whole.select(wanted))
    assert columns.plies(table, columns={"clock", "ply", "fen"}).column_names == [
        "ply",
        "fen",
        "clock",
    ]


def test_relative_squares_agree_with_relative_planes():
    table = table_of(played_games())
    plain, relative = (columns.plies(table, relative=flag) for flag in (False, True))
    squares = ["from_square", "to_square"]
    assert relative.drop_columns(squares).equals(plain.drop_columns(squares))
    is_black = np.array([" b " in fen for fen in plain["fen"].to_pylist()])
    for name in squares:
        assert np.array_equal(relative[name], plain[name].to_numpy() ^ 56 * is_black)
    planes = columns.planes(relative["fen"], "fen", relative=True).reshape(-1, 12, 64)
    movers = planes[np.arange(len(planes)), :, relative["from_square"].to_numpy()].argmax(1)
    assert ["PNBRQK"[i] for i in movers] == [piece.upper() for piece in plain["piece"].to_pylist()]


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
        ("invalid_option", lambda: columns.plies(none, columns=["san"])),
        ("invalid_option", lambda: columns.plies(none, columns=[])),
        ("duplicate", lambda: columns.plies(none, columns=["fen", "fen"])),
        ("invalid_option", lambda: columns.plies(none, errors="skip")),
        ("invalid_option", lambda: columns.replay(none, plies=-1)),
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
