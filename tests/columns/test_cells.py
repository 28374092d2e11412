"""What a cell may hold, and the options. Needs NumPy alone."""

import pickle
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction

import pytest
from oracle import TEXTS, name_of
from support import KINDS, Index, Text, refused, run_python, trace

from gamenote import Coord, Pin, Tile, cgsn

np = pytest.importorskip("numpy")
from gamenote import columns  # noqa: E402

each_kind = pytest.mark.parametrize("kind", KINDS, ids=name_of)


def codes(data, kind, **options):
    result = columns.encode(data, kind, **options)
    assert (result.dtype, result.ndim) == (np.int16, 1)
    return result.tolist()


def unaligned(array):
    return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1)


CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "generator": lambda texts: (text for text in texts),
    "bytes": lambda texts: [text.encode() for text in texts],
    "bytearray": lambda texts: [bytearray(text.encode()) for text in texts],
    "str subclass": lambda texts: list(map(Text, texts)),
    "object": lambda texts: np.array(texts, object),
    "U": lambda texts: np.array(texts, "U"),
    "wide U": lambda texts: np.array(texts, "U100"),
    "big-endian U": lambda texts: np.array(texts, ">U12"),
    "unaligned U": lambda texts: unaligned(np.array(texts, "U")),
    "S": lambda texts: np.array(texts, "S"),
    "strided": lambda texts: np.array(texts, "U").repeat(3)[::3],
    "reversed": lambda texts: np.array(texts[::-1], "S")[::-1],
}
TEXT_DTYPES = ["U", "S", object]
if hasattr(np.dtypes, "StringDType"):  # from NumPy 2
    TEXT_DTYPES.append(np.dtypes.StringDType())
    CONTAINERS["StringDType"] = lambda texts: np.array(texts, np.dtypes.StringDType())


@each_kind
@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("rows", [0, 1, 40_000])
def test_every_container_gives_the_indices(kind, container, rows):
    texts = TEXTS[name_of(kind)]
    expected = [i % len(texts) for i in range(rows)]
    assert codes(CONTAINERS[container]([texts[i] for i in expected]), kind) == expected


@each_kind
def test_decode_undoes_encode(kind):
    values = cgsn.statuses() if kind is cgsn else list(kind.all())
    assert columns.decode(columns.encode([*values, None], kind), kind) == [*values, None]


def test_decode_takes_any_integers_and_nothing_else():
    assert columns.decode(iter([Index(24), -1, -2, None]), Tile) == [Tile(6, 4), None, None, None]
    assert columns.decode(np.array([[0], [-1]]), "cgsn") == [["check"], [None]]
    assert columns.decode(np.ma.array([1, 99], mask=[0, 1]), "cgsn") == ["stale", None]
    for index in -3, 28, 2**64:
        with refused("invalid_index", match="row 1"):
            columns.decode([0, index], Tile)
    with refused("invalid_index", match="row 1"):
        columns.decode(np.array([[0, 0, 0], [0, 0, 99]]), Tile)
    for wrong in [1.0], [True], ["6-4"], np.array([0.5]), np.array([1], "M8[ns]"), "1":
        with pytest.raises(TypeError):
            columns.decode(wrong, Tile)


@pytest.mark.parametrize("strict", [False, True])
def test_blank_cells_are_missing_not_bad(strict):
    blanks = [None, float("nan"), np.float32("nan"), Decimal("NaN"), np.ma.masked, "", " \xa0", b""]
    blanks.append(np.datetime64("NaT", "s"))
    assert codes(blanks, Pin, strict=strict) == [-1] * len(blanks)


@pytest.mark.parametrize("dtype", TEXT_DTYPES)
def test_a_masked_cell_is_missing_whatever_it_hides(dtype):
    data = np.ma.array(np.array(["6-4", "junk", "0-0"] * 30, dtype), mask=[0, 1, 1] * 30)
    assert codes(data, Tile) == [24, -1, -1] * 30
    assert codes(data[::-1], Tile) == [-1, -1, 24] * 30


