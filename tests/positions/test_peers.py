"""What python-chess, cshogi and pyffish write comes back, and means what they mean by it."""

import importlib.util
import re

import pytest
from random_games import CHESS_VARIANTS, chess_boards, fairy_fens, sfens, shogi_games
from strategies import attributes
from support import ROOT

from gamenote import Position


@pytest.mark.parametrize("variant", CHESS_VARIANTS)
def test_python_chess(variant):
    for board in chess_boards(variant):
        p = Position(board.fen(en_passant="fen"), "fen")
        assert (p.halfmove_clock, p.move_number) == (board.halfmove_clock, board.fullmove_number)
        assert p.castling == board.castling_xfen().strip("-")
        assert str(p.flip()) == board.mirror().fen(en_passant="fen")
        for text in str(p), board.shredder_fen(en_passant="fen"), board.epd(en_passant="fen"):
            again = Position(text, "fen")
            assert (str(again.replace()), again.key) == (text, p.key)


@pytest.mark.parametrize("variant", ["chess", "chess960"])
def test_the_key_is_polyglots(variant):
    polyglot = pytest.importorskip("chess.polyglot")
    boards = chess_boards(variant, 25)
    assert sum(board.has_pseudo_legal_en_passant() for board in boards) > 3
    for board in boards:
        assert Position(board.fen(en_passant="fen"), "fen").key == polyglot.zobrist_hash(board)


def test_every_number_of_polyglot():
    numbers = pytest.importorskip("chess.polyglot").POLYGLOT_RANDOM_ARRAY
    empty = Position("8/8/8/8/8/8/8/8 b", "fen")
    names = [file + rank for rank in "12345678" for file in "abcdefgh"]
    keys = [empty.replace({name: piece}).key for piece in "pPnNbBrRqQkK" for name in names]
    rooks = Position("r3k2r/8/8/8/8/8/8/R3K2R b", "fen")
    keys += [rooks.replace(castling=right).key ^ rooks.key for right in "KQkq"]
    pawns = Position("8/8/8/8/pppppppp/8/8/8 b", "fen")
    keys += [pawns.replace(en_passant=f"{file}3").key ^ pawns.key for file in "abcdefgh"]
    assert [*keys, empty.replace(turn="first").key] == numbers


def test_cshogi():
    cshogi = pytest.importorskip("cshogi")
    keys = {}
    for sfen in sfens():
        p = Position(sfen, "sfen")
        assert str(p.replace()) == str(p.replace(hands=p.hands)) == sfen
        assert str(p.replace(dialect="fairy").replace(dialect="sfen")) == sfen
        assert keys.setdefault(p.key, sfen.split()[:3]) == sfen.split()[:3]
        if not re.search(r"\d\d[Pp]", sfen.split()[2]):  # rotate_sfen loses a count's first digit
            assert str(p.flip()) == cshogi.rotate_sfen(sfen)


@pytest.mark.slow
def test_every_variant_of_pyffish():
    pyffish = pytest.importorskip("pyffish")
    assert len(pyffish.variants()) > 100
    for variant in pyffish.variants():
        keys = {}
        for fen in fairy_fens(variant, 12):
            p = Position(fen, "fairy")
            assert (str(p.replace()), str(p.flip().flip())) == (fen, fen)
            assert (p.halfmove_clock, p.move_number) == tuple(map(int, fen.split()[-2:]))
            assert keys.setdefault(p.key, fen.split()[:2]) == fen.split()[:2]


@pytest.mark.parametrize("variant", ["shogi", "minishogi", "torishogi", "judkins"])
def test_pyffish_converts_between_fen_and_sfen_as_we_do(variant):
    pyffish = pytest.importorskip("pyffish")
    for fen in fairy_fens(variant, 40):
        sfen = pyffish.get_fen(variant, fen, [], False, True)
        assert str(Position(sfen, "sfen").replace()) == sfen
        converted = Position(fen, "fairy").replace(dialect="sfen")
        assert attributes(converted) == attributes(Position(sfen, "sfen"))


def test_the_relay_example_agrees_with_cshogi_at_every_ply():
    spec = importlib.util.spec_from_file_location("relay", ROOT / "examples" / "shogi_relay.py")
    relay = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(relay)
    for game in shogi_games():
        positions = [position for position, _ in relay.relay(move for move, _ in game)]
        assert list(map(str, positions)) == [sfen for _, sfen in game]
    shuffle = ["2h3h", "8b7b", "3h2h", "7b8b"] * 3
    assert [times for _, times in relay.relay(shuffle)] == [1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4]
    for move in "5e5d", "3c3d", "P*5e", "7g7z", "resign":
        with pytest.raises(ValueError, match=re.escape(move[:2]) + "|square"):
            relay.play(relay.START, move)
