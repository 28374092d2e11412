"""Games as people and programs write them, and the errors for those that cannot be replayed."""

import random
from math import inf

import pytest
from random_games import played_games, uci
from support import KERNELS, refused, setting

pa = pytest.importorskip("pyarrow")
from gamenote import columns  # noqa: E402

PROMOTING = "7k/2P5/8/8/8/8/8/K7 w - - 0 1"
CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PADDING = " " * 30 + ";"  # the lexer's index is not used near the end of a text


def rows_of(text, start=None):
    rows = columns.plies(pa.array([text]), start=start).to_pylist()
    for kernel in KERNELS:
        with setting(kernel=kernel):  # the last of these games is read with the memo of moves
            again = columns.plies(pa.array([f"{text}\n{PADDING}"] * 11), start=start)
        assert [row | {"game": 0} for row in again[10 * len(rows) :].to_pylist()] == rows
    return rows


def moves_of(text, start=None):
    return " ".join(row["move"] for row in rows_of(text, start))


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 d5 2. exd5 Nf6",
        "1.e4 1...d5 2.exd5 2. ... Nf6*",
        "1 e4 d5 2 ed5 2....Ngf6 1/2",
        "1. e4 1… d5 2. e:d5 N8f6 ½–½",
        "W1.e4 B1.d5 W2.e×d5 B2.♞f6 0–1",
        "1. Pe4 d7–d5 2. e4xd5 Ng8-f6 1-0 {won} ; twice\n% thrice",
        "e2e4 d7d5 e4d5 g8f6",
        "e4, d5, exd5, Nf6",
        "1. e4+ d5# 2. exd5++ Nxf6",
        "1. e4!! $1 d5?!$6 2. exd5 +/- Nf6 -+ =",
        "1. e4 ⩲ d5∓ 2. exd5= N Nf6-/+ ∞ D ‼ TN ~",
        "1. e4{a}d5;b\r2. exd5 {)\n; (} Nf6",
        "1. e4 (1. d4 {)} (1. c4 ; )\n) junk)(1. a3) 1... d5 () 2. exd5 (\n%)\n) Nf6",
        "% 1. d4\n1. e4 d5\r\n% 2. d4\r\n2. exd5\tNf6",
        "\ufeff1.\xa0e4\u2003d5 2. exd5 ♘\ufe0ff6",
        '{intro} [Event "a \\"b\\" [c]"] [ Site  "d"e" ]\n[Path "C:\\"]\n\n1. e4 d5 2. exd5 Nf6 *',
    ],
)
def test_one_game_in_many_spellings(text):
    assert moves_of(text) == "e2e4 d7d5 e4d5 g8f6"


@pytest.mark.parametrize(
    "text", ["['e4', 'Nf6']", '["e4","Nf6"]', "[e4 Nf6]", "['e2e4' 'g8f6']", "('e4', 'Nf6')"]
)
def test_a_list_that_was_saved_as_text(text):
    assert columns.plies(pa.array([text]))["move"].to_pylist() == ["e2e4", "g8f6"]


@pytest.mark.parametrize("word", ["c8=N", "c8N", "c8=n", "c7c8n", "c7-c8/N", "c8=♘+", "Pc8=N!"])
def test_promotions(word):
    assert moves_of(f"1. {word} Kg8", PROMOTING) == "c7c8n h8g8"


@pytest.mark.parametrize(
    "text", ["O-O O-O-O", "0-0 0-0-0 0-1", "1.0-0+ o-o-o", "O–O 0‑0‑0", "e1g1 e8a8", "Ke1-g1 Ke8c8"]
)
def test_castling(text):
    assert moves_of(text, CASTLING) == "e1g1 e8c8"


@pytest.mark.parametrize("word", ["exd6", "exd6 e.p.", "exd6e.p.+", "exd6ep", "exd6 ep", "e5d6"])
def test_en_passant(word):
    row = rows_of(f"1. e4 a6 2. e5 d5 3. {word} a5")[4]
    assert (row["move"], row["captured"], row["fen"].split()[3]) == ("e5d6", "p", "d6")


@pytest.mark.parametrize("word", ["--", "Z0", "0000", "1...--", "--!?"])
def test_a_null_move_has_no_piece_or_squares(word):
    _, null, after = rows_of(f"1. e4 {word} {{[%clk 0:00:07]}} 2. d4")
    assert {name: value for name, value in null.items() if value is not None} == {
        "game": 0,
        "ply": 2,
        "fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
        "move": "0000",
        "clock": 7,
    }
    assert after["fen"].endswith(" w KQkq - 1 2")


