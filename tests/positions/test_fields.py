"""All that a text says beside its pieces, and texts that may mean something else."""

import pickle
import warnings

import pytest
from strategies import CHESS, CHU, SHOGI, attributes
from support import refused

from gamenote import NotationWarning, Pin, Position

SPACES = [chr(c) for c in range(0x3001) if chr(c).isspace() and not 0x1C <= c <= 0x1F]


@pytest.mark.parametrize("dialect", ["fen", "fairy"])
@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("", (None, None, None, None)),
        ("KQkq e3 5 10", ("KQkq", "e3", 5, 10)),
        ("- - 0 1", ("", None, 0, 1)),
        ("0 1", (None, None, 0, 1)),
        ("- 0 1", ("", None, 0, 1)),
        ("e3", (None, "e3", None, None)),
        ("Gkq - 7", ("Gkq", None, 7, None)),
        ("KQBCDFGkqbcdfg f5g6 0 2", ("KQBCDFGkqbcdfg", "f5g6", 0, 2)),
        ("KQkq - 2+3 0 3", ("KQkq", None, 0, 3, "2+3")),
        ("KQkq - 0 3 +1+0", ("KQkq", None, 0, 3, "+1+0")),
        ("- 128 0 33", ("", None, 0, 33, "128")),
        ("- - 0 1 35", ("", None, 0, 1, "35")),
        ('- - bm Qd1+;  id "BK_01";', ("", None, None, None, 'bm Qd1+;  id "BK_01";')),
        ("- - 3+3 0 1 c0 é", ("", None, 0, 1, "3+3", "c0 é")),
        ("- - 2147483647 2147483648", ("", None, 2**31 - 1, None, "2147483648")),
        ("- - " + "9" * 30, ("", None, None, None, "9" * 30)),
        ("- - -1 1", ("", None, None, None, "-1 1")),
        ("KQ e9 0", ("KQ", None, None, None, "e9 0")),
        ("anything - 0 1;", (None, None, None, None, "anything - 0 1;")),
        ("- d6;D1 7", ("", "d6", None, None, ";D1 7")),
        ("- d6 ;D1 7", ("", "d6", None, None, ";D1 7")),
        ("KQkq - 0 1; [1.0]", ("KQkq", None, 0, 1, "; [1.0]")),
        ("KQkq - 3 9,0.35,e4", ("KQkq", None, 3, 9, ",0.35,e4")),
        ("Kq;", ("Kq", None, None, None, ";")),
        ("- - 2+3,x", ("", None, None, None, "2+3", ",x")),
        ("- - 0 3 +1+0;", ("", None, 0, 3, "+1+0", ";")),
        ("- - 2+3 0 3 +1+1", ("", None, 0, 3, "2+3", "+1+1")),
        ("K - hmvc 5; fmvn 9;", ("K", None, 5, 9, "hmvc 5; fmvn 9;")),
        ("- -, hmvc 5; fmvn 9;", ("", None, 5, 9, ", hmvc 5; fmvn 9;")),
        ("- - bm e4; fmvn 09", ("", None, None, 9, "bm e4; fmvn 09")),
        ("- - 3+3 hmvc 5;", ("", None, 5, None, "3+3", "hmvc 5;")),
        ("- - 1 2 hmvc 5; fmvn 9;", ("", None, 1, 2, "hmvc 5; fmvn 9;")),
        (r'- - c0 "\"; hmvc 5;"; fmvn 2;', ("", None, None, 2, r'c0 "\"; hmvc 5;"; fmvn 2;')),
        ("- - hmvc -1; fmvn 2 3; hmvc5;", ("", None, None, None, "hmvc -1; fmvn 2 3; hmvc5;")),
    ],
)
def test_each_field_is_taken_if_it_fits(fields, expected, dialect):
    text = f"{CHESS}[] b {fields}".strip()
    p = Position(text, dialect)
    assert (p.castling, p.en_passant, p.halfmove_clock, p.move_number, *p.extra) == expected
    assert (p.dialect, p.styles, p.marks, str(p.replace())) == (dialect, None, {}, text)


@pytest.mark.parametrize(
    ("text", "dialect", "extra"),
    [
        (f"{CHESS} w;id 7", "fen", ";id 7"),
        (f"{SHOGI} b 2P,x", "sfen", ",x"),
        (f"{SHOGI} b - 3;", "sfen", ";"),
    ],
)
def test_a_semicolon_or_a_comma_ends_any_field(text, dialect, extra):
    p = Position(text, dialect)
    assert (p.turn, p.extra, str(p.replace())) == ("first", (extra,), text)


