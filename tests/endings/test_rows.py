"""columns.endings, against a table of its own and against python-chess."""

import io
import itertools
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import play, towards
from support import ROOT, refused
from words import RESULTS, expected_rows

from gamenote import NotationError, cgsn

pd = pytest.importorskip("pandas")
from gamenote import columns  # noqa: E402


def rows_of(table):
    return [tuple(None if pd.isna(cell) else cell for cell in row) for row in table.to_numpy()]


def one(word, source, **facts):
    """Any moves are read by their mark."""
    facts = {name: [cell] for name, cell in facts.items()}
    return rows_of(columns.endings([word], source, replay=False, **facts))[0]


@pytest.mark.parametrize("source", cgsn.sources())
def test_every_word_with_every_result(source):
    page = (ROOT / "docs" / "ending-words.md").read_text(encoding="utf-8")
    section = page.split(f"### `{source}`")[1].split("###")[0].replace("{player}", "Ann")
    documented = {
        word: (label, results)
        for words, label, results in re.findall(
            r"^\| (`.+?) \| .+? \|(.*?)\| (.+?) \|", section, re.M
        )
        for word in re.findall("`(.+?)`", words)
    }
    assert sorted(documented) == sorted(word for word, _ in expected_rows(source))
    for word, endings in expected_rows(source):
        allowed = [w for w, ending in zip(RESULTS.values(), endings, strict=False) if ending]
        label, results = documented[word]
        listed = results.replace("win", "first, second").replace("`*`", "None")
        assert listed == ", ".join(map(str, allowed))
        assert label.strip() in (endings[-1], "by result") or cgsn.convert(word, source)
        winners = [*RESULTS.values(), allowed[0] if len(allowed) == 1 else None]
        for result, ending, winner in zip([*RESULTS, None], endings, winners, strict=True):
            if ending is None:
                with refused("conflicting_ending", "result"):
                    one(word, source, result=result)
            else:
                status = ending if cgsn.is_valid(ending) else None
                assert one(word, source, result=result) == (status, ending, winner), (word, result)


def test_every_pair_of_codes():
    alone = dict(expected_rows("chess.com"))
    for first, second in itertools.product(alone, repeat=2):
        if first == second and alone[first][2]:
            expected = alone[first][2], "draw"
        elif first == "win" and alone[second][1]:
            expected = alone[second][1], "first"
        elif second == "win" and alone[first][1]:
            expected = alone[first][1], "second"
        else:
            with refused("conflicting_ending", "codes disagree"):
                one(first, "chess.com", opponent=second)
            continue
        assert one(first, "chess.com", opponent=second)[1:] == expected
    assert one(None, "chess.com", opponent="resigned") == ("resignation", "resignation", "first")


def test_results_name_sides_by_the_game():
    for result, chess, shogi in ("White", 1, 2), (" black", 2, 1), ("sente", 1, 1), ("gote", 2, 2):
        for source, side in ("lichess", chess), ("lishogi", shogi):
            assert one("mate", source, result=result)[2] == ("first", "second")[side - 1]
    assert one("draw", "lichess", result="½-½") == one("draw", "lichess", result="draw")
    assert one(None, "pgn", result="0-1") == (None, None, "second")
    for result in (
        "1:1",
        "0.5",
        "+-",
        "first",
        1,
        "1/2-",
        "1-0 1-0",
        "1-1",
        "0-",
        "0-00",
        "O-O",
        True,
    ):
        with refused("invalid_result"):
            one("mate", "lichess", result=result)


@pytest.mark.parametrize("dash", "-\u2010\u2011\u2012\u2013\u2014\u2212")
def test_a_result_may_have_any_dash(dash):
    for text, winner in {"1-0": "first", "0-1": "second", "½-½": "draw", "1/2-1/2": "draw"}.items():
        result = text.replace("-", dash)
        assert one("normal", "pgn", result=result)[2] == winner
        assert one("normal", "pgn", moves=f"40. Kg1 {result}")[2] == winner
    assert one("normal", "pgn", result=f"0{dash}0") == (None, "other", None)
    assert one("normal", "pgn", result="1/2") == (None, "draw", "draw")


def test_a_double_forfeit_has_no_winner():
    for source in cgsn.sources():
        for word, endings in expected_rows(source):
            alone = endings[-1]
            is_by_result = alone in ("win", "draw")
            assert one(word, source, result="0-0")[1:] == ("other" if is_by_result else alone, None)
    assert one(None, "pgn", result="0-0") == (None, "other", None)
    assert one("normal", "pgn", result="0-0", moves="Qh7# 1-0") == (None, "other", None)
    assert one("normal", "pgn", result="1-0", moves="12. 0-0")[1] == "resignation"  # it castles


