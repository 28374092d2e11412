"""Whatever a message advises about strict=, letter= and numbers= is followed here, and works."""

import ast
import itertools
import re

import pytest
from support import KINDS, SAMPLES, SET_TYPES, TYPES, refused

import gamenote
from gamenote import (
    BATTLESHIP,
    Coord,
    CoordSet,
    Layouts,
    NotationError,
    Pin,
    Position,
    Tile,
    TileSet,
    cgsn,
)

TEXTS = [
    *("B9", "b9", "9b", " B9", "K9", "2,9", "(2, 9)", "29", " 29", "7", "64", "25", "999", "0"),
    *("B9, C9", "b9 c9", "A1-A5", "A1-B2", "B9, zz", "2,9, zz", "B9, 2 9", "2 9, 29", "B9, B9"),
    *("[6|4]", "6|4 5|5", "6|4 7|7", "6-4 64", " K", "\uff2b", "Time limit", "4-Jun", "#NAME?"),
    *(f" {sample}" for sample in SAMPLES),
]
OPTION = r"(strict|letter|numbers)=(False|'\w+')"
BOARD = Position("k1/1K w", "fairy")


def columns():
    pytest.importorskip("numpy")
    return pytest.importorskip("gamenote.columns")


def message_of(call, *arguments, **options):
    try:
        call(*arguments, **options)
    except NotationError as error:
        return str(error)
    return ""


# Each call that takes no options, and the kind that reads its text.
PLAIN_CALLS = {
    **{kind.__name__: (kind, kind) for kind in (*TYPES, *SET_TYPES)},
    "a tile of a set": (lambda text: TileSet([text]), Tile),
    "a square of a set": (lambda text: CoordSet([text]), Coord),
    "a shot": (lambda text: Layouts({"ship": BATTLESHIP["carrier"]}, {text: "miss"}), Coord),
    "category": (cgsn.category, cgsn),
    "describe": (cgsn.describe, cgsn),
    "terminal": (lambda text: cgsn.from_position(BOARD, terminal=[text]), Pin),
    "pieces": (lambda text: columns().square_counts([], "fen", pieces=[text]), Pin),
}


def ways_to_read(kind):
    """Every combination of the options that the kind's parse takes."""
    choices = {"strict": [True, False]}
    if kind in (Coord, CoordSet):
        choices["letter"] = [None, "row", "col"]
    if kind in (Coord, Tile):
        choices["numbers"] = [None, "square"] if kind is Coord else [None, "id", "faces"]
    return [dict(zip(choices, row, strict=True)) for row in itertools.product(*choices.values())]


@pytest.mark.parametrize("name", PLAIN_CALLS)
def test_a_call_without_options_names_a_call_that_works(name):
    call, kind = PLAIN_CALLS[name]
    followed = 0
    for text in TEXTS:
        message = message_of(call, text)
        advised = re.findall(r"\w+\.parse\(text.*?\)", message)
        assert not re.search(OPTION, re.sub(r"\.parse\(.*?\)", "", message))
        for source in advised:
            value = eval(source, {**vars(gamenote), "text": text})
            call(str(value) if isinstance(call, type) else value)
            followed += 1
        can_be_read = any(not message_of(kind.parse, text, **way) for way in ways_to_read(kind))
        assert bool(advised) == bool(message and can_be_read), (text, message)
    assert followed


@pytest.mark.parametrize("in_column", [False, True])
@pytest.mark.parametrize("kind", [*KINDS, *SET_TYPES])
def test_a_call_with_options_names_options_that_work(kind, in_column):
    def read(text, **options):
        if not in_column:
            return kind.parse(text, **options)
        function = columns().masks if kind in SET_TYPES else columns().encode
        return function([text], kind, **options)

    followed = 0
    for text, given in itertools.product(TEXTS, ways_to_read(kind)):
        found = re.findall(OPTION, message_of(read, text, **given))
        advised = [{name: ast.literal_eval(value)} for name, value in found]
        lenience = advised.pop(0) if len(advised) > 1 and "strict" in advised[0] else {}
        for option in advised:
            read(text, **given | lenience | option)
            followed += 1
    assert followed


def test_a_column_of_numbers_is_told_of_every_numbering():
    with refused("ambiguous_number", "numbers='id' or numbers='faces' says"):
        columns().encode([25], Tile)


def test_a_label_beside_another_fault_gets_no_advice():
    with refused("ambiguous_label", "either way the text has another fault$"):
        CoordSet("B9, zz")
