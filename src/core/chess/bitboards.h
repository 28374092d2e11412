/* Sets of squares as 64-bit words, in which bit 0 is a8 and bit 63 is h1, and where pieces reach.
 */
#ifndef GN_BITBOARDS_H
#define GN_BITBOARDS_H

#include "board.h"

#define GN_FILE_A UINT64_C(0x0101010101010101)
#define GN_RANK_8 UINT64_C(0xFF)
#define GN_RANK_1 (GN_RANK_8 << 56)

static inline uint64_t gn_square_bit(int square)
{
    return (uint64_t)1 << square;
}

/* The rank on which a side's king starts. */
static inline uint64_t gn_home_rank(int side)
{
    return side == GN_FIRST ? GN_RANK_1 : GN_RANK_8;
}

/* The rank on which its pawns start. */
static inline uint64_t gn_pawn_rank(int side)
{
    return side == GN_FIRST ? GN_RANK_1 >> 8 : GN_RANK_8 << 8;
}

/* What a pawn of this side adds to its square with one step. */
static inline int gn_pawn_step(int side)
{
    return 16 * side - 8;
}

/* Moves a set by one step of this side's pawns. What leaves the board is lost. */
static inline uint64_t gn_step_forward(uint64_t squares, int side)
{
    uint64_t is_first = (uint64_t)side - 1; /* a mask, since a branch could not be predicted */
    return (squares >> 8 & is_first) | (squares << 8 & ~is_first);
}

/* How one square of an empty board is reached. No set has the square itself. */
typedef struct {
    /* By a piece's code, where such a piece could have come from. For a pawn that is by a step
     * forward, and at GN_CAPTURING_PAWN by a capture. The set for GN_EMPTY is empty. */
    uint64_t origins[GN_CHESS_CODES];
} gn_reach;

/* It takes the place of a kind, as no piece has this one. */
enum {
    GN_CAPTURING_PAWN = GN_KING + 1
};

extern const gn_reach gn_reach_of[GN_CHESS_SQUARES];

/* Where a piece other than a pawn could go from a square. */
static inline uint64_t gn_piece_reach(int kind, int square)
{
    return gn_reach_of[square].origins[kind];
}

/* The squares that a side's pawn attacks from a square. */
static inline uint64_t gn_pawn_attacks(int side, int square)
{
    return gn_reach_of[square].origins[gn_chess_code(!side, GN_CAPTURING_PAWN)];
}

/* The squares of a line that a piece sees from a square, up to the first piece each way. The line
 * must not have the square itself. The subtraction borrows from the nearest piece above the square
 * down to the nearest one below it. */
static GN_ALWAYS_INLINE uint64_t gn_seen_on_line(uint64_t line, int square, uint64_t occupied)
{
    uint64_t below = line & occupied & (gn_square_bit(square) - 1);
    uint64_t above = (line & occupied) ^ below;
    return line & (above ^ (above - gn_square_bit(gn_highest_bit(below | 1))));
}

static GN_ALWAYS_INLINE uint64_t gn_rook_attacks(int square, uint64_t occupied)
{
    uint64_t reach = gn_piece_reach(GN_ROOK, square);
    uint64_t file = reach & GN_FILE_A << (square & 7);
    return gn_seen_on_line(file, square, occupied) |
           gn_seen_on_line(reach ^ file, square, occupied);
}

static GN_ALWAYS_INLINE uint64_t gn_bishop_attacks(int square, uint64_t occupied)
{
    uint64_t reach = gn_piece_reach(GN_BISHOP, square);
    uint64_t towards_a = (GN_FILE_A << (square & 7)) - GN_FILE_A;
    uint64_t rising = reach & (towards_a ^ (gn_square_bit(square) - 1));
    return gn_seen_on_line(rising, square, occupied) |
           gn_seen_on_line(reach ^ rising, square, occupied);
}

/* The squares strictly between two squares, which is none unless they share a line. */
extern const uint64_t gn_between[GN_CHESS_SQUARES][GN_CHESS_SQUARES];

#endif
