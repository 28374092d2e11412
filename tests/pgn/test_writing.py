"""write_pgn gives files that read_pgn and python-chess read back, or refuses the row."""

import datetime
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import played_games
from support import refused

from gamenote import ChessGame, NotationError

pa = pytest.importorskip("pyarrow")
from gamenote import columns  # noqa: E402
from gamenote.columns._pgn.compression import FORMATS  # noqa: E402

GAMES = {
    "game": [4, 2],
    "Event": ['the "Open" \\ Tromsø', None],
    "Result": ["1-0", None],
    "WhiteRatingDiff": [7, -7],
    "movetext": ["1. e4 {a\n\nb}\r\n\r\ne5", "1. d4 0-1"],
}
TEXT = (
    '[Event "the \\"Open\\" \\\\ Tromsø"]\n[Result "1-0"]\n[WhiteRatingDiff "+7"]\n\n'
    '1. e4 {a\n\nb}\ne5 1-0\n\n[WhiteRatingDiff "-7"]\n\n1. d4 0-1\n\n'
)


def written(games):
    columns.write_pgn(games, file := io.StringIO())
    return file.getvalue()


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow", "duckdb"])
def test_a_table_of_every_library(library):
    module, table = pytest.importorskip(library), pa.table(GAMES)
    if library != "pyarrow":
        table = module.from_arrow(table) if library == "duckdb" else module.DataFrame(GAMES)
    assert written(table) == written(GAMES) == TEXT
    assert written(iter([table, table])) == TEXT * 2


@pytest.mark.parametrize("suffix", ["", *FORMATS])
def test_a_path_is_compressed_by_its_suffix(suffix, tmp_path):
    library = pytest.importorskip(FORMATS[suffix].module) if suffix else io
    columns.write_pgn(GAMES, path := tmp_path / f"games.pgn{suffix}")
    with library.open(path, "rb") as file:
        assert file.read() == TEXT.encode()
    assert columns.read_pgn(path, library="pyarrow")["Event"].to_pylist() == GAMES["Event"]


@pytest.mark.parametrize(
    ("result", "movetext", "expected"),
    [
        (None, "", "*"),
        ("?", "1. e4", "1. e4 *"),
        ("white", "1. e4", "1. e4 *"),
        ("0-0", "1. e4", "1. e4 *"),
        ("--+", "1. e4", "1. e4 *"),
        ("1/2-0", "1. e4", "1. e4 1/2-0"),
        ("+/-", "+/- {nobody came}", "+/- {nobody came}"),
        ("1-0", "1. e4 ; good", "1. e4 ; good\n1-0"),
        ("1-0", "1. e4\n% good", "1. e4\n% good\n1-0"),
        ("1-0", "1. e4 (1. d4 *)", "1. e4 (1. d4 *) 1-0"),
        ("1-0", "['e4', 'e5']", "'e4', 'e5' 1-0"),
    ],
)
def test_moves_get_a_closing_result(result, movetext, expected):
    text = written({"Site": ["?"], "Result": [result], "movetext": [movetext]})
    assert text.endswith(f"]\n\n{expected}\n\n")


def test_cells_that_are_not_text():
    cells = [datetime.date(2026, 1, 31), 1500.0, float("nan"), 0.5, b"x", True]
    text = written({"Tag": cells, "movetext": ["*"] * 6})
    found = columns.read_pgn(io.StringIO(text), library="pyarrow")["Tag"].to_pylist()
    assert found == ["2026.01.31", "1500", None, "0.5", "x", "True"]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"Site": 'x"]\n[White "y'}, "line break"),
        ({"Site": "x\ry"}, "line break"),
        ({"Site": "\0"}, "NUL"),
        ({"movetext": "1. e4 1-0 1-0"}, "end early"),
        ({"movetext": "1. e4 1-0 0-1"}, "end early"),
        ({"movetext": None}, "needs one"),
        ({"movetext": "1. e4 \0"}, "NUL"),
        ({"movetext": "1. e4 1-0 e5"}, "end early"),
        ({"movetext": '[White "y"] 1. e4'}, "end early"),
        ({"movetext": '1. e4\n[White "y"]'}, "end early"),
        ({"movetext": "1. e4 e5\n\n1. d4"}, "end early"),
        ({"movetext": "1. e4 {"}, "swallow"),
        ({"movetext": "1. e4 (1. d4"}, "swallow"),
        ({"movetext": "{" + "x" * (16 << 20) + "}"}, "16 MB"),
        ({"Site": "x" * (16 << 20)}, "16 MB"),
    ],
)
def test_a_bad_row_leaves_the_file_as_it_was(cells, cause, tmp_path):
    good = {"Site": "Oslo", "movetext": "1. e4"}
    (path := tmp_path / "games.pgn").write_bytes(b"before")
    with pytest.raises(NotationError, match=f"^row 2: .*{cause}"):
        columns.write_pgn((pa.Table.from_pylist([row]) for row in (good, good, good | cells)), path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"before")


