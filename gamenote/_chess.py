"""Finds the CGSN statuses of a python-chess board."""

from typing import Any

from gamenote._core import Position, from_position
from gamenote._statuses import Status


def from_chess(board: Any) -> list[Status]:
    """Every inferable status that holds for a python-chess Board, in the order of statuses().

    The definitions are CGSN's: 'stale' is the ordinary state of a king, a mated king is also in
    'check', and a side with no pseudo-legal move has 'nomove' but no mate. Variants are refused.
    """
    variant = getattr(type(board), "uci_variant", None)
    if variant != "chess":
        given = f"the variant {variant!r}" if variant else type(board).__name__
        raise TypeError(f"board must be a chess.Board of standard chess or Chess960, not {given}")
    fen = board.fen(shredder=True, en_passant="fen")
    return from_position(Position(fen, "fen"), rules="chess")
