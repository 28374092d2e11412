"""ChessGame, against python-chess and against the columns."""

import copy
import pickle
import sqlite3
import threading
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import played_games, uci
from support import refused

from gamenote import CHESS_MOVES, ChessGame, NotationError, Position

SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]


def ending_of(board):
    endings = {
        "checkmate": board.is_checkmate,
        "stalemate": board.is_stalemate,
        "insufficient": board.is_insufficient_material,
        "repetition": board.is_repetition,
        "movelimit": lambda: board.halfmove_clock >= 100,
    }
    return next((name for name, holds in endings.items() if holds()), None)


def test_every_move_of_seeded_games():
    endings = Counter()
    for played in played_games():
        board = played.boards[0].copy()
        game = first = ChessGame(start=played.start)
        for move in played.moves:
            before, game = game, game.play(board.san(move))
            assert before.play(uci(board, move)).position.key == game.position.key
            board.push(move)
            assert game.undo() is before
            assert (str(game.position), game.is_check) == (board.fen(), board.is_check())
            assert (game.turn, game.ending) == (("second", "first")[board.turn], ending_of(board))
            endings[game.ending] += 1
        pairs = list(zip(played.boards, played.moves, strict=False))
        assert game.moves() == [uci(*pair) for pair in pairs]
        assert game.moves(notation="san") == [board.san(move) for board, move in pairs]
        # Before version 2, python-chess wrote no space after the three dots.
        numbered = played.boards[0].variation_san(played.moves).replace("...", "... ").split()
        assert str(game).split("\n")[-1] == " ".join(numbered)
        assert ("Chess960" in str(game)) == played.boards[0].has_chess960_castling_rights()
        assert ChessGame(str(game)) == game != first
        assert (str(game.start), first.moves()) == (played.start, [])
    assert {None, "checkmate", "insufficient"} <= endings.keys()


@pytest.mark.parametrize(
    ("text", "start", "ending", "winner"),
    [
        ("", None, None, None),
        ("f3 e5 g4 Qh4", None, "checkmate", "second"),
        ("Ra8", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "checkmate", "first"),
        ("", "7k/5K2/6B1/8/8/8/8/8 w - - 0 1", "insufficient", "draw"),
        ("", "7k/5K2/8/8/8/8/8/1B6 b - - 0 1", "stalemate", "draw"),
        (" ".join(SHUFFLE * 2), None, "repetition", "draw"),
        (" ".join(SHUFFLE * 2)[:-4], None, None, None),
        (" ".join(SHUFFLE * 30), None, "repetition", "draw"),
        (" ".join(SHUFFLE * 2) + " e4", None, None, None),
        ("Ra2", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "movelimit", "draw"),
        ("e4 e5 1-0", None, None, None),
    ],
)
def test_how_a_game_stands(text, start, ending, winner):
    game = ChessGame(text, start=start)
    assert (game.ending, game.winner) == (ending, winner)


BOTH = "4k3/P7/8/8/2p5/1P6/4B3/R3K2R w KQ - 0 1"  # a pawn and a bishop can take on c4
TWO_KNIGHTS = "4k3/8/8/8/8/5N2/8/1N2K3 w - - 0 1"


