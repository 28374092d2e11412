"""A short tour of gamenote. It needs nothing else."""

import random

import gamenote
from gamenote import (
    ISLANDS,
    Coord,
    CoordSet,
    Deals,
    Fleet,
    Layouts,
    NotationError,
    Pin,
    Position,
    Tile,
    TileSet,
    cgsn,
    grid,
)

print(f"gamenote {gamenote.__version__}\n")

rook = Pin("+R")
print(f"{rook} is an {rook.state} {rook.type} of the {rook.side} player.")
print(f"Captured in shogi, it becomes {rook.normalize().flip()}.")

tile = Tile.parse("[4|6]", strict=False)
print(
    f"{tile} has {tile.pips} pips and the id {tile.id}; played on a 6, it leaves a {tile.other(6)}."
)

square = Coord.parse("B9", letter="row")
print(f"B9 is {square!r}, square {square.square}.")
print(f"Lichess's 'outoftime' is {cgsn.convert('outoftime', 'lichess')!r}.")

try:
    Tile.parse("4-Jun", strict=False)
except NotationError as error:
    print(f"\n{error.reason}: {error}\n")

hand = TileSet("0-0 3-1 4-2 5-0 5-5 6-3 6-4")
deals = Deals(~hand, [7, 7, 7], [TileSet.full().matching(6), TileSet(), TileSet()])
print(f"Holding {hand}, you can answer a 5 with {hand.matching(5)}.")
print(f"If the next player has no 6, {len(deals):,} deals remain.")
print(f"In one of them, that player holds {random.Random(0).choice(deals)[0]}.")

shots = {Coord(4, 5): "miss", Coord(5, 4): "miss", Coord(5, 5): "hit"}
islands = Fleet(ISLANDS)
print("", grid({"o": CoordSet(shots), "X": CoordSet("5 5")}, letter="row"), sep="\n")
print(f"{Layouts(islands, shots).total:,} ways to hide the islands remain.")
print(f"Shoot at {islands.best(shots)}.\n")

ending = Position("7k/5Q2/6K1/8/8/8/8/8 b - - 0 60", "fen")
print(f"In {ending}, there is a {ending.at('f7')} on f7.")
print(f"Its statuses, by material alone: {cgsn.from_position(ending, terminal=['K'])}.")
print(f"With the sides changed it is {ending.flip()}, whose key is {ending.flip().key:016x}.")