@pytest.mark.parametrize("dtype", [*"bhiqBHIQefdg", ">i4", ">f8", "U5", "S5", object], ids=str)
def test_numbers_of_every_dtype(dtype):
    squares = np.arange(1, 101).repeat(3).astype(dtype)
    assert codes(squares, Coord, numbers="square") == [i // 3 for i in range(300)]
    with refused("ambiguous_number", match="numbers='square'"):
        columns.encode(squares, Coord)


def test_every_half_precision_number():
    halves = np.arange(2**16, dtype=np.uint16).view(np.float16)
    found = [(p.row, p.reason) for p in columns.problems(halves, Coord, numbers="square")]
    assert found == [
        (p.row, p.reason) for p in columns.problems(halves.tolist(), Coord, numbers="square")
    ]


@pytest.mark.parametrize("strict", [False, True])
def test_what_numbers_mean(strict):
    cells = [25, 25.0, "25", "25.0", b"025", Decimal("25.00"), Fraction(25), np.int8(25), Index(25)]
    assert set(codes([*cells, "6-4", Tile(6, 4)], Tile, numbers="id", strict=strict)) == {24}
    assert set(codes(cells, Tile, numbers="faces", strict=strict)) == {Tile(5, 2).index}
    assert set(codes([4, "04", 40], Tile, numbers="faces", strict=strict)) == {Tile(4, 0).index}


@pytest.mark.parametrize(
    ("kind", "options", "reason", "cells"),
    [
        (Tile, {"numbers": "id"}, "invalid_tile_id", [0, 29, -1, "-1", 2**64 + 1, 1e300, 65537]),
        (Tile, {"numbers": "faces"}, "invalid_face", [7, 17, 70, 100, -4, -11]),
        (Coord, {"numbers": "square"}, "invalid_square_number", [0, 101, "101.0"]),
        (Coord, {"numbers": "square"}, "invalid_coord", [1.5, "1.5", float("inf"), True, np.True_]),
        (Coord, {"numbers": "square"}, "invalid_coord", [Decimal("1.000000000000000000001"), 1j]),
        (Coord, {}, "ambiguous_label", ["B9", "b 9"]),
        (Tile, {"strict": True}, "invalid_tile", ["[6|4]", " 6-4", "64"]),
        (Tile, {}, "invalid_tile", [Pin("K"), (6, 4), [], {}, object(), ..., np.zeros(2), "'"]),
        (Pin, {}, "invalid_pin", [1, "K\0", "\ud800", b"\xff", b"\xc1\x8b", b"\xc0\xa0K", "nan"]),
        (Pin, {}, "spreadsheet_formula", ["#NAME?", "=+R"]),
        (Tile, {}, "spreadsheet_date", ["4-Jun", date(2026, 6, 4), datetime(2026, 6, 4)]),
        (Tile, {}, "spreadsheet_date", [time(6, 4), timedelta(1), np.datetime64("2026-06-04")]),
        (cgsn, {}, "invalid_status", ["mate", 0, Index(None)]),
        (cgsn, {"source": "lichess"}, "unknown_ending", ["checkmate", 0, ()]),
    ],
)
def test_a_bad_row_is_raised_listed_or_coerced(kind, options, reason, cells):
    for cell in cells:
        data = [None, None, cell, None, cell]
        with refused(reason, match="^row 2: invalid ") as caught:
            columns.encode(data, kind, **options)
        assert caught.value.row == 2
        assert caught.value.value is cell
        found = columns.problems(data, kind, **options)
        assert [(p.row, p.value is cell, p.reason) for p in found] == [
            (2, True, reason),
            (4, True, reason),
        ]
        assert codes(data, kind, errors="coerce", **options) == [-1] * 5


@pytest.mark.parametrize(
    ("array", "problem"),
    [
        (np.array(["K", "é\U0001f031"]), (1, "é\U0001f031", "invalid_pin")),
        (np.array(["K", "K\0K"], "S"), (1, b"K\0K", "invalid_pin")),
        (np.array([2**64 - 1], "u8"), (0, 2**64 - 1, "invalid_pin")),
        (np.array([np.nan, 0.5], "f4"), (1, 0.5, "invalid_pin")),
        (np.array([True]), (0, True, "invalid_pin")),
        (
            np.array(["NaT", "2026-06-04"], "M8[ns]"),
            (1, np.datetime64("2026-06-04"), "spreadsheet_date"),
        ),
    ],
)
def test_a_problem_in_an_array_has_its_cell(array, problem):
    assert columns.problems(array, Pin) == [problem]


def test_labels_need_their_convention():
    assert codes(["B9", "b-9", "2 9"], Coord, letter="row") == [18, 18, 18]
    assert codes(["I2"], Coord, letter="col", strict=True) == [18]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (Tile, {"errors": "ignore"}),
        (Tile, {"numbers": "square"}),
        (Tile, {"letter": "row"}),
        (Coord, {"letter": "column"}),
        (Coord, {"numbers": "id"}),
        (Pin, {"numbers": "id"}),
    ],
)
def test_a_wrong_option_is_refused_even_without_rows(kind, options):
    with refused("invalid_option"):
        columns.encode([], kind, **options)


