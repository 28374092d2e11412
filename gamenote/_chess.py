"""Finds the CGSN statuses of a python-chess board, which supplies the rules of chess."""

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
    board = board.copy(stack=False)
    moves = list(board.pseudo_legal_moves)
    kings = board.kings & board.occupied_co[board.turn]
    # For each king of the mover: whether it is attacked, and whether it would be after every move.
    attacks = {
        (
            board.is_attacked_by(not board.turn, king),
            bool(moves) and all(_is_attacked_after(board, move, king) for move in moves),
        )
        for king in range(64)
        if kings >> king & 1
    }
    material = from_position(Position(board.board_fen(), "fen"), terminal=["K"])
    holds: dict[Status, bool] = {
        "check": any(attacked for attacked, _ in attacks),
        "stale": any(not attacked for attacked, _ in attacks),
        "checkmate": (True, True) in attacks,
        "stalemate": (False, True) in attacks,
        "nomove": not moves,
        "bareking": "bareking" in material,
        "mareking": "mareking" in material,
        "insufficient": board.is_insufficient_material(),
    }
    return [status for status in holds if holds[status]]


def _is_attacked_after(board: Any, move: Any, king: int) -> bool:
    mover = board.turn
    other_kings = board.kings & board.occupied_co[mover] & ~(1 << king)
    board.push(move)
    if move.from_square == king:  # castling does not end on move.to_square in Chess960
        king = (board.kings & board.occupied_co[mover] & ~other_kings).bit_length() - 1
    attacked: bool = board.is_attacked_by(not mover, king)
    board.pop()
    return attacked
