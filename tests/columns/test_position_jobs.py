"""Every job on positions against the scalar Position, on each kernel and on several threads."""

import itertools
import sys
from functools import cache, partial

import pytest
from random_games import CHESS_VARIANTS, chess_boards, fairy_fens, sfens
from strategies import CHESS, SHOGI
from support import as_arrow, refused, trace

from gamenote import Pin, Position

np = pytest.importorskip("numpy")
pa = pytest.importorskip("pyarrow")
from gamenote import columns  # noqa: E402

COPIES = 40_000  # rows that are enough for three threads
EXTRAS = ["hands", "en_passant", "turn", "castling"]
START = f"{CHESS} w KQkq - 0 1"


@cache
def sample(dialect):
    """Positions of one shape, with all their pieces, and a missing row."""
    if dialect == "fen":
        texts = [b.fen(en_passant="fen") for v in CHESS_VARIANTS for b in chess_boards(v)[::3]]
        texts += [f"{CHESS}/Pq b", f"fen {START}", f"\t{CHESS}_b_Ha_e3"]
    elif dialect == "sfen":
        texts = sfens()
    elif dialect == "fairy":
        texts = [fen for v in ("seirawan", "duck", "berolina", "makruk") for fen in fairy_fens(v)]
    else:
        texts = ["K^1/+p1//2/-Bk' 2Pk/P c/C", "2/2//2/K^K^ / C/c", "k1/1p//p1/1K / s/S"]
    positions = [Position(text, dialect) for text in texts]
    found = {pin for p in positions for pins in (p.counts(), *p.hands) for pin in pins}
    return [*positions, None], positions[0].shape, sorted(found | {pin.flip() for pin in found})


def many(dialect):
    """A chunked array of the sample over and over, and the place in it of each row."""
    texts = pa.array([p and str(p) for p in sample(dialect)[0]])
    picks = np.random.default_rng(0).integers(len(texts), size=COPIES)
    picks[: len(texts)] = range(len(texts))
    whole = texts.take(picks)
    return pa.chunked_array([whole[:777], whole[777:]]), picks


def expect(dialect, function, relative=False, missing=None):
    def mover(p):
        return p.flip() if relative and p.turn == "second" else p

    return [function(mover(p)) if p else missing for p in sample(dialect)[0]]


@cache
def material(p):
    def order(pin):
        return "KQRBNP".index(str(pin)) if str(pin) in list("KQRBNP") else 6 + pin.index

    sides = (
        [pin.with_side("first") for pin in p.squares if pin and pin.side == side]
        for side in ("first", "second")
    )
    return "v".join("".join(map(str, sorted(pins, key=order))) for pins in sides)


def held(p, pin):
    return sum(hand.get(pin, 0) for hand in p.hands)


def planes(original, pieces, relative):
    """Castling and en passant are whatever changes the key as Polyglot's would."""
    p = original.flip() if relative and original.turn == "second" else original
    size = len(p.squares)
    result = [[square is pin for square in p.squares] for pin in pieces]
    result += [[held(p, pin)] * size for pin in pieces]
    passed = [0] * size
    if p.en_passant and p.replace(en_passant=None).key != p.key:
        for name in p.en_passant[:2], p.en_passant[-2:]:
            passed[(8 - int(name[1])) * 8 + ord(name[0]) - ord("a")] = 1
    result += [passed, [original.turn == "first"] * size]
    rights = p.castling or ""
    for subset in (
        "".join(c for c, bit in zip("KQkq", f"{n:04b}", strict=True) if bit == "1")
        for n in reversed(range(16))  # the fewest rights that give the key
    ):
        rights = subset if p.castling and p.replace(castling=subset).key == p.key else rights
    return result + [[letter in rights] * size for letter in "KQkq"]


