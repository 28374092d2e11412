import collections
import copy
import math
import pickle
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import PIECES, TEXTS
from random_games import chess_boards
from strategies import CHESS, DIALECTS, SHOGI, write_board
from support import Text, refused

from gamenote import Pin, Position


def texts(counts):
    return {str(pin): count for pin, count in counts.items()}


def hands(position):
    return tuple(map(texts, position.hands))


@pytest.mark.parametrize("dialect", DIALECTS)
@given(data=st.data())
def test_any_board_reads_back(dialect, data):
    shapes = st.tuples(st.integers(1, 12), st.integers(1, 13))
    tokens = [text for text in TEXTS["Pin"] if len(text.lstrip("+" * (dialect != "fen"))) == 1]
    if dialect == "feen":
        shapes, tokens = (
            st.lists(st.integers(2, 5), min_size=1, max_size=3).map(tuple),
            TEXTS["Pin"],
        )
    shape = (8, 8) if dialect == "fen" else data.draw(shapes)
    size = math.prod(shape)
    placed = data.draw(st.dictionaries(st.integers(0, size - 1), st.sampled_from(tokens)))
    squares = [placed.get(i) for i in range(size)]
    position = Position(
        write_board(squares, shape) + (" / C/c" if dialect == "feen" else " w"), dialect
    )
    assert position.shape == shape
    assert position.squares == tuple(square and Pin(square) for square in squares)
    assert texts(position.counts()) == collections.Counter(placed.values())


@given(st.integers(0, len(CHESS) - 1), st.integers(0, 2), st.text("/0123456789pK+", max_size=3))
@pytest.mark.parametrize(("board", "dialect"), [(CHESS, "fen"), (SHOGI, "sfen")])
def test_the_quick_reader_agrees_with_the_general_one(board, dialect, place, cut, insert):
    """A tab after the board takes it to the general reader."""

    def read(joiner):
        try:
            return Position(f"{board[:place]}{insert}{board[place + cut :]}{joiner}w", dialect)
        except ValueError:
            return None

    assert read(" ") == read("\t")


@pytest.mark.parametrize("variant", ["chess", "crazyhouse"])
def test_random_games_agree_with_python_chess(variant):
    chess = pytest.importorskip("chess")
    for board in chess_boards(variant):
        position = Position(board.fen(), "fen")
        for square, name in enumerate(chess.SQUARE_NAMES):
            piece = board.piece_at(square)
            assert position.at(name) is (piece and Pin(piece.symbol()))
        assert position.turn == ("first" if board.turn else "second")
        black, white = map(str, getattr(board, "pockets", ["", ""]))
        assert hands(position) == (
            collections.Counter(white.upper()),
            collections.Counter(black),
        )
        assert position == Position(board.epd() + ' id "a b";', "fen")


@pytest.mark.parametrize("pocket", ["", "P", "qP", "PPNBBBRq"])
def test_a_pocket_is_the_same_however_it_is_written(pocket):
    forms = [form.format(p) for form in ("[{}]", "/{}") for p in (pocket, pocket[::-1])]
    positions = [Position(f"{CHESS}{form} b KQkq - 0 2", "fen") for form in forms]
    assert len(set(positions)) == 1
    assert positions[0].shape == (8, 8)
    assert hands(positions[0]) == tuple(
        collections.Counter(filter(case, pocket)) for case in (str.isupper, str.islower)
    )


def test_sfen_hands():
    assert hands(Position("4k4/9 b G2r17p 1", "sfen")) == ({"G": 1}, {"r": 2, "p": 17})
    assert Position("9/9 b pPS2Pp", "sfen") == Position("9/9_b_S3P2p_19", "sfen")
    assert hands(Position("9/9 w - 1", "sfen")) == hands(Position("9/9 w", "sfen")) == ({}, {})


@pytest.mark.parametrize("dialect", ["sfen", "fairy"])
def test_gaps_of_two_digits(dialect):
    position = Position("12/k11/1P10", dialect)
    assert (position.shape, position.at("a2"), position.at("b1")) == ((3, 12), Pin("k"), Pin("P"))


