#include "legal_moves.h"

/* What the other side's pieces that aim at the king leave to the mover's other pieces. */
typedef struct {
    uint64_t allowed; /* targets; in check, only those that take or block the one checker */
    /* The lines from the king to each piece that pins. A pinned piece must stay on its line, and it
     * could not reach another line of the same kind in one move. */
    uint64_t straight_pins;
    uint64_t diagonal_pins;
} limits;

static GN_ALWAYS_INLINE limits find_limits(const gn_chess_position *position, int king,
                                           uint64_t allowed)
{
    limits found = {allowed, 0, 0};
    int side = position->turn;
    for (uint64_t rest = gn_aiming_at(position, king, !side); rest; rest &= rest - 1) {
        int attacker = gn_lowest_bit(rest);
        uint64_t blockers = gn_between[king][attacker] & gn_occupied(position);
        uint64_t line = gn_between[king][attacker] | gn_square_bit(attacker);
        uint64_t pin =
            !gn_has_several_bits(blockers) && blockers & position->sides[side] ? line : 0;
        found.allowed &= blockers ? UINT64_MAX : line;
        found.straight_pins |= pin & gn_piece_reach(GN_ROOK, king);
        found.diagonal_pins |= pin & gn_piece_reach(GN_BISHOP, king);
    }
    return found;
}

/* The targets of a side's pawns when they capture towards the a-file, and towards the h-file. */
static GN_ALWAYS_INLINE uint64_t capture_towards_a(uint64_t pawns, int side)
{
    return gn_step_forward(pawns & ~GN_FILE_A, side) >> 1;
}

static GN_ALWAYS_INLINE uint64_t capture_towards_h(uint64_t pawns, int side)
{
    return gn_step_forward(pawns & ~(GN_FILE_A << 7), side) << 1;
}

static GN_ALWAYS_INLINE void add_pawns(const gn_chess_position *position, limits within,
                                       gn_legal_moves *out)
{
    int side = position->turn;
    uint64_t pawns = gn_pieces_of(position, side, GN_PAWN);
    uint64_t empty = ~gn_occupied(position);
    uint64_t free = pawns & ~(within.straight_pins | within.diagonal_pins);
    uint64_t pinned_steps = gn_step_forward(pawns & within.straight_pins, side);
    uint64_t steps = (gn_step_forward(free, side) | (pinned_steps & within.straight_pins)) & empty;
    uint64_t third_rank = gn_step_forward(gn_pawn_rank(side), side);
    out->pawn_targets[0] = steps & within.allowed;
    out->pawn_targets[1] = gn_step_forward(steps & third_rank, side) & empty & within.allowed;

    uint64_t victims = position->sides[!side] & within.allowed;
    uint64_t pinned = pawns & within.diagonal_pins;
    out->pawn_targets[2] =
        (capture_towards_a(free, side) | (capture_towards_a(pinned, side) & within.diagonal_pins)) &
        victims;
    out->pawn_targets[3] =
        (capture_towards_h(free, side) | (capture_towards_h(pinned, side) & within.diagonal_pins)) &
        victims;
    if (gn_legal_en_passant(position) != GN_ABSENT) {
        uint64_t capturers = gn_en_passant_capturers(position);
        uint64_t target = gn_square_bit(position->en_passant & 63);
        out->pawn_targets[2] |= capture_towards_a(capturers, side) & target;
        out->pawn_targets[3] |= capture_towards_h(capturers, side) & target;
    }
}

static GN_ALWAYS_INLINE uint64_t king_targets(const gn_chess_position *position, int king,
                                              uint64_t allowed)
{
    uint64_t others = gn_occupied(position) ^ gn_square_bit(king);
    uint64_t safe = 0;
    for (uint64_t rest = gn_piece_reach(GN_KING, king) & allowed; rest; rest &= rest - 1) {
        int to = gn_lowest_bit(rest);
        safe |= (uint64_t)!gn_is_attacked(position, to, !position->turn, others, 0) << to;
    }
    return safe;
}

static GN_ALWAYS_INLINE int add_piece(gn_legal_moves *out, int count, int square, uint64_t targets)
{
    out->squares[count] = (uint8_t)square;
    out->targets[count] = targets;
    return count + 1;
}

/* All squares for a piece that is not on these pins, and otherwise the pins. */
static GN_ALWAYS_INLINE uint64_t along(uint64_t pins, int square)
{
    return pins | ((pins >> square & 1) - 1);
}

void gn_find_legal_moves(const gn_chess_position *restrict position, gn_legal_moves *restrict out)
{
    int side = position->turn;
    const uint64_t *own = &position->pieces[gn_chess_code(side, GN_EMPTY)];
    uint64_t occupied = gn_occupied(position);
    int king = gn_lowest_bit(own[GN_KING]);
    /* A king is in reach only after a null move, and it is never taken. */
    uint64_t open = ~position->sides[side] & ~gn_pieces_of(position, !side, GN_KING);
    limits within = find_limits(position, king, open);
    uint64_t straight = within.straight_pins;
    uint64_t diagonal = within.diagonal_pins;

    int count = add_piece(out, 0, king, king_targets(position, king, open));
    for (uint64_t rest = own[GN_KNIGHT] & ~(straight | diagonal); rest; rest &= rest - 1) {
        int from = gn_lowest_bit(rest);
        count = add_piece(out, count, from, gn_piece_reach(GN_KNIGHT, from) & within.allowed);
    }
    for (uint64_t rest = own[GN_BISHOP] & ~straight; rest; rest &= rest - 1) {
        int from = gn_lowest_bit(rest);
        uint64_t targets = gn_bishop_attacks(from, occupied) & along(diagonal, from);
        count = add_piece(out, count, from, targets & within.allowed);
    }
    for (uint64_t rest = own[GN_ROOK] & ~diagonal; rest; rest &= rest - 1) {
        int from = gn_lowest_bit(rest);
        uint64_t targets = gn_rook_attacks(from, occupied) & along(straight, from);
        count = add_piece(out, count, from, targets & within.allowed);
    }
    for (uint64_t rest = own[GN_QUEEN]; rest; rest &= rest - 1) {
        int from = gn_lowest_bit(rest);
        uint64_t as_rook = gn_rook_attacks(from, occupied) & along(straight, from);
        uint64_t as_bishop = gn_bishop_attacks(from, occupied) & along(diagonal, from);
        uint64_t targets =
            (diagonal >> from & 1 ? 0 : as_rook) | (straight >> from & 1 ? 0 : as_bishop);
        count = add_piece(out, count, from, targets & within.allowed);
    }
    out->side = side;
    out->piece_count = count;
    out->castling_rooks = gn_castling_targets(position, king);
    add_pawns(position, within, out);
}

int gn_count_legal_moves(const gn_legal_moves *moves)
{
    const uint64_t *pawns = moves->pawn_targets;
    const uint64_t end_ranks = GN_RANK_1 | GN_RANK_8;
    /* No square is the target of two of these three. */
    int count = gn_count_bits(pawns[0] | pawns[1] | moves->castling_rooks) +
                gn_count_bits(pawns[2]) + gn_count_bits(pawns[3]);
    if ((pawns[0] | pawns[2] | pawns[3]) & end_ranks) {
        for (int way = 0; way < GN_PAWN_WAYS; way++) {
            count += 3 * gn_count_bits(pawns[way] & end_ranks);
        }
    }
    for (int i = 0; i < moves->piece_count; i++) {
        count += gn_count_bits(moves->targets[i]);
    }
    return count;
}