@cache
def expected_planes(dialect, relative):
    positions, shape, pieces = sample(dialect)
    rows = [planes(p, pieces, relative) for p in positions[:-1]]
    return np.array([*rows, np.zeros_like(rows[0])], np.uint8).reshape(len(positions), -1, *shape)


@pytest.mark.parametrize("dialect", ["fen", "sfen", "fairy", "feen"])
@pytest.mark.usefixtures("kernel")
class TestEachDialect:
    def test_columns(self, dialect, threads):
        data, picks = many(dialect)
        assert trace(columns.keys, data, dialect).threads == threads
        for relative in False, True:
            keys = pa.array(expect(dialect, lambda p: p.key, relative), pa.uint64())
            assert columns.keys(data, dialect, relative=relative).equals(keys.take(picks))
            signatures = pa.array(expect(dialect, material, relative), pa.large_utf8())
            assert columns.material(data, dialect, relative=relative).equals(signatures.take(picks))
        assert columns.problems(data, Position, dialect=dialect) == []

    def test_tables(self, dialect, threads):
        data, picks = many(dialect)
        pieces = sample(dialect)[2]
        table = columns.fields(data, Position, dialect=dialect)
        assert table.column_names == [
            "turn",
            "castling",
            "en_passant",
            "halfmove_clock",
            "move_number",
        ]
        for name in table.column_names:
            cells = expect(dialect, lambda p, name=name: getattr(p, name))
            found = table[name].cast(pa.utf8()) if name == "turn" else table[name]
            assert found.combine_chunks().equals(pa.array(cells, found.type).take(picks))
        counters = {"board": lambda p, pin: p.squares.count(pin), "hand": held}
        for where, relative in itertools.product(counters, [False, True]):
            options = {"pieces": pieces[:5], "where": where, "relative": relative, "names": "pins"}
            table = columns.piece_counts(data, dialect, **options)
            for pin in pieces[:5]:
                cells = expect(dialect, partial(counters[where], pin=pin), relative)
                assert table[str(pin)].chunk(0).equals(pa.array(cells, pa.int16()).take(picks))

    def test_arrays(self, dialect, threads):
        data, picks = many(dialect)
        _, shape, pieces = sample(dialect)
        for relative in False, True:
            options = {"shape": shape, "relative": relative}
            indices = expect(
                dialect,
                lambda p: [pin.index if pin else -1 for pin in p.squares],
                relative,
                missing=[-2] * np.prod(shape),
            )
            boards = columns.boards(data, dialect, **options)
            assert np.array_equal(boards.reshape(COPIES, -1), np.array(indices)[picks])
            expected = expected_planes(dialect, relative)
            found = columns.planes(data[:6000], dialect, pieces=pieces, extras=EXTRAS, **options)
            assert np.array_equal(found, expected[picks[:6000]])
            counts = columns.square_counts(data, dialect, pieces=pieces[1:], **options)
            sums = np.tensordot(np.bincount(picks), expected[:, 1 : len(pieces)], 1)
            assert (counts.dtype, counts.tolist()) == (np.int64, sums.tolist())

    def test_positions_are_read_like_their_texts(self, dialect):
        positions, shape, pieces = sample(dialect)
        options = {"shape": shape, "pieces": pieces, "extras": EXTRAS, "relative": True}
        found = columns.planes(positions, "fen", dtype="float32", **options)
        assert found.dtype == np.float32
        assert np.array_equal(found, expected_planes(dialect, True))
        pytest.importorskip("pandas")
        keys = columns.keys(positions[:-1], "fen", relative=True)
        assert keys.tolist() == expect(dialect, lambda p: p.key, relative=True)[:-1]