def test_an_edit_writes_no_third_clock():
    p = Position(f"{CHESS} w KQkq - 0 1; [1.0]", "fen")
    assert str(p.replace(move_number=2)) == f"{CHESS} w KQkq - 0 2; [1.0]"


@pytest.mark.parametrize("dash", "‐‑‒–—―−﹘﹣－", ids=ascii)
def test_any_dash_stands_for_an_empty_field(dash):
    for text, dialect in (f"{CHESS}[-] w - - 3 4", "fen"), (f"{SHOGI} b - 7", "sfen"):
        p = Position(text.replace("-", dash), dialect)
        assert (attributes(p), str(p.replace())) == (attributes(Position(text, dialect)), text)
    with refused("invalid_position", match="en passant"):
        Position(f"{CHESS} w {dash} {dash} 0 1", "sfen")


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        (
            "hmvc 5; id x; fmvn 9;",
            {"halfmove_clock": 100, "move_number": 0},
            "hmvc 100; id x; fmvn 0;",
        ),
        ("hmvc 05; fmvn 9", {"move_number": 10}, "hmvc 05; fmvn 10"),
        ("bm e4; hmvc 5;", {"move_number": 3}, "bm e4; hmvc 5; fmvn 3;"),
        ("hmvc 5", {"move_number": 3}, "hmvc 5; fmvn 3;"),
        ("bm e4; fmvn 9;", {"halfmove_clock": 0}, "bm e4; hmvc 0; fmvn 9;"),
        ("hmvc 5; fmvn 9; bm e4;", {"halfmove_clock": None}, "fmvn 9; bm e4;"),
        ("hmvc 5; hmvc 6; bm e4;", {"halfmove_clock": None}, "bm e4;"),
        ("fmvn 9;", {"halfmove_clock": 1, "move_number": None}, "hmvc 1;"),
        ("hmvc 5; fmvn 9;", {"halfmove_clock": None, "move_number": None}, ""),
    ],
)
def test_epd_clocks_are_rewritten_where_they_stand(before, change, after):
    edited = Position(f"{CHESS} w - - {before}", "fen").replace(**change)
    assert str(edited) == f"{CHESS} w - - {after}".strip()
    assert {name: getattr(edited, name) for name in change} == change


def test_epd_clocks_in_other_dialects_and_behind_other_clocks():
    p = Position(f"{CHESS} b - - hmvc 5; fmvn 9; id x;", "fen")
    assert str(p.replace(dialect="sfen")) == f"{CHESS} w - 18 id x;"
    assert str(p.flip().flip()) == str(p.replace(dialect="fairy")) == str(p)
    with refused("inexpressible", match="one field for another"):
        Position(f"{CHESS} w - - 1 2 hmvc 5;", "fen").replace(halfmove_clock=None, move_number=None)


@pytest.mark.parametrize("dialect", ["fen", "fairy"])
@pytest.mark.parametrize(
    "fields", ["Kx - 0 1", "KQ e9 0 1", "- -- 12 30", "KQkq E3 0 1", "?_?_0_1"]
)
def test_a_mistyped_field_is_doubtful(fields, dialect):
    text = f"{CHESS} w {fields}"
    with pytest.warns(NotationWarning, match="mistyped"):
        p = Position(text, dialect)
    assert (p.turn, str(p)) == ("first", text)
    for change in p.flip, p.replace:
        with refused("ambiguous_position", match="mistyped"):
            change()


def test_an_edit_never_writes_a_mistyped_field():
    with refused("inexpressible", match="one field for another"):
        Position(f"{CHESS} w 0 1 x 2 3", "fen").replace(halfmove_clock=None, move_number=None)


@pytest.mark.parametrize(
    "wrapping", ["FEN: {}", "fen:{}", "Fen:\t{}", '[FEN "{}"]', '[ fen  " {} " ]']
)
def test_a_label_or_a_pgn_tag_is_skipped(wrapping):
    for text, dialect in (f"{CHESS} b Kq e3 4 5", "fen"), ("K1/1k[P] w", "fairy"):
        p = Position(wrapping.format(text), dialect)
        assert (attributes(p), str(p.replace())) == (attributes(Position(text, dialect)), text)
    with refused("invalid_position", match="rank 2"):
        Position(wrapping.format("8/7 w"), "fen")


@pytest.mark.parametrize("text", ["FEN:", "[", "[]", '[FEN "]', '[FEN ""]', f'[Site "{CHESS}"]'])
def test_a_wrapping_needs_a_position(text):
    with refused("invalid_position"):
        Position(text, "fen")


