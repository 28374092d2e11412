"""What strict=False reads, and what it refuses to guess."""

import itertools
import sys
import unicodedata
from datetime import datetime

import pytest
from oracle import FACES, LARGE_FACES, SQUARES, TEXTS, name_of
from support import KINDS, refused

from gamenote import Coord, CoordSet, LargeTile, NotationError, Pin, Tile, cgsn

each_kind = pytest.mark.parametrize("kind", KINDS, ids=name_of)
BRACKETS = ["{}", "[{}]", "({})", "[ {} ]"]


def full_width(text):
    return "".join("\u3000" if c == " " else chr(ord(c) + 0xFEE0) for c in text)


@each_kind
@pytest.mark.parametrize(
    "disguise",
    [
        " {}\t\r\n".format,
        "\ufeff\xa0{}\u202f".format,
        "'{}".format,
        " ' {} ".format,
        (" " * 100_000 + "{}").format,
        full_width,
        lambda text: full_width(f"'{text} "),
        *(lambda text, dash=dash: f" {text}".replace("-", dash) for dash in "‐‑‒–—―−﹣"),
    ],
)
def test_every_value_is_read_in_disguise(kind, disguise):
    for text in TEXTS[name_of(kind)]:
        assert str(kind.parse(disguise(text), strict=False)) == text
        assert not kind.is_valid(disguise(text))


def test_the_only_single_characters_read_are_letters_and_dominoes():
    def read(kind):
        found = {}
        for character in map(chr, itertools.chain(range(0x3100), range(0xD7F0, 0x20000))):
            try:
                found[character] = str(kind.parse(character, strict=False))
            except NotationError:
                continue
        return found

    letters = [text for text in TEXTS["Pin"] if len(text) == 1]
    assert read(Pin) == {form: text for text in letters for form in (text, full_width(text))}
    assert (
        read(Tile)
        == read(LargeTile)
        == {
            unicodedata.lookup(f"DOMINO TILE {way}-0{a}-0{b}"): f"{max(a, b)}-{min(a, b)}"
            for way in ("HORIZONTAL", "VERTICAL")
            for a, b in itertools.product(range(7), repeat=2)
        }
    )


def test_every_unicode_space_is_white_space():
    spaces = [c for c in map(chr, range(sys.maxunicode)) if c.isspace() and not "\x1c" <= c < " "]
    for space in spaces:
        assert Coord.parse(f"{space}2{space}9{space}", strict=False) is Coord(2, 9)


@pytest.mark.parametrize(("kind", "faces"), [(Tile, FACES), (LargeTile, LARGE_FACES)])
@pytest.mark.parametrize("decimals", ["", ".0", ".00"])
def test_every_spelling_of_every_tile(kind, faces, decimals):
    separators = ["-", "|", ":", "/", ",", " ", " - ", " |", ", ", "\t\t"]
    for pair, separator, brackets in itertools.product(faces, separators, BRACKETS):
        for a, b in pair, pair[::-1]:
            text = brackets.format(f"{a}{decimals}{separator}{b}{decimals}")
            assert kind.parse(text, strict=False).faces == pair
            assert kind.is_valid(text) == (text == f"{a}-{b}")


def test_every_spelling_of_every_square():
    for (row, col), brackets in itertools.product(SQUARES, BRACKETS):
        for separator in ",", ";", ", ", " ; ", "\t", "   ":
            text = brackets.format(f"{row}{separator}{col}")
            assert Coord.parse(text, strict=False) is Coord(row, col)
        for separator, letters, order in itertools.product(
            ["", " ", "-", " - "], [" abcdefghij", " ABCDEFGHIJ"], [1, -1]
        ):
            text = brackets.format(separator.join([letters[row], str(col)][::order]))
            assert Coord.parse(text, strict=False, letter="row") is Coord(row, col)
            assert Coord.parse(text, strict=False, letter="col") is Coord(col, row)
            with refused("ambiguous_label"):
                Coord.parse(text, strict=False)


def number_first(square, separator=""):
    label = square.label("row")
    return label[1:] + separator + label[0].lower()


@pytest.mark.parametrize("separator", ["", " ", "-"])
def test_every_pair_and_run_of_labels_with_the_number_first(separator):
    for a, b in itertools.permutations(Coord.all(), 2):
        first, second = number_first(a, separator), number_first(b, separator)
        for text in f"{first} {second}", f"{first},{b.label('row')}", f"{a}; {second}":
            assert CoordSet.parse(text, strict=False, letter="row") == CoordSet([a, b])
        if a.row == b.row or a.col == b.col:
            run = CoordSet.parse(f"{a.label('row')}-{b.label('row')}", strict=False, letter="row")
            for text in f"{first}-{second}", f"{a.label('row')} - {second}":
                assert CoordSet.parse(text, strict=False, letter="row") == run


