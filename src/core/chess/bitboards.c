/* The table of what each square reaches, which the compiler works out. */
#include "bitboards.h"

#define BIT(s) (UINT64_C(1) << (s))
#define ROW(s) ((s) / 8)
#define COLUMN(s) ((s) % 8)

/* Moves a set by up to seven rows. The count of the shift that is not taken is kept in range too.
 */
#define MOVED_DOWN(set, rows)                                                                      \
    ((rows) >= 0 ? (set) << (8 * (rows) & 63) : (set) >> (-8 * (rows) & 63))

#define RANK(s) ((GN_RANK_8 << 8 * ROW(s)) ^ BIT(s))
#define FILE_OF(s) ((GN_FILE_A << COLUMN(s)) ^ BIT(s))
#define DIAGONAL(s) (MOVED_DOWN(UINT64_C(0x8040201008040201), ROW(s) - COLUMN(s)) ^ BIT(s))
#define ANTIDIAGONAL(s) (MOVED_DOWN(UINT64_C(0x0102040810204080), ROW(s) + COLUMN(s) - 7) ^ BIT(s))

/* The squares of the same row that are `n` files away, and then a set moved both up and down. */
#define SIDEWAYS(s, n) ((BIT(s) << (n) | BIT(s) >> (n)) & RANK(s))
#define UP_AND_DOWN(set, rows) ((set) << 8 * (rows) | (set) >> 8 * (rows))

#define REACH(s)                                                                                   \
    {                                                                                              \
        .lines = {RANK(s), FILE_OF(s), DIAGONAL(s), ANTIDIAGONAL(s)},                              \
        .later = UINT64_MAX << (s) << 1,                                                           \
        .pawn_attacks = {SIDEWAYS(s, 1) >> 8, SIDEWAYS(s, 1) << 8},                                \
        .by_kind =                                                                                 \
            {                                                                                      \
                [GN_KNIGHT] = UP_AND_DOWN(SIDEWAYS(s, 1), 2) | UP_AND_DOWN(SIDEWAYS(s, 2), 1),     \
                [GN_BISHOP] = DIAGONAL(s) | ANTIDIAGONAL(s),                                       \
                [GN_ROOK] = RANK(s) | FILE_OF(s),                                                  \
                [GN_QUEEN] = RANK(s) | FILE_OF(s) | DIAGONAL(s) | ANTIDIAGONAL(s),                 \
                [GN_KING] = SIDEWAYS(s, 1) | UP_AND_DOWN(SIDEWAYS(s, 1) | BIT(s), 1),              \
            },                                                                                     \
    }

#define EIGHT(s)                                                                                   \
    REACH(s), REACH((s) + 1), REACH((s) + 2), REACH((s) + 3), REACH((s) + 4), REACH((s) + 5),      \
        REACH((s) + 6), REACH((s) + 7)

// NOLINTBEGIN(misc-redundant-expression)
const gn_reach gn_reach_from[GN_CHESS_SQUARES] = {EIGHT(0),  EIGHT(8),  EIGHT(16), EIGHT(24),
                                                  EIGHT(32), EIGHT(40), EIGHT(48), EIGHT(56)};
// NOLINTEND(misc-redundant-expression)
