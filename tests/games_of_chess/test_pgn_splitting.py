"""Where read_pgn finds games and tags, and what it refuses."""

import io
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st
from played_games import played_games
from support import refused

from gamenote import NotationError, NotationWarning

pytest.importorskip("pyarrow")
from gamenote import columns


class Trickle(io.BytesIO):
    """A file that gives only a few bytes at a time, as a pipe may."""

    def __init__(self, data, size):
        super().__init__(data)
        self.size = size

    def read(self, _):
        return super().read(self.size)


def read(text, size=1 << 20, **options):
    """Each game as its tags and its movetext."""
    table = columns.read_pgn(Trickle(text.encode(), size), library="pyarrow", **options)
    table.validate(full=True)
    rows = [{k: v for k, v in row.items() if v is not None} for row in table.to_pylist()]
    assert [row.pop("game") for row in rows] == list(range(len(rows)))
    return [(row, row.pop("movetext")) for row in rows]


A, B = {"Event": "A"}, {"Event": "B"}
FILES = {
    "": [],
    " \n\ufeff\n; only {a remark\n% and another\n{ and a third }\x1a": [],
    '[Event "A"]\n\n1. d4 1-0\n\n[Event "B"]\n\n1. c4 0-1': [(A, "1. d4 1-0"), (B, "1. c4 0-1")],
    '[Event "A"]1.d4 1-0[Event "B"]1.c4*': [(A, "1.d4 1-0"), (B, "1.c4*")],
    '[Event "A"]\n1. d4\n\ufeff[Event "B"]\n*': [(A, "1. d4"), (B, "*")],
    '[Event "A"] 1. d4 [Event "B"] 1. c4': [(A, "1. d4"), (B, "1. c4")],
    '[Event "A"]\n\n\n1. d4\n\n\nd5\n\n1-0': [(A, "1. d4\n\n\nd5\n\n1-0")],
    "1. d4 ½–½ c4 1/2-1/2\nNg1-f3 *": [({}, "1. d4 ½–½"), ({}, "c4 1/2-1/2"), ({}, "Ng1-f3 *")],
    "Ng1-f3 *": [({}, "Ng1-f3 *")],
    "1. Sf3 *": [({}, "1. Sf3 *")],
    # Games without moves
    '[Event "A"]\n \n[Event "B"]\n*': [(A, ""), (B, "*")],
    '[Event "A"]\n\n{forfeit}\n\n[Event "B"] *': [(A, "{forfeit}"), (B, "*")],
    '[Event "A"]\n\n[Site "S"]\n[Event "B"] *': [(A, ""), (B | {"Site": "S"}, "*")],
    '[Event "A"]\n\n[Site "S"]\n\n*': [(A | {"Site": "S"}, "*")],
    '[Event "A"]\n[Event "B"] *': [(B, "*")],
    # Comments
    '{about}\n[Event "A"]\n; why\n[Site "S"] {first} d4 * {last}': [
        (A | {"Site": "S"}, "{first} d4 *")
    ],
    # Tags
    '[Event ""] *': [({"Event": ""}, "*")],
    '[ Event\t"A" ] *': [(A, "*")],
    r'[Event "a \"b\"] \\ \n"] *': [({"Event": r'a "b"] \ \n'}, "*")],
    '[Event "the "Open" {1-0;"] *': [({"Event": 'the "Open" {1-0;'}, "*")],
    '[Event "C:\\"]\n*': [({"Event": "C:\\"}, "*")],
    '[Événement "棋戦 of more than twelve bytes"] *': [
        ({"Événement": "棋戦 of more than twelve bytes"}, "*")
    ],
}
# None of these ends a game.
for inner in [
    "{ 1-0 }",
    '{ see\n[Event "C"]\n1. c4 0-1 }',
    "{ a { b }",
    '{ [Event "C"] { }',
    "{ ( ; }",
    "; 1-0 { (\n",
    '\n% 1-0 { [Event "C"]\n',
    "(1. c4 (1. e4 *) { ) } 0-1)",
    ") (*)",
    "0-0 0-0-0 a1-0 11-0 1-01 1-0-0 P*5e",
    "\n[#] [%clk 0:01:00]\n[Diagram]",
]:
    FILES[f'[Event "A"]\n1. d4 {inner} d5 1-0\n[Event "B"] *'] = [
        (A, f"1. d4 {inner} d5 1-0"),
        (B, "*"),
    ]


@pytest.mark.parametrize("text", FILES)
def test_a_file_gives_its_games_wherever_its_chunks_end(text):
    for size in range(1, len(text) + 5):
        assert read(text, size) == FILES[text]
    assert read(text + " " * 300, 7) == FILES[text]


GOOD = '[Event "A"]\n\n1. d4 { fine } d5 1-0\n\n'  # four lines
REFUSED = {
    GOOD + '[Event "B"]\n1. c4 { open 1-0\n\n' + GOOD: "line 6: this comment is never closed",
    GOOD + "{ open\n" + GOOD: "line 5: this comment is never closed",
    GOOD + '[Event "B"]\n{ open\n' + GOOD: "line 6: this comment is never closed",
    GOOD + '[Event "B]\n' + GOOD: "line 5: expected a tag",
    GOOD + "[Event B]\n": "line 5: expected a tag",
    GOOD + '[Event "B"] 1. c4\n[Event "C\nD"]\n*': "line 6: expected a tag",
    GOOD + '[movetext "1. c4"] *': "line 5: a tag of this game is named movetext",
    GOOD + "".join(f'[T{i} "x"] *\n' for i in range(991)): "line 995: .* 1,000 distinct tags",
    GOOD + '[T "x"]\n' * 2001 + "*": "line 2005: .* 2,000 in all",
    "id,rated,moves\nx7,True,d4 d5\n": "line 1: the file is not PGN",
    "1,white,e4 e5\n": "line 1: the file is not PGN",
    '"Event";"Site"\n': "line 1: the file is not PGN",
    "\n\n<!DOCTYPE html>\n<p>" + GOOD: "line 3: the file is not PGN",
    '{"id": "x7", "moves": "d4 d5"}\n': "line 1: the file is not PGN",
    '{\n  "games": []\n}\n': "line 1: the file is not PGN",
    '[{"moves": "d4 d5"}]': "line 1: the file is not PGN",
    "{\\rtf1\\ansi " + GOOD + "}": "line 1: the file is not PGN",
    "404: Not Found": "line 1: the file is not PGN",
    "1.5,2.5\n3,4\n": "line 1: the file is not PGN",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n": "line 1: the file is not PGN",
}