def test_the_fields_of_sfen_and_feen():
    p = Position(f"{SHOGI} w 2P 17 what else", "sfen")
    assert (p.castling, p.halfmove_clock, p.move_number, p.extra) == (
        None,
        None,
        17,
        ("what else",),
    )
    p = Position("K'1/2 P/ s/C", "feen")
    assert (p.styles, p.marks, p.move_number, p.extra) == (("C", "s"), {0: "'"}, None, ())


@pytest.mark.parametrize("dialect", ["fen", "fairy"])
def test_marks(dialect):
    p = Position("4|k3/8/8/8/8/8/8/Q~|R~5K w - - 0 1", dialect)
    assert (p.shape, p.at("e8"), p.marks) == ((8, 8), Pin("k"), {4: "|", 56: "~", 57: "|~"})
    assert Position("*K/1*", "fairy").marks == {0: "*", 3: "*"}


def test_every_lion_square_of_chu_shogi():
    for name in (f"{file}{rank}" for file in range(1, 13) for rank in "abcdefghijkl"):
        p = Position(f"{CHU} b {name} 5", "sfen")
        assert (p.hands, p.extra, p.move_number) == (({}, {}), (name,), 5)
        held = Position(f"{CHU} b - 5", "sfen").replace(hands=({}, {name[-1]: int(name[:-1])}))
        assert (str(held), held.extra) == (f"{CHU} b {name[-1] * int(name[:-1])} 5", ())
    for text in f"{CHU} b 13j", f"{CHU} b 8m", f"{CHU} b 8J", f"{CHU} b 8jp", f"{SHOGI} b 8b":
        assert Position(text, "sfen").extra == ()


@pytest.mark.parametrize("prefix", ["fen ", "sfen ", "position fen ", "position  sfen\t"])
@pytest.mark.parametrize(
    ("text", "dialect"), [(f"{SHOGI} b - 1", "sfen"), (f"{CHESS} w", "fen"), ("K[] b", "fairy")]
)
def test_an_engines_prefix(prefix, text, dialect):
    p = Position(prefix + text, dialect)
    assert attributes(p) == attributes(Position(text, dialect))
    assert (str(p), str(p.replace())) == (prefix + text, text)


def test_a_board_that_spells_a_prefix_is_still_a_board():
    assert Position("fen w", "fairy").shape == (1, 3)


@pytest.mark.parametrize("space", SPACES, ids=ascii)
def test_any_space_joins_fields(space):
    for text, dialect in (f"{CHESS} w KQkq e3 3+3 0 1", "fen"), (f"sfen {SHOGI} b 2P 1", "sfen"):
        spaced = Position(text.replace(" ", space), dialect)
        assert attributes(spaced) == attributes(Position(text, dialect))
    with refused("invalid_position", match="en passant"):
        Position(f"{CHESS} w KQkq - 0 1".replace(" ", space), "sfen")


@pytest.mark.parametrize("pocket", ["", "P", "QPn", "PPNBBBRqq"])
def test_a_pocket_as_a_rank_in_fairy(pocket):
    p = Position(f"{CHESS}/{pocket} w KQkq - 0 1", "fairy")
    assert str(p.replace()) == f"{CHESS}[{pocket}] w KQkq - 0 1"
    assert Position(f"{SHOGI}/ w", "fairy").shape == (9, 9)
    with refused("invalid_position", match="rank 10"):
        Position(f"{SHOGI}/PP w", "fairy")


NINE_BY_EIGHT = "4k3/8/8/8/8/8/8/4K3/PPNBqrpp w - - 0 30"
DOUBTFUL = [
    (f"{SHOGI} b - 1 moves 2g2f", "sfen", "play"),
    (f"position sfen {SHOGI} b - moves P*5e 3c3d", "sfen", "play"),
    (f"{CHESS} w KQkq - 0 1 moves e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6", "fen", "play"),
    (f"{CHESS}_b_moves_O-O", "fairy", "play"),
    (f"{CHESS}[] w KQkq - 0 1 | {CHESS}[] b KQkq - 0 1", "fairy", "split"),
    (f"{CHESS} w - - 0 1|8/8/8/8/8/8/8/8 b", "fen", "split"),
    (f"{SHOGI} b 2P 5", "fairy", "'sfen'"),
    (f"{SHOGI} w - 1", "fairy", "'sfen'"),
    (NINE_BY_EIGHT, "fairy", r"shape=\(8, 8\)"),
]