@pytest.mark.parametrize(
    ("word", "result", "moves", "expected"),
    [
        ("Normal", None, "40. Kg1 1-0", ("resignation", "first")),
        ("Normal", None, "40... Qg2# 0-1 {mate}", ("checkmate", "second")),
        ("Normal", None, "g1h1 1/2-1/2", ("draw", "draw")),
        ("Abandoned", None, "0-1", ("abandoned", "second")),
        (None, None, "40. Kg1 1-0", (None, "first")),
        ("Normal", "0-1", "40. Kg1 *", ("resignation", "second")),
        ("Unknown", "*", "40. Kg1 1-0", ("unfinished", None)),
        # These are not a win or a draw at the end.
        ("Unknown", None, "40. Kg1 *", ("other", None)),
        ("Normal", None, "40. Kg1 {1-0}", ("other", None)),
        ("Normal", None, "40. Kg1 (40. Kh1 1-0)", ("other", None)),
        ("Normal", None, "40. Kg1 1-0 40... Kh8", ("other", None)),
        # These would be conflicts.
        ("Unterminated", None, "40. Kg1 1-0", ("unfinished", None)),
        ("Normal", None, "40. Qg7# 1/2-1/2", ("checkmate", None)),
    ],
)
def test_the_result_after_the_moves_fills_in_for_a_missing_one(word, result, moves, expected):
    assert one(word, "lichess-pgn", result=result, moves=moves)[1:] == expected
    if result is None:
        assert one(word, "lichess-pgn", moves=moves)[1:] == expected


def test_a_variants_own_ending_may_bear_the_mark_of_a_mate():
    for word in "kingofthehill", "threecheck", "bughousepartnerlose":
        assert one(word, "chess.com", opponent="win", moves="6... Ke5# 0-1")[1:] == (
            "other",
            "second",
        )
        assert one("win", "chess.com", opponent=word, moves="7. Ke4#")[1:] == ("other", "first")
    assert one("variantEnd", "lichess", result="draw", moves="Kh8#") == (None, "other", "draw")
    for word in "VARIANT_WIN", "VARIANT_LOSS", "VARIANT_DRAW":
        assert one(word, "python-chess", moves="Kh8#")[1] == "other"
    with refused("conflicting_ending", "bears #"):
        one("cheat", "lichess", moves="Kh8#")


def test_the_advice_to_change_the_source_is_given_only_if_it_would_work():
    for word, source, is_advised in [
        ("Ann won on time", "chess.com", True),
        ("Time forfeit", "lichess", True),
        ("time", "chess.com", False),
        ("Time forfeit", "chess.com", False),
        ("Normal", "csa", False),
    ]:
        for function in cgsn.convert, one:
            with refused("unknown_ending") as caught:
                function(word, source)
            assert ("-pgn" in str(caught.value)) == is_advised


@pytest.mark.parametrize(
    ("ending", "texts"),
    [
        ("checkmate", ["Qh7#", "4.Qxf7#!! $3 +- 1-0", "O-O-O#", "e8=Q#{a}{b; c}1-0"]),
        ("checkmate", ["Qh7# (9. a3 {)} (9. b3)) 1-0", "Qh7# ; not Qh8\r\n1-0", "Qh7# {a\nb1}"]),
        (
            "resignation",
            ["Qh7+", "Qh7 {[%eval #2]}", "a3 (Qh7#)", "1. a3 ; Qh7#", "0-0 1-0", "3... --"],
        ),
        (
            "resignation",
            ["['e4', 'Qh7']", "e4,f5#,Qh7", "♕h7!?", "Sf3$1", "exd6 e.p.", "a3 {x} ;(#\n1-0"],
        ),
        (
            "checkmate",
            ["20. N@f7# 1-0", "20...@g2#", '["e4", "Qh7#"]', "Dh7#", "Фh7#", "exd6 e.p.#"],
        ),
        ("resignation", ["20. N@f7+ 1-0", "P@e4", "@e4", "Z0"]),
        # What comes before the last move is not checked, so a game's last few bytes will do.
        ("checkmate", ["0:01:07] } 9. Qh7#", "a3 b6) 9. Qh7#", "(a3 {b6 9. Qh7#", "1-0 Qh7#"]),
        ("checkmate", ["[Qh7#"]),
        ("resignation", ["Qh7 # a3", "a3 (Qh7 #)", "a3 #2", "a3 game#"]),
        ("checkmate", [f"a3 ; a comment{end}Qh7#" for end in ("\n", "\r\n", "\r")]),
        ("resignation", [f"1. a3 ; Qh7#{end}1-0" for end in ("\n", "\r\n", "\r")]),
        ("win", [None, "", " ", "d1h5", "e7e8q", "['e2e4', 'd1h5']", "e2e4,d1h5,", "2.d1h5"]),
        ("win", ["1-0", '[Site "a1#"]\n\n1-0', "Qh7++", "Qh7‡", "https://example.org/j1b5#2"]),
    ],
)
def test_only_the_last_move_tells_a_mate(ending, texts):
    for text in texts:
        assert one("Normal", "lichess-pgn", result="1-0", moves=text)[1] == ending, text