@pytest.mark.parametrize(
    ("dialect", "pattern"),
    [
        ("fen", {"e4": "P", "a8": [Pin("r"), None], "h5": None}),
        ("fairy", {"d2": [None, "P"], "a1": "R"}),
        ("sfen", {"7g": "P", "5e": [None, "+B"], "a9": ("l", "+l")}),
    ],
)
def test_matches(dialect, pattern, kernel, threads):
    def has_pattern(p):
        listed = {name: v if isinstance(v, list | tuple) else [v] for name, v in pattern.items()}
        return all(str(p.at(name)) in map(str, choices) for name, choices in listed.items())

    data, picks = many(dialect)
    for relative in False, True:
        expected = expect(dialect, has_pattern, relative)
        assert {True, False, None} == set(expected)
        found = columns.matches(data, dialect, pattern, relative=relative)
        assert found.equals(pa.array(expected).take(picks))


def test_a_pattern_on_boards_of_several_shapes():
    data = pa.array(["K1/2", "2/K1/2", "1K1/3", "K w"])
    found = columns.matches(data, "fairy", {"a2": "K", "1a": None}, errors="coerce")
    assert found.to_pylist() == [True, True, False, None]
    with refused("invalid_square", match=r"^row 3: .*shape \(1, 1\)"):
        columns.matches(data, "fairy", {"a2": "K"})
    assert columns.matches(data, "fairy", {}).to_pylist() == [True] * 4
    assert columns.matches(data, "fairy", {"a1": []}).to_pylist() == [False] * 4


def test_python_chess_agrees():
    chess = pytest.importorskip("chess")
    polyglot = pytest.importorskip("chess.polyglot")
    syzygy = pytest.importorskip("chess.syzygy")
    boards = chess_boards("chess", 25)
    data = pa.array([board.fen(en_passant="fen") for board in boards])
    assert columns.keys(data, "fen").to_pylist() == list(map(polyglot.zobrist_hash, boards))
    assert columns.material(data, "fen").to_pylist() == list(map(syzygy.calc_key, boards))
    found = columns.planes(
        data, "fen", extras=["castling", "en_passant"], relative=True, dtype=bool
    )
    for board, row in zip(boards, found[:, :, ::-1].reshape(-1, 17, 64), strict=True):
        own = board if board.turn else board.mirror()
        masks = [
            own.pieces_mask(kind, color) for color in (True, False) for kind in chess.PIECE_TYPES
        ]
        masks += [chess.BB_ALL * (right in own.castling_xfen()) for right in "KQkq"]
        masks += [1 << own.ep_square if own.has_pseudo_legal_en_passant() else 0]
        assert np.packbits(row, axis=1, bitorder="little").view("<u8").ravel().tolist() == masks


def test_cshogi_agrees_on_hands_in_the_default_order():
    cshogi = pytest.importorskip("cshogi")
    table = columns.piece_counts(pa.array(sfens()), "sfen", where="hand", names="sides")
    assert table.column_names[7:10] == ["first_K", "first_+P", "first_+L"]
    for sfen, row in zip(sfens(), table.to_pylist(), strict=True):
        hands = [[row[f"{side}_{kind}"] for kind in "PLNSGBR"] for side in ("first", "second")]
        assert hands == list(map(list, cshogi.Board(sfen).pieces_in_hand))
    assert columns.planes(sfens(), "sfen").shape == (len(sfens()), 28, 9, 9)


def test_material_beyond_chess():
    texts = ["8", "P" * 16 + "k", "P" * 32 + "N", "q" * 200, "/".join(["+z" * 100] * 20), "AK+Pb"]
    texts = [f"{text} w" for text in texts]
    expected = [material(Position(text, "fairy")) for text in texts]
    assert columns.material(pa.array(texts), "fairy").to_pylist() == expected
    assert (expected[0], expected[-1]) == ("v", "KA+PvB")


FUNCTIONS = {
    "keys": lambda data, **options: columns.keys(data, "fen", **options),
    "material": lambda data, **options: columns.material(data, "fen", **options),
    "matches": lambda data, **options: columns.matches(data, "fen", {"a1": "R"}, **options),
    "fields": lambda data, **options: columns.fields(data, Position, dialect="fen", **options),
    "piece_counts": lambda data, **options: columns.piece_counts(data, "fen", **options),
    "boards": lambda data, **options: columns.boards(data, "fen", **options),
    "square_counts": lambda data, **options: columns.square_counts(data, "fen", **options),
    "planes": lambda data, **options: columns.planes(data, "fen", extras=EXTRAS, **options),
}
TABULAR = list(FUNCTIONS)[:5]


