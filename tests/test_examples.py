"""The README, the manual and examples/ do what they show."""

import ast
import doctest
import gzip
import itertools
import random
import re
import runpy
import shutil
import subprocess
import sys

import pytest
from support import ROOT

from gamenote import BATTLESHIP, ChessGame, LargeTile, LargeTileSet, Layouts

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if b">>>" in p.read_bytes()], ids=lambda page: page.name
)
def test_the_examples_on_a_page(page, tmp_path, monkeypatch):
    (tmp_path / "examples").mkdir()
    shutil.copy(ROOT / "examples" / "games.pgn", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    for library in re.findall(r">>> import (\w+)", text) + ["pandas"] * ("columns." in text):
        pytest.importorskip(library)
    for library in ["font_roboto", "resvg_py"] * (".png(" in text):
        pytest.importorskip(library)
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = (page.parent / (path or page.name)).read_text(encoding="utf-8")
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.lower().replace("-", " ")


def test_the_front_pages_pictures_are_what_gamenote_draws():
    (shots,) = re.findall(r">>> shots \|?= (.+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    drawn = Layouts(BATTLESHIP, ast.literal_eval(shots))._repr_svg_()
    assert (ROOT / "docs" / "odds.svg").read_text(encoding="utf-8").strip() == drawn
    drawn = ChessGame("1. f3 e5 2. g4 Qh4#")._repr_svg_()
    assert (ROOT / "docs" / "chess.svg").read_text(encoding="utf-8").strip() == drawn


def run_example(name, *arguments, typed=""):
    command = [sys.executable, ROOT / "examples" / name, *arguments]
    return subprocess.run(
        command, input=typed, capture_output=True, text=True, check=True, timeout=300
    ).stdout


def test_chess_in_a_terminal_is_saved_and_resumed(tmp_path):
    path = tmp_path / "game.pgn"

    def play(typed):
        return run_example("terminal_chess.py", "--save", path, "--seed", "1", typed=typed)

    shown = play("undo\nnf4\nmoves\nd4\nundo\nE2 E4\nquit\n")
    assert all(text in shown for text in ("it has no move", "no legal move fits", "Na3 Nc3 Nf3"))
    assert "Resuming 1. e4 " in play("nf3\n")
    assert ChessGame(path.read_text()).moves("san")[::2] == ["e4", "Nf3"]
    path.write_text("1. f3 e5")
    assert "The bot wins: checkmate" in play("g4\n")


def test_the_tour():
    assert "39,262,080 deals remain" in run_example("tour.py")


def test_the_longest_train_is_the_best_of_every_order():
    longest_train = runpy.run_path(ROOT / "examples" / "mexican_train.py")["longest_train"]

    def playable_start(tiles, end):
        for tile in tiles:
            if end not in tile.faces:
                return
            end = tile.pips - end
            yield tile

    def worth(train):
        return len(train), sum(tile.pips for tile in train)

    rng = random.Random(0)
    high_tiles = [tile for tile in LargeTile.all() if tile.low >= 8]
    for hand in (rng.sample(high_tiles, 6) for _ in range(20)):
        trains = {(*playable_start(order, 12),) for order in itertools.permutations(hand)}
        train = longest_train(LargeTileSet(hand), 12)
        assert train in trains
        assert worth(train) == max(map(worth, trains))


def test_the_mexican_train_takes_a_typed_hand():
    assert "Train: [12|9][9|4][4|4]\n" in run_example("mexican_train.py", "4|9, 4|4, 9|12, 7|1")
    assert "Train: [12|" in run_example("mexican_train.py")


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["block", "all-fives"])
def test_the_domino_bot_clearly_beats_random_play(rules):
    pytest.importorskip("tqdm")
    report = run_example("domino_bot.py", "--rules", rules, "--games", "100")
    low = re.search(r"95% interval ([\d.]+)%", report)[1]
    assert float(low) > 55


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "rules", "games", "expected"),
    [
        ("islands_bot.py", "islands", 100, [60.7, 61.6]),
        ("battleship_bot.py", "classic", 40, [44.6, 44.9]),
        ("battleship_bot.py", "russian", 3, [55.9, 57.4]),
        ("battleship_bot.py", "6x6", 50, [17.2, 21.2]),
    ],
)
def test_both_bots_need_about_as_many_shots_as_the_manual_says(bot, rules, games, expected):
    pytest.importorskip("tqdm")
    report = run_example(bot, "--rules", rules, "--games", str(games))
    means = re.findall(r"(?:Fleet.best|density): (\S+) \(95% interval", report)
    assert list(map(float, means)) == pytest.approx(expected, rel=0.12)


def run_notebook(name, tmp_path, download=None):
    """What it shows: the forms of its outputs, and all their text."""
    for library in "ipykernel", "matplotlib", "pandas", "pyarrow", "tqdm":
        pytest.importorskip(library)
    nbclient = pytest.importorskip("nbclient")
    notebook = pytest.importorskip("nbformat").read(ROOT / "examples" / name, 4)
    if download:
        first = next(cell for cell in notebook.cells if cell.cell_type == "code")
        first.source = first.source.replace("PGN = None", f"PGN = {download!r}")
    nbclient.NotebookClient(
        notebook, timeout=300, resources={"metadata": {"path": tmp_path}}
    ).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [form for output in outputs for form in output.get("data", {})], str(outputs)


@pytest.mark.slow
@pytest.mark.notebook
def test_the_notebook_of_positions(tmp_path):
    shown, text = run_notebook("positions.ipynb", tmp_path)
    assert (shown.count("image/png"), shown.count("image/svg+xml")) == (2, 2)
    assert "300 of 300 games were replayed" in text
    assert "inputs: (256, 17, 8, 8), masks: (256, 1968), targets: (256,)" in text


@pytest.mark.slow
@pytest.mark.notebook
def test_the_notebook_of_positions_on_a_download(tmp_path):
    """It takes two batches, mixes variants, and has neither clocks nor time controls."""
    games = (ROOT / "examples" / "games.pgn").read_bytes()
    games += b'\n[Variant "Crazyhouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 1-0\n\n'
    (tmp_path / "mine.pgn.gz").write_bytes(gzip.compress(games * 6000))
    shown, text = run_notebook("positions.ipynb", tmp_path, download="mine.pgn.gz")
    assert (shown.count("image/png"), shown.count("image/svg+xml")) == (1, 2)
    assert "18,000 of 24,000 games were replayed" in text
    assert "Too few moves in this file have clock comments" in text
    assert not (tmp_path / "made-up-games.pgn").exists()


@pytest.mark.slow
@pytest.mark.notebook
def test_the_notebook_of_tokens(tmp_path):
    shown, text = run_notebook("analysis.ipynb", tmp_path)
    assert shown.count("image/png") == 2
    assert "6,000 of 6,000 games are labelled" in text
    assert "row 1207: invalid tile '4-Jun'" in text
    assert (tmp_path / "log.parquet").exists()
