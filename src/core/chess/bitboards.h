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

/* What is reached from one square of an empty board. No set has the square itself. */
typedef struct {
    uint64_t lines[4];             /* the rank, the file and the two diagonals */
    uint64_t later;                /* the squares with higher numbers */
    uint64_t pawn_attacks[2];      /* by side */
    uint64_t by_kind[GN_KING + 1]; /* the sets of GN_EMPTY and GN_PAWN are empty */
    uint64_t unused[2];            /* they make the size a power of two */
} gn_reach;

extern const gn_reach gn_reach_from[GN_CHESS_SQUARES];

/* The squares strictly between two squares, which is none unless they share a line. */
static inline uint64_t gn_squares_between(int a, int b)
{
    /* Two squares share at most one line. The sets for two different lines of one direction have
     * nothing in common, so the others drop out. */
    const uint64_t *of_a = gn_reach_from[a].lines;
    const uint64_t *of_b = gn_reach_from[b].lines;
    uint64_t line =
        (of_a[0] & of_b[0]) | (of_a[1] & of_b[1]) | (of_a[2] & of_b[2]) | (of_a[3] & of_b[3]);
    return line & (gn_reach_from[a].later ^ gn_reach_from[b].later);
}

#endif
