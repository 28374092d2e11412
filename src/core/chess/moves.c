#include "moves.h"

/* Where pieces can go */

static uint64_t pawn_destinations(const gn_chess_position *position, int from)
{
    int side = position->turn;
    uint64_t empty = ~gn_occupied(position);
    uint64_t steps = gn_step_forward(gn_square_bit(from), side) & empty;
    /* A pawn that was set up on its first rank may take two steps too, as in python-chess. */
    uint64_t first_two_ranks = gn_home_rank(side) | gn_step_forward(gn_home_rank(side), side);
    if (first_two_ranks & gn_square_bit(from)) {
        steps |= gn_step_forward(steps, side) & empty;
    }
    uint64_t targets = position->sides[!side];
    if (position->en_passant != GN_ABSENT) {
        targets |= gn_square_bit(position->en_passant);
    }
    return steps | (gn_pawn_attacks(side, from) & targets);
}

uint64_t gn_destinations(const gn_chess_position *position, int from)
{
    int kind = position->board.squares[from] & GN_KIND_BITS;
    uint64_t squares = gn_piece_reach(kind, from) & ~position->sides[position->turn];
    uint64_t occupied = gn_occupied(position);
    switch (kind) {
    case GN_PAWN:
        return pawn_destinations(position, from);
    case GN_KNIGHT:
        return squares;
    case GN_KING:
        return squares | gn_castling_targets(position, from);
    default:
        return squares & (gn_rook_attacks(from, occupied) | gn_bishop_attacks(from, occupied));
    }
}

/* Searching for one move */

bool gn_has_move(const gn_chess_position *position)
{
    for (uint64_t pieces = position->sides[position->turn]; pieces; pieces &= pieces - 1) {
        if (gn_destinations(position, gn_lowest_bit(pieces))) {
            return true;
        }
    }
    return false;
}

static bool is_safe(const gn_chess_position *position, gn_move move, int king)
{
    return move.type == GN_CASTLING_MOVE || gn_is_safe_after(position, move, king);
}

static bool has_safe_move_of(const gn_chess_position *position, uint64_t pieces, int king)
{
    for (; pieces; pieces &= pieces - 1) {
        int from = gn_lowest_bit(pieces);
        for (uint64_t squares = gn_destinations(position, from); squares; squares &= squares - 1) {
            if (is_safe(position, gn_move_to(position, from, gn_lowest_bit(squares)), king)) {
                return true;
            }
        }
    }
    return false;
}

bool gn_has_safe_move(const gn_chess_position *position, int king)
{
    /* The king is tried first, since it is the likeliest piece to answer a check. */
    uint64_t others = position->sides[position->turn] & ~gn_square_bit(king);
    return has_safe_move_of(position, gn_square_bit(king), king) ||
           has_safe_move_of(position, others, king);
}