@pytest.mark.parametrize("text", REFUSED, ids=range(len(REFUSED)))
@pytest.mark.parametrize("size", [1, 50, 1 << 20])
def test_a_file_that_cannot_be_split_is_refused_with_its_line(text, size):
    with refused("invalid_pgn", REFUSED[text]):
        read(text, size)


def test_the_limit_on_tags_is_for_one_table():
    text = "".join(f'[T{i} "x"] *\n' for i in range(1500))
    assert len(read(text[: text.index("[T990 ")])) == 990
    assert read(text + '[movetext "x"] *', tags=["T1499"])[-2] == ({"T1499": "x"}, "*")
    batches = columns.read_pgn(io.StringIO(text), batch_size=750, library="pyarrow")
    assert [batch.shape for batch in batches] == [(750, 762)] * 2


@pytest.mark.parametrize("size", [50_000, 1 << 26])
def test_a_game_may_have_16_mb(size):
    def file(length):
        return GOOD + '[Event "B"] {' + "x" * (length - 16) + "} *\n" + GOOD

    assert len(read(file(16 << 20), size)) == 3
    with refused("invalid_pgn", "line 5: .* 16 MB"):
        read(file((16 << 20) + 1), size)


@pytest.mark.parametrize("start", ['[Event "B"] {', "{", ";", '[Event "', "1. d4 ("])
def test_what_is_never_closed_is_not_read_to_its_end(start):
    class Endless:
        given = 0

        def read(self, size):
            self.given += size
            assert self.given < 18 << 20
            return GOOD + start if self.given == size else "x" * size

    with refused("invalid_pgn", "line 5: .* 16 MB"):
        columns.read_pgn(Endless(), library="pyarrow")


def test_a_file_that_is_cut_anywhere_in_a_game_keeps_it_with_a_warning():
    last = '[Event "B"]\n[Site "S"]\n\n1. c4 { [%clk 0:01:00] } c5 0-1'
    for length in range(1, len(last)):
        with pytest.warns(NotationWarning, match="may be cut short") as caught:
            first, (tags, movetext) = read(GOOD + last[:length])
        cut = last[:length]
        assert first == read(GOOD)[0]
        assert list(tags) == ["Event", "Site"][: cut.count('"]')]
        assert movetext == cut.partition("\n\n")[2].strip()
        lines = cut.count("\n") + 5
        cause = "line 5, has no result"
        cause = f"tag on line {lines}" if cut.count("[") > cut.count("]") else cause
        cause = "line 8 is never closed" if cut.count("{") > cut.count("}") else cause
        assert [cause in str(each.message) for each in caught] == [True]
        assert caught[0].filename == __file__


def test_a_comment_that_runs_to_the_end_keeps_what_it_holds():
    rest = '{ open\n[Event "B"]\n1. c4 *'
    with pytest.warns(NotationWarning, match="line 5 is never closed"):
        assert read(GOOD + rest)[1] == ({}, rest)


PIECES = ['[Event "A"]', '[Site "\\"]', '[Round "', "\n", "\n\n", " ", "e4", "1-0", "1/2", "*", "é"]


@given(st.lists(st.sampled_from([*PIECES, *'{}();%"[]-\r\ufeff'])), st.integers(1, 40))
def test_any_text_is_read_alike_in_chunks_and_in_batches(pieces, size):
    def outcome(function):
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                return function(), [str(each.message) for each in caught]
            except NotationError as error:
                return str(error).partition(": line ")[2]

    def in_batches():
        tables = columns.read_pgn(Trickle(data, size), batch_size=1 + size % 3, library="pyarrow")
        return [row for table in tables for row in table.to_pylist()]

    data = "".join([GOOD, *pieces]).encode()
    whole = outcome(lambda: columns.read_pgn(io.BytesIO(data), library="pyarrow").to_pylist())
    assert outcome(in_batches) == whole


@pytest.mark.parametrize("width", [None, 40])
def test_what_python_chess_writes_gives_its_tags_and_final_positions(width):
    pgn = pytest.importorskip("chess.pgn")
    file, expected = io.StringIO(), []
    for number, played in enumerate(played_games()):
        node = game = pgn.Game({"Event": f"Tromsø {number}", f"Tag{number % 7}": "1-0 {"})
        game.setup(played.boards[0])
        for move in played.moves:
            node = node.add_variation(move, comment="0-1 ( [x]" * (move.to_square % 5 == 0))
        game.add_variation(played.moves[0], comment="another line")
        game.accept(pgn.FileExporter(file, columns=width))
        expected.append((dict(game.headers), played.boards[-1].board_fen()))
    table = columns.read_pgn(io.StringIO(file.getvalue()), library="pyarrow")
    boards = [fen.split()[0] for fen in columns.replay(table).to_pylist()]
    assert list(zip([tags for tags, _ in read(file.getvalue())], boards, strict=True)) == expected
