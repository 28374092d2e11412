"""CGSN's inferable statuses, with python-chess supplying the rules."""


def statuses_of(board):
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
    sides = [(board.kings & pieces, pieces) for pieces in board.occupied_co]
    holds = {
        "check": any(attacked for attacked, _ in attacks),
        "stale": any(not attacked for attacked, _ in attacks),
        "checkmate": (True, True) in attacks,
        "stalemate": (False, True) in attacks,
        "nomove": not moves,
        "bareking": any(king and pieces.bit_count() == 1 for king, pieces in sides),
        "mareking": any(not king for king, _ in sides),
        "insufficient": board.is_insufficient_material(),
    }
    return [status for status in holds if holds[status]]


def _is_attacked_after(board, move, king):
    mover = board.turn
    other_kings = board.kings & board.occupied_co[mover] & ~(1 << king)
    board.push(move)
    if move.from_square == king:  # castling does not end on move.to_square in Chess960
        king = (board.kings & board.occupied_co[mover] & ~other_kings).bit_length() - 1
    attacked = board.is_attacked_by(not mover, king)
    board.pop()
    return attacked