def test_a_wrong_call_is_a_type_error():
    for data in "6-4", b"6-4", None, 3, Tile(6, 4), {"a": []}, np.array([["6-4"]]), np.array("6-4"):
        with pytest.raises(TypeError):
            columns.encode(data, Tile)
    for kind in "Tile", str, None, [], np:
        with pytest.raises(TypeError, match="kind must be"):
            columns.encode([], kind)
    with pytest.raises(TypeError, match="unknown option 'number'"):
        columns.encode([], Tile, number="id")


def test_more_spellings_than_the_memo_holds():
    cells = [" " * (i % 13) + text + "\t" * (i % 2) for i in range(26) for text in TEXTS["Pin"]]
    assert codes(cells * 2, Pin) == list(range(312)) * 52


def test_errors_and_problems_pickle():
    with refused("invalid_pin") as caught:
        columns.encode(["K", "?"], Pin)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.row, error.value, str(error)) == (1, "?", str(caught.value))
    found = columns.problems(["?"], Pin)
    assert pickle.loads(pickle.dumps(found)) == found


def test_an_iterable_that_fails_midway_keeps_its_error():
    with pytest.raises(ZeroDivisionError):
        columns.encode((1 // n and "K" for n in (1, 0)), Pin)


@pytest.mark.parametrize("change", [list.clear, list.pop, lambda cells: cells.extend(["K"] * 999)])
@pytest.mark.parametrize("place", [0, 3])
def test_a_list_that_changes_while_it_is_read(change, place):
    class Meddler:
        def __index__(self):
            change(cells)
            return 1

    cells = ["1-0"] * 3
    cells.insert(place, Meddler())
    with pytest.raises(RuntimeError, match="changed size"):
        columns.encode(cells, Tile, numbers="id")


def test_without_a_library_the_error_says_what_to_install():
    printed = run_python("""
        import sys
        sys.modules["pandas"] = sys.modules["numpy"] = None
        def attempt(code):
            try:
                exec(code, globals())
            except ImportError as error:
                print(error)
        attempt("from gamenote import columns")
        del sys.modules["numpy"]
        attempt("from gamenote import columns; columns.fields([], 'cgsn')")
    """)
    assert "gamenote[columns]" in printed
    assert "pip install pandas" in printed


def test_spellings_that_are_past_do_not_crowd_out_those_that_follow():
    spellings = [f"[{tile.high}|{tile.low}]" for tile in Tile.all()]
    cells = np.array([f"bad {i}" for i in range(2000)] + spellings * 4000)
    assert trace(columns.encode, cells, Tile, errors="coerce").slow_rows < 8000


@pytest.mark.parametrize("dtype", ["S", "U", "U16", "S16"])
def test_numpy_text_is_on_the_fast_path(dtype):
    cells = np.array(TEXTS["cgsn"] * 5000, dtype)
    assert trace(columns.encode, cells, cgsn).slow_rows < 5000


def test_numpy_text_that_looks_like_other_text():
    cells = ["K", "K\0^", "\0K", "K^", "\u014b", "\U0001004b", "Ｋ", ""] * 999
    assert codes(np.array(cells), Pin, errors="coerce") == codes(cells, Pin, errors="coerce")


@pytest.mark.parametrize("dtype", [*"bhiqBHIQefd", "U3", "S3"])
def test_a_list_of_numpy_scalars_asks_about_each_type_once(dtype, monkeypatch):
    asked = []
    simplify = columns._cells.simplify
    monkeypatch.setattr(
        columns._cells, "simplify", lambda cell: asked.append(cell) or simplify(cell)
    )
    cells = [*np.arange(1, 101).astype(dtype), np.ma.masked] * 20
    assert codes(cells, Coord, numbers="square") == [*range(100), -1] * 20
    assert len(asked) <= 2


def test_texts_of_any_length_that_are_not_ascii():
    cells = ["\u3000" * length + "Ｋ" for length in (0, 5, 4000, 4096, 100_000)] * 3
    assert set(codes(cells + list(map(Text, cells)), Pin)) == {Pin("K").index}


def test_no_code_sees_a_list_that_is_half_made():
    printed = run_python("""
        import gc
        from gamenote import Tile, TileSet, Deals, columns
        def walk(*_):
            return sum(len(list(x)) for x in gc.get_objects(0) if type(x) in (list, tuple))
        class Nosy:
            def __index__(self):
                walk()
                return 24
        print(columns.decode([Nosy()] * 3, Tile))
        deals = Deals(TileSet.full(), [14, 14])
        gc.callbacks.append(walk)
        gc.set_threshold(1)
        print(len(deals.probabilities()))
    """)
    assert printed.split("\n") == [str([Tile(6, 4)] * 3), "2"]
