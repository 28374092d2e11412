"""Texts of positions in every dialect, written without gamenote."""

import itertools
import math
import string

from hypothesis import strategies as st

CHESS = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
SHOGI = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL"
CHU = "11k/12/12/12/12/12/12/12/9n2/4+o7/12/11K"
DIALECTS = ["feen", "fen", "fairy", "sfen"]
ATTRIBUTES = ["shape", "squares", "hands", "turn", "dialect", "castling", "en_passant"]
ATTRIBUTES += ["halfmove_clock", "move_number", "marks", "styles", "extra", "key"]

TOKENS = {
    "fen": [*"KRPkrpMz", "Q~", "|k", "|q~"],
    "fairy": [*"KRPkrpMz", "+P", "+b", "q~", "*", "|K"],
    "sfen": [*"KRPkrpJj", "+P", "+b"],
    "feen": [*"KRPkrp", "+P", "-b", "K^", "p'", "+k^'"],
}


def attributes(position):
    return {name: getattr(position, name) for name in ATTRIBUTES}


def write_board(squares, shape):
    if len(shape) > 1:
        size = len(squares) // shape[0]
        parts = (
            write_board(squares[i : i + size], shape[1:]) for i in range(0, len(squares), size)
        )
        return ("/" * (len(shape) - 1)).join(parts)
    runs = itertools.groupby(squares, lambda square: square is None)
    return "".join(str(len(list(run))) if empty else "".join(run) for empty, run in runs)


def maybe(strategy):
    return st.just("") | strategy.map(" {}".format)


@st.composite
def fen_fields(draw, ranks, files):
    square = st.tuples(st.sampled_from(string.ascii_lowercase[:files]), st.integers(1, ranks))
    fields = [
        st.just("-") | st.text("KQkqAa", min_size=1, max_size=4),
        st.just("-")
        | st.lists(square.map("{0[0]}{0[1]}".format), min_size=1, max_size=2).map("".join),
    ]
    counter = draw(st.sampled_from(["", "", " 2+3", " 10+0"]))
    clocks = draw(st.sampled_from(["", " 0 1", " 49 2147483647"]))
    last = draw(st.sampled_from(["", "", " +1+0" * (not counter), ' bm e4; id "é";']))
    return "".join(f" {draw(field)}" for field in fields) + counter + clocks + last


@st.composite
def position_texts(draw, dialect):
    shapes = st.sampled_from([(8, 8), (9, 9), (12, 12), (2, 3), (10, 11), (1, 5)])
    if dialect == "feen":
        shapes = st.sampled_from([(8, 8), (9, 9), (30,), (2, 3, 4)])
    shape = (8, 8) if dialect == "fen" else draw(shapes)
    size = math.prod(shape)
    placed = draw(
        st.dictionaries(st.integers(0, size - 1), st.sampled_from(TOKENS[dialect]), max_size=12)
    )
    board = write_board([placed.get(i) for i in range(size)], shape)
    if dialect == "feen":
        hands = draw(st.sampled_from(["/", "2P/r", "3p+B/2PP'", "P/"]))
        return f"{board} {hands} {draw(st.sampled_from(['C/c', 's/C']))}"
    if dialect == "sfen":
        hands = ["-", "P", "R2Pb10p", "p2S", "jjj"] + ["8j", "12a"] * (size == 144)
        return f"{board} {draw(st.sampled_from('bw'))} {draw(st.sampled_from(hands))}" + draw(
            maybe(st.integers(1, 500))
        )
    pocket = draw(
        st.sampled_from(["", "", "[]", "[-]", "[QPPn]", "[pPp]", "/qP" * (dialect == "fen")])
    )
    return (
        board
        + (pocket or "[]" * (shape[0] == 1))  # a lone rank would be doubtful
        + draw(
            st.just("") | st.tuples(st.sampled_from([" w", " b"]), fen_fields(*shape)).map("".join)
        )
    )
