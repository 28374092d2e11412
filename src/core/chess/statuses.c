#include "statuses.h"

#include "moves.h"
#include "setup.h"

#define LIGHT_SQUARES UINT64_C(0xAA55AA55AA55AA55)

static uint64_t of_both_sides(const gn_chess_position *position, int kind)
{
    return gn_pieces_of(position, GN_FIRST, kind) | gn_pieces_of(position, GN_SECOND, kind);
}

/* Whether the material allows no mate, even with the loser's help. Besides kings, there must be
 * only bishops on squares of one colour, or else one side has a knight and at most one more piece,
 * which is usually its king, and the other has nothing. */
static bool is_insufficient(const gn_chess_position *position)
{
    uint64_t knights = of_both_sides(position, GN_KNIGHT);
    uint64_t bishops = of_both_sides(position, GN_BISHOP);
    if (GN_LIKELY(gn_occupied(position) !=
                  (knights | bishops | of_both_sides(position, GN_KING)))) {
        return false;
    }
    if (!knights) {
        return !(bishops & LIGHT_SQUARES) || !(bishops & ~LIGHT_SQUARES);
    }
    uint64_t owner = position->sides[knights & position->sides[GN_FIRST] ? GN_FIRST : GN_SECOND];
    return !((knights | bishops) & ~owner) && gn_count_bits(owner) <= 2;
}

static unsigned side_statuses(const gn_chess_position *position, int side)
{
    return gn_side_statuses(gn_pieces_of(position, side, GN_KING) != 0,
                            gn_has_several_bits(position->sides[side]));
}

/* Whether a pawn can step forward that shares no line with the king, and so cannot be pinned. This
 * settles most positions without a search. */
static bool has_free_pawn(const gn_chess_position *position, int king)
{
    uint64_t pawns =
        gn_pieces_of(position, position->turn, GN_PAWN) & ~gn_piece_reach(GN_QUEEN, king);
    return (gn_step_forward(pawns, position->turn) & ~gn_occupied(position)) != 0;
}

static unsigned king_statuses(const gn_chess_position *position, int king)
{
    bool is_check = gn_is_attacked(position, king, !position->turn, gn_occupied(position), 0);
    unsigned status = 1U << (is_check ? GN_CHECK : GN_STALE);
    if (GN_LIKELY(!is_check && has_free_pawn(position, king)) || gn_has_safe_move(position, king)) {
        return status;
    }
    if (!gn_has_move(position)) {
        return status | 1U << GN_NOMOVE;
    }
    return status | 1U << (is_check ? GN_CHECKMATE : GN_STALEMATE);
}

unsigned gn_chess_statuses(const gn_chess_position *position)
{
    unsigned statuses = side_statuses(position, GN_FIRST) | side_statuses(position, GN_SECOND) |
                        (unsigned)is_insufficient(position) << GN_INSUFFICIENT;
    uint64_t kings = gn_pieces_of(position, position->turn, GN_KING);
    if (!kings) {
        return statuses | (unsigned)!gn_has_move(position) << GN_NOMOVE;
    }
    for (; kings; kings &= kings - 1) {
        statuses |= king_statuses(position, gn_lowest_bit(kings));
    }
    return statuses;
}

int gn_infer_statuses(const gn_inference *inference, const gn_position *position)
{
    if (inference->method == GN_BY_CHESS_RULES) {
        gn_chess_position chess;
        int fault = gn_set_up_position(position, &chess);
        return fault ? fault : (int)gn_chess_statuses(&chess);
    }
    if (inference->method == GN_BY_MARKED_TERMINALS && !position->dialect->has_terminal_marker) {
        return GN_INVALID_OPTION;
    }
    return (int)gn_terminal_statuses(position, &inference->terminals);
}
