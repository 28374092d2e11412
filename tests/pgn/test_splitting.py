"""Where read_pgn finds games and tags, and what it refuses."""

import difflib
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import played_games
from support import refused

from gamenote import NotationError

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
    data = text.encode() if isinstance(text, str) else text
    table = columns.read_pgn(Trickle(data, size), library="pyarrow", **options)
    table.validate(full=True)
    rows = [{k: v for k, v in row.items() if v is not None} for row in table.to_pylist()]
    assert [row.pop("game") for row in rows] == list(range(len(rows)))
    return [(row, row.pop("movetext", None)) for row in rows]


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
    '[Event "A"]\n[event "B"] *': [(A, ""), (B, "*")],
    '[Event "A"]\n[Event "B"]\n\n*': [(A, ""), (B, "*")],
    '[Event "A"]\n[Site "R"]\n[SITE "S"] *': [(A | {"Site": "S"}, "*")],
    # Games without results
    "1. e4 e5\n\n1. d4\n\n1... d5 (\n\n1. c4)\n \n1.c4": [
        ({}, "1. e4 e5"),
        ({}, "1. d4\n\n1... d5 (\n\n1. c4)"),
        ({}, "1.c4"),
    ],
    "1. e4 N\n\n1. e5 a3\n1. d4": [({}, "1. e4 N\n\n1. e5 a3\n1. d4")],
    '[Event "A"] 1. d4 (1. N[Event B] 1. c4 0:1': [(A, "1. d4 (1. N"), (B, "1. c4 0:1")],
    '[Event "A"] 1. d4 0.5-0.5 1. c4 1/2-0': [(A, "1. d4 0.5-0.5"), ({}, "1. c4 1/2-0")],
    "[Round 1]\n1. e4 e5\n[round 2]\n1. d4 0-0\n\n[Round 3] *": [
        ({"Round": "1"}, "1. e4 e5"),
        ({"Round": "2"}, "1. d4 0-0"),
        ({"Round": "3"}, "*"),
    ],
    '[Site "S"]\n+/-\n[Site "T"]\n1. e4\n[Round "1"] *': [
        ({"Site": "S"}, "+/-"),
        ({"Site": "T"}, "1. e4"),
        ({"Round": "1"}, "*"),
    ],
    # Several results
    '[Event "A"] 1. e4 1-0 1-0\n1-0\n\n1-0': [(A, "1. e4 1-0"), ({}, "1-0")],
    '[Event "A"] 1. e4 1-0\n*\n*': [(A, "1. e4 1-0"), ({}, "*"), ({}, "*")],
    '[White "A"]\n1. e4\n\n[White is better] *': [({"White": "A"}, "1. e4\n\n[White is better] *")],
    '*\n\n[Result "1/2-1/2"] 1. e4 1/2 - 1/2': [({}, "*"), ({"Result": "1/2-1/2"}, "1. e4 1/2")],
    "1. e4 1-0 * 1. d4 *": [({}, "1. e4 1-0 *"), ({}, "1. d4 *")],
    # Comments
    '{about}\n[Event "A"]\n; why\n[Site "S"] {first} d4 * {last}': [
        (A | {"Site": "S"}, "{first} d4 *")
    ],
    # Tags
    '[Event ""] *': [({"Event": ""}, "*")],
    '[ Event\t"A" ] *': [(A, "*")],
    '[\nEvent\n"A"\n]\n[Site  Café Oslo ] *': [(A | {"Site": "Café Oslo"}, "*")],
    '[Event "A"]\n[Time used "4"]\n[game "x"] *': [(A | {"Time used": "4", "Game": "x"}, "*")],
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
    "{ a { ***\n\n1. b 1-0\n\n1... c }",
    '{ [Event "C"] { }',
    "{ ( ; }",
    "; 1-0 { (\n",
    '\n% 1-0 { [Event "C"]\n',
    "(1. c4 (1. e4 *) { ) } 0-1)",
    ") (*)",
    "0-0 0-0-0 a1-0 11-0 1-01 1-0-0 P*5e",
    "\n[#] [%clk 0:01:00]\n[Diagram]\n[see below]",
]:
    FILES[f'[Event "A"]\n1. d4 {inner} d5 1-0\n[Event "B"] *'] = [
        (A, f"1. d4 {inner} d5 1-0"),
        (B, "*"),
    ]