@pytest.mark.parametrize("moves", ["a3 }", "a3 {", "a3 )", "a3 (", "hello", "12", 7, ["a3"]])
def test_what_is_no_movetext_is_refused(moves):
    with refused("invalid_moves"):
        one("Normal", "lichess-pgn", moves=moves)


def test_a_mate_conflicts_with_what_cannot_be_one():
    for word, result in ("Time forfeit", "1-0"), ("Normal", "1/2-1/2"), ("Abandoned", None):
        with refused("conflicting_ending", "bears #"):
            one(word, "lichess-pgn", result=result, moves="Qh7#")
    assert one("mate", "lichess", moves="Qh7")[0] == one("win", "chess.com", moves="Qh7#")[0]
    assert one("Unknown", "lichess-pgn", moves="Qh7#")[0] == "checkmate"
    assert one("win", "chess.com", moves="Qh7")[1] == "win"  # or on time, or abandoned


def test_moves_agree_with_python_chess():
    chess, pgn = pytest.importorskip("chess"), pytest.importorskip("chess.pgn")
    engine = pytest.importorskip("chess.engine")
    rng = random.Random(3)
    texts, expected = [], []
    for _ in range(60):
        node = game = pgn.Game()
        board = chess.Board()
        played = play(board, rng, rng.randint(1, 120), towards("checkmate"))
        for before, move in zip(played.boards, played.moves, strict=False):
            parent, node = node, node.add_variation(move, nags=rng.sample([1, 4, 18], 1))
            node.set_clock(rng.randrange(600))
            node.set_eval(engine.PovScore(engine.Mate(-2), chess.WHITE))
            other = rng.choice(list(before.legal_moves))
            parent.add_variation(other, comment=rng.choice(["", "(or; Qh7#"]))
        game.headers["Result"] = "1-0"
        text = io.StringIO()
        game.accept(
            pgn.FileExporter(text, columns=rng.choice([None, 80]), headers=rng.random() < 0.5)
        )
        texts.append(text.getvalue())
        expected.append("checkmate" if board.is_checkmate() else "resignation")
    table = columns.endings(
        ["Normal"] * 60, "lichess-pgn", result=["1-0"] * 60, moves=texts, replay=False
    )
    assert list(table["ending"]) == expected
    assert 2 < expected.count("checkmate") < 58


@pytest.mark.parametrize(
    "tail",
    [
        *("{{{}}}", "({})", "(a3 ({}) b3)", "; {}\n", "\n% {}\n"),
        *("{{ ; ( {}}}", "(a3 {{ ) {}}})", "(a3 {{{} ( }})"),
    ],
)
def test_the_last_move_is_found_however_far_it_is_from_either_end(tail):
    for last, other, ending in ("Qh7#", "a3 ", "checkmate"), ("a3", "Qh7# ", "resignation"):
        texts = [
            f"1. {other * before}{last} {tail.format(other * after)}{' ' * spaces} 1-0"
            for before, after, spaces in itertools.product((0, 90), range(45), range(5))
        ]
        table = columns.endings(["Normal"] * len(texts), "lichess-pgn", moves=texts, replay=False)
        assert set(table["ending"]) == {ending}


def test_a_million_brackets_after_the_last_move():
    assert one("normal", "pgn", moves="Qh7# " + "(" * 10**6 + ")" * 10**6)[0] == "checkmate"
    assert one("normal", "pgn", moves="Qh7# " + '[a " ' * 10**6)[0] == "checkmate"
    for bracket in "({)}":
        with refused("invalid_moves"):
            one("normal", "pgn", moves="Qh7# " + bracket * 10**6)


@given(st.text(st.characters(exclude_characters="{}", codec="utf-8")), st.booleans())
def test_no_comment_changes_the_answer(comment, is_mate):
    moves = f"1. e4 Qh7{'#' * is_mate} {{{comment.replace(';', '')}}} 1-0"
    assert (one("Normal", "lichess-pgn", moves=moves)[0] == "checkmate") == is_mate


