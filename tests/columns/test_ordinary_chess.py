"""The kernels' reader of ordinary FENs against the portable kernel's general reader."""

import itertools
import random
from functools import partial

import pytest
from random_games import chess_boards
from strategies import CHESS, write_board
from support import KERNELS, setting, trace

from gamenote import Position

np = pytest.importorskip("numpy")
pa = pytest.importorskip("pyarrow")
from gamenote import columns  # noqa: E402

pytestmark = pytest.mark.parametrize(
    "vector_kernel", [name for name in KERNELS if name != "portable"]
)

EXTRAS = ["en_passant", "hands", "castling", "turn"]
JOBS = [
    columns.boards,
    columns.keys,
    columns.material,
    columns.piece_counts,
    columns.square_counts,
    partial(columns.piece_counts, pieces=["k", "M", "P"]),
    partial(columns.matches, pattern={"a8": [None, "r"], "1h": ["R", "K", "n"]}),
    partial(columns.planes, extras=EXTRAS),
    partial(columns.planes, extras=EXTRAS, pieces=[*"kqrbnpMPNBRQK"], dtype="float32"),
]
CALLS = [
    partial(job, dialect="fen", relative=relative) for job in JOBS for relative in (False, True)
]
CALLS += [
    partial(columns.infer_statuses, dialect="fen", **options)
    for options in ({"rules": "chess"}, {"terminal": ["K"]}, {"terminal": ["p", "R", "+K"]})
]
CALLS.append(partial(columns.legal_move_counts, dialect="fen"))
CALLS.append(partial(columns.legal_move_masks, dialect="fen", relative=True))
CALLS.append(partial(columns.fields, kind=Position, dialect="fen"))


def check(texts, vector_kernel, calls=CALLS):
    """Returns how many rows the vector kernel read for keys."""
    data = pa.array(texts, pa.binary())
    for call in calls:
        with setting(kernel="portable"):
            expected = call(data, errors="coerce")
        with setting(kernel=vector_kernel):
            found = call(data, errors="coerce")
        assert (
            np.array_equal(found, expected) if isinstance(found, np.ndarray) else found == expected
        )
    with setting(kernel=vector_kernel):
        return len(texts) - trace(columns.keys, data, "fen", errors="coerce").slow_rows


def among_good_rows(texts):
    """A kernel gives up where it finds few ordinary rows, so every second row is one."""
    return [row for text in texts for row in (text, f"{CHESS} b Kq - 1 2")]


def test_played_positions_are_all_ordinary(vector_kernel):
    boards = chess_boards("chess") + chess_boards("chess960")
    texts = [text for b in boards for text in (b.fen(en_passant="fen"), b.epd())]
    assert check(texts, vector_kernel) == len(texts)


def test_boards_from_empty_to_full(vector_kernel):
    rng = random.Random(0)
    texts = []
    for count, pieces in itertools.product(range(65), ["PNBRQKpnbrqk", "P", "Kr", "pP"]):
        squares = rng.sample([*rng.choices(pieces, k=count), *[None] * (64 - count)], 64)
        for ending in "w - -", f"b KQkq {rng.choice('abcdefgh')}3 0 1", "w Qk a6 99 2147483647":
            texts.append(f"{write_board(squares, (8, 8))} {ending}")
    assert check(texts, vector_kernel) == len(texts)


def test_every_short_rank_in_the_first_and_the_last_place(vector_kernel):
    ranks = ["".join(r) for n in range(6) for r in itertools.product("p0123689", repeat=n)]
    ranks += ["".join(r) for n in range(6, 10) for r in itertools.product("p12", repeat=n)]
    texts = [text for r in ranks for text in (f"{r}{'/8' * 7} w - -", f"{'8/' * 7}{r} w - -")]
    read = check(among_good_rows(texts), vector_kernel, [partial(columns.keys, dialect="fen")])
    assert 100 < read - len(texts) < 1000


@pytest.mark.parametrize(
    "text", ["r1b1k2r/8/2n5/3pP3/8/8/1Q6/R3K1NR w Kkq d6 10 42", "8/8/8/8/k7/8/K7/8 b - -"]
)
def test_every_byte_in_every_place(text, vector_kernel):
    text = text.encode()
    texts = [text[:size] for size in range(len(text))]
    for place, byte in itertools.product(range(len(text) + 1), range(256)):
        texts += [text[:place] + bytes([byte]) + text[after:] for after in (place, place + 1)]
    read = check(among_good_rows(texts), vector_kernel, [CALLS[0], CALLS[2], CALLS[-1]])
    assert read - len(texts) > 40


def test_what_follows_the_fields_is_looked_at(vector_kernel):
    endings = ["moves e2e4", f"| {CHESS} w", "+1+0", "bm e4;"]
    texts = [
        f"{board} w - - 0 1{' ' * before} {ending}{' x' * after}"
        for board in (CHESS, "8/8/8/8/8/8/8/8")
        for ending in endings
        for before in (*range(0, 100, 7), 4000, 4090)
        for after in (0, 9, 20, 40)
    ]
    assert check(among_good_rows(texts), vector_kernel) > len(texts)


def test_a_column_of_other_positions_is_soon_left_to_the_general_reader(vector_kernel):
    texts = [f"{CHESS}[P] w - -"] * 64 + [f"{CHESS} w - -"] * 500
    assert check(texts, vector_kernel) == 0
