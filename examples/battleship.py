"""Play Battleship against a bot that knows the exact odds. Type a square, such as b7.

The game is saved after every turn if you give --save FILE, and goes on from there next time.
"""

import argparse
import json
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from hunting import Shots, by_layouts, has_won, outcome

from gamenote import BATTLESHIP, Coord, CoordSet, Layouts, NotationError, grid


@dataclass
class Sea:
    """One player's ships, and the other's shots at them."""

    ships: dict[str, CoordSet]
    shots: Shots

    def fire(self, square: Coord) -> str:
        announced = self.shots[square] = outcome(self.ships, self.shots, square)
        news = f"the {announced} sinks" if announced in self.ships else announced
        return f"{square.label('row')}: {news}."

    def picture(self, *, show_ships: bool) -> list[str]:
        fleet = CoordSet(square for ship in self.ships.values() for square in ship)
        shot = CoordSet(self.shots)
        marks = {
            "o": shot - fleet,
            "X": shot & fleet,
            "#": fleet - shot if show_ships else CoordSet(),
        }
        return grid(marks, letter="row").splitlines()

    def to_json(self) -> dict[str, object]:
        return {"ships": self.ships, "shots": list(self.shots.items())}

    @classmethod
    def from_json(cls, saved: dict[str, object]) -> Self:
        match saved:
            case {"ships": dict(texts), "shots": list(shots)}:
                ships = {name: CoordSet(text) for name, text in texts.items()}
                layouts = Layouts(BATTLESHIP, shots)
                if ships in layouts:
                    return cls(ships, dict(layouts.shots))
        raise ValueError("its ships and shots do not agree")


def ask(shots: Shots) -> Coord:
    while True:
        try:
            square = Coord.parse(input("Your shot: "), strict=False, letter="row")
        except NotationError as error:
            print(f"{error}\nType a letter from a to j and a number from 1 to 10, such as b7.")
            continue
        if square not in shots:
            return square
        print(f"You have already shot at {square.label('row')}.")


def show(mine: Sea, theirs: Sea) -> None:
    left = ["Your shots", *theirs.picture(show_ships=has_won(BATTLESHIP, mine.shots))]
    right = ["Your fleet", *mine.picture(show_ships=True)]
    print("", *(f"{a:38}{b}" for a, b in zip(left, right, strict=True)), sep="\n")


def save(path: Path, seas: list[Sea]) -> None:
    """Write a temporary file and then rename it, so that a crash cannot damage the last save."""
    temporary = path.with_name(path.name + ".new")
    temporary.write_text(json.dumps([sea.to_json() for sea in seas], default=str))
    temporary.replace(path)


def play(mine: Sea, theirs: Sea, path: Path | None) -> None:
    while not (has_won(BATTLESHIP, theirs.shots) or has_won(BATTLESHIP, mine.shots)):
        show(mine, theirs)
        print("You fire at", theirs.fire(ask(theirs.shots)))
        if not has_won(BATTLESHIP, theirs.shots):
            print("The bot fires at", mine.fire(by_layouts(BATTLESHIP, mine.shots)))
        if path:
            save(path, [mine, theirs])
    show(mine, theirs)
    winner = "You win" if has_won(BATTLESHIP, theirs.shots) else "The bot wins"
    print(f"{winner} in {len(theirs.shots)} shots.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", type=Path, metavar="FILE")
    parser.add_argument("--seed", type=int)
    arguments = parser.parse_args()
    if arguments.save and arguments.save.exists():
        try:
            mine, theirs = map(Sea.from_json, json.loads(arguments.save.read_text()))
        except (OSError, TypeError, ValueError) as error:
            parser.error(f"{arguments.save} is not a saved game: {error}")
    else:
        rng, layouts = random.Random(arguments.seed), Layouts(BATTLESHIP)
        mine, theirs = (Sea(rng.choice(layouts), {}) for _ in range(2))
    try:
        play(mine, theirs, arguments.save)
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")
    except OSError as error:
        parser.error(f"cannot save the game: {error}")


if __name__ == "__main__":
    main()