@pytest.mark.parametrize("text", FILES)
def test_a_file_gives_its_games_wherever_its_chunks_end(text, kernel):
    start = "{" + " " * 300 + "}\n"  # the reader waits for the first bytes of a file
    for size in range(1, len(text) + 5):
        assert read(text, size) == read(start + text, size) == FILES[text]
    assert read(text + " " * 300, 7) == read(text + " " * 300) == FILES[text]
    assert read(text.replace("\n", "\r\n") + " " * 300) == FILES[text]


@pytest.mark.parametrize(("written", "value"), [(r"\"]", '"]'), (r"\\", "\\"), (r"\\\"", '\\"')])
def test_a_backslash_at_the_edge_of_a_block_or_a_chunk(written, value, kernel):
    games = '[Event "A"]\n1. d4 *\n' * 20
    for length in range(140):
        text = f'{games}[Event "{"x" * length}{written}"]\n[Site "S"]\n\n*\n{games}'
        expected = {"Event": "x" * length + value, "Site": "S"}, "*"
        edge = text.index("\\")
        for size in edge, edge + 1, edge + 2, len(text):
            assert read(text, size)[19:22] == [(A, "1. d4 *"), expected, (A, "1. d4 *")]


GOOD = '[Event "A"]\n\n1. d4 { fine } d5 1-0\n\n'  # four lines
LAST = '[Event "C"]\n\n1. c4 { good } 0-1\n'
REFUSED = {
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
@pytest.mark.parametrize("errors", ["raise", "coerce"])
def test_a_file_that_cannot_be_split_is_refused_with_its_line(text, size, errors):
    with refused("invalid_pgn", REFUSED[text]):
        read(text, size, errors=errors)


DAMAGED = {  # a game between two good ones: its tags that can be read, and the error
    '[Event "B"]\n1. c4 { open 1-0\n\n': (B, "line 6: this comment is never closed"),
    '[Event "B"]\n1. c4 { [%clk 0:0': (B, "line 6: this comment is never closed"),
    '[Event "B"]\n1. c4 { or 1-0\n\n1. d4 *\n\n': (B, "line 6: this comment is never closed"),
    "{ open\n": ({}, "line 5: this comment is never closed"),
    '[Event "B"]\n{ open\n*\n': (B, "line 6: this comment is never closed"),
    '[Event "B]\n[Site "S"]\n\n1. c4 *\n': ({"Site": "S"}, "line 5: expected a tag"),
    '[Event "B"]\nSite "S"]\n[Round "2"]\n*\n': (B | {"Round": "2"}, "line 6: expected a tag"),
    '[Event "B\nand more"]\n[Site "S"]\n*\n': ({"Site": "S"}, "line 5: expected a tag"),
    '[Event "B"]\n[Site "cut and joined': (B, "line 6: "),
    '[Event "B"]\n[Si': (B, "line 6: "),
    '[Event "B"] x\n[Round "2"]\n\n1. c4 *\n': (B | {"Round": "2"}, "line 5: expected a tag"),
    '[Event "B"]\nSite "S"\n[Round "2"]\n*\n': (B | {"Round": "2"}, "line 6: expected a tag"),
    "[Event]\n": ({}, "line 5: expected a tag"),
    "\0" * 100: ({}, "line 5: this game has NUL bytes"),
    '[Event "B"]\n1. c4 {\0\0} c5 1-0\n': (B, "line 6: this game has NUL bytes"),
    '[Event "B"]\n1. c4 \0\0 "x"]\n[Site "S"]\n\n1. e4 *\n': (B, "line 6: this game has NUL"),
}


@pytest.mark.parametrize("text", DAMAGED, ids=range(len(DAMAGED)))
@pytest.mark.parametrize("size", [1, 50, 1 << 20])
def test_damage_raises_or_costs_one_game(text, size):
    tags, message = DAMAGED[text]
    with refused("invalid_pgn", f'{message}.*errors="coerce"'):
        read(GOOD + text + LAST * 20, size)
    found = read(GOOD + text + LAST * 20, size, errors="coerce")
    assert found == [*read(GOOD), (tags, None), *read(LAST) * 20]


@pytest.mark.parametrize("size", [1, 50, 1 << 20])
def test_an_open_comment_costs_one_game_of_a_file_without_tags(size):
    text = "1. e4 { open e5 1-0\n\n1. d4 d5 0-1\n\n" + "1. c4 { fine } c5 *\n\n" * 40
    with refused("invalid_pgn", "line 1: this comment is never closed"):
        read(text, size)
    moves = [movetext for _, movetext in read(text, size, errors="coerce")]
    assert moves == [None, "1. d4 d5 0-1", *["1. c4 { fine } c5 *"] * 40]


def test_nuls_may_cut_characters_and_a_game_need_not_start_with_its_event():
    data = GOOD.encode() + b'[Site "\xe2\x82\0\0\x82\xac"]\n*\n[Round "2"]\n*\n'
    for size in 1, 1000:
        assert read(data, size, errors="coerce")[1:] == [({}, None), ({"Round": "2"}, "*")]


@pytest.mark.parametrize(
    ("last", "is_damaged"),
    [
        ('[Result "1-0"]\n1. c4', True),
        ('[Result "1/2-1/2"]\n1. c4 1/2', True),
        ('[Result "+/-"]\n1. c4 {so far}', True),
        ('[Result "*"]\n', True),
        ('[Result "*"]\n1. c4', False),
        ("1. c4", False),
        ('[Result "1-0"]\n1. c4 { 1-0 }\n', False),
        ('[Result "1-0"]\n1. c4 {Black resigns 1-0}', False),
        ('[Result "1-0"]\n1. c4 {1-0: Black resigns}', False),
        ('[Result "1-0"]\n1. c4 {1:05}', True),
        ('[Result "1-0"]\n1. c4 {1/20 3s}', True),
        ('[Result "0-0"]\n0-0 {nobody came}', False),
    ],
)
def test_a_last_game_without_its_result(last, is_damaged):
    assert (read(GOOD + last, errors="coerce")[-1][1] is None) == is_damaged
    assert read(last)[-1][1] == read('[Event "A"] 1. d4\n' + last.replace("[R", '[Site ""][R'))[-1][
        1
    ].removeprefix("1. d4\n")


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
    for length in (16 << 20) + 1, 40 << 20:
        assert read(file(length), size, errors="coerce") == [*read(GOOD), (B, None), *read(GOOD)]


@pytest.mark.parametrize("start", ['[Event "B"] {', "{", ";", '[Event "', "1. d4 ("])
def test_what_is_never_closed_is_not_read_to_its_end(start):
    class Endless:
        given = 0

        def read(self, size):
            self.given += size
            assert self.given < 22 << 20
            return GOOD + start if self.given == size else "x" * size

    with refused("invalid_pgn", "line 5: .* 16 MB"):
        columns.read_pgn(Endless(), library="pyarrow")


SMALL = (
    '[Event "A"]\n[Result "1-0"]\n\n1. e4 e5 1-0\n\n'
    '[Event "Tromsø"]\n[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n[Result "1/2-1/2"]\n\n'
    "1. e3 { [%clk 0:01:00] } 1... Kd7 (1... Kf7) 2. e4 1/2-1/2\n\n"
    '[Event "C"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 { oh } Qh4# 0-1\n'
).encode()


def test_a_file_that_is_cut_at_any_byte_gives_whole_games_or_raises():
    """Only the games before it can show that a game should have a result, so the first is whole."""
    whole, outcomes = read(SMALL), set()
    for length in range(SMALL.index(b"\n\n[Event"), len(SMALL)):
        kept = read(SMALL[:length], errors="coerce")
        if kept[-1][1] is None:
            with refused("invalid_pgn", "cut short|never closed|expected a tag"):
                read(SMALL[:length])
            assert kept.pop()[0].items() <= whole[len(kept)][0].items()
        else:
            assert read(SMALL[:length]) == kept
        assert kept == whole[: len(kept)]
        outcomes.add(len(kept))
    assert outcomes == {1, 2, 3}


def differences(a, b):
    """How many characters must go from each of two texts to leave the same."""
    matcher = difflib.SequenceMatcher(None, a, b, autojunk=False)
    same = sum(block.size for block in matcher.get_matching_blocks())
    return max(len(a), len(b)) - same


@pytest.mark.parametrize("byte", b"\0\t\n\r !\"#$%'()+,-./01:;<=?N[\\]ex{}\x80\xff")
def test_a_spoiled_byte_is_refused_or_changes_only_itself(byte):
    """A * is left out, since PGN itself says that it ends a game."""
    whole, refusals = read(SMALL), 0
    for place in range(len(SMALL)):
        spoiled = SMALL[:place] + bytes([byte]) + SMALL[place + 1 :]
        try:
            columns.plies(columns.read_pgn(io.BytesIO(spoiled), library="pyarrow"))
        except NotationError:
            refusals += 1
            continue
        line = spoiled[spoiled.rfind(b"\n", 0, place) + 1 :]
        if byte in b";%" and line.partition(b"\n")[0].endswith(b"]"):
            continue  # PGN itself says that the tag is now a comment
        # The second half of a divided 1/2-1/2 is a game without tags or moves.
        found = [game for game in read(spoiled) if game[0] or not game[1].endswith("1/2")]
        changed = [(a, b) for a, b in zip(found, whole, strict=True) if a != b]
        assert len(changed) <= 1, spoiled
        for (tags, movetext), (old_tags, old_movetext) in changed:
            assert differences(movetext, old_movetext) <= 4, spoiled  # -1/2 may be lost
            assert len(tags) == len(old_tags), spoiled
            assert len(tags.items() - old_tags.items()) <= 1, spoiled
    assert 0 < refusals <= len(SMALL) - (byte not in b"\0\x80\xff")


@pytest.mark.slow
@pytest.mark.parametrize("errors", ["raise", "coerce"])
@pytest.mark.parametrize(
    "filler",
    [
        *"[{(\0\r;%",
        *["[a", '[a "', "\n[a", '[a "\\"]', "{\n[a ", '[Event "a"]{\n', '[Event "a"](', "\0a"],
        *["e4,", "1.", "\n\n1.", "N ", "{}", "é"],
    ],
)
def test_a_long_run_of_anything_is_read_in_one_pass(filler, errors):
    """Time that grew with the square of the size would not end."""
    data = (GOOD + "1. e4 " + filler * (3_000_000 // len(filler)) + "\n\n" + LAST).encode()
    try:
        table = columns.read_pgn(io.BytesIO(data), library="pyarrow", tags=["Event"], errors=errors)
    except NotationError as error:
        assert errors == "raise" or "2,000 in all" in str(error)  # noqa: PT017
    else:
        assert table["Event"][-1].as_py() == "C"
        assert len(columns.plies(table, errors="coerce")) >= 3


PIECES = ['[Event "A"]', '[Site "\\"]', '[Round "', "\n", "\n\n", " ", "e4", "1-0", "1/2", "*", "é"]


@given(
    st.lists(st.sampled_from([*PIECES, *'{}();%"[]-\r\0\ufeff'])),
    st.integers(1, 40),
    st.sampled_from(["raise", "coerce"]),
)
def test_any_text_is_read_alike_in_chunks_and_in_batches(pieces, size, errors):
    def outcome(file, batch_size):
        options = {"tags": ["Event", "Site"], "library": "pyarrow", "errors": errors}
        try:
            tables = columns.read_pgn(file, batch_size=batch_size, **options)
            return [row for table in tables for row in table.to_pylist()]
        except NotationError as error:
            return str(error).partition(": line ")[2]

    data = "".join([GOOD * 8, *pieces]).encode()
    assert outcome(Trickle(data, size), 1 + size % 3) == outcome(io.BytesIO(data), 1000)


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
