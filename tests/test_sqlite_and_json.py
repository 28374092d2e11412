"""The types in sqlite3, msgspec and json."""

import json
import sqlite3
from contextlib import closing

import pytest
from support import SAMPLES, run_python

from gamenote import CoordSet, Position, Tile

POSITION = Position("4k3/8/8/8/8/8/8/4K3 w - - 0 1", "fen")


def test_no_library_is_imported_for_this():
    names = "{'pydantic', 'pydantic_core', 'sqlite3', 'unicodedata'}"
    assert run_python(f"import sys, gamenote; print({names} & set(sys.modules))") == "set()"


def test_sqlite_binds_the_text():
    with closing(sqlite3.connect(":memory:")) as database:
        for value in *SAMPLES, CoordSet():
            assert database.execute("select ?", [value]).fetchone() == (str(value),)
        with pytest.raises(sqlite3.ProgrammingError):  # its text alone would lose the dialect
            database.execute("select ?", [POSITION])
    assert Tile(6, 4).__conform__(object) is None


@pytest.mark.parametrize("value", SAMPLES, ids=repr)
def test_the_recipes_for_json_and_msgspec(value):
    assert type(value)(json.loads(json.dumps(value, default=str))) == value
    msgspec = pytest.importorskip("msgspec")
    data = msgspec.json.encode([value], enc_hook=str)
    assert msgspec.json.decode(
        data, type=list[type(value)], dec_hook=lambda kind, text: kind(text)
    ) == [value]
