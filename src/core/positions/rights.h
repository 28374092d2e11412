/* Which of the castling rights and en passant squares that a text claims count in keys and planes.
 * That depends on the board, so it is worked out when it is asked for, and follows every edit. */
#ifndef GN_RIGHTS_H
#define GN_RIGHTS_H

#include "position.h"

/* The first player's rights K and Q. The second player's are the next two bits. */
enum {
    GN_KING_SIDE = 1,
    GN_QUEEN_SIDE = 2,
    GN_ALL_RIGHTS = 15,
};

/* The rights K, Q, k and q that the castling field has, whether or not they count. */
unsigned gn_claimed_rights(const gn_fields *fields);

typedef struct {
    unsigned rights;   /* K, Q, k and q as bits */
    uint32_t files[2]; /* each player's file letters, unless they all stand for those rights */
} gn_castling;

gn_castling gn_castling_of(const gn_position *position);

/* On which sides of a king there is a rook. Both words have a bit for each piece of one rank, and
 * a higher bit is nearer to the h-file. */
static inline unsigned gn_sides_with_a_rook(uint64_t kings, uint64_t rooks)
{
    /* `x & -x` is the lowest bit of x. Less one, it is the largest word if x has no bit. */
    bool has_king_side = (kings & (0 - kings)) - 1 < rooks;
    bool has_queen_side = (rooks & (0 - rooks)) - 1 < kings;
    return (has_king_side ? GN_KING_SIDE : 0U) | (has_queen_side ? GN_QUEEN_SIDE : 0U);
}

/* How many of the en passant squares count, which is all or none. A single square counts only if a
 * pawn of the mover stands beside the one that moved. Several count as they are written. */
int gn_counted_en_passant(const gn_position *position);

#endif