@pytest.mark.parametrize(("text", "dialect", "fix"), DOUBTFUL)
def test_a_doubtful_text_is_read_with_a_warning(text, dialect, fix):
    with pytest.warns(NotationWarning, match=f"^doubtful {dialect} .*{fix}") as caught:
        p = Position(text, dialect)
    assert [warning.filename for warning in caught] == [__file__]
    assert str(p) == text
    with refused("ambiguous_position", fix):
        p.replace()
    with pytest.warns(UserWarning, match="doubtful"):
        assert pickle.loads(pickle.dumps(p)) == p
    with pytest.raises(NotationWarning), warnings.catch_warnings(action="error"):
        Position(text, dialect)


@pytest.mark.parametrize(
    "text",
    [
        f'{CHESS} w - - c0 "moves e2e4";',
        f"{CHESS} w - - bm e4; moves e2e4",
        f"{CHESS} w - - 0 1 moves",
        f"{CHESS} w - - 0 1 moves 12",
        f"{CHESS} w - - 0 1 moves are good",
        f"{CHESS} w - - 0 1 | 35 | 1.0",
        f'{CHESS} w - - id "a | b/c";',
        f"{CHESS} w Kx - 0 1;",
        f'{CHESS} w c0 "x" 0 1',
        f"{CHESS} w K - x 0 1",
        f"{CHESS} w 5 x 0 1",
        f"{CHESS} w Kx - 0 1.0",
        f"{SHOGI} w 0 1",
        f"{SHOGI} w - 0 1",
        f"{SHOGI}[] b - 1",
        f"{SHOGI} r - 1",
        NINE_BY_EIGHT.replace("qr", "kr"),
        NINE_BY_EIGHT.replace("qr", "1r"),
        NINE_BY_EIGHT.replace("pp ", "pp[] "),
    ],
)
def test_an_ordinary_text_has_no_warning(text):
    with warnings.catch_warnings(action="error"):
        assert str(Position(text, "fairy")) == text


@pytest.mark.parametrize(("text", "dialect", "fix"), DOUBTFUL)
def test_in_a_column_it_is_a_bad_row_unless_the_answer_is_right(text, dialect, fix):
    pytest.importorskip("numpy")
    from gamenote import columns

    shape = (9, 9) if SHOGI in text else (9, 8) if text == NINE_BY_EIGHT else (8, 8)
    if fix in ("play", "split"):
        with refused("ambiguous_position", match=f"^row 1: .*{fix}"):
            columns.boards([None, text], dialect, shape=shape)
    else:
        assert (columns.boards([text], dialect, shape=shape) >= 0).sum() in (10, 40)
    if text == NINE_BY_EIGHT:
        assert (columns.boards([text], dialect, shape=(8, 8)) >= 0).sum() == 2


def test_both_names_of_every_square():
    p = Position("abc/def", "sfen")
    assert [name for name, _ in p.pieces()] == ["3a", "2a", "1a", "3b", "2b", "1b"]
    chess_names = ["a2", "b2", "c2", "a1", "b1", "c1"]
    assert p.replace(dialect="fairy").pieces() == list(zip(chess_names, p.squares, strict=True))
    assert (
        [p.at(name) for name, _ in p.pieces()]
        == [p.at(name) for name in chess_names]
        == list(p.squares)
    )
    for name in "4a", "0a", "1c", "01a", "1A", "1a1":
        with refused("invalid_square", match="from 1a to 3b"):
            p.at(name)


def test_a_square_without_a_name_goes_by_its_index():
    assert Position("1K/2//2/k1 / C/c", "feen").pieces() == [(1, Pin("K")), (6, Pin("k"))]
    assert Position("25Kk w", "fairy").pieces() == [("z1", Pin("K")), (26, Pin("k"))]


@pytest.mark.parametrize("ending", ["- 0 1", "e3"])
def test_an_sfen_that_ends_like_a_fen_still_opens_but_is_not_written(ending):
    p = Position(f"K b P \xa0{ending}", "sfen")
    assert p.extra == (ending,)
    with refused("inexpressible", match="en passant"):
        p.replace()


@pytest.mark.parametrize(
    ("board", "square", "counts"),
    [
        ("8/8/8/6Pp/8/8/8/8", "h6", True),
        ("8/8/8/7p/P7/8/8/8", "h6", False),
        ("8/8/8/pP6/8/8/8/8", "a6", True),
        ("8/8/7P/p7/8/8/8/8", "a6", False),
    ],
)
def test_no_pawn_takes_en_passant_round_the_edge(board, square, counts):
    with_square, without = (Position(f"{board} w - {field}", "fen") for field in (square, "-"))
    assert (with_square.key != without.key) == counts
