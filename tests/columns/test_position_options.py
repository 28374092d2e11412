"""The options of the functions on positions, `out=` among them."""

import collections
import inspect

import pytest
from strategies import CHESS, CHU
from support import refused

from gamenote import Pin, Position

np = pytest.importorskip("numpy")
pa = pytest.importorskip("pyarrow")
from gamenote import columns  # noqa: E402

EXTRAS = ["hands", "en_passant", "turn", "castling"]
START = f"{CHESS} w KQkq - 0 1"


def test_a_set_of_pieces_or_extras_has_a_fixed_order():
    data = pa.array([f"{CHESS}[P] b Kq - 0 1"])
    pins = sorted(map(Pin, "PNBRQKpnbrqk"))
    in_order = ["turn", "castling", "en_passant", "hands"]
    for pieces in set("PNBRQKpnbrqk"), frozenset(pins):
        counts = columns.piece_counts(data, "fen", pieces=pieces, names="pins")
        assert counts.column_names == list(map(str, pins))
        assert np.array_equal(
            columns.planes(data, "fen", pieces=pieces, extras=set(EXTRAS)),
            columns.planes(data, "fen", pieces=pins, extras=in_order),
        )
        assert np.array_equal(
            columns.square_counts(data, "fen", pieces=pieces),
            columns.square_counts(data, "fen", pieces=pins),
        )


def test_fields_and_problems_have_real_signatures():
    data = pa.array([START])
    assert columns.fields(data, Position, "fen").equals(
        columns.fields(data, Position, dialect="fen")
    )
    assert columns.problems(data, Position, "sfen")[0].reason == "invalid_position"
    for function in columns.fields, columns.problems:
        names = list(inspect.signature(function).parameters)
        assert names[:3] == ["data", "kind", "dialect"]
        assert {"shape", "strict", "letter", "numbers", "source"} <= set(names)
        assert ("errors" in names) == (function is columns.fields)


@pytest.mark.parametrize(
    ("text", "options", "reason", "message"),
    [
        (CHESS.replace("R", "M"), {}, "unlisted_piece", "a M, which"),
        (f"{CHESS}[m] w", {"extras": ["hands"]}, "unlisted_piece", "a m, which"),
        (
            "8/8/8/8/8/8/8/K7 b",
            {"pieces": ["K"], "relative": True},
            "unlisted_piece",
            "flipped, it has a k",
        ),
        (CHESS, {"relative": True}, "invalid_position", "who moves"),
        (f"{CHESS}[PP]", {"extras": ["hands"], "dtype": bool}, "inexpressible", "dtype"),
        (f"{CHESS}[{'P' * 256}]", {"extras": ["hands"]}, "inexpressible", "dtype"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_rows_that_planes_cannot_hold(text, options, reason, message):
    with refused(reason, match=message):
        columns.planes([text], "fen", **options)
    assert not columns.planes([text], "fen", errors="coerce", **options).any()


def test_large_hands():
    for dtype, count in (bool, 1), ("uint8", 255), ("float32", 256):
        text = f"{CHESS}[{'P' * count}]"
        assert columns.planes([text], "fen", extras=["hands"], dtype=dtype)[0, 12].min() == count
    with refused("inexpressible", match="count"):
        columns.piece_counts(pa.array([f"{CHU} b 40000P"]), "sfen", where="hand")


@pytest.mark.parametrize("make", [list, iter, lambda cells: pa.table({"a": cells}).to_reader()])
def test_out_is_filled_and_returned(make):
    out = np.full((3, 12, 8, 8), 7, np.float32)
    assert columns.planes(make([START, None, CHESS]), "fen", dtype=np.float32, out=out) is out
    assert np.array_equal(out, columns.planes([START, None, CHESS], "fen"))


def test_a_wrong_out_is_refused_before_anything_is_written():
    frozen = np.full((2, 12, 8, 8), 7, np.uint8)
    frozen.flags.writeable = False
    wrong = {
        "another shape": [
            np.full(shape, 7, np.uint8) for shape in ((3, 12, 8, 8), (1, 12, 8, 8), (2, 12, 64), ())
        ],
        "dtype": [np.full((2, 12, 8, 8), 7, dtype) for dtype in (np.int8, np.float32)],
        "contiguous": [
            np.full((2, 12, 8, 8), 7, np.uint8, "F"),
            np.full((4, 12, 8, 8), 7, np.uint8)[::2],
        ],
        "read-only": [frozen],
    }
    for message, arrays in wrong.items():
        for out in arrays:
            with refused(
                "invalid_option", match=rf"{message}.*uint8 array of shape \(2, 12, 8, 8\)"
            ):
                columns.planes(iter([START, START]), "fen", out=out)
            assert (out == 7).all()
    with pytest.raises(TypeError, match="NumPy array"):
        columns.planes([START], "fen", out=bytearray(768))


@pytest.mark.parametrize("length", [1, 3])
def test_a_column_that_lies_about_its_length_does_not_overrun_out(length):
    class Liar(collections.UserList):
        def __len__(self):
            return length

    room = np.full((9, 12, 8, 8), 7, np.uint8)
    with pytest.raises(RuntimeError, match="length"):
        columns.planes(Liar([START] * 2), "fen", out=room[:length])
    assert (room[length:] == 7).all()


def test_wrong_options_are_refused_even_without_rows():
    none = pa.array([], pa.utf8())
    for reason, call in [
        ("invalid_option", lambda: columns.planes(none, "fen", extras=["clock"])),
        ("duplicate", lambda: columns.planes(none, "fen", extras=["turn"] * 2)),
        ("invalid_option", lambda: columns.planes(none, "fen", dtype="int64")),
        ("invalid_option", lambda: columns.planes(none, "fen", dtype=">f4")),
        ("invalid_option", lambda: columns.square_counts(none, "fairy", shape=(8, 8))),
        ("invalid_option", lambda: columns.piece_counts(none, "fen", where="hands")),
        ("invalid_option", lambda: columns.piece_counts(none, "fen", names="sql")),
        ("invalid_square", lambda: columns.matches(none, "fen", {"i1": None})),
        ("invalid_square", lambda: columns.matches(none, "sfen", {"centre": None})),
        ("invalid_pin", lambda: columns.matches(none, "fen", {"e4": "PN"})),
    ]:
        with refused(reason):
            call()
    for call in (
        lambda: columns.planes(none, "fen", extras="turn"),
        lambda: columns.keys(none, "fen", relative=1),
        lambda: columns.matches(none, "fen", ["e4"]),
        lambda: columns.matches(none, "fen", {"e4": 1}),
        lambda: columns.fields(none, Position),
        lambda: columns.fields(none, Pin, dialect="fen"),
        lambda: columns.problems(none, Position, dialect="fen", strict=True),
    ):
        with pytest.raises(TypeError):
            call()
