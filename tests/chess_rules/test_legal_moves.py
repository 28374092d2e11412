"""CHESS_MOVES and the legal moves of positions, against python-chess."""

import itertools
from collections import Counter

import pytest
from random_boards import crowded_boards, random_fens
from random_games import played_games, uci
from support import refused

from gamenote import CHESS_MOVES, ChessGame, Position

np = pytest.importorskip("numpy")
pa = pytest.importorskip("pyarrow")
chess = pytest.importorskip("chess")
from gamenote import columns  # noqa: E402


def test_the_moves_are_those_of_an_empty_board_in_the_order_of_their_texts():
    moves = []
    for start, end in itertools.permutations(chess.SQUARE_NAMES, 2):
        files, ranks = (abs(ord(a) - ord(b)) for a, b in zip(start, end, strict=True))
        if files == ranks or files * ranks in (0, 2):
            promotes = files < 2 and start[1] + end[1] in ("78", "21")
            moves += [start + end + piece for piece in ["", *"qrbn" * promotes]]
    assert tuple(sorted(moves)) == CHESS_MOVES
    assert len(CHESS_MOVES) == 1968


@pytest.fixture(scope="module")
def boards():
    return [board for game in played_games() for board in game.boards] + [*crowded_boards(3000)]


def moves_in(masks):
    return [[CHESS_MOVES[i] for i in np.flatnonzero(mask)] for mask in masks]


def test_masks_and_counts(boards):
    expected = [sorted(uci(board, move) for move in board.legal_moves) for board in boards]
    fens = [board.fen(en_passant="fen") for board in boards]
    for cells in pa.array(fens), [Position(fen, "fen") for fen in fens]:
        assert moves_in(columns.legal_move_masks(cells, "fen")) == expected
    counts = columns.legal_move_counts(pa.array(fens), "fen")
    assert (counts.type, counts.to_pylist()) == (pa.int16(), list(map(len, expected)))
    assert sum(b.has_pseudo_legal_en_passant() and not b.has_legal_en_passant() for b in boards) > 2
    assert sum(len(board.checkers()) > 1 for board in boards) > 50


def test_one_game_has_the_same_moves_and_their_san(boards):
    for board in boards[::2]:
        game = ChessGame(start=board.fen())
        found = sorted(zip(game.legal_moves(), game.legal_moves("san"), strict=True))
        assert found == sorted((uci(board, move), board.san(move)) for move in board.legal_moves)


def test_a_relative_mask_is_that_of_the_flipped_position(boards):
    fens = [board.fen() for board in boards]
    flipped = [(board if board.turn else board.mirror()).fen() for board in boards]
    masks = columns.legal_move_masks(fens, "fen", relative=True)
    assert np.array_equal(masks, columns.legal_move_masks(flipped, "fen"))


def test_a_row_is_bad_exactly_if_it_cannot_start_a_game(kernel):
    usual = chess.STARTING_FEN
    odd = ["8/8 w", usual.replace(" w", "[] w"), usual.split()[0], "x", usual.replace("Q", "A", 1)]
    fens = [*random_fens(500), *odd]
    problems = columns.problems(["*"] * len(fens), "game", start=fens)
    counts = columns.legal_move_counts(pa.array(fens), "fen", errors="coerce").to_pylist()
    masks = columns.legal_move_masks(fens, "fen", errors="coerce")
    assert [row for row, count in enumerate(counts) if count is None] == [p.row for p in problems]
    assert masks.sum(1).tolist() == [count or 0 for count in counts]
    assert len(Counter(problem.reason for problem in problems)) > 1
    assert len(problems) < len(fens) - 10
    for problem in problems[-40:]:
        with refused(problem.reason, "row 70: "):
            columns.legal_move_counts(pa.array([usual] * 70 + [fens[problem.row]]), "fen")
    with refused("unsupported_variant", "only 'fen'"):
        columns.legal_move_masks([usual], "fairy")


def test_an_array_to_fill_and_a_missing_row():
    out = np.ones((2, 1968), bool)
    assert columns.legal_move_masks([None, chess.STARTING_FEN], "fen", out=out) is out
    assert out.sum(1).tolist() == [0, 20]
    for wrong in out[:1], out.view(np.uint8), out.T.copy().T:
        with refused("invalid_option", r"bool array of shape \(2, 1968\)"):
            columns.legal_move_masks([None, None], "fen", out=wrong)


def test_an_expression():
    pl = pytest.importorskip("polars")
    counts = columns.legal_move_counts(pl.col("fen"), "fen")
    found = pl.LazyFrame({"fen": [chess.STARTING_FEN, None]}).select(counts).collect()["fen"]
    assert (found.dtype, found.to_list()) == (pl.Int16, [20, None])