@pytest.mark.parametrize(
    ("text", "dialect", "turn"),
    [
        (f"{SHOGI} b - 1", "sfen", "first"),
        (f"{SHOGI} w - 1", "sfen", "second"),
        (f"{SHOGI}[-] w 0 1", "fairy", "first"),
        (f"{SHOGI} r - - 0 1", "fairy", "first"),
        (f"{SHOGI} b", "fairy", "second"),
        (f"{CHESS}_w_KQkq_-_0_1", "fen", "first"),
        (f"{CHESS}\t b anything \0 é \ud800", "fen", "second"),
        (CHESS, "fen", None),
        (SHOGI, "sfen", None),
        ("K / C/s", "feen", "first"),
        ("K / c/S", "feen", "second"),
    ],
)
def test_who_moves(text, dialect, turn):
    position = Position(f"\ufeff {text}\xa0\r\n", dialect)
    assert (position.turn, str(position)) == (turn, text)
    assert hands(position) == ({}, {})
    same = [copy.deepcopy(position), pickle.loads(pickle.dumps(position)), eval(repr(position))]
    same.append(Position(dialect=Text(dialect), text=Text(text)))
    assert all(other == position and repr(other) == repr(position) for other in same)


def test_what_a_pin_cannot_say_is_not_in_squares_or_hands():
    assert Position(CHESS.replace("Q", "Q~"), "fen").squares == Position(CHESS, "fen").squares
    assert Position("Q~+P*2* w", "fairy").squares == (Pin("Q"), Pin("+P"), None, None, None, None)
    feen = Position("+K^'-q5 PP'/P C/c", "feen")
    assert (feen.squares[:2], hands(feen)) == ((Pin("+K^"), Pin("-q")), ({"P": 2}, {"P": 1}))


def test_positions_are_equal_in_any_dialect():
    base = Position("K1/2[P] w", "fairy")
    assert len({base, Position("K1/2 b P 7", "sfen")}) == 1
    for other in "K1/2[P] b", "K1/2[P]", "K1/2[p] w", "K1/2[PP] w", "1K/2[P] w", "K3[P] w":
        assert base != Position(other, "fairy")
    assert base != str(base)


def test_a_position_cannot_be_changed():
    position = Position("K[P]", "fairy")
    position.hands[0].clear()
    position.counts().clear()
    assert (hands(position), texts(position.counts())) == (({"P": 1}, {}), {"K": 1})
    with pytest.raises(AttributeError):
        position.turn = "first"


@given(
    st.lists(st.tuples(st.sampled_from(PIECES[:24]), st.booleans(), st.integers(1, 3)), max_size=4)
)
def test_a_feen_hand_must_be_in_canonical_form(items):
    def order(item):
        piece, derived, count = item
        state = ["diminished", "enhanced", "normal"].index(piece.state)
        return -count, piece.type, piece.side, state, piece.terminal, derived

    for hand in items, sorted(items, key=order):
        text = "".join(
            f"{n if n > 1 else ''}{piece.text}{chr(39) * derived}" for piece, derived, n in hand
        )
        if hand == sorted(hand, key=order) and len({item[:2] for item in hand}) == len(hand):
            held = Position(f"12 /{text} C/c", "feen").hands[1]
            assert sum(held.values()) == sum(item[2] for item in hand)
        else:
            with refused("invalid_position", match="hands: .*canonical"):
                Position(f"12 /{text} C/c", "feen")


