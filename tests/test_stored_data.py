"""What users have stored. Add to these expectations; never change one."""

import hashlib
import io
import pickle
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import TYPES

from gamenote import (
    BATTLESHIP,
    CHESS_MOVES,
    ISLANDS,
    Chain,
    ChessGame,
    Coord,
    CoordSet,
    Deals,
    Fleet,
    LargeTile,
    LargeTileSet,
    Layouts,
    NotationError,
    Pin,
    Position,
    Tile,
    TileSet,
    cgsn,
)

# Written by 0.1.0, with protocols 2 and 5.
PICKLES = [
    (Pin("+k^"), (b"\x80\x02cgamenote\nPin\nq\x00X\x03\x00\x00\x00+k^q\x01\x85q\x02Rq\x03.")),
    (
        Pin("+k^"),
        (
            b"\x80\x05\x95\x1e\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote\x94\x8c\x03Pin\x94"
            b"\x93\x94\x8c\x03+k^\x94\x85\x94R\x94."
        ),
    ),
    (Tile(6, 4), (b"\x80\x02cgamenote\nTile\nq\x00X\x03\x00\x00\x006-4q\x01\x85q\x02Rq\x03.")),
    (
        Tile(6, 4),
        (
            b"\x80\x05\x95\x1f\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote\x94\x8c\x04Tile"
            b"\x94\x93\x94\x8c\x036-4\x94\x85\x94R\x94."
        ),
    ),
    (Coord(2, 10), (b"\x80\x02cgamenote\nCoord\nq\x00X\x04\x00\x00\x002 10q\x01\x85q\x02Rq\x03.")),
    (
        Coord(2, 10),
        (
            b"\x80\x05\x95!\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote\x94\x8c\x05Coor"
            b"d\x94\x93\x94\x8c\x042 10\x94\x85\x94R\x94."
        ),
    ),
    (
        TileSet("5-0 6-4"),
        (b"\x80\x02cgamenote\nTileSet\nq\x00X\x07\x00\x00\x005-0 6-4q\x01\x85q\x02Rq\x03."),
    ),
    (
        TileSet("5-0 6-4"),
        (
            b"\x80\x05\x95&\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote\x94\x8c\x07Tile"
            b"Set\x94\x93\x94\x8c\x075-0 6-4\x94\x85\x94R\x94."
        ),
    ),
    (
        CoordSet("2 9, 10 10"),
        (b"\x80\x02cgamenote\nCoordSet\nq\x00X\n\x00\x00\x002 9, 10 10q\x01\x85q\x02Rq\x03."),
    ),
    (
        CoordSet("2 9, 10 10"),
        (
            b"\x80\x05\x95*\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote\x94\x8c\x08Coor"
            b"dSet\x94\x93\x94\x8c\n2 9, 10 10\x94\x85\x94R\x94."
        ),
    ),
    (ISLANDS, (b"\x80\x02cgamenote\nISLANDS\nq\x00.")),
    (
        ISLANDS,
        (
            b"\x80\x05\x95\x18\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote\x94\x8c\x07ISLA"
            b"NDS\x94\x93\x94."
        ),
    ),
    (
        Deals(TileSet("5-0 6-4"), [1, 1], [TileSet("6-4"), TileSet()]),
        (
            b"\x80\x02cgamenote\nDeals\nq\x00cgamenot"
            b"e\nTileSet\nq\x01X\x07\x00\x00\x005-0 6-4q\x02\x85q"
            b"\x03Rq\x04K\x01K\x01\x86q\x05h\x01X\x03\x00\x00\x006-4q\x06\x85q\x07Rq"
            b"\x08h\x01X\x00\x00\x00\x00q\t\x85q\nRq\x0b\x86q\x0c\x87q\rRq\x0e."
        ),
    ),
    (
        Deals(TileSet("5-0 6-4"), [1, 1], [TileSet("6-4"), TileSet()]),
        (
            b"\x80\x05\x95\\\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote\x94\x8c\x05Deal"
            b"s\x94\x93\x94\x8c\x08gamenote\x94\x8c\x07TileSet\x94\x93\x94\x8c"
            b"\x075-0 6-4\x94\x85\x94R\x94K\x01K\x01\x86\x94h\x05\x8c\x036-4\x94\x85"
            b"\x94R\x94h\x05\x8c\x00\x94\x85\x94R\x94\x86\x94\x87\x94R\x94."
        ),
    ),
    (
        Position("K1/1k b 2P 1", "sfen"),
        (
            b"\x80\x02cgamenote\nPosition\nq\x00X\x0c\x00\x00\x00"
            b"K1/1k b 2P 1q\x01X\x04\x00\x00\x00sfenq\x02\x86q\x03"
            b"Rq\x04."
        ),
    ),
    (
        Position("K1/1k b 2P 1", "sfen"),
        (
            b"\x80\x05\x953\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote\x94\x8c\x08Posi"
            b"tion\x94\x93\x94\x8c\x0cK1/1k b 2P 1\x94\x8c\x04sfen"
            b"\x94\x86\x94R\x94."
        ),
    ),
]
# Written by 0.3.0.
PICKLES += [
    (
        LargeTile(12, 9),
        (b"\x80\x02cgamenote\nLargeTile\nq\x00X\x04\x00\x00\x0012-9q\x01\x85q\x02Rq\x03."),
    ),
    (
        LargeTile(12, 9),
        (
            b"\x80\x05\x95%\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote"
            b"\x94\x8c\t"
            b"LargeTile\x94\x93\x94\x8c\x0412-9\x94\x85\x94R\x94."
        ),
    ),
    (
        LargeTileSet("9-0 12-9"),
        (b"\x80\x02cgamenote\nLargeTileSet\nq\x00X\x08\x00\x00\x009-0 12-9q\x01\x85q\x02Rq\x03."),
    ),
    (
        LargeTileSet("9-0 12-9"),
        (
            b"\x80\x05\x95,\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote\x94\x8c\x0c"
            b"LargeTileSet\x94\x93\x94\x8c\x089-0 12-"
            b"9\x94\x85\x94R\x94."
        ),
    ),
]
ERROR = (
    b"\x80\x05\x95\xe0\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote\x94\x8c\rNota"
    b"tionError\x94\x93\x94\x8c\x85invalid tile '"
    b"64': a number could be two f"
    b"aces or an id: use Tile.of o"
    b"r Tile.from_id, or for a col"
    b"umn numbers='faces' or numbe"
    b"rs='id'\x94\x85\x94R\x94}\x94(\x8c\x05value\x94\x8c\x0264\x94"
    b"\x8c\x06reason\x94\x8c\x10ambiguous_number\x94"
    b"\x8c\x03row\x94K\x01ub."
)
PROBLEM = (
    b"\x80\x05\x95>\x00\x00\x00\x00\x00\x00\x00\x8c\x10gamenote.column"
    b"s\x94\x8c\x07Problem\x94\x93\x94K\x01\x8c\x0264\x94\x8c\x10ambig"
    b"uous_number\x94\x87\x94\x81\x94."
)


