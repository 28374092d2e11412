"""columns.endings of whole games, whose Termination and Result it finds by itself."""

import io

import pytest
from support import refused

from gamenote import ChessGame, Position

pa = pytest.importorskip("pyarrow")
from gamenote import columns  # noqa: E402

MATE = "1. f3 e5 2. g4 Qh4"
CASTLES_NEXT = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5"
HILL = "1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Kd4#"
STALEMATING = {"FEN": "7k/8/6K1/8/8/8/8/5Q2 w - - 0 80"}
BARE_KINGS = {"FEN": "4k3/8/8/8/8/8/4r3/4K3 w - - 0 80"}
DRAW = "1/2-1/2"


def forms_of(tags, movetext):
    """The game as a table, as a whole PGN text, in a column `pgn`, and as read_pgn gives it."""
    text = "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{movetext}\n"
    yield pa.table({name: [cell] for name, cell in (tags | {"movetext": movetext}).items()})
    yield pa.array([text])
    yield pa.table({"pgn": [text], "Result": ["none of its business"], "fen": ["?"]})
    yield columns.read_pgn(io.StringIO(f'{text}\n[Result "*"]\n*'), library="pyarrow")[:1]


def label(word, result, movetext, tags=(), **options):
    tags = {"Termination": word, "Result": result} | dict(tags)
    tags = {name: value for name, value in tags.items() if value is not None}
    rows = [columns.endings(games, **options).to_pylist() for games in forms_of(tags, movetext)]
    assert rows == rows[:1] * 4
    ((row,), *_) = rows
    assert row["status"] in (None, row["ending"])
    return row["ending"], row["winner"]


@pytest.mark.parametrize(
    ("word", "result", "movetext", "tags", "expected"),
    [
        ("Normal", "0-1", f"{MATE} 0-1", {}, ("checkmate", "second")),
        ("Normal", "0-1", "1. d4 e5# 0-1", {}, ("resignation", "second")),
        ("adjudication", DRAW, "1. d4 d5", {}, ("other", "draw")),
        ("Ann won on time", "1-0", "1. d4 d5", {}, ("timelimit", "first")),
        ("illegal move", "0-1", "1. d4 d5 {tried d1d5}", {}, ("illegalmove", "second")),
        # Two sources know these words.
        ("Insufficient material", DRAW, "80. Kxe2", BARE_KINGS, ("insufficient", "draw")),
        ("Insufficient material", DRAW, "1. d4 d5", {}, ("other", "draw")),
        ("Abandoned", DRAW, "1. d4 d5", {}, ("abandoned", "draw")),
        ("Unterminated", "1-0", "1. d4 d5", {}, ("unfinished", "first")),
        # None knows these.
        ("mate", "0-1", MATE, {}, ("checkmate", "second")),
        ("by the arbiter", "1-0", "1. d4 d5", {}, ("win", "first")),
        (None, "1-0", "1. e4 P@e5", {"Variant": "Crazyhouse"}, ("win", "first")),
        (None, "*", "1. d4 d5", {}, ("unfinished", None)),
        (None, None, "1. d4 d5", {}, (None, None)),
        # The last move came too late.
        ("time forfeit", "1-0", f"{MATE}# 1-0", {}, ("timelimit", "first")),
        ("time forfeit", "0-1", "80. Qf7", STALEMATING, ("timelimit", "second")),
    ],
)
def test_the_word_the_result_and_the_board(word, result, movetext, tags, expected):
    assert label(word, result, movetext, tags) == expected


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (["1:0", "1-0"], ("win", "first")),
        (["0:1"], ("win", "second")),
        (["0.5-0.5"], ("draw", "draw")),
        (["0-0", "1/2-0", "0-1/2", "½-0"], ("other", None)),
        (["+--", "+/-"], ("abandoned", "first")),
        (["--+", "-/+", "–/+"], ("abandoned", "second")),
    ],
)
@pytest.mark.parametrize("moves", ["", CASTLES_NEXT])
def test_a_result_closes_the_moves_and_is_never_one(results, moves, expected):
    for result in results:
        for closing in result, f"{result} {{a remark}}", "{no result}":
            assert label(None, result, f"{moves} {closing}") == expected
            assert label(None, result, f"{moves} {closing}", replay=False) == expected
            for games in forms_of({"Result": result}, f"{moves} {closing}"):
                assert len(columns.plies(games)) == (6 if moves else 0)
                assert columns.replay(games)[0].as_py().split()[1] == "w"


def test_what_only_looks_like_the_result():
    for result, movetext in ("*", "4. 0-0 *"), ("0-0", "4. 0-0 0-0 0-0"), ("+/-", "+/- 4. O-O +/-"):
        for games in forms_of({"Result": result}, f"{CASTLES_NEXT} {movetext}"):
            assert columns.plies(games)["move"][6].as_py() == "e1g1"


def test_a_result_that_says_nothing():
    for result in "?", "", None:
        assert label(None, result, "1. e4 c5 0:1") == ("win", "second")
        assert label(None, result, "1. e4 c5 1/2-0") == ("other", None)
        assert label(None, result, "1. e4 c5") == (None, None)


def test_a_forfeit_is_abandoned_unless_the_word_says_more():
    assert label("Normal", "+/-", "1. e4 e5") == ("abandoned", "first")
    assert label("Time forfeit", "--+", "") == ("timelimit", "second")
    assert label("Rules infraction", "+--", "") == ("other", "first")