@pytest.mark.parametrize(
    "names",
    [
        ["fen"],
        ["initialFen"],
        ["whiteelo"],
        ["Eco", "ECO"],
        ["MoveText"],
        ["a b"],
        ['a"'],
        [""],
        [7],
    ],
)
def test_a_column_that_would_not_come_back(names):
    with refused("invalid_pgn", "invalid column"):
        written({name: ["x"] for name in names} | {"movetext": ["*"]})


def test_other_arguments_that_do_not_fit(tmp_path):
    with refused("invalid_option", "ZIP"):
        columns.write_pgn(GAMES, tmp_path / "games.zip")
    for games in ["1. e4"], {"pgn": ["1. e4"]}:
        with pytest.raises(TypeError, match="a column 'movetext'"):
            written(games)
    with refused("invalid_pgn", "row 1: .* no tag"):
        written({"Result": ["0-0", None], "movetext": ["0-0", "1. e4"]})
    with pytest.raises(FileNotFoundError, match=r"missing'$"):
        columns.write_pgn(GAMES, tmp_path / "missing" / "games.pgn")


def test_a_chess_game_brings_its_own_start():
    start = "1r2k3/8/8/8/8/8/8/1R2K3 w Bb - 0 1"
    games = [ChessGame("O-O-O", start=start), ChessGame(start=start), ChessGame("e4"), ChessGame()]
    found = columns.read_pgn(io.StringIO(written({"movetext": games})), library="pyarrow")
    assert found["Variant"].to_pylist() == ["Chess960", "Chess960", None, None]
    assert columns.replay(found).to_pylist() == [str(game.position) for game in games]
    for game, other in (games[0], games[2]), (games[2], games[0]):
        with refused("invalid_pgn", "invalid FEN .* ChessGame has"):
            written({"FEN": [str(other.start)], "movetext": [game]})


def test_a_file_that_is_replaced_keeps_its_mode(tmp_path):
    (path := tmp_path / "games.pgn").touch(0o600)
    mode = path.stat().st_mode
    columns.write_pgn(GAMES, path)
    assert path.stat().st_mode == mode


PIECES = ["1. ", "e4 ", "1-0", "0-0", "\n", "\n\n", '[Site "x"]', *'{}();%*["\\]é']


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.text('a"\\[] é', max_size=6))
def test_what_is_written_comes_back_between_its_neighbours(movetext, value):
    games = pa.table({"Event": ["A", value, "C"], "movetext": ["1. d4", movetext, "1. c4"]})
    try:
        text = written(games)
    except NotationError as error:
        assert (error.row, error.reason) == (1, "invalid_moves")  # noqa: PT017
        assert set(movetext) & set('{(*["0') or "\n\n1." in movetext
        return
    found = columns.read_pgn(io.StringIO(text), library="pyarrow")
    assert found["Event"].to_pylist() == ["A", value, "C"]
    assert found["Site"].null_count == 3
    if not columns.problems(games, "game"):
        assert columns.plies(found)["move"] == columns.plies(games)["move"]


def test_python_chess_reads_the_same_games():
    pgn = pytest.importorskip("chess.pgn")
    played = played_games(4)
    texts = [game.movetext(lambda board, move: board.san(move) + "\n\n")[:-1] for game in played]
    games = {
        "Variant": ["Chess960"] * 12,
        "FEN": [game.start for game in played],
        "movetext": texts,
    }
    file = io.StringIO(written(games))
    for game in played:
        found = pgn.read_game(file)
        assert (found.errors, found.end().board().fen()) == ([], game.boards[-1].fen())
    assert pgn.read_game(file) is None