@pytest.mark.parametrize(("expected", "stored"), PICKLES, ids=lambda value: type(value).__name__)
def test_a_stored_pickle_opens(expected, stored):
    loaded = pickle.loads(stored)
    assert (loaded, repr(loaded)) == (expected, repr(expected))


def test_a_stored_error_opens():
    error = pickle.loads(ERROR)
    assert (type(error), error.row, error.value, error.reason) == (
        NotationError,
        1,
        "64",
        "ambiguous_number",
    )
    assert str(error).startswith("row 1: invalid tile '64'")


def test_a_stored_problem_opens():
    pytest.importorskip("numpy")
    assert pickle.loads(PROBLEM)._asdict() == {
        "row": 1,
        "value": "64",
        "reason": "ambiguous_number",
    }


def test_indices_and_canonical_texts():
    digests = {
        kind.__name__: hashlib.sha256("\n".join(map(str, kind.all())).encode()).hexdigest()[:16]
        for kind in TYPES
    }
    assert digests == {
        "Pin": "26e580989532e37f",
        "Tile": "9a674f0286e60b3b",
        "LargeTile": "738f189a65a65a94",
        "Coord": "ec5556191cda21ee",
    }
    assert " ".join(cgsn.statuses()) == (
        "check stale checkmate stalemate nomove bareking mareking insufficient "
        "resignation illegalmove timelimit movelimit repetition agreement"
    )


def test_ids_squares_and_bits():
    for tile in Tile.all():
        assert (tile.id, TileSet([tile]).bits) == (tile.index + 1, 1 << tile.index)
    assert LargeTileSet.from_bits(2**87 + 2**45) == LargeTileSet("9-0 12-9")
    for coord in Coord.all():
        assert (coord.square, CoordSet([coord]).bits) == (coord.index + 1, 1 << coord.index)


@pytest.mark.parametrize(
    ("text", "dialect", "key"),
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "fen", 0x463B96181691FC9C),
        ("4k3/8/8/3pP3/8/8/8/2q~1|K3[PPr] w BCb d6 2+3 0 2", "fen", 0x82942F2913C7C5AF),
        (
            "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w 2Pb 1",
            "sfen",
            0x2320A32117F52331,
        ),
        ("11k/12/12/12/12/12/12/12/9n2/4+o7/12/11K b 8j", "sfen", 0x19C3472647C02C64),
        ("K*1/1+Mk b - a1b2", "fairy", 0x8E0DAC87D9E6D589),
        ("K^'3/4//4/k3 P'/2+p s/C", "feen", 0xDD96CDE1AAE84F34),
        ("K[]", "fairy", 0xF5A4ABF5FB9F6D2A),
    ],
)
def test_position_keys(text, dialect, key):
    assert Position(text, dialect).key == key