@pytest.mark.parametrize(
    ("comments", "expected"),
    [
        ("{ [%eval -0.45] [%clk 0:05:00] }", (300, -0.45, None)),
        ("{[%clk 0:00:59.9]}", (59.9, None, None)),
        ("{[%clk\r\n100:01:02.125 ]}", (360062.125, None, None)),
        ("{Mate follows.} {[%eval #-3]} $2 {[%clk 1:00:00]}", (3600, -inf, -3)),
        ("{[%eval +12,35]} ;[%clk 0:00:00]\n", (0, 0.12, None)),
        ("{[%eval #+1,245]}", (None, inf, 1)),
        ("{[%eval .5]}", (None, 0.5, None)),
        ("{[%eval 14,24]}", (None, 0.14, None)),
        ("{[%eval -29999,\n 1]}", (None, -299.99, None)),
        ("{[%eval -30000,1]}", (None, -inf, None)),
        ("{[%eval 0.18/14]}", (None, 0.18, None)),
        ("{[%eval -#3]}", (None, -inf, -3)),
        ("{[%eval #32767]}", (None, inf, 32767)),
        ("{[%eval #-32767]}", (None, -inf, -32767)),
        ("{[%eval #32768] [%eval #-32768]}", (None, None, None)),
        ("{[%eval M3]}", (None, inf, 3)),
        ("{[%eval -#-3] [%eval 14,]}", (None, None, None)),
        ("{[%eval 0.1234567890123456789012]}", (None, pytest.approx(0.123456789012345), None)),
        ("{[%eval 1] [%eval #2] [%clk 0:00:01]} {[%clk 0:00:02]}", (1, 1, None)),
        ("(1. d4 {[%clk 0:00:01] [%eval 1]})", (None, None, None)),
        ("{[%emt 0:00:04] [%clk 5:00] [%clk0:00:01] [%clk 0:00:01 x]}", (None, None, None)),
        ("{+0.71/14 [%eval #99999] [%eval] [%eval #1.5] [%evaluate 1] [%eval 1}", (None,) * 3),
    ],
)
def test_clocks_and_evaluations(comments, expected):
    rows = rows_of(f"{{[%clk 9:00:00]}} 1. e4 {comments} e5")
    found = [(row["clock"], row["evaluation_after"], row["mate_in_after"]) for row in rows]
    assert found == [expected, (None, None, None)]


def test_what_stands_between_moves_changes_nothing():
    rng = random.Random(0)
    between = [
        " ",
        "\n",
        "\r\n",
        "  ",
        "! ",
        " $12 ",
        " {1. e4 (} ",
        " ;{\n",
        " (Nf3 (e4)) ",
        " 7. ",
    ]
    for game in played_games():
        pairs = list(zip(game.boards, game.moves, strict=False))
        text = "".join(board.san(move) + rng.choice(between) for board, move in pairs)
        assert moves_of(text, game.start).split() == [uci(*pair) for pair in pairs]


