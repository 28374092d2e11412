"""Play Battleship against a bot that knows the odds. Type help at any time, or quit to stop.

The game is saved after every turn if you give --save FILE, and goes on from there next time.
"""

import argparse
import json
import random
import re
import shutil
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from hunting import RULES, board

from gamenote import Coord, CoordSet, Fleet, NotationError, grid

Answer = TypeVar("Answer")
Layout = dict[str, CoordSet]

MENU = """\
Which rules?
  1  classic  10x10, five ships, which may touch
  2  russian  10x10, ten ships, which may not touch, even at a corner
  3  6x6      seven ships, which may not touch, even at a corner"""
RULES_HELP = "Type the number or the name of the rules that you want."
AGAIN_HELP = (
    "Type y if a player who hits fires again at once, or n if the players always take turns."
)
WHO_PLACES_HELP = "Type y to choose where your ships lie, or n to have them placed at random."
PLACING_HELP = """\
Type the two ends of the ship, such as a1-a3. For a ship of one square, type only that square.
Type undo to take back the last ship, or random to have your whole fleet placed for you."""
SHOOTING_HELP = """\
You and the bot fire in turn, and the first to sink every ship wins.
To fire, type a row's letter and a column's number, such as b4.
On the boards, o is a miss, X is a hit, * is a sunk ship and # is a ship that has not been hit."""
NO_TOUCHING_HELP = "Ships may not touch, even at a corner, so ~ marks the water around a sunk ship."
TWO_ENDS = re.compile(r"([a-z]\d+)\s*(?:to|,)?\s*([a-z]\d+)")  # such as "a1 a3" or "a1 to a3"
FAULTS = {
    "off_board": "That is not on the board.",
    "wrong_shape": "This ship takes {size}, as {example} does.",
    "overlapping_ships": "Another ship is already there.",
    "touching_ships": "Ships may not touch, even at a corner.",
}


class Mistake(Exception):
    """What is wrong with an answer, in words for the player."""


class Quit(Exception):
    """The player wants to stop."""


def say(text: str) -> None:
    """Print each line so that it breaks between words."""
    width = shutil.get_terminal_size().columns - 1
    for line in text.split("\n"):
        print(textwrap.fill(line, width, break_on_hyphens=False))


def length(fleet: Fleet, name: str) -> int:
    return len(fleet[name][0])


def in_words(squares: int) -> str:
    return "1 square" if squares == 1 else f"{squares} squares"


def title(fleet: Fleet, name: str) -> str:
    """Ships that were given as lengths are called ship1 and so on, which tells a player nothing."""
    return f"{length(fleet, name)}-square ship" if name.startswith("ship") else name


def union(ships: Mapping[str, CoordSet]) -> CoordSet:
    return CoordSet(square for ship in ships.values() for square in ship)


@dataclass
class Sea:
    """One player's ships, and the other's shots at them."""

    fleet: Fleet
    ships: Layout
    shots: dict[Coord, str] = field(default_factory=dict)

    def sunk(self) -> Layout:
        return {name: ship for name, ship in self.ships.items() if name in self.shots.values()}

    def is_lost(self) -> bool:
        return self.sunk() == self.ships

    def fire(self, square: Coord) -> str:
        outcome = self.shots[square] = self.fleet.outcome(self.ships, self.shots, square)
        news = f"{title(self.fleet, outcome)} sunk" if outcome in self.fleet else outcome
        return f"{square.label('row')}: {news}."

    def was_hit(self, square: Coord) -> bool:
        return self.shots[square] != "miss"

    def picture(self, *, show_ships: bool) -> str:
        ships, tried = union(self.ships), CoordSet(self.shots)
        sunk = union(self.sunk())
        marks = {
            "~": CoordSet()
            if self.fleet.touching
            else sunk.neighbors(diagonal=True) & board(self.fleet),
            "#": ships if show_ships else CoordSet(),
            "o": tried,
            "X": tried & ships,
            "*": sunk,
        }
        return grid(marks, letter="row", size=self.fleet.size)

    def to_json(self) -> dict[str, object]:
        return {"ships": self.ships, "shots": list(self.shots.items())}

    @classmethod
    def from_json(cls, fleet: Fleet, saved: object) -> Self:
        """Fire the saved shots again, so that a damaged file is noticed."""
        match saved:
            case {"ships": dict(ships), "shots": list(shots)}:
                sea = cls(fleet, fleet.check(ships))
                for square, _ in shots:
                    sea.fire(Coord(square))
                if list(sea.shots.values()) == [outcome for _, outcome in shots]:
                    return sea
        raise ValueError("its ships and shots do not agree")