@pytest.mark.parametrize(
    ("start", "san", "texts"),
    [
        (
            None,
            "Nf3",
            [
                "nf3",
                "NF3",
                "G1F3",
                "g1 f3",
                " G1  F3\n",
                "1. Nf3!? {ok}",
                "♘f3",
                "ng1-f3",
                "1. ng1-f3! { as ever }",
            ],
        ),
        (None, "b4", ["b4", "B4", "B2B4", "b2 b4", "pb4", "1.b4"]),
        (BOTH, "O-O", ["o-o", "0-0", "E1G1", "e1 h1", "O-o+"]),
        (BOTH, "a8=N", ["a8n", "A8=N", "a7 a8n", "A7A8N"]),
        (BOTH, "bxc4", ["bxc4", "bc4", "B3 C4"]),
        (BOTH, "Bxc4", ["Bxc4", "Bc4", "be2xc4", "BEXC4"]),
        (BOTH, "Bd3", ["bd3", "BD3"]),
        ("4k3/1p1b4/8/8/8/8/8/4K3 b - -", "Bb5", ["bb5", "BB5", "bxb5"]),
        ("7k/8/8/8/2B5/8/2B5/K7 w - -", "B4d3", ["B4d3", "b4d3", "B4D3", "b4xd3"]),
        ("7k/8/8/8/1NB5/8/2B5/K7 w - -", "B4d3", ["B4d3"]),
        ("7k/8/8/8/1NB5/8/2B5/K7 w - -", "Nd3", ["b4d3", "b4 d3", "B4 D3"]),
        ("7k/8/8/8/8/8/8/K1B5 w - -", "Bd2", ["B1d2"]),
        ("4k3/8/8/8/2p5/1P6/8/4K3 w - -", "bxc4", ["Bxc4", "BXC4"]),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", ["exd6 e.p.", "EXD6 E.P.", "e5 d6"]),
    ],
)
def test_what_people_type(start, san, texts):
    for text in texts:
        assert ChessGame(start=start).play(text).moves("san") == [san], text


@pytest.mark.parametrize(
    ("start", "reason", "message", "texts"),
    [
        (
            None,
            "invalid_moves",
            "exactly one",
            ["", " ", "1.", "{e4}", "e4 e5", "e4,e5", "e4;e5"],
        ),
        (
            None,
            "invalid_moves",
            "exactly one",
            ["--", "0000", "e4 1-0", "e4 (", "N f3", "e2 e4 e5"],
        ),
        (None, "invalid_moves", "no move in SAN", ["?", "Z9", "hello", "e9", "\ud800", "x" * 1000]),
        (None, "illegal_move", "no legal move", ["e5", "E5", "nf4", "e2 e5", "o-o", "Bb4", "bb4"]),
        (None, "invalid_moves", "exactly one", ["Nf3;Nf6", "e4 {e5,Nf3}"]),
        ("7k/8/8/8/8/8/8/KNB5 w - -", "ambiguous_move", "fit: Bd2, Nd2, in", ["B1d2", "1. B1d2!"]),
        ("7k/8/8/8/1NB5/8/2B5/K7 w - -", "ambiguous_move", "fit: B4d3, Nd3, in", ["B4D3"]),
        (None, "invalid_moves", "no move in SAN", ["nf3;nf6", "E4;E5", "nf3 {nf6,e4}"]),
        (BOTH, "invalid_moves", "promotion", ["a8", "A8", "a7 a8"]),
        (BOTH, "ambiguous_move", "fit: Bxc4, bxc4, in", ["BXC4", "bC4"]),
        (TWO_KNIGHTS, "ambiguous_move", "fit: Nfd2, Nbd2, in", ["Nd2", "nd2"]),
    ],
)
def test_what_is_refused(start, reason, message, texts):
    for text in texts:
        with refused(reason, message):
            ChessGame(start=start).play(text)


def test_two_squares_are_the_move_between_them_however_they_are_typed():
    """The b of b1d2 is a file, even where a bishop on the first rank could go to d2."""
    game = ChessGame("d4 d5 e3 e6 Bd3 a6")
    legal = game.legal_moves()
    for move in (move for move in CHESS_MOVES if move[0] == "b" and move[1] in "12"):
        for text in move, move.upper(), f"{move[:2]} {move[2:]}":
            if move in legal:
                assert game.play(text).moves()[-1] == move
            else:
                with refused("illegal_move"):
                    game.play(text)


@given(st.text("abBexNnO18234-=+# ", max_size=7))
def test_any_text_is_one_legal_move_or_is_refused(text):
    game = ChessGame("e4 d5 b3 Nc6")
    try:
        assert game.play(text).moves()[-1] in game.legal_moves()
    except NotationError as error:
        assert error.reason in ("invalid_moves", "illegal_move", "ambiguous_move")  # noqa: PT017