@pytest.mark.parametrize(
    ("text", "start", "reason", "message"),
    [
        (
            "1. e4 c6 2. Bb6",
            None,
            "illegal_move",
            "ply 3, 'Bb6': no legal.* rnbqkbnr/pp1ppppp/2p5/",
        ),
        ("1. d3 d6 2. Nf3 g6 3. Nd2", None, "ambiguous_move", "ply 5, 'Nd2': several.* 0 3$"),
        ("1. e4 e5 2. Sf3", None, "invalid_moves", "ply 3, 'Sf3': .*English"),
        ("1. e4 {cut off e5", None, "invalid_moves", "ply 2, '{cut off e5': .*bracket"),
        ("1. e4 (1. d4 {)} e5", None, "invalid_moves", r"ply 2, '\(1.*bracket"),
        ("1. e4 ) e5", None, "invalid_moves", "bracket"),
        ("1. e4 } e5", None, "invalid_moves", "bracket"),
        ("1. e4 1-0 e5", None, "invalid_moves", "ply 2, 'e5': only comments"),
        ("1. e4 * (1. d4)", None, "invalid_moves", "only comments"),
        ("1. e4 * {", None, "invalid_moves", "bracket"),
        ('1. e4\n[Event "B"]', None, "invalid_moves", "another game"),
        ('[Event "A\n1. e4', None, "invalid_moves", "ply 1"),
        ("1. e4 e5 1. d4 d5", None, "invalid_moves", "ply 3, '1.': the numbers start again"),
        ("1. ?f3 d5", None, "invalid_moves", r"ply 1, '\?'"),
        ("e4 ? ?f6", None, "invalid_moves", r"ply 2, '\?'"),
        ("1. e4 N f6", None, "invalid_moves", "ply 2, 'N': .*novelty"),
        ("{e4,e5,Nf3}", None, "invalid_moves", "looks like its moves"),
        ('{"e4"}', None, "invalid_moves", "looks like its moves"),
        ("e4 {e5,Nf3}", None, "invalid_moves", "looks like its moves"),
        ("e4;e5; O-O+ 1-0", None, "invalid_moves", "';e5; O-O. 1-0' .*looks like its moves"),
        ("(e4 e5) 1-0", None, "invalid_moves", "looks like its moves"),
        ("5254 5755", None, "invalid_moves", "'5254'"),
        ("1. e4 - 2. d4", None, "invalid_moves", "'-'"),
        ("1. e4 1-1", None, "invalid_moves", "'1-1'"),
        ("1. e4 e9", None, "invalid_moves", "'e9'"),
        ("1. e4 N@f6", None, "invalid_moves", "'N@f6'"),
        ("1. nf3", None, "invalid_moves", "'nf3'"),
        ("1. e4 " + "é" * 99, None, "invalid_moves", "'é{20}'"),
        ("1. c8", PROMOTING, "invalid_moves", "promotion"),
        ("c7c8", PROMOTING, "invalid_moves", "promotion"),
        ("1. c8=K", PROMOTING, "invalid_moves", "no move"),
        ("1. d8=Q", PROMOTING, "illegal_move", "no legal"),
        ("1. e4=Q", None, "illegal_move", "no legal"),
        ("1. O-O", None, "illegal_move", "no legal"),
        ("1. Kg1", CASTLING, "illegal_move", "no legal"),
        ("e1g1q", CASTLING, "illegal_move", "no legal"),
        ("e1b1", CASTLING, "illegal_move", "no legal"),
        ("e7e5", None, "illegal_move", "no legal"),
        ("e4e5", None, "illegal_move", "no legal"),
        ("1. e4 d5 2. d5", None, "illegal_move", "no legal"),
        ("1. c8=Q+ -- 2. Qxh8", PROMOTING, "illegal_move", "ply 3"),
        ("1. exd6", "4k3/8/8/4P3/8/8/8/4K3 w - d6", "illegal_move", "w - - 0 1$"),
        ("1. exd6", "4k3/8/8/K2pP2r/8/8/8/8 w - d6", "illegal_move", "w - - 0 1$"),
        ("*", "8/8/8/8/8/8/8/K6k", "invalid_position", "who moves"),
        ("*", "8/8/8/8/8/8/8/K7 w", "invalid_position", "one king"),
        ("*", "8/8/8/8/8/8/8/KK5k w", "invalid_position", "one king"),
        ("*", "P7/8/8/8/8/8/8/K6k w", "invalid_position", "pawn"),
        ("*", "8/8/8/8/8/8/8/K2p3k w", "invalid_position", "pawn"),
        ("*", "8/8/8/8/8/8/8/KR5k w", "invalid_position", "take the king"),
        ("*", "?", "invalid_position", r"the start '\?': board"),
        ("*", "8/8/8/8/8/8/8/K6k w Kx - 0 1", "ambiguous_position", "mistyped"),
        ("*", "8/8/8/8/8/8/8/K6k[] w", "unsupported_variant", "pocket"),
        ("*", "8/8/8/8/8/8/Q~7/K6k w", "unsupported_variant", "mark"),
        ("*", "8/8/8/8/8/8/M7/K6k w", "unsupported_variant", "piece"),
        ("*", "8/8/8/8/8/8/8/K6k w - - 3+3 0 1", "unsupported_variant", "counter"),
        ('[Variant "Atomic"] [FEN "?"] 1. e4', None, "unsupported_variant", "variant 'Atomic'"),
        ('[Variant "Chess960"] 1. e4', None, "invalid_position", "needs its FEN"),
    ],
)
def test_a_bad_game_names_its_cause(text, start, reason, message):
    for function in columns.plies, columns.replay:
        with refused(reason, match=f"^row 1: invalid game .*{message}") as caught:
            function(pa.array([None, text]), start=start)
        assert (caught.value.row, caught.value.value) == (1, text)
    padded = f"{text}\n{PADDING}"
    found = columns.problems([padded] * 11, "game", start=start)
    assert found == [(row, padded, reason) for row in range(11)]