def test_columns_read_labels_with_the_number_first():
    pytest.importorskip("numpy")
    from gamenote import columns

    labels = [number_first(square) for square in Coord.all()]
    assert columns.encode(labels, Coord, letter="row").tolist() == list(range(100))
    assert columns.masks(["1a-3a"], CoordSet, letter="row").nonzero()[1].tolist() == [0, 1, 2]


@pytest.mark.parametrize("kind", [Coord, CoordSet])
def test_what_is_no_label_with_the_number_first(kind):
    for text in "0a", "11a", "07b", "7k", "7bb", "1e5", "7b8c", "7,b", "7--b", "2 9b":
        with refused("invalid_coord"):
            kind.parse(text, strict=False, letter="row")
    with refused("spreadsheet_date"):
        kind.parse("4-Jun", strict=False, letter="row")
    with refused("invalid_coord"):
        kind.parse("7B", letter="row")
    with pytest.raises(NotationError):
        kind.parse("1a-1 3", strict=False, letter="row")  # a bare pair cannot end a run


def test_every_spelling_of_every_status():
    for status, separator in itertools.product(TEXTS["cgsn"], ["", " ", "_", "-", " - "]):
        for case in str.upper, str.title, str.lower:
            assert cgsn.parse(case(status[:4] + separator + status[4:]), strict=False) == status


@pytest.mark.parametrize(
    ("kind", "reason", "texts"),
    [
        (Pin, "invalid_pin", ["", " ", "'", "''K", "K'", "+ K", "K ^", "[K]", "\u212a", "К", "1"]),
        (
            Tile,
            "invalid_tile",
            ["7-1", "6--4", "6.4", "6;4", "[6|4)", "[6|4", "6-4-2", "[[6|4]]", "-6-4", "6-", "٦-٤"],
        ),
        (Tile, "invalid_tile", ["6.5-4", "(0.0, 5.01)", "6.-4", "6-4.", "6.0.4", ".0-4", "06.0-4"]),
        (LargeTile, "invalid_tile", ["13-1", "1-13", "20-1", "129", "12.5-1", "012-1", "1-2-3"]),
        (LargeTile, "spreadsheet_date", ["9-Dec", "12-09", "Oct-00", "12:09", "12/9/2026"]),
        (Tile, "ambiguous_number", ["64", "25", "4", "04", "25.0", "６４", "46177", "9" * 30]),
        (
            Coord,
            "invalid_coord",
            ["2-9", "2.9", "0 1", "11 1", "02 9", "2,,9", "2 9 1", "K1", "(2, 9]"],
        ),
        (Coord, "ambiguous_number", ["29", "110", " 19.0"]),
        (
            cgsn,
            "invalid_status",
            ["mate", "_check", "check_", "time__limit", "check1", "draw", "Jan99 won on time", "1"],
        ),
    ],
)
def test_what_is_never_guessed(kind, reason, texts):
    for text in texts:
        with refused(reason):
            kind.parse(text, strict=False)


@each_kind
@pytest.mark.parametrize(
    "text", ["#NAME?", "#VALUE!", "=+R", " '=-p", "#N/A", "#DIV/0!", "#¿NOMBRE?", "Err:509"]
)
def test_a_formula_is_refused_as_one(kind, text):
    with refused("spreadsheet_formula", match="spreadsheet"):
        kind.parse(text, strict=False)


DATE_FORMATS = [
    *("{d.day}-{d:%b}", "{d:%d-%b}", "{d:%b}-00", "{d:%d-%b-%y}", "{d:%B} {d.day}", "{d:%d. %b}"),
    *("{d:%Y-%m-%d}", "{d:%Y/%m/%d}", "{d}", "{d:%Y-%m-%dT%H:%M:%S}.000Z", "{d:%A, %B %d, %Y}"),
    *("{d.month}/{d.day}/{d.year}", "{d:%d/%m/%y}", "{d:%d.%m.%Y}", "{d.day}.{d.month}."),
    *("{d:%m-%d}", "{d:%d/%m}", "{d.month}/{d.year}", "{d.year}. {d.month}. {d.day}"),
    *("{d.month}月{d.day}日", "{d.day}-juin", "{d.day}. Mär", "{d.month}:0{d.day}:00 AM"),
]


@pytest.mark.parametrize("form", DATE_FORMATS)
def test_a_date_is_refused_as_one(form):
    for month, day in itertools.product(range(1, 7), repeat=2):
        with refused("spreadsheet_date", match="spreadsheet"):
            Tile.parse(form.format(d=datetime(2026, month, day)), strict=False)
