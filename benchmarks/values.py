"""One value at a time: constructing, reading, hashing and importing."""

import operator
import subprocess
import sys
from dataclasses import dataclass
from functools import partial

import bulletchess
import chess
from timing import Clock, Table, peak_bytes, print_machine, statement

from gamenote import Coord, LargeTile, Pin, Tile, cgsn


@dataclass(frozen=True, slots=True, order=True)
class PlainTile:
    high: int
    low: int
    pips: int

    def has_face(self, face: int) -> bool:
        return face == self.high or face == self.low


NAMES = {
    "Pin": Pin,
    "Tile": Tile,
    "LargeTile": LargeTile,
    "Coord": Coord,
    "cgsn": cgsn,
    "Piece": bulletchess.Piece,
    "ChessPiece": chess.Piece,
    "operator": operator,
    "s": "".join(["stale", "mate"]),
    "x": object(),
    "a": 2,
    "b": 9,
    "tile": Tile(6, 4),
    "other": Tile(6, 5),
    "plain": PlainTile(6, 4, 10),
    "plain_other": PlainTile(6, 5, 11),
}
LOOKUPS = {
    'Pin("+k")': "callable(x)",
    'Tile("6-4")': "callable(x)",
    "Coord(2, 9)": "operator.is_(a, b)",
    "cgsn.is_valid(s)": "operator.is_(a, b)",
}


def clock(code: str) -> Clock:
    return statement(code, NAMES)


def in_new_process(before: str, module: str, after: str) -> float:
    code = f"{before}\nimport {module}\nprint({after})"
    return float(subprocess.check_output([sys.executable, "-I", "-c", code]))


def import_clock(module: str) -> Clock:
    before = "from time import perf_counter as now; start = now()"
    return lambda: in_new_process(before, module, "now() - start")


def bytes_allocated(code: str) -> int:
    """The most that is ever allocated while `code` runs, beyond what an empty statement needs."""
    run, idle = (partial(eval, compile(source, "", "eval"), NAMES) for source in (code, "x"))
    run()
    return peak_bytes(run) - peak_bytes(idle)


def main() -> None:
    print_machine("bulletchess chess")
    table = Table(rounds=51)
    for code, empty in LOOKUPS.items():
        table.costs(f"`{code}`", clock(code), {f"`{empty}`": clock(empty)}, 1.5)
    for large, small in ('"12-9"', '"6-4"'), ('"12-10"', '"6-4"'), ("12, 9", "6, 4"):
        tile = {f"`Tile({small})`": clock(f"Tile({small})")}
        table.costs(f"`LargeTile({large})`", clock(f"LargeTile({large})"), tile, 1.15)
    from_chr = {"`bulletchess.Piece.from_chr`": clock('Piece.from_chr("k")')}
    from_symbol = {"`chess.Piece.from_symbol`": clock('ChessPiece.from_symbol("k")')}
    table.faster('`Pin("k")`', clock('Pin("k")'), from_chr, 2.5)
    table.faster('`Pin("k")`', clock('Pin("k")'), from_symbol, 15)
    table.faster('`Pin.parse("k")`', clock('Pin.parse("k")'), from_chr, 1)
    table.costs("`tile.pips`", clock("tile.pips"), {"slots dataclass": clock("plain.pips")}, 1.1)
    for code in "hash(tile)", "tile == other", "tile < other", "tile.has_face(4)":
        twin = code.replace("tile", "plain").replace("other", "plain_other")
        table.faster(f"`{code}`", clock(code), {"frozen dataclass": clock(twin)})
    chess_import = {"`import chess`": import_clock("chess")}
    table.costs("`import gamenote`", import_clock("gamenote"), chess_import, 0.1)

    traced = in_new_process(
        "import tracemalloc as t; t.start()", "gamenote", "t.get_traced_memory()[1]"
    )
    print(f"\n`import gamenote` allocates at most {traced / 1e3:.0f} kB.")
    print(f"The first four calls allocate {sum(map(bytes_allocated, LOOKUPS))} bytes.")


if __name__ == "__main__":
    main()