@pytest.mark.parametrize(
    "text",
    [
        "1. e4;best by test\ne5",
        "1. e4 {d4,c4} e5",
        "e4 {d4} e5 {Nf3 Nc6}",
        "e4 ;d4 is good\ne5",
        "e4 N e5",
    ],
)
def test_a_comment_is_a_list_of_moves_only_if_it_can_be_nothing_else(text):
    assert moves_of(text) == "e2e4 e7e5"


def test_cells_that_are_not_text():
    assert columns.problems([7, b"e4", b"e4 \xff"], "game") == [
        (0, 7, "invalid_moves"),
        (2, b"e4 \xff", "invalid_moves"),
    ]
    for table, reason, message in [
        ({"movetext": [7]}, "invalid_moves", "expected a text"),
        ({"movetext": ["e4"], "FEN": [7]}, "invalid_position", "text of a FEN"),
        ({"movetext": ["e4"], "Variant": [7]}, "unsupported_variant", "must be a text"),
    ]:
        with refused(reason, match=message):
            columns.replay(pa.table(table))


@pytest.mark.parametrize(
    "name",
    [
        "Standard",
        "chess",
        "NORMAL",
        "Classical",
        "From Position",
        "Chess 960",
        "fischerandom",
        "Fischer Random",
        "wild/fr",
    ],
)
def test_the_variants_that_are_chess(name):
    assert moves_of(f'[Variant "{name}"]\n[FEN "{CASTLING}"]\nO-O') == "e1g1"


def test_a_start_takes_the_place_of_the_fen_tag():
    assert moves_of(f'[FEN "{CASTLING}"] c8=Q', PROMOTING) == "c7c8q"
    assert moves_of(f'[FEN "{CASTLING}"] e4', "startpos") == "e2e4"


@pytest.mark.parametrize(
    ("start", "written"),
    [
        ("4k3/8/8/8/8/8/8/R3K3 b KQkq -", "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1"),
        ("4k3/8/8/8/8/8/8/R3K2R w HA - hmvc 7; fmvn 9;", "4k3/8/8/8/8/8/8/R3K2R w KQ - 7 9"),
        ("4k3/8/8/8/4P3/8/8/4K3 b - e3 0 0", "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"),
    ],
)
def test_a_start_is_tidied(start, written):
    assert rows_of("--", start)[0]["fen"] == written


def test_clocks_go_on_past_what_a_start_may_have():
    start = "4k3/8/8/8/8/8/8/4K3 b - - 2147483647 2147483647"
    assert columns.replay(pa.array(["Kd8"]), start=start)[0].as_py().endswith(" 2147483648" * 2)


def test_a_million_nested_variations():
    text = "1. e4 " + "(d4 " * 10**6 + ")" * 10**6 + " e5"
    assert columns.plies(pa.array([text]))["move"].to_pylist() == ["e2e4", "e7e5"]
    with refused("invalid_moves", match="bracket"):
        columns.replay(pa.array(["1. e4 " + "(" * 10**6]))


@pytest.mark.parametrize(
    "filler", ["{", "[", '[a "', "1 ", "+", ".", "$1", "N ", "%", "{[%clk ", "e4-", "e4,", "(){}"]
)
def test_a_long_run_of_anything_is_read_in_one_pass(filler):
    """Time that grew with the square of the size would not end."""
    text = "1. e4 " + filler * (4_000_000 // len(filler)) + "}"
    assert columns.plies(pa.array([text, "e4"]), errors="coerce")["game"].to_pylist()[-1] == 1


def test_a_long_line_of_tags_that_end_with_backslashes():
    assert moves_of('[a "\\"]' * 500_000 + "\ne4") == "e2e4"


def test_the_longest_game():
    shuffle = "Nf3 Nf6 Ng1 Ng8 " * 2**20
    assert columns.replay(pa.array([shuffle]))[0].as_py().endswith(f" {2**22} {2**21 + 1}")
    with refused("invalid_moves", match="16 MB"):
        columns.replay(pa.array([shuffle + "*"]))


@pytest.mark.parametrize("text", ["1. N f3", "N f3", "1. e4 1... N f6", "1. e4 e5 2. D f3"])
def test_a_piece_apart_from_its_square_is_not_taken_for_an_annotation(text):
    with refused("invalid_moves"):
        columns.replay([text])
