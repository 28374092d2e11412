/* The tables of how each square is reached and of what lies between two, which the compiler works
 * out. */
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

#define FOR_BOTH(kind, set) [kind] = (set), [GN_BLACK_BIT + (kind)] = (set)

#define REACH(s)                                                                                   \
    {                                                                                              \
        {                                                                                          \
            [GN_PAWN] = BIT(s) << 8 | (BIT(s) << 16 & GN_RANK_1 >> 8),                             \
            [GN_BLACK_BIT + GN_PAWN] = BIT(s) >> 8 | (BIT(s) >> 16 & GN_RANK_8 << 8),              \
            [GN_CAPTURING_PAWN] = SIDEWAYS(s, 1) << 8,                                             \
            [GN_BLACK_BIT + GN_CAPTURING_PAWN] = SIDEWAYS(s, 1) >> 8,                              \
            FOR_BOTH(GN_KNIGHT, UP_AND_DOWN(SIDEWAYS(s, 1), 2) | UP_AND_DOWN(SIDEWAYS(s, 2), 1)),  \
            FOR_BOTH(GN_BISHOP, DIAGONAL(s) | ANTIDIAGONAL(s)),                                    \
            FOR_BOTH(GN_ROOK, RANK(s) | FILE_OF(s)),                                               \
            FOR_BOTH(GN_QUEEN, RANK(s) | FILE_OF(s) | DIAGONAL(s) | ANTIDIAGONAL(s)),              \
            FOR_BOTH(GN_KING, SIDEWAYS(s, 1) | UP_AND_DOWN(SIDEWAYS(s, 1) | BIT(s), 1)),           \
        }                                                                                          \
    }

/* The squares after square 0 in the direction in which two squares lie. They are moved to the lower
 * of the two, and cut off at the higher. */
#define RAY(a, b)                                                                                  \
    (ROW(a) == ROW(b)                           ? GN_RANK_8 - 1                                    \
     : COLUMN(a) == COLUMN(b)                   ? GN_FILE_A - 1                                    \
     : ROW(b) - ROW(a) == COLUMN(b) - COLUMN(a) ? UINT64_C(0x8040201008040200)                     \
     : ROW(b) - ROW(a) == COLUMN(a) - COLUMN(b) ? UINT64_C(0x0002040810204080)                     \
                                                : 0)
#define BETWEEN(a, b) (RAY(a, b) << GN_MIN(a, b) & (BIT(GN_MAX(a, b)) - 1))

/* The squares are written in octal, whose two digits are the row and the column. */
#define BETWEEN_ROW(a, row)                                                                        \
    BETWEEN(a, row##0), BETWEEN(a, row##1), BETWEEN(a, row##2), BETWEEN(a, row##3),                \
        BETWEEN(a, row##4), BETWEEN(a, row##5), BETWEEN(a, row##6), BETWEEN(a, row##7)
#define BETWEEN_ALL(a)                                                                             \
    {BETWEEN_ROW(a, 00), BETWEEN_ROW(a, 01), BETWEEN_ROW(a, 02), BETWEEN_ROW(a, 03),               \
     BETWEEN_ROW(a, 04), BETWEEN_ROW(a, 05), BETWEEN_ROW(a, 06), BETWEEN_ROW(a, 07)}

#define EIGHT(f, row)                                                                              \
    f(row##0), f(row##1), f(row##2), f(row##3), f(row##4), f(row##5), f(row##6), f(row##7)
#define ALL(f)                                                                                     \
    {EIGHT(f, 00), EIGHT(f, 01), EIGHT(f, 02), EIGHT(f, 03),                                       \
     EIGHT(f, 04), EIGHT(f, 05), EIGHT(f, 06), EIGHT(f, 07)}

// NOLINTBEGIN(misc-redundant-expression,bugprone-branch-clone)
const gn_reach gn_reach_of[GN_CHESS_SQUARES] = ALL(REACH);
const uint64_t gn_between[GN_CHESS_SQUARES][GN_CHESS_SQUARES] = ALL(BETWEEN_ALL);
// NOLINTEND(misc-redundant-expression,bugprone-branch-clone)
