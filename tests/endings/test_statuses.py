"""Statuses from positions, and from other programs' words."""

import re

import pytest
from random_games import played_games
from support import ROOT, refused

from gamenote import Pin, Position, cgsn


@pytest.mark.parametrize(
    ("text", "dialect", "terminal", "expected"),
    [
        ("K^Pk^p / C/c", "feen", None, []),
        ("K^k^p1 P/ C/c", "feen", None, ["bareking"]),
        ("K^Ppp1 /k^ C/c", "feen", None, ["mareking"]),
        ("K^p / C/c", "feen", None, ["bareking", "mareking"]),
        ("K^K^k^p / C/c", "feen", None, []),
        ("Kk / C/c", "feen", None, ["mareking"]),
        ("Kk^p / C/c", "feen", ["K"], ["bareking"]),
        ("8 w", "fairy", ["K"], ["mareking"]),
        ("KPk[pp]", "fairy", ["k"], ["bareking"]),
        ("KP+ep b", "sfen", ["K"], ["mareking"]),
        ("KP+ep b", "sfen", [Pin("K"), "+E"], []),
        ("KPep b", "sfen", ["K", "+E"], ["mareking"]),
        ("KPkp b", "sfen", [], ["mareking"]),
    ],
)
def test_from_position(text, dialect, terminal, expected):
    assert cgsn.from_position(Position(text, dialect), terminal=terminal) == expected


def test_terminal_pieces_are_never_guessed():
    position = Position("Kk w", "fairy")
    with refused("invalid_option", match="terminal="):
        cgsn.from_position(position)
    with refused("invalid_pin"):
        cgsn.from_position(position, terminal=["king"])
    for call in (
        lambda: cgsn.from_position(position, terminal="K"),
        lambda: cgsn.from_position("Kk"),
    ):
        with pytest.raises(TypeError):
            call()


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", "stale"),
        ("rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq", "check checkmate"),
        ("4k3/8/8/8/8/8/4R3/4K3 b", "check bareking"),
        ("7k/5Q2/6K1/8/8/8/8/8 b", "stale stalemate bareking"),
        ("4k3/8/8/8/8/8/8/4K3 w", "stale bareking insufficient"),
        # Walled in by their own men: python-chess calls these stalemate and checkmate.
        ("RRRRRRRK/PPPPPPPP/8/8/8/8/8/k7 w", "stale nomove bareking"),
        ("RRRRRRRK/PPPPPPPP/6n1/8/8/8/8/k7 w", "check nomove"),
        ("RRRRRRRK/PPPPPPPP/8/8/8/8/8/8 b", "nomove mareking"),
        ("4k3/p7/8/8/8/8/P7/8 w", "mareking"),
        # Each king has a status of its own.
        ("k3r3/8/8/8/8/8/8/K3K3 w", "check stale"),
        ("k7/8/8/8/8/8/5nPP/K5RK w", "check stale checkmate"),
    ],
)
def test_from_chess_follows_the_definitions(fen, expected):
    chess = pytest.importorskip("chess")
    assert cgsn.from_chess(chess.Board(fen)) == expected.split()


def test_from_chess_agrees_with_python_chess_in_played_games():
    seen = set()
    for board in (board for game in played_games() for board in game.boards):
        holds = {
            "check": board.is_check(),
            "stale": not board.is_check(),
            "checkmate": board.is_checkmate(),
            "stalemate": board.is_stalemate(),
            "bareking": 1 in map(int.bit_count, board.occupied_co),
            "insufficient": board.is_insufficient_material(),
        }
        statuses = cgsn.from_chess(board)
        assert statuses == [status for status in holds if holds[status]]
        seen.update(statuses)
    assert {"checkmate", "insufficient"} <= seen


def test_from_chess_refuses_variants_and_other_objects():
    chess = pytest.importorskip("chess")
    variants = pytest.importorskip("chess.variant")
    for thing in variants.AtomicBoard(), variants.CrazyhouseBoard(), chess.BaseBoard(), "8/8", None:
        with pytest.raises(TypeError, match="standard chess or Chess960"):
            cgsn.from_chess(thing)


def documented_endings():
    """(source, word, candidates) for each word in the tables of the manual."""
    page = (ROOT / "docs" / "ending-words.md").read_text(encoding="utf-8")
    for source, section in re.findall(r"^### `(.+)`\n((?:(?!#).*\n)+)", page, re.MULTILINE):
        for words, meaning in re.findall(r"^\| (`.+?) \| (.+?) \|", section, re.MULTILINE):
            candidates = [None if name == "none" else name for name in meaning.split(", ")]
            yield from ((source, word, candidates) for word in re.findall("`(.+?)`", words))


def test_the_manual_lists_every_mapping():
    rows = list(documented_endings())
    table = (ROOT / "src" / "core" / "endings" / "ending_table.c").read_text(encoding="utf-8")
    assert sorted(row[:2] for row in rows) == sorted(re.findall(r'"(.+)",\s+WORD\("(.+)"\)', table))
    assert list(dict.fromkeys(row[0] for row in rows)) == cgsn.sources()
    for source, word, candidates in rows:
        word = word.format(player="Checkmate won on time")
        for spelling in word, word.upper(), f"\xa0{word.lower()} \n":
            assert cgsn.candidates(spelling, source) == candidates
            assert cgsn.convert(spelling, source=source) == (
                candidates[0] if len(candidates) == 1 else None
            )


def test_endings_are_never_guessed():
    assert cgsn.convert("timeout", "chess.com") == "timelimit"
    assert cgsn.candidates("timeout", "lichess") == [None]
    assert cgsn.convert("draw", "lichess") is None
    assert cgsn.convert("SirTime won by resignation", "chess.com-pgn") == "resignation"
    assert (
        cgsn.convert("Game drawn by timeout vs insufficient material", "chess.com-pgn")
        == "timelimit"
    )
    for word, source in [
        *((word, "lichess") for word in ("checkmate", "mat", "mate\0", "", "\ud800", "x" * 2**20)),
        *((word, "chess.com-pgn") for word in (" won on time", "Ann won on time!", "checkmate")),
        ("詰む", "kif"),
    ]:
        for function in cgsn.convert, cgsn.candidates:
            with refused("unknown_ending", match=source):
                function(word, source)
    with refused("invalid_option", match="'lichess', .* or 'lishogi'"):
        cgsn.convert("mate", "Lichess")
    with pytest.raises(TypeError):
        cgsn.convert(None, "lichess")