def plain(result):
    if isinstance(result, np.ndarray):
        return result.tolist()
    return (pa.table(result) if hasattr(result, "columns") else as_arrow(result)).to_pylist()


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        (f"{CHESS} x", "invalid_position"),
        (f"{CHESS}[P w", "invalid_position"),
        (f"{START} moves e2e4", "ambiguous_position"),
    ],
)
def test_a_bad_row_is_never_half_a_row(name, cell, reason, kernel):
    function = FUNCTIONS[name]
    with refused(reason, match="^row 1: ") as caught:
        function(pa.array([START, cell, START]))
    assert caught.value.value == cell
    assert columns.problems([START, cell], Position, dialect="fen") == [(1, cell, reason)]
    assert plain(function(pa.array([START, cell, START]), errors="coerce")) == plain(
        function(pa.array([START, None, START]))
    )
    with refused("invalid_position", match=r"^row 0: .*not \(9, 9\)"):
        function(pa.array([START]), shape=(9, 9))


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize(
    "container", ["list", "iterator", "U", "S", "pandas", "category", "polars", "views", "runs"]
)
def test_every_container_gives_the_same(name, container):
    pd = pytest.importorskip("pandas")
    cells = [START, None, "4k3/8/8/3pP3/8/8/8/4K3[Q] w - d6", START, CHESS]
    make = {
        "list": list,
        "iterator": iter,
        "U": lambda cells: np.array([cell or "" for cell in cells], "U"),
        "S": lambda cells: np.array([cell or "" for cell in cells], "S"),
        "pandas": pd.Series,
        "category": lambda cells: pd.Series(cells, dtype="category"),
        "polars": lambda cells: pytest.importorskip("polars").Series(cells, dtype=str),
        "views": lambda cells: pa.array(cells, pa.string_view()),
        "runs": lambda cells: pa.RunEndEncodedArray.from_arrays(
            list(range(1, len(cells) + 1)), pa.array(cells, pa.utf8())
        ),
    }[container]
    assert plain(FUNCTIONS[name](make(cells))) == plain(FUNCTIONS[name](pa.array(cells)))
    if container != "runs":
        assert len(FUNCTIONS[name](make([]))) == 12 * (name == "square_counts")


@pytest.mark.parametrize("name", TABULAR)
@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_polars_queries(name, engine):
    pl = pytest.importorskip("polars")
    frame = pl.DataFrame({"fen": pl.Series(many("fen")[0])})
    query = frame.lazy().select(FUNCTIONS[name](pl.col("fen")))
    result = query.collect(engine=engine)
    assert result.schema == query.collect_schema()
    found = result["fen"].struct.unnest() if name in ("fields", "piece_counts") else result["fen"]
    assert found.equals(FUNCTIONS[name](frame["fen"]))
    assert plain(found) == plain(FUNCTIONS[name](many("fen")[0]))


@pytest.mark.slow
@pytest.mark.parametrize("name", FUNCTIONS)
def test_dask(name):
    dd = pytest.importorskip("dask.dataframe")
    series = many("fen")[0].to_pandas()
    function, partitions = FUNCTIONS[name], dd.from_pandas(series, npartitions=4)
    if name in TABULAR:
        assert (
            partitions.map_partitions(function, meta=function(series[:0]))
            .compute()
            .equals(function(series))
        )
        return
    delayed = pytest.importorskip("dask").delayed
    combine = sum if name == "square_counts" else np.concatenate
    result = delayed(combine)([delayed(function)(part) for part in partitions.to_delayed()])
    assert np.array_equal(result.compute(), function(series))