@dataclass
class Game:
    rules: str
    mine: Sea
    theirs: Sea
    again: bool  # whether a hit earns another shot

    def is_over(self) -> bool:
        return self.mine.is_lost() or self.theirs.is_lost()

    def show(self) -> None:
        left = ["Your shots", *self.theirs.picture(show_ships=self.is_over()).splitlines()]
        right = ["Your fleet", *self.mine.picture(show_ships=True).splitlines()]
        width = len(left[-1]) + 6
        print("", *(a.ljust(width) + b for a, b in zip(left, right, strict=True)), sep="\n")

    def save(self, path: Path) -> None:
        """Write a temporary file and then rename it, so that a crash cannot damage the save."""
        seas = [self.mine.to_json(), self.theirs.to_json()]
        saved = {"rules": self.rules, "again": self.again, "seas": seas}
        temporary = path.with_name(path.name + ".new")
        temporary.write_text(json.dumps(saved, default=str))
        temporary.replace(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        match saved := json.loads(path.read_text()):
            case {"rules": str(rules), "seas": [mine, theirs]} if rules in RULES:
                again = saved.get("again") is True
            case [mine, theirs]:  # A file that names no rules holds a classic game.
                rules, again = "classic", False
            case _:
                raise ValueError("it does not hold the rules and two fleets")
        return cls(
            rules, Sea.from_json(RULES[rules], mine), Sea.from_json(RULES[rules], theirs), again
        )


def ask(prompt: str, read: Callable[[str], Answer], help_text: str) -> Answer:
    """Ask until `read` takes the answer without raising Mistake."""
    while True:
        text = input(prompt).strip().lower()
        if text in ("quit", "exit", "q"):
            raise Quit
        if text in ("help", "?"):
            say(f"{help_text}\nType quit to stop.")
            continue
        try:
            return read(text)
        except Mistake as mistake:
            say(str(mistake))


def read_rules(text: str) -> str:
    for number, name in enumerate(RULES, 1):
        if (text or "1") in (str(number), name):
            return name
    raise Mistake("Type 1, 2 or 3.")


def read_yes(text: str) -> bool:
    if text not in ("y", "yes", "n", "no", ""):
        raise Mistake("Type y or n.")
    return text.startswith("y")


def read_shot(sea: Sea, text: str) -> Coord:
    corner = Coord(*sea.fleet.size).label("row")
    advice = f"Type a square from A1 to {corner}, such as b4."
    try:
        square = Coord.parse(text, strict=False, letter="row")
    except NotationError:
        raise Mistake(advice) from None
    if square not in board(sea.fleet):
        raise Mistake(advice)
    if square in sea.shots:
        raise Mistake(f"You have already shot at {square.label('row')}.")
    return square


def leaves_room(fleet: Fleet, ships: Layout) -> bool:
    """Whether the other ships may still fit. To find out, pretend that these have been sunk."""
    shots: dict[Coord, str] = {}
    for name, ship in ships.items():
        shots |= dict.fromkeys(ship, "hit") | {max(ship): name}
    try:
        fleet.probabilities(shots)
    except NotationError as error:
        return error.reason != "no_layouts"
    return True


def example(size: int) -> str:
    return "a1" if size == 1 else f"a1-a{size}"


def read_ship(fleet: Fleet, ships: Layout, name: str, rng: random.Random, text: str) -> Layout:
    """The player's ships after one more answer."""
    if text == "random":
        return fleet.place(rng)
    if text == "undo":
        if not ships:
            raise Mistake("You have not placed a ship yet.")
        return dict(list(ships.items())[:-1])
    size = length(fleet, name)
    if ends := TWO_ENDS.fullmatch(text):
        text = "-".join(ends.groups())
    try:
        ship = CoordSet.parse(text, strict=False, letter="row")
        ships = fleet.check({**ships, name: ship}, partial=True)
    except NotationError as error:
        advice = "Type where the ship lies, such as {example}. It must be in one row or column."
        message = FAULTS.get(error.reason, advice)
        raise Mistake(message.format(size=in_words(size), example=example(size))) from None
    if not leaves_room(fleet, ships):
        raise Mistake("That leaves no room for your other ships.")
    return ships


def place_by_hand(fleet: Fleet, rng: random.Random) -> Layout:
    say(PLACING_HELP)
    ships: Layout = {}
    while len(ships) < len(fleet):
        name = list(fleet)[len(ships)]
        print(f"\n{Sea(fleet, ships).picture(show_ships=True)}")
        prompt = f"Place your {title(fleet, name)}, such as {example(length(fleet, name))}: "
        ships = ask(prompt, partial(read_ship, fleet, ships, name, rng), PLACING_HELP)
    return ships


def new_game(rules: str | None, again: bool, rng: random.Random) -> Game:
    if rules is None:
        print(MENU)
        rules = ask("Your choice [1]: ", read_rules, RULES_HELP)
        again = again or ask("Does a hit earn another shot? [y/N]: ", read_yes, AGAIN_HELP)
    fleet = RULES[rules]
    theirs = fleet.place(rng)
    by_hand = ask("Place your own ships? [y/N]: ", read_yes, WHO_PLACES_HELP)
    mine = place_by_hand(fleet, rng) if by_hand else fleet.place(rng)
    return Game(rules, Sea(fleet, mine), Sea(fleet, theirs), again)


def shooting_help(game: Game) -> str:
    touching = "Ships may touch." if RULES[game.rules].touching else NO_TOUCHING_HELP
    return f"{SHOOTING_HELP}\n{touching}" + " A hit earns another shot." * game.again


def play_turn(game: Game, rng: random.Random) -> None:
    fleet, theirs = RULES[game.rules], game.theirs
    afloat = ", ".join(str(length(fleet, name)) for name in fleet if name not in theirs.sunk())
    print(f"Lengths of the bot's ships still afloat: {afloat}")
    square = ask("Your shot: ", partial(read_shot, theirs), shooting_help(game))
    print("You fire at", theirs.fire(square))
    is_bots_turn = not (theirs.is_lost() or (game.again and theirs.was_hit(square)))
    while is_bots_turn and (reply := fleet.best(game.mine.shots, rng=rng)):
        print("The bot fires at", game.mine.fire(reply))
        is_bots_turn = game.again and game.mine.was_hit(reply)


def play(game: Game, rng: random.Random, path: Path | None) -> None:
    say(f"\n{shooting_help(game)}")
    while True:
        if path:
            game.save(path)
        game.show()
        if game.is_over():
            break
        play_turn(game, rng)
    winner, sea = ("You win", game.theirs) if game.theirs.is_lost() else ("The bot wins", game.mine)
    print(f"{winner} in {len(sea.shots)} shots.")
    if path:
        print(f"To start a new game, delete {path} or save to another file.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=str.lower, choices=RULES, help="asked for if not given")
    parser.add_argument("--again", action="store_true", help="a hit earns another shot")
    parser.add_argument("--save", type=Path, metavar="FILE", help="where the game is kept")
    parser.add_argument("--seed", type=int, help="makes the random choices repeatable")
    arguments = parser.parse_args()
    path, rng, game = arguments.save, random.Random(arguments.seed), None
    if path and not path.parent.is_dir():
        parser.error(f"cannot save the game: there is no folder {path.parent}")
    if path and path.exists():
        try:
            game = Game.load(path)
        except (OSError, TypeError, ValueError) as error:
            parser.error(f"{path} is not a saved game: {error}")
        if arguments.rules not in (None, game.rules):
            parser.error(f"{path} holds a {game.rules} game; leave out --rules to resume it")
        if arguments.again and not game.again:
            parser.error(
                f"{path} holds a game with one shot a turn; leave out --again to resume it"
            )
    print("Battleship. Type help at any time, or quit to stop.")
    try:
        play(game or new_game(arguments.rules, arguments.again, rng), rng, path)
    except (Quit, EOFError, KeyboardInterrupt):
        print(
            f"\nGoodbye. The game is saved in {path}." if path and path.exists() else "\nGoodbye."
        )
    except OSError as error:
        parser.error(f"cannot save the game: {error}")


if __name__ == "__main__":
    main()
