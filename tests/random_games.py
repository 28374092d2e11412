"""Seeded random games of chess, its variants and shogi, which other libraries play and write."""

import random
from functools import cache
from typing import NamedTuple

import pytest

CHESS_VARIANTS = ["chess", "chess960", "crazyhouse", "3check"]

# Starts from which castling, en passant, pins and promotions come soon.
LIVELY_STARTS = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 97 998",
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
    "rr2k1rr/pppppppp/8/8/8/8/PPPPPPPP/RR2K1RR w GBgb - 0 1",
    "qq4qk/6pp/2q5/8/8/5Q2/PP6/KQ3QQ1 w - - 0 1",
]


class Game(NamedTuple):
    start: str
    boards: list  # before each move, and then the last
    moves: list

    def movetext(self, write):
        """`write(board, move)` gives each move's text."""
        words = []
        for board, move in zip(self.boards, self.moves, strict=False):
            words += [f"{board.fullmove_number}."] * board.turn + [write(board, move)]
        return " ".join([*words, "*"])


def rare_moves(board, moves, rng):
    """Castling and pawn moves are favoured, or they would be rare."""
    special = [m for m in moves if board.is_castling(m) or board.is_en_passant(m)]
    pawn_moves = [m for m in moves if board.pawns >> m.from_square & 1]
    favoured = special if special and rng.random() < 0.5 else pawn_moves
    return favoured if favoured and rng.random() < 0.5 else moves


def towards(ending, opening=0):
    """After that many plies of any moves, both players steer for one kind of ending."""

    def choices(board, moves, rng):
        if board.is_game_over():
            return []
        if board.ply() < opening:
            return moves
        if ending == "agreement" or board.halfmove_clock >= 100:
            return []
        if ending == "repetition":
            if board.is_repetition(rng.choice([2, 3, 3, 3])) and rng.random() < 0.5:
                return []
            last = board.move_stack[-2:-1]
            liked = [m for m in moves for old in last if m.to_square == old.from_square]
            liked = [m for m in liked if not board.is_zeroing(m)]
        elif ending == "movelimit":
            liked = [move for move in moves if not board.is_zeroing(move)]
        elif ending == "insufficient" or (board.turn and ending == "stalemate"):
            liked = [move for move in moves if board.is_capture(move)]
        elif ending == "checkmate":
            liked = [move for move in moves if board.gives_check(move)]
        else:
            liked = [move for move in moves if not board.is_capture(move)]
        return liked or moves

    return choices


def play(board, rng, plies, choices=rare_moves):
    """Plays on `board`. Each move is one of `choices`, and the game stops if there are none."""
    game = Game(board.fen(), [board.copy(stack=False)], [])
    while (
        len(game.moves) < plies
        and not board.is_variant_end()
        and (moves := list(board.legal_moves))
        and (moves := choices(board, moves, rng))
    ):
        game.moves.append(rng.choice(moves))
        board.push(game.moves[-1])
        game.boards.append(board.copy(stack=False))
    return game


@cache
def played_games(count=20):
    """That many standard games, as many of Chess960, and as many from lively starts."""
    chess = pytest.importorskip("chess")
    rng = random.Random(count)
    games = [play(chess.Board(), rng, 300) for _ in range(count)]
    for i in range(count):
        board = chess.Board.from_chess960_pos(rng.randrange(960))
        if i % 2:  # with only kings and rooks on the first ranks, castling comes at once
            for square in chess.SquareSet(board.knights | board.bishops | board.queens):
                board.remove_piece_at(square)
        games.append(play(board, rng, 60))
        games.append(play(chess.Board(LIVELY_STARTS[i % 5], chess960=True), rng, 40))
    return games


def uci(board, move):
    """Castling is the king's own move only from the e-file with a rook in its corner."""
    text = board.uci(move, chess960=True)
    if board.is_castling(move) and text[0] == "e" and text[2] in "ah":
        return text[:2] + ("c" if text[2] == "a" else "g") + text[3]
    return text


@cache
def chess_boards(variant, games=8):
    """The positions after each move of games from a variant's own start."""
    chess = pytest.importorskip("chess")
    variants = pytest.importorskip("chess.variant")
    rng = random.Random(variant)

    def start():
        if variant == "chess960":
            return chess.Board.from_chess960_pos(rng.randrange(960))
        return variants.find_variant(variant)()

    return [board for _ in range(games) for board in play(start(), rng, 140).boards[1:]]


@cache
def shogi_games(games=6):
    """Each is a list of (USI move, SFEN after it)."""
    cshogi = pytest.importorskip("cshogi")
    rng = random.Random(0)
    played = []
    for _ in range(games):
        board = cshogi.Board()
        played.append([])
        while len(played[-1]) < 200 and (moves := sorted(board.legal_moves)):
            move = rng.choice(moves)
            board.push(move)
            played[-1].append((cshogi.move_to_usi(move), board.sfen()))
    return played


def sfens():
    return [sfen for game in shogi_games() for _, sfen in game]


@cache
def fairy_fens(variant, plies=30):
    pyffish = pytest.importorskip("pyffish")
    rng = random.Random(variant)
    fens = [pyffish.start_fen(variant)]
    while len(fens) <= plies and (moves := pyffish.legal_moves(variant, fens[-1], [])):
        fens.append(pyffish.get_fen(variant, fens[-1], [rng.choice(sorted(moves))]))
    return fens
