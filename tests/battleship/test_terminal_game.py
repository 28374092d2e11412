"""examples/battleship.py, played as a person would."""

import itertools
import json
import os
import re
import subprocess
import sys

import pytest
from support import ROOT

from gamenote import CoordSet

SMALL_FLEET = ["a1-a3", "a5-a6", "c1-c2", "c4", "c6", "e1", "e3"]
CLASSIC_SHIPS = {
    "carrier": "1 1, 1 2, 1 3, 1 4, 1 5",
    "battleship": "2 1, 2 2, 2 3, 2 4",
    "cruiser": "3 1, 3 2, 3 3",
    "submarine": "4 1, 4 2, 4 3",
    "destroyer": "5 1, 5 2",
}


def play(lines, *arguments, status=0, width=200):
    command = [sys.executable, ROOT / "examples" / "battleship.py", "--seed", "1", *arguments]
    typed = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(
        command,
        input=typed,
        capture_output=True,
        text=True,
        timeout=300,
        env=os.environ | {"COLUMNS": str(width)},
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def ships_in(path, player):
    ships = json.loads(path.read_text())["seas"][player]["ships"]
    return [CoordSet(ship) for ship in ships.values()]


def labels(ships):
    return [square.label("row") for ship in ships for square in ship]


@pytest.fixture
def saved(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("choice", "lengths"),
    [
        ("", "5, 4, 3, 3, 2"),
        ("Russian", "4, 3, 3, 2, 2, 2, 1, 1, 1, 1"),
        ("3", "3, 2, 2, 1, 1, 1, 1"),
    ],
)
def test_the_player_chooses_the_rules(choice, lengths):
    shown = play(["4", choice, "n", "maybe", "n"])
    assert (shown.count("Type 1, 2 or 3."), shown.count("Type y or n.")) == (1, 1)
    assert f"still afloat: {lengths}\n" in shown
    assert ("\n J " in shown) == (choice != "3")
    assert shown.endswith("Goodbye.\n")


@pytest.mark.parametrize(
    ("before", "advice"),
    [
        ([], "name of the rules"),
        (["3"], "fires again"),
        (["3", "n"], "Type y to"),
        (["3", "n", "y"], "undo"),
        (["3", "n", "n"], "a miss"),
    ],
)
def test_help_and_quit_at_every_prompt(before, advice):
    silent = play(before)
    shown = play([*before, "Help", " QUIT ", "help"])
    assert shown.count(advice) == silent.count(advice) + 1
    assert shown.endswith("Goodbye.\n")


def test_a_typo_gets_one_line_and_costs_no_turn():
    shown = play(["n", "b4", "k1", "", "19", "g1", "fire!", "B4", "5b"], "--rules", "6x6")
    replies = re.findall(r"Your shot: (.+)\n(?=Your shot)", shown)
    advice = "Type a square from A1 to F6, such as b4."
    assert replies == [*[advice] * 5, "You have already shot at B4."]
    assert re.findall(r"You fire at (\w+)", shown) == ["B4", "B5"]


def test_the_player_places_ships_and_is_told_each_mistake(saved):
    mistakes = {
        "a1-b2": "Type where the ship lies, such as a1-a2. It must be in one row or column.",
        "e1-e3": "This ship takes 2 squares, as a1-a2 does.",
        "f6-f7": "That is not on the board.",
        "a3-a4": "Another ship is already there.",
        "b4-b5": "Ships may not touch, even at a corner.",
    }
    lines = [
        "y",
        "undo",
        "F1 to F3",
        "undo",
        "f3 f1",
        "undo",
        SMALL_FLEET[0],
        *mistakes,
        *SMALL_FLEET[1:],
    ]
    shown = play(lines, "--rules", "6x6", "--save", saved)
    replies = re.findall(r"Place your \d.*?: (.+)", shown)
    assert replies == ["You have not placed a ship yet.", *mistakes.values()]
    assert ships_in(saved, 0) == [
        CoordSet.parse(s, strict=False, letter="row") for s in SMALL_FLEET
    ]


def test_a_player_who_runs_out_of_room_is_told_and_can_have_the_ships_placed(saved):
    shown = play(["y", "b2-b4", "e2-e3", "e5-d5", "random"], "--rules", "6x6", "--save", saved)
    assert "no room for your other ships" in shown
    assert len(ships_in(saved, 0)) == 7


def test_a_game_resumes_and_can_be_won(saved):
    assert f"saved in {saved}" in play(["3", "n", "n", "quit"], "--save", saved)
    squares = labels(ships_in(saved, 1))

    def marks_on_the_left(shown):
        last_board = re.findall(r"^ [A-F] (.{18})", shown, re.MULTILINE)[-6:]
        return "".join(re.findall(r"[^ .]", "".join(last_board)))

    assert marks_on_the_left(play(squares[:2], "--save", saved)) == "XX"
    shown = play(squares[2:3], "--save", saved)
    assert "3-square ship sunk" in shown
    assert marks_on_the_left(shown).replace("~", "") == "***"
    ship = ships_in(saved, 1)[0]
    water = [c for c in ship.neighbors(diagonal=True) if c.row <= 6 and c.col <= 6]
    assert marks_on_the_left(shown).count("~") == len(water)
    assert "You win in 11 shots." in play(squares[3:], "--save", saved)
    assert "holds a 6x6 game" in play([], "--rules", "classic", "--save", saved, status=2)


def test_the_bot_wins_against_a_player_who_only_misses(saved):
    play(["3", "n", "n"], "--save", saved)
    ships = labels(ships_in(saved, 1))
    squares = [f"{row}{col}" for row in "ABCDEF" for col in range(1, 7)]
    shown = play(sorted(squares, key=ships.__contains__), "--save", saved)
    assert f"The bot wins in {shown.count('The bot fires')} shots." in shown


def test_a_file_that_names_no_rules_is_a_classic_game(saved):
    sea = {"ships": CLASSIC_SHIPS, "shots": [["9 9", "miss"], ["5 1", "hit"]]}
    saved.write_text(json.dumps([sea, sea]))
    shown = play(["i9", "e2"], "--save", saved)
    assert "already shot at I9" in shown
    assert "You fire at E2: destroyer sunk." in shown


@pytest.mark.parametrize(
    "damaged",
    [
        "not json",
        '{"rules": "salvo", "seas": [1, 2]}',
        json.dumps([{"ships": CLASSIC_SHIPS, "shots": [["9 9", "hit"]]}] * 2),
        json.dumps([{"ships": {**CLASSIC_SHIPS, "destroyer": "1 1, 1 2"}, "shots": []}] * 2),
    ],
    ids=["text", "rules", "outcome", "layout"],
)
def test_a_damaged_file_is_refused_and_kept(saved, damaged):
    saved.write_text(damaged)
    assert "is not a saved game" in play([], "--save", saved, status=2)
    assert saved.read_text() == damaged


def test_a_hit_may_earn_another_shot(saved):
    play(["3", "y", "n"], "--save", saved)
    ships = labels(ships_in(saved, 1))
    misses = [square for row in "ABCDEF" for col in "123456" if (square := row + col) not in ships]
    assert "The bot fires" not in play(ships[:4], "--save", saved)
    shots = re.findall(r"(You|The bot) fires? at ..: (.*)\.", play(misses, "--save", saved))
    for (player, outcome), (next_player, _) in itertools.pairwise(shots):
        assert (player == next_player) == (outcome != "miss")
    assert len(shots) > 11


def test_help_is_wrapped_between_words():
    wide, narrow = (play(["3", "n", "n"], width=width) for width in (200, 40))
    assert narrow.split() == wide.split()
    assert "You and the bot fire in turn, and the\nfirst to sink" in narrow
