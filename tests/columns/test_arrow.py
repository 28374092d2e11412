"""Every Arrow layout, and every kernel against the scalar parser."""

import ctypes
import itertools
import mmap
import random
import sys
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import TEXTS, name_of
from support import KERNELS, KINDS, refused, setting, trace

from gamenote import Coord, LargeTile, NotationError, Pin, Tile, cgsn

np = pytest.importorskip("numpy")
pa = pytest.importorskip("pyarrow")
from gamenote import columns  # noqa: E402

each_kind = pytest.mark.parametrize("kind", KINDS, ids=name_of)
each_kernel = pytest.mark.usefixtures("kernel")
TEXT_TYPES = [pa.utf8(), pa.large_utf8(), pa.string_view()]
BINARY_TYPES = [pa.binary(), pa.large_binary(), pa.binary_view()]
INTEGER_TYPES = [getattr(pa, f"{u}int{bits}")() for u in ("", "u") for bits in (8, 16, 32, 64)]


def need_views():
    """Older versions can neither cast to string views, nor make them from buffers."""
    pytest.importorskip("pyarrow", minversion="19")


def coerced(array, kind, **options):
    return columns.encode(array, kind, errors="coerce", **options).tolist()


def scalar(cell, kind, strict=False):
    try:
        return TEXTS[name_of(kind)].index(str(kind.parse(cell or "", strict=strict)))
    except NotationError:
        return -1


def near_misses(kind):
    """Every text, and every text with one byte changed, added or taken away."""
    for text in TEXTS[name_of(kind)]:
        yield text
        for i, c in itertools.product(range(len(text) + 1), ["", *"\0 +,-/0123679:@AZ[^`az{é"]):
            yield text[:i] + c + text[i + 1 :]
            yield text[:i] + c + text[i:]


@each_kind
@each_kernel
@pytest.mark.parametrize("type_", TEXT_TYPES, ids=str)
def test_kernels_agree_with_the_scalar_parser(kind, type_):
    """The odd cells are sparse, since a vector kernel gives up on a block that has many."""
    texts = TEXTS[name_of(kind)]
    choices = texts + sorted(set(near_misses(kind)) - set(texts))
    picks = np.random.default_rng(0).integers(len(texts), size=41 * len(choices))
    picks[::41] = range(len(choices))
    array = pa.array(choices).take(picks)
    if type_ == pa.string_view():
        need_views()
    array = array.cast(type_)
    for strict in False, True:
        expected = np.array([scalar(cell, kind, strict) for cell in choices])[picks]
        assert coerced(array, kind, strict=strict) == expected.tolist()


@each_kind
@given(data=st.data())
def test_any_offsets_nulls_and_chunks(kind, data):
    cell = st.sampled_from(TEXTS[name_of(kind)]) | st.none() | st.text("+-10 6K^", max_size=20)
    type_ = data.draw(st.sampled_from(TEXT_TYPES + BINARY_TYPES))
    parts = data.draw(
        st.lists(st.tuples(st.lists(cell, max_size=30), st.integers(0, 11)), max_size=3)
    )
    array = pa.chunked_array([pa.array(cells * 5, type_)[skip:] for cells, skip in parts], type_)
    expected = [scalar(cell, kind) for cells, skip in parts for cell in (cells * 5)[skip:]]
    for kernel in KERNELS:
        with setting(kernel=kernel):
            assert coerced(array, kind) == expected


def fenced(buffer, *, at_end):
    """A copy of the buffer that touches a page which nobody may read."""
    page = mmap.PAGESIZE
    inner = (buffer.size // page + 1) * page
    memory = mmap.mmap(-1, inner + 2 * page)
    start = page + (inner - buffer.size if at_end else 0)
    memory[start : start + buffer.size] = buffer.to_pybytes()
    address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    for fence in address, address + page + inner:
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(fence), ctypes.c_size_t(page), 0) == 0
    return pa.foreign_buffer(address + start, buffer.size, base=memory)


@pytest.mark.skipif(sys.platform == "win32", reason="needs mprotect")
@each_kind
@each_kernel
@pytest.mark.parametrize("type_", TEXT_TYPES, ids=str)
@pytest.mark.parametrize("at_end", [False, True])
def test_no_load_crosses_a_page_boundary(kind, type_, at_end):
    if type_ == pa.string_view():
        need_views()
    texts = TEXTS[name_of(kind)]
    for rows in *range(1, 42), 64, 2048, 4096:
        expected = [i % len(texts) if i % 50 != 3 else -1 for i in range(rows)]
        array = pa.array([texts[i] if i >= 0 else None for i in expected], type_)
        buffers = [buffer and fenced(buffer, at_end=at_end) for buffer in array.buffers()]
        assert coerced(pa.Array.from_buffers(type_, rows, buffers), kind) == expected