@pytest.mark.parametrize(
    ("stored", "text", "key"),
    [
        (
            b"cgamenote\nPosition\np0\n(VK+P/1k w P 2\np1\nVsfen\np2\ntp3\nRp4\n.",
            "K+P/1k w P 2",
            6104932509803163596,
        ),
        (
            b"cgamenote\nPosition\np0\n(V*1/q~K[Np] b Qk a2 3+2 4 5\np1\nVfairy\np2\ntp3\nRp4\n.",
            "*1/q~K[Np] b Qk a2 3+2 4 5",
            10674080845826404167,
        ),
    ],
)
def test_a_stored_edit_opens(stored, text, key):
    loaded = pickle.loads(stored)
    assert (str(loaded), str(loaded.replace()), loaded.key) == (text, text, key)


@pytest.mark.parametrize(
    "stored",
    [
        b"cgamenote\nPosition\np0\n(VK/k b - 1 moves 1b1a\np1\nVsfen\np2\ntp3\nRp4\n.",
        b"cgamenote\nPosition\np0\n(VK/k w Kx - 0 1\np1\nVfairy\np2\ntp3\nRp4\n.",
        b"cgamenote\nPosition\np0\n(VK/k b 2P 5\np1\nVfairy\np2\ntp3\nRp4\n.",
        b"cgamenote\nPosition\np0\n(VK/k b 65535P1P \xa0e3\np1\nVsfen\np2\ntp3\nRp4\n.",
    ],
)
def test_an_odd_position_that_the_first_release_pickled_opens(stored):
    with warnings.catch_warnings(action="ignore"):
        position = pickle.loads(stored)
    assert f"(V{position}\np1\nV{position.dialect}\n".encode("latin-1") in stored


@pytest.mark.parametrize("text", ["K/k b - 1 moves 1b1a", "nan"])
def test_a_doubtful_position_opens_in_a_set_and_as_a_key(text):
    one = f"cgamenote\nPosition\n(V{text}\nVsfen\ntR"
    other = "cgamenote\nPosition\n(VK/k w - 1\nVsfen\ntR"
    with warnings.catch_warnings(action="ignore"):
        in_set = pickle.loads(f"cbuiltins\nset\n(({one}{other}ltR.".encode())
        as_keys = pickle.loads(f"({one}I1\n{other}I2\nd.".encode())
        assert as_keys[Position(text, "sfen")] == 1
    assert in_set == as_keys.keys()
    assert sorted(map(str, in_set)) == sorted([text, "K/k w - 1"])


class OnlyGamenote(pickle.Unpickler):
    def find_class(self, module, name):
        if module != "gamenote":
            raise pickle.UnpicklingError(module)
        return super().find_class(module, name)


@pytest.mark.parametrize(
    "kind", ["Pin", "Tile", "Coord", "TileSet", "CoordSet", "Deals", "Fleet", "Layouts", "Position"]
)
@pytest.mark.parametrize(
    "body",
    [b"(Vjunk\ntR", b"(Vjunk\nVfen\ntR", b"(NtR", b"(NNNNtR", b"(I-1\nI-1\ntR", b"(Vjunk\nt\x81"],
)
def test_a_pickle_with_wrong_arguments_is_an_exception(kind, body):
    with pytest.raises((TypeError, NotationError)):
        pickle.loads(b"cgamenote\n" + kind.encode() + b"\n" + body + b".")


@pytest.mark.parametrize(
    ("expected", "stored"), PICKLES[::2], ids=lambda value: type(value).__name__
)
def test_a_pickle_cannot_set_state(expected, stored):
    before = repr(expected)
    for state in b"(dVindex\nI1\ns", b"(N(dVindex\nI1\nst":
        with pytest.raises(AttributeError):
            pickle.loads(stored[:-1] + state + b"b.")
    assert repr(expected) == before


# pickle raises the first three, and ValueError for a wrong protocol or a text that is not UTF-8.
# The others come from a wrong name or a wrong argument.
DAMAGE_ERRORS = pickle.UnpicklingError, EOFError, ValueError
DAMAGE_ERRORS += AttributeError, TypeError, NotationError


@given(st.sampled_from(PICKLES[::2]), st.integers(0, 200), st.sampled_from(b"0179 ,-/+^K()NRt."))
def test_a_damaged_pickle_gives_an_exception_or_a_sound_object(pair, place, byte):
    damaged = bytearray(pair[1])
    damaged[place % len(damaged)] = byte
    try:
        loaded = OnlyGamenote(io.BytesIO(damaged)).load()
    except DAMAGE_ERRORS:
        return
    assert pickle.loads(pickle.dumps(loaded)) == loaded