def test_the_text_keeps_the_start_and_the_main_line():
    game = ChessGame('[White "Ada"] {hi} 1. e2e4 (1. d4) -- {pass} 2. Qh5 $2 1-0')
    assert (repr(game), game.moves()) == ("ChessGame('1. e4 -- 2. Qh5')", ["e2e4", "0000", "d1h5"])
    fen = "1r2k3/8/8/8/8/8/8/4K3 b q - 0 7"
    tags = f'[SetUp "1"]\n[FEN "{fen}"]\n[Variant "Chess960"]'
    for moves, text in ("", ""), ("e8b8 Ke2", "\n\n7... O-O-O 8. Ke2"), ("--", "\n\n7... --"):
        game = ChessGame(moves, start=Position(fen, "fen"))
        assert str(game) == tags + text
        assert ChessGame(str(game)) == game
    assert str(ChessGame(start=ChessGame().position)) == ""
    for clocks in {"halfmove_clock": 4}, {"move_number": 3}:
        start = ChessGame().position.replace(**clocks)
        assert str(ChessGame(str(ChessGame(start=start))).start) == str(start)


def test_a_king_that_a_null_move_left_in_check_is_not_taken():
    game = ChessGame("e4 f5 Qh5 --")
    assert {"h5f7", "h5e8"} & set(game.legal_moves()) == {"h5f7"}
    with refused("illegal_move"):
        game.play("Qxe8")


def test_wrong_arguments():
    for reason, call in [
        ("illegal_move", ChessGame().undo),
        ("illegal_move", lambda: ChessGame(" ".join(SHUFFLE * 50) + " Ke2")),
        ("invalid_moves", lambda: ChessGame("e4;e5")),
        (
            "invalid_moves",
            lambda: ChessGame("Kd1 Kd8", start="4k3/8/8/8/8/8/8/4K3 w - - 0 2147483647"),
        ),
        ("invalid_position", lambda: ChessGame(start="8/8/8/8/8/8/8/8 w - -")),
        ("unsupported_variant", lambda: ChessGame('[Variant "Atomic"] e4')),
        ("invalid_option", lambda: ChessGame().legal_moves("lan")),
    ]:
        with refused(reason):
            call()
    for call in lambda: ChessGame(None), lambda: ChessGame(start=1), lambda: ChessGame().play(1):
        with pytest.raises(TypeError):
            call()


def test_a_game_is_its_text():
    game = ChessGame("e4 e5")
    assert {game, ChessGame().play("e2e4").play("e5"), copy.deepcopy(game)} == {game}
    assert ChessGame("Nf3 Nf6 Nc3") != ChessGame("Nc3 Nf6 Nf3") != "1. Nc3 Nf6 2. Nf3"
    connection = sqlite3.connect(":memory:")
    assert connection.execute("select ?", [game]).fetchone() == ("1. e4 e5",)
    connection.close()


def test_a_pydantic_field():
    pydantic = pytest.importorskip("pydantic")
    model = pydantic.create_model("Saved", game=(ChessGame, ...))
    saved = model(game="e4")
    assert saved.model_dump_json() == '{"game":"1. e4"}'
    assert model.model_validate_json(saved.model_dump_json()).game == ChessGame("e4")
    assert model.model_json_schema()["properties"]["game"]["type"] == "string"
    with pytest.raises(pydantic.ValidationError, match="no legal move"):
        model(game="e5")


def test_a_cell_of_a_column():
    pd = pytest.importorskip("pandas")
    from gamenote import columns

    games = [ChessGame(), ChessGame("e4"), ChessGame("O-O", start=BOTH)]
    for cells in games, pd.Series(games):
        assert list(columns.replay(cells)) == [str(game.position) for game in games]


@pytest.mark.slow
def test_the_longest_game_is_played_pickled_compared_and_freed():
    game = ChessGame()
    for move in SHUFFLE * 250_000:
        game = game.play(move)
    with refused("invalid_moves", "at most 1000000 plies"):
        game.play("e4")
    copies = [pickle.loads(pickle.dumps(game))]
    assert copies == [game]
    assert (copies[0].ending, len(game.moves())) == ("repetition", 1_000_000)
    thread = threading.Thread(target=copies.clear)  # which did not make it
    thread.start()
    thread.join()
