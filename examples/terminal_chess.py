"""Play chess in a terminal, against a bot that picks one of its legal moves at random.

Type a move as you like, such as e4, nf3 or e2 e4. The game is saved after every move, so running
this again resumes it.
"""

import argparse
import random
from pathlib import Path

from gamenote import ChessGame, NotationError

HELP = "Type a move, or one of: moves, undo, quit."
WINNERS = {"first": "You win", "second": "The bot wins", "draw": "It is a draw"}


def show(game: ChessGame) -> None:
    squares = [str(pin or ".") for pin in game.position.squares]
    for row in range(8):
        print(8 - row, "", *squares[8 * row : 8 * row + 8])
    print("  ", *"abcdefgh")


def bots_turn(game: ChessGame, rng: random.Random) -> ChessGame:
    """It gives mate if it can."""
    moves = sorted(game.legal_moves("san"))
    move = rng.choice([move for move in moves if move.endswith("#")] or moves)
    print(f"The bot plays {move}.")
    return game.play(move)


def players_turn(game: ChessGame) -> ChessGame | None:
    """Asks until the game changes. Returns None if the player leaves."""
    show(game)
    while True:
        try:
            text = input("Check! Your move: " if game.is_check else "Your move: ").strip()
        except (EOFError, KeyboardInterrupt):
            return None
        try:
            match text.lower():
                case "quit":
                    return None
                case "moves":
                    print(*sorted(game.legal_moves("san")))
                case "undo":
                    return game.undo().undo()
                case _:
                    return game.play(text)
        except NotationError as error:
            print(error, HELP, sep="\n")


def save(game: ChessGame, path: Path) -> None:
    """The file is replaced in one step, so an interruption cannot leave half a game."""
    draft = path.with_name(path.name + ".part")
    draft.write_text(f"{game}\n", encoding="utf-8")
    draft.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", type=Path, default=Path("terminal-chess.pgn"), help="the file")
    parser.add_argument("--seed", type=int, help="makes the bot's choices repeatable")
    options = parser.parse_args()
    rng = random.Random(options.seed)
    try:
        game = ChessGame(options.save.read_text(encoding="utf-8") if options.save.exists() else "")
    except ValueError as error:
        parser.error(f"{options.save} cannot be resumed: {error}")
    print(f"Resuming {game}" if game.moves() else "You are White.", HELP, sep="\n")
    while (winner := game.winner) is None:
        played = players_turn(game) if game.turn == "first" else bots_turn(game, rng)
        if played is None:
            print(f"\nThe game is in {options.save}." if game.moves() else "")
            return
        game = played
        save(game, options.save)
    show(game)
    print(f"{WINNERS[winner]}: {game.ending}. For a new game, delete {options.save}.")


if __name__ == "__main__":
    main()