def test_a_pickle_of_layouts_opens():
    stored = (
        b"\x80\x04\x95\xac\x00\x00\x00\x00\x00\x00\x00]\x94(\x8c\x08gamenote\x94\x8c\x07L"
        b"ayouts\x94\x93\x94}\x94\x8c\x01a\x94\x8c\x08gamenote\x94\x8c\x08"
        b"CoordSet\x94\x93\x94\x8c\x081 1, 1 2\x94\x85\x94R\x94\x85\x94"
        b"s\x8c\x08gamenote\x94\x8c\x05Coord\x94\x93\x94\x8c\x031 1\x94"
        b"\x85\x94R\x94\x8c\x03hit\x94\x86\x94\x85\x94\x86\x94}\x94(\x8c\x05sinks\x94\x88"
        b"\x8c\x08touching\x94\x89u\x92\x94\x8c\x08gamenote\x94\x8c\n"
        b"BATTLESHIP\x94\x93\x94e."
    )
    layouts = Layouts({"a": CoordSet("1 1, 1 2")}, {"1 1": "hit"}, touching=False)
    assert OnlyGamenote(io.BytesIO(stored)).load() == [layouts, BATTLESHIP]


def test_a_pickle_of_a_fleet_and_its_shots_opens():
    stored = (
        b"\x80\x04\x95\xf8\x00\x00\x00\x00\x00\x00\x00\x8c\x08gamenote\x94\x8c\x07Layo"
        b"uts\x94\x93\x94\x8c\x08gamenote\x94\x8c\x05Fleet\x94\x93\x94}"
        b"\x94\x8c\x01a\x94\x8c\x08gamenote\x94\x8c\x08CoordSet\x94\x93"
        b"\x94\x8c\x081 1, 1 2\x94\x85\x94R\x94h\n\x8c\x081 1, 2 1"
        b"\x94\x85\x94R\x94\x86\x94s\x85\x94}\x94(\x8c\x04size\x94K\x02K\x03\x86\x94\x8c\x08"
        b"touching\x94\x89u\x92\x94\x8c\x08gamenote\x94\x8c\x05Co"
        b"ord\x94\x93\x94\x8c\x031 1\x94\x85\x94R\x94\x8c\x03hit\x94h\x07\x86\x94\x86\x94"
        b"h\x1a\x8c\x031 2\x94\x85\x94R\x94h\n\x8c\x081 1, 1 2\x94\x85\x94R"
        b"\x94\x86\x94\x86\x94\x86\x94}\x94(\x8c\x05sinks\x94\x88\x8c\x08touchin"
        b"g\x94\x89u\x92\x94."
    )
    fleet = Fleet({"a": 2}, size=(2, 3), touching=False)
    shots = {"1 1": ("hit", "a"), "1 2": CoordSet("1 1, 1 2")}
    assert OnlyGamenote(io.BytesIO(stored)).load() == Layouts(fleet, shots)


def test_the_moves_and_games_of_chess_that_0_4_0_stored():
    assert hashlib.sha256(" ".join(CHESS_MOVES).encode()).hexdigest()[:16] == "41536cd09f4af130"
    fen = "1r2k3/8/8/8/8/8/8/4K3 b q - 0 7"
    texts = {
        "1. e4 -- 2. Qh5": ChessGame("e2e4 0000 d1h5"),
        f'[SetUp "1"]\n[FEN "{fen}"]\n[Variant "Chess960"]\n\n7... O-O-O': ChessGame(
            "e8b8", start=fen
        ),
    }
    for text, game in texts.items():
        assert (ChessGame(text), str(game)) == (game, text)
    stored = (
        b"\x80\x02cgamenote\n_load_chess_game\nq\x00X\x05\x00\x00\x001. e4q\x01\x85q\x02Rq\x03."
    )
    assert OnlyGamenote(io.BytesIO(stored)).load() == ChessGame().play("e2e4")


def test_the_chains_that_0_4_0_stored():
    chain = Chain(spinner=True).play("5-5").play("5-2", "L").play("5-3", "R").play("5-0", "U")
    text = "5-5@L* 5-2@L 5-3@R 5-0@U"
    assert (Chain(text, spinner=True), str(chain)) == (chain, text)
    stored = (
        b"\x80\x02cgamenote\n_load_chain\nq\x00X\x18\x00\x00\x005-5@L* 5-2@L 5-3@R 5-0@U"
        b"q\x01\x88\x86q\x02Rq\x03."
    )
    assert OnlyGamenote(io.BytesIO(stored)).load() == chain