@pytest.mark.parametrize(
    ("word", "source", "status"),
    [
        *(
            (f"%TSUMI{tail}", "csa", "checkmate")
            for tail in (",", ",T4", " ,T6.123,'a, b", ",'* 9")
        ),
        *(
            (form.format("Game drawn by stalemate"), "chess.com-pgn", "stalemate")
            for form in ('[Termination "{}"]', "Termination {}", "[Termination {}]\r\n")
        ),
        ("Termination won on time", "chess.com-pgn", "timelimit"),
        ('[Termination "Doe, J won on time"]', "chess.com-pgn", "timelimit"),
        ('[Termination "Time forfeit"]', "lichess-pgn", "timelimit"),
    ],
)
def test_what_files_put_around_a_word_is_skipped(word, source, status):
    assert cgsn.convert(word, source) == one(word, source)[0] == status
    assert list(columns.categorical([word], cgsn, source=source)) == [status]


@pytest.mark.parametrize("word", ["%TSUMI,%TORYO", "%TSUMI,T", "[%TSUMI]", "Termination", ",", "["])
def test_nothing_else_is_skipped(word):
    with refused("unknown_ending"):
        one(word, "csa")


def test_the_older_functions_point_here():
    for word in "draw", "aborted":
        with pytest.raises(NotationError, match=r"columns\.endings"):
            columns.encode([word], cgsn, source="lichess")


def test_arguments_that_do_not_fit():
    with pytest.raises(TypeError, match="result= must be a column"):
        columns.endings(["mate"], "lichess", result="1-0")
    with refused("unknown_ending", "-pgn"):
        columns.endings(["Normal"], "lichess")
    for rows in 1, 3:
        with refused("invalid_option", f"{rows}: result= has that many rows, and data has 2"):
            columns.endings(iter(["mate"] * 2), "lichess", result=["0-1"] * rows)
    for source, name in ("lichess", "opponent"), ("kif", "moves"), ("Lichess", "result"):
        with refused("invalid_option"):
            columns.endings([], source, **{name: []})


@pytest.mark.parametrize("make", [list, tuple, lambda cells: pd.Series(cells, dtype=object)])
def test_a_late_conflict_of_a_known_word_names_its_cause(make):
    words = make(["mate", "draw"] * 3000 + ["draw"])
    with refused("conflicting_ending", "row 6000.* does not allow"):
        columns.endings(words, "lichess", result=["1-0", "draw"] * 3000 + ["1-0"])


@pytest.mark.parametrize("library", ["list", "pandas", "categorical", "polars", "pyarrow"])
def test_large_columns_of_every_library(library, threads):
    pa = pytest.importorskip("pyarrow")
    rows = [
        ("mate", "0-1"),
        ("draw", None),
        (None, None),
        ("mate", "*"),
        ("?", "1-0"),
        ("mate", "??"),
    ]
    words, results = (list(column) * 30_001 for column in zip(*rows, strict=True))
    make = {
        "list": list,
        "pandas": pd.Series,
        "categorical": lambda cells: pd.Series(cells, dtype="category"),
        "polars": lambda cells: pytest.importorskip("polars").Series(cells),
        "pyarrow": lambda cells: pa.chunked_array([cells[:7], cells[7:]]),
    }[library]
    other = pd.Series if library == "pyarrow" else pa.array
    table = pa.table(
        columns.endings(make(words), "lichess", result=other(results), errors="coerce")
    )
    assert table[:6]["ending"].to_pylist() == ["checkmate", "draw", None, None, None, None]
    assert table[:6]["winner"].to_pylist() == ["second", "draw", None, None, None, None]
    assert table[6:].equals(table[:-6])
    results = make(["0-1", None, None, "*", None, None] * 30_001)
    with refused("conflicting_ending") as caught:  # before the unknown word of the next row
        columns.endings(other(words), "lichess", result=results)
    assert (caught.value.row, caught.value.value) == (3, "mate")


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_polars_expressions(engine):
    pl = pytest.importorskip("polars", minversion="1.35")
    games = pl.DataFrame({"how": ["Normal", "Normal", "Abandoned"], "r": ["1-0", "0-1", "1/2-1/2"]})
    for result in pl.col("r"), pl.col("r").str.strip_chars():
        ended = columns.endings(pl.col("how"), "lichess-pgn", result=result, moves=pl.lit("a3"))
        kept = games.lazy().filter(pl.col("how") == "Normal").select(ended).unnest("how")
        assert kept.collect(engine=engine).rows()[1] == ("resignation", "resignation", "second")
    ended = columns.endings(pl.col("how"), "lichess-pgn", result=pl.col("r"))
    with pytest.raises(NotationError, match="row 2"):
        games.lazy().select(ended).collect(engine=engine)
    with pytest.raises(TypeError, match="all be"):
        columns.endings(pl.col("how"), "pgn", result=games["r"])
