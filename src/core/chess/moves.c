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

static uint64_t castling_destinations(const gn_chess_position *position, int king)
{
    uint64_t legal = 0;
    uint64_t rooks = position->castling_rooks & position->sides[position->turn];
    for (; rooks; rooks &= rooks - 1) {
        int rook = gn_lowest_bit(rooks);
        if (gn_can_castle(position, gn_move_to(position, king, rook))) {
            legal |= gn_square_bit(rook);
        }
    }
    return legal;
}

/* Those of `squares` that have no piece between them and `from`. */
static uint64_t unblocked(uint64_t squares, int from, uint64_t occupied)
{
    uint64_t reached = 0;
    for (; squares; squares &= squares - 1) {
        int to = gn_lowest_bit(squares);
        reached |= (uint64_t)!(gn_between[from][to] & occupied) << to;
    }
    return reached;
}

uint64_t gn_destinations(const gn_chess_position *position, int from)
{
    int kind = position->board.squares[from] & GN_KIND_BITS;
    uint64_t squares = gn_piece_reach(kind, from) & ~position->sides[position->turn];
    switch (kind) {
    case GN_PAWN:
        return pawn_destinations(position, from);
    case GN_KNIGHT:
        return squares;
    case GN_KING:
        return squares | castling_destinations(position, from);
    default:
        return unblocked(squares, from, gn_occupied(position));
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

/* Counting moves */

static bool is_legal(const gn_chess_position *position, gn_move move)
{
    uint64_t kings = gn_pieces_of(position, position->turn, GN_KING);
    for (; kings; kings &= kings - 1) {
        if (!is_safe(position, move, gn_lowest_bit(kings))) {
            return false;
        }
    }
    return true;
}

// NOLINTBEGIN(misc-no-recursion)
static uint64_t perft_after(const gn_chess_position *position, gn_move move, int depth)
{
    bool is_promotion = gn_pieces_of(position, position->turn, GN_PAWN) >> move.from &
                        gn_home_rank(!position->turn) >> move.to & 1;
    int first = is_promotion ? GN_KNIGHT : GN_EMPTY;
    int last = is_promotion ? GN_QUEEN : GN_EMPTY;
    uint64_t count = 0;
    for (int kind = first; kind <= last; kind++) {
        gn_chess_position next = *position;
        move.promotion = (uint8_t)kind;
        gn_play(&next, move);
        count += gn_perft(&next, depth);
    }
    return count;
}

uint64_t gn_perft(const gn_chess_position *position, int depth)
{
    if (depth == 0) {
        return 1;
    }
    uint64_t count = 0;
    for (uint64_t pieces = position->sides[position->turn]; pieces; pieces &= pieces - 1) {
        int from = gn_lowest_bit(pieces);
        for (uint64_t squares = gn_destinations(position, from); squares; squares &= squares - 1) {
            gn_move move = gn_move_to(position, from, gn_lowest_bit(squares));
            count += is_legal(position, move) ? perft_after(position, move, depth - 1) : 0;
        }
    }
    return count;
}
// NOLINTEND(misc-no-recursion)