def test_keys_keep_all_their_bits_beside_nulls(tmp_path):
    pd, pl, duckdb = (pytest.importorskip(name) for name in ("pandas", "polars", "duckdb"))
    cells = [p and str(p) for p in sample("fen")[0][-40:]]
    expected = expect("fen", lambda p: p.key)[-40:]
    assert max(expected[:-1]) > 2**63
    keys = columns.keys(pd.Series(cells, index=range(5, 45), name="fen"), "fen")
    assert (str(keys.dtype), keys.name, keys.index[0]) == ("UInt64", "fen", 5)
    path = tmp_path / "keys.parquet"
    keys.to_frame("key").to_parquet(path)
    assert pd.read_parquet(path)["key"].tolist() == [*expected[:-1], pd.NA]
    assert pl.read_parquet(path)["key"].to_list() == expected
    assert [key for (key,) in duckdb.read_parquet(str(path))["key"].fetchall()] == expected
    relation = duckdb.from_arrow(pa.table({"fen": cells}))
    assert columns.keys(relation, "fen").to_pylist() == expected
    counts = columns.piece_counts(relation, "fen", names="sides")
    assert duckdb.from_arrow(counts).columns == counts.column_names


def test_texts_for_pandas_without_pyarrow(monkeypatch):
    pd = pytest.importorskip("pandas")
    monkeypatch.delitem(sys.modules, "pyarrow")
    with pd.option_context("mode.string_storage", "python"):
        found = columns.material(["K1/1k", None], "fairy")
    assert (found.dtype.storage, found[0], found.isna().tolist()) == (
        "python",
        "KvK",
        [False, True],
    )


def test_what_a_job_needs_decides_what_is_doubtful():
    sfen = pa.array([f"{SHOGI} b 2P 5"])
    array = {"shape": (9, 9), "pieces": Pin.all()}
    assert columns.material(sfen, "fairy").equals(columns.material(sfen, "sfen"))
    assert (
        columns.planes(sfen, "fairy", **array).sum()
        == columns.square_counts(sfen, "fairy", **array).sum()
        == 40
    )
    for call in (
        lambda: columns.keys(sfen, "fairy"),
        lambda: columns.fields(sfen, Position, dialect="fairy"),
        lambda: columns.piece_counts(sfen, "fairy", pieces=["P"], where="hand"),
        lambda: columns.square_counts(sfen, "fairy", relative=True, **array),
        lambda: columns.planes(sfen, "fairy", extras=["turn"], **array),
    ):
        with refused("ambiguous_position", match="'sfen'"):
            call()
    ninth = pa.array(["4k3/8/8/8/8/8/8/4K3/PPNBqrpp w - - 0 30"])
    assert columns.problems(ninth, Position, dialect="fairy")[0].reason == "ambiguous_position"
    assert columns.keys(ninth, "fairy", shape=(8, 8)).equals(columns.keys(ninth, "fen"))


@pytest.mark.usefixtures("kernel")
def test_a_mistyped_field_is_a_bad_row_only_where_it_matters():
    typo, meant = pa.array([f"{CHESS} b Kx - 0 1"]), pa.array([f"{CHESS} b Kq - 0 1"])
    assert columns.problems(typo, Position, "fen") == [(0, typo[0].as_py(), "ambiguous_position")]
    for name in "keys", "fields", "planes":
        with refused("ambiguous_position", match="mistyped"):
            FUNCTIONS[name](typo)
    with refused("ambiguous_position", match="mistyped"):
        columns.planes(typo, "fen", extras=["en_passant"])
    harmless = [FUNCTIONS[name] for name in FUNCTIONS.keys() - {"keys", "fields", "planes"}]
    for function in *harmless, partial(columns.planes, dialect="fen", extras=["turn", "hands"]):
        assert plain(function(typo, relative=True)) == plain(function(meant, relative=True))