@pytest.mark.parametrize("index_type", INTEGER_TYPES, ids=str)
@pytest.mark.parametrize("entry_type", TEXT_TYPES, ids=str)
def test_dictionaries_differ_by_chunk_and_only_used_entries_matter(index_type, entry_type):
    def chunk(indices, entries):
        return pa.DictionaryArray.from_arrays(
            pa.array(indices, index_type), pa.array(entries, entry_type)[1:]
        )

    first = chunk([0, 2, None, 3] * 9, ["skipped", "6-4", "junk", "0-0", None])
    second = chunk([1, 1, 0], ["skipped", "[1|0]", "6-4"])
    assert columns.encode(pa.chunked_array([first, second[1:]]), Tile).tolist() == [
        24,
        0,
        -1,
        -1,
    ] * 9 + [24, 1]
    assert columns.problems(chunk([0, 1], ["", "6-4", "junk"]), Tile) == [
        (1, "junk", "invalid_tile")
    ]


def test_a_dictionary_with_many_entries():
    cells = [" " * (i // 100) + TEXTS["Coord"][i % 100] for i in range(6000)]
    assert coerced(pa.array(cells).dictionary_encode(), Coord) == list(range(100)) * 60


DECIMALS = [pa.decimal128(38, 18), pa.decimal256(60, 40)]
if hasattr(pa, "decimal64"):  # from pyarrow 19
    DECIMALS += [pa.decimal64(10, 2), pa.decimal32(3, 0)]


@pytest.mark.parametrize("type_", [*INTEGER_TYPES, pa.float32(), pa.float64(), *DECIMALS], ids=str)
def test_numbers(type_):
    array = pa.array([1, None, 100, 101] * 40, type_)[1:]
    assert coerced(array, Coord, numbers="square") == ([0, -1, 99, -1] * 40)[1:]
    assert columns.problems(array, Coord, numbers="square")[0] == (2, 101, "invalid_square_number")


@pytest.mark.parametrize(
    ("cell", "type_", "reason"),
    [
        (-255, pa.int16(), "invalid_square_number"),
        (-127, pa.int8(), "invalid_square_number"),
        (2**32 + 1, pa.uint64(), "invalid_square_number"),
        (Decimal(2**64 + 1), pa.decimal128(38, 0), "invalid_square_number"),
        (Decimal(-1), pa.decimal128(5, 1), "invalid_square_number"),
        (Decimal("200"), pa.decimal128(5, -2), "invalid_square_number"),
        (Decimal("1.5"), pa.decimal128(5, 1), "invalid_coord"),
        (b"\xff\xfe", pa.binary(2), "invalid_coord"),
        ("a long text that is not inline", pa.string_view(), "invalid_coord"),
        (date(2026, 2, 9), pa.date32(), "spreadsheet_date"),
        (date(1926, 2, 9), pa.date64(), "spreadsheet_date"),
        (datetime(2026, 2, 9, 1), pa.timestamp("ns"), "spreadsheet_date"),
        (datetime(2026, 2, 9, tzinfo=UTC), pa.timestamp("s", "Asia/Tokyo"), "spreadsheet_date"),
        (time(2, 9), pa.time32("ms"), "spreadsheet_date"),
        (time(2, 9), pa.time64("us"), "spreadsheet_date"),
        (timedelta(hours=2), pa.duration("us"), "spreadsheet_date"),
    ],
)
def test_a_bad_row_has_its_value(cell, type_, reason):
    array = pa.chunked_array([[None] * 200, [None, cell]], type_)
    assert columns.problems(array, Coord, numbers="square") == [(201, cell, reason)]
    with refused(reason, match="row 201"):
        columns.encode(array, Coord, numbers="square")


def test_cells_that_cannot_be_tokens_are_bad_rows():
    for array in pa.array([None, True]), pa.array([None, ["K"]]), pa.table({"a": [None, {"b": 1}]}):
        assert [(p.row, p.reason) for p in columns.problems(array, Pin)] == [(1, "invalid_pin")]


def test_the_null_type_is_all_missing():
    assert columns.encode(pa.nulls(3), Pin).tolist() == [-1] * 3


def test_a_null_slot_may_hold_garbage():
    views = pa.py_buffer(b"\xff" * 16 + b"\1\0\0\0A" + b"\0" * 11)
    array = pa.Array.from_buffers(pa.string_view(), 2, [pa.py_buffer(b"\2"), views], null_count=-1)
    assert columns.encode(array, Pin).tolist() == [-1, 2]


@each_kernel
def test_corrupt_arrays_are_refused_even_when_coercing():
    offsets = np.arange(65, dtype=np.int32)
    texts = pa.Array.from_buffers(
        pa.utf8(), 64, [None, pa.py_buffer(offsets), pa.py_buffer(b"K" * 64)]
    )
    offsets[8] = 2**31 - 1
    entries = pa.DictionaryArray.from_arrays(pa.array([0, -1]), pa.array(["K"]), safe=False)
    views = pa.Array.from_buffers(pa.string_view(), 1, [None, pa.py_buffer(b"\x7f" * 16)])
    for array in texts, entries, views:
        with pytest.raises(ValueError, match="corrupt"):
            coerced(array, Pin)


@pytest.mark.parametrize("index", [0, 1])
def test_an_index_is_good_up_to_the_last_and_no_further(index):
    """What lies one too far is a good cell, so only the check can refuse it."""
    need_views()
    entries = pa.array([b"A", b"a"], pa.binary(1))[:1]
    coded = pa.DictionaryArray.from_arrays(pa.array([index] * 9), entries, safe=False)
    cell = b"A" + b" " * 15
    view = np.array([16, 0, index, 0], np.int32)
    buffers = [None, pa.py_buffer(view), pa.py_buffer(cell), pa.py_buffer(cell)]
    views = WithoutLastBuffer(pa.Array.from_buffers(pa.string_view(), 1, buffers))
    for array in coded, views:
        if index == 0:
            assert set(columns.encode(array, Pin).tolist()) == {2}
        else:
            with pytest.raises(ValueError, match="corrupt"):
                columns.encode(array, Pin)


class WithoutLastBuffer:
    """Views with two data buffers, exported as if they had one. The place of the second goes to
    the sizes, which are followed here by what would pass for a cell."""

    def __init__(self, array):
        self.capsules = array.__arrow_c_array__()
        self.sizes = ctypes.create_string_buffer(np.array([16, 16], np.int64).tobytes())
        get_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
        address = get_pointer(("PyCapsule_GetPointer", ctypes.pythonapi))(
            self.capsules[1], b"arrow_array"
        )
        words = (ctypes.c_int64 * 6).from_address(address)
        words[3] = 4  # n_buffers
        (ctypes.c_void_p * 4).from_address(words[5])[3] = ctypes.addressof(self.sizes)

    def __arrow_c_array__(self, requested_schema=None):
        return self.capsules


def test_a_table_of_one_column_is_that_column():
    table = pa.table({"piece": ["?", "A", None, "a"]})[1:]
    struct = pa.StructArray.from_arrays(
        [pa.array(["?", "?", "A", "?", "a"])[1:]],
        ["piece"],
        mask=pa.array([False, False, True, False]),
    )[1:]
    for data in table, table.to_batches()[0], table.to_reader(), struct:
        assert columns.encode(data, Pin).tolist() == [2, -1, 8]
    with pytest.raises(TypeError, match="not a table of 2"):
        columns.encode(pa.table({"a": ["K"], "b": ["K"]}), Pin)


@pytest.mark.parametrize("kind", [Pin, Tile, LargeTile, Coord, cgsn], ids=name_of)
@pytest.mark.parametrize("type_", TEXT_TYPES, ids=str)
def test_a_vector_kernel_reads_the_exact_notation_itself(kind, type_, kernel):
    array = pa.array(random.Random(0).choices(TEXTS[name_of(kind)], k=30_000), type_)
    went = trace(columns.encode, array, kind)
    assert (went.kernel, went.memo_rows) == (kernel, len(array) * (kernel == "portable"))
    assert went.slow_rows < len(array) / 10


@each_kind
@each_kernel
@pytest.mark.parametrize("row", range(64, 73))
def test_the_high_half_of_a_large_offset_counts(kind, row):
    array = pa.array((TEXTS[name_of(kind)][:10] * 500)[:500], pa.large_utf8())
    offsets = np.frombuffer(array.buffers()[1], np.int64).copy()
    spoiled = pa.Array.from_buffers(
        array.type, 500, [None, pa.py_buffer(offsets), array.buffers()[2]]
    )
    offsets[row] += 2**32
    with pytest.raises(ValueError, match=f"row {row - 1}: .*corrupt"):
        coerced(spoiled, kind)


@pytest.mark.parametrize("ends", [pa.int16(), pa.int32(), pa.int64()], ids=str)
@pytest.mark.parametrize("encode", [pa.array, lambda cells: pa.array(cells).dictionary_encode()])
def test_runs(ends, encode):
    cells = ["skipped", "6-4", None, "junk", "0|0"]
    runs = pa.RunEndEncodedArray.from_arrays(pa.array([3, 5, 6, 9], ends), encode(cells)[1:])
    expected = [24, 24, 24, -1, -1, -1, 0, 0, 0]
    for start, stop in itertools.combinations(range(10), 2):
        assert coerced(runs[start:stop], Tile) == expected[start:stop]
    assert columns.problems(pa.table({"a": runs})[2:], Tile) == [(3, "junk", "invalid_tile")]


def test_a_union_is_refused_with_advice_that_works():
    union = pa.UnionArray.from_sparse(
        pa.array([0, 1], pa.int8()), [pa.array(["6-4", ""]), pa.array([0, 1])]
    )
    with pytest.raises(TypeError, match=r"format '\+us.*to_pylist"):
        columns.encode(union, Tile)
    assert coerced(union.to_pylist(), Tile, numbers="id") == [24, 0]


class Custom(pa.ExtensionType):
    def __init__(self, storage):
        super().__init__(storage, "example.custom")

    def __arrow_ext_serialize__(self):
        return b""

    @classmethod
    def __arrow_ext_deserialize__(cls, storage, serialized):
        return cls(storage)


def test_an_extension_type_is_read_only_if_it_stores_text():
    def custom(cells):
        return pa.ExtensionArray.from_storage(Custom(cells.type), cells)

    assert coerced(custom(pa.array(["2 9"])), Coord) == [18]
    numbers = custom(pa.array([19]))
    coded = pa.DictionaryArray.from_arrays(pa.array([0]), numbers)
    for data in numbers, coded, pa.table({"a": numbers}), custom(pa.array([{"a": 19}])):
        with pytest.raises(TypeError, match=r"'example\.custom'.*storage_type"):
            coerced(data, Coord, numbers="square")
    assert coerced(numbers.cast(numbers.type.storage_type), Coord, numbers="square") == [18]


def test_periods_and_booleans_are_not_their_numbers():
    pytest.importorskip("pyarrow", minversion="18")  # for bool8
    pd = pytest.importorskip("pandas")
    periods = pa.array(pd.Series(pd.PeriodIndex([None, "1970-06"], freq="M")))
    booleans = pa.ExtensionArray.from_storage(pa.bool8(), pa.array([None, 1], pa.int8()))
    for array, reason in (periods, "spreadsheet_date"), (booleans, "invalid_coord"):
        for data in array, pa.table({"a": array}), pd.Series(pd.arrays.ArrowExtensionArray(array)):
            found = columns.problems(data, Coord, numbers="square")
            assert [(problem.row, problem.reason) for problem in found] == [(1, reason)]


def stream_of(*batches):
    def generate():
        for cells in batches:
            if isinstance(cells, Exception):
                raise cells
            yield pa.record_batch({"piece": cells})

    return pa.RecordBatchReader.from_batches(pa.schema({"piece": pa.utf8()}), generate())


def test_a_stream_of_unknown_length():
    assert columns.encode(stream_of(*[["A", "a"] * 50] * 300), Pin).tolist() == [2, 8] * 15_000


@pytest.mark.parametrize(
    ("last", "error", "message"),
    [
        (KeyError("disk on fire"), OSError, "(?s)after 1000 rows.*disk on fire"),
        (["?"], NotationError, "row 1000"),
    ],
)
def test_everything_is_released_when_a_stream_fails_midway(last, error, message):
    before = pa.total_allocated_bytes()
    with pytest.raises(error, match=message):
        columns.encode(stream_of(["K"] * 1000, last, ["K"]), Pin)
    assert pa.total_allocated_bytes() <= before


def test_a_capsule_is_read_only_once():
    class Stale:
        capsule = pa.chunked_array([["A"]]).__arrow_c_stream__()

        def __arrow_c_stream__(self, requested_schema=None):
            return self.capsule

    assert columns.encode(Stale(), Pin).tolist() == [2]
    with pytest.raises(ValueError, match="already been read"):
        columns.encode(Stale(), Pin)