@pytest.mark.parametrize(
    ("text", "dialect", "message"),
    [
        (
            CHESS.replace("8/8/8/8", "9/7/8/8"),
            "fen",
            "board: rank 3 from the top, '9', has 9 squares, not 8$",
        ),
        (CHESS.replace("8/P", "44/P"), "fen", "rank 6 from the top, '44', has 44 squares"),
        ("8/8/8/8/8/8/8 w", "fen", "board: expected 8 ranks, found 7"),
        (f"{CHESS}/8 w", "fen", "pocket: expected only 8 ranks"),
        (f"{CHESS}/P[P]", "fen", "pocket"),
        (f"{CHESS}[P w", "fen", "pocket: expected a piece or ']', found ' '"),
        (f"{CHESS}[P]w", "fen", "pocket: expected a space"),
        (f"{CHESS} W", "fen", "turn: expected 'w' or 'b', found 'W'"),
        (f"{CHESS} white", "fen", "turn: expected a space after one letter"),
        (f"{CHESS} r", "fen", "turn: .*the dialect 'fairy' reads"),
        (CHESS.replace("K", "\N{KELVIN SIGN}"), "fen", r"rank 8 from the top, found U\+212A"),
        (CHESS.replace("K", "K^"), "fen", r"found '\^'"),
        (
            CHESS.replace("K", "+K"),
            "fen",
            "the dialect 'sfen' reads this text, and so does 'fairy'",
        ),
        (f"{SHOGI} b - 1", "fen", "rank 1 .* has 9 squares, not 8; the dialect 'sfen' reads"),
        (f"{CHESS} / C/c", "fen", "the dialect 'feen' reads"),
        (f"{CHESS} w KQkq - 0 1", "feen", "hands: .*the dialect 'fen' reads"),
        (f"{CHESS} w KQkq - 0 1", "sfen", "en passant.*the dialect 'fen' reads"),
        (f"{CHESS} b - e3 0 1", "sfen", "en passant"),
        (f"{SHOGI}[-] w", "sfen", "the dialect 'fairy' reads"),
        ("9/9 b 0P", "sfen", "hands: expected a count.*zero$"),
        ("9/9 b 2P 1", "fen", "the dialect 'sfen' reads this text$"),
        ("startpos", "sfen", "engine"),
        ("position startpos moves e2e4", "fairy", "engine"),
        ("position fen 8/7 w", "fairy", "rank 2"),
        ("|1/K", "fairy", r"found '\|'"),
        ("|K/k b", "sfen", r"found '\|'"),
        ("9/9 x", "fairy", "'w', 'r' or 'b'"),
        ("9/9 b 2", "sfen", "hands: expected the letter of a piece"),
        ("9/9 b -P", "sfen", "hands"),
        ("9/9 b P^", "sfen", "hands"),
        ("9/8", "sfen", "rank 2 from the top, '8', has 8 squares, not 9"),
        ("9//9", "fairy", "rank 2"),
        ("09", "fairy", "found '0'"),
        ("1~", "fairy", "found '~'"),
        ("-P", "fairy", "found '-'"),
        ("K\0", "fairy", r"U\+0000"),
        ("", "fairy", "the text ends$"),
        ("K", "feen", "expected a space and then the hands"),
        ("K  / C/c", "feen", "hands"),
        ("K_/_C/c", "feen", "board"),
        ("a//b / C/c", "feen", "at least two ranks"),
        ("a/b//c/d/e / C/c", "feen", "layer 2 has 3 ranks, not 2"),
        ("a/b///c/d / C/c", "feen", "3 dimensions"),
        ("K1 P/p C/c", "feen", "more pieces than squares"),
        ("8 1P/ C/c", "feen", "count from 2"),
        ("K / C/C", "feen", "styles and turn: .*upper case"),
        ("K / CC/c", "feen", "styles and turn"),
        ("K / C/c x", "feen", "styles and turn"),
    ],
)
def test_a_fault_is_named(text, dialect, message):
    with refused("invalid_position", match=message) as caught:
        Position(text, dialect)
    assert caught.value.value == text


def test_the_largest_positions():
    assert Position("/".join(["255"] * 255), "fairy").shape == (255, 255)
    assert (
        len(Position("//".join(["/".join(["128"] * 128)] * 4) + " 65535PQ/ C/c", "feen").squares)
        == 65536
    )
    assert hands(Position("1[" + "P" * 4093 + "]", "fairy")) == ({"P": 4093}, {})


@pytest.mark.parametrize(
    ("text", "dialect"),
    [
        ("9" * 400, "fairy"),
        ("4294967304", "fen"),
        ("255K", "sfen"),
        ("/".join("1" * 256), "fairy"),
        ("//".join(["1/1"] * 256) + " / C/c", "feen"),
        ("//".join(["/".join(["255"] * 129)] * 2) + " / C/c", "feen"),
        ("1[" + "P" * 4094 + "]", "fairy"),
        ("1 w " + "é" * 2047, "fairy"),
        ("é" * 10**7, "fen"),
    ],
    ids=lambda value: value[:12],
)
def test_text_past_the_limits_is_refused_before_any_large_allocation(text, dialect):
    tracemalloc.start()
    with refused("invalid_position", match="limit"):
        Position(text, dialect)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def test_squares_that_are_not_on_the_board():
    for square in "i1", "a9", "a0", "a01", "A1", "a", "", "e4 ", "é4", "a4294967297":
        with refused("invalid_square", match="from a1 to h8"):
            Position(CHESS, "fen").at(square)
    with refused("invalid_square", match="two-dimensional"):
        Position("K / C/c", "feen").at("a1")
    assert Position("K/" + "1/" * 8 + "k", "fairy").at("a10") is Pin("K")


def test_wrong_arguments():
    with refused("invalid_option", match="'fen'"):
        Position(CHESS, "FEN")
    for arguments in [CHESS], [CHESS, None], [CHESS.encode(), "fen"]:
        with pytest.raises(TypeError):
            Position(*arguments)


def test_the_limit_on_a_count_is_on_what_is_written():
    assert hands(Position("9/9 b 65535P1P", "sfen")) == ({"P": 65536}, {})
    with refused("invalid_position", match="count from 1 to 65535"):
        Position("9/9 b 65536P", "sfen")