@pytest.mark.parametrize(
    ("tags", "movetext", "reason", "cause"),
    [
        ({"Result": "1-0"}, f"1. e4 {DRAW}", "conflicting_ending", "closes its moves"),
        ({"Result": DRAW}, "1. e4 {flag} 0-1", "conflicting_ending", "closes its moves"),
        ({"Result": "+--"}, "1. e4 0-1", "conflicting_ending", "closes its moves"),
        ({"Result": "1-0"}, MATE, "conflicting_ending", "end in checkmate"),
        ({"Result": "0-1", "Termination": "time forfeit"}, MATE, "conflicting_ending", "checkmate"),
        ({"Result": "+--", "Termination": "stalemate"}, "*", "conflicting_ending", "not allow"),
        ({"Result": "2-0"}, "1. e4", "invalid_result", "a result must be"),
        ({"Result": "1-0"}, "2. e4 e5", "invalid_moves", "number 2, so its start is missing"),
    ],
)
def test_a_bad_game(tags, movetext, reason, cause):
    for games in forms_of(tags, movetext):
        with refused(reason, f"^row 0: .*{cause}"):
            columns.endings(games)
        assert set(columns.endings(games, errors="coerce").to_pylist()[0].values()) == {None}


@pytest.mark.parametrize("replay", [None, True, False])
def test_a_mark_proves_a_mate_only_where_the_variant_has_no_other_win(replay):
    def marked(word, result, tags):
        return label(word, result, HILL, tags, replay=replay)

    start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
    for tags in {"Variant": "Crazyhouse"}, {"Variant": "bughouse"}, {"FEN": f"{start}[] w"}:
        assert marked("Normal", "1-0", tags) == ("checkmate", "first")
    others = [{"Variant": name} for name in ("King of the Hill", "Atomic", "racingKings")]
    for tags in [*others, {"FEN": f"{start} w KQkq - 3+3 0 1"}]:
        assert marked("Normal", "1-0", tags) == marked(None, "1-0", tags) == ("win", "first")
        assert marked("Normal", None, tags) == ("win", None)
        assert marked("Normal", DRAW, tags) == ("draw", "draw")
        assert marked("Ann won by checkmate", "1-0", tags) == ("checkmate", "first")
        assert marked("Time forfeit", "1-0", tags) == ("timelimit", "first")


def test_the_numbers_tell_whose_mark_came_too_late():
    for moves, loser in (f"{MATE}#", "0-1"), ("2... Qh4#", "0-1"), ("4. Qxf7#", "1-0"):
        result = loser[::-1]
        assert label("Time forfeit", result, moves, replay=False)[0] == "timelimit"
        games = next(forms_of({"Termination": "Time forfeit", "Result": loser}, moves))
        with refused("conflicting_ending", "bears #"):
            columns.endings(games, replay=False)


def test_only_a_lone_move_is_read_by_its_mark():
    def ending(moves, **options):
        found = columns.endings(pa.array(["Normal"]), "pgn", moves=[moves], **options)
        return found["ending"][0].as_py()

    for lone in "Qh7# 1-0", "40. Qh7# {mate} (40. a3 a6) 1-0", "9... e5# 0-1":
        assert ending(lone) == "checkmate"
    assert ending(f"{MATE} 0-1") == ending("f3 e5 g4 Qh4 0-1") == "checkmate"
    assert ending(f"{MATE} 0-1", replay=False) == "resignation"
    for first in "1. e4# 1-0", '[Site "?"] e4# 1-0':
        assert ending(first) == "resignation"
    assert ending("e4# 1-0", replay=True) == ending("e4# 1-0", start="startpos") == "resignation"


def test_moves_that_lack_their_start_are_refused_everywhere():
    for function in columns.plies, columns.replay, columns.endings:
        with refused("invalid_moves", "number 12, so its start is missing"):
            function(pa.array(["{from here} 12. Nf3 Nf6"]))
    assert len(columns.plies(pa.array(["e4 e5 2. Nf3", "1... -- 5. e5"]))) == 5
    assert len(columns.plies(pa.array(["12. Qf7"]), start=STALEMATING["FEN"])) == 1


def test_the_result_of_a_table_of_moves_is_used_unless_one_is_given():
    games = pa.table({"movetext": ["1. e4"], "Result": ["0-1"]})
    for result, winner in (None, "second"), (["1-0"], "first"):
        found = columns.endings(pa.array(["Normal"]), "pgn", moves=games, result=result)
        assert found["winner"].to_pylist() == [winner]


@pytest.mark.parametrize("name", ["opponent", "result", "moves"])
def test_the_other_facts_need_a_source(name):
    with refused("invalid_option", f"invalid {name}=: it needs a source"):
        columns.endings(pa.array([MATE]), **{name: ["1-0"]})


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_polars_expressions(engine):
    pl = pytest.importorskip("polars", minversion="1.35")
    games = pl.LazyFrame({"movetext": [MATE, "1. e4"], "Result": ["0-1", "1-0"]})
    for data, second in (pl.struct(pl.all()), "win"), (pl.col("movetext"), None):
        query = games.select(ended=columns.endings(data)).unnest("ended")
        assert query.collect(engine=engine)["ending"].to_list() == ["checkmate", second]


def test_a_mark_of_mate_needs_no_result():
    assert label(None, None, f"{MATE}#", replay=False) == ("checkmate", None)
    assert label(None, None, MATE, replay=False) == (None, None)


def test_a_start_of_another_dialect_is_refused():
    start = Position(str(ChessGame().start), "fairy")
    with refused("unsupported_variant", "fairy"):
        columns.endings([f"{MATE} 0-1"], start=start)
