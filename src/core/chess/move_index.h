/* The place of each move among all the texts that a move can have in UCI, sorted as text. Users
 * store these places, so they never change. */
#ifndef GN_MOVE_INDEX_H
#define GN_MOVE_INDEX_H

#include "notation.h"

enum {
    GN_MOVE_INDEX_COUNT = 1968
};

typedef struct {
    int16_t by_squares[GN_CHESS_SQUARES][GN_CHESS_SQUARES]; /* its promotions follow a move */
    gn_move moves[GN_MOVE_INDEX_COUNT];
} gn_move_indices;

void gn_fill_move_indices(gn_move_indices *out);

/* The move must not be a null move. */
static GN_ALWAYS_INLINE int gn_move_index(const gn_move_indices *indices, gn_move move)
{
    static const uint8_t places[GN_KIND_BITS + 1] = {
        [GN_BISHOP] = 1, [GN_KNIGHT] = 2, [GN_QUEEN] = 3, [GN_ROOK] = 4};
    return indices->by_squares[move.from][gn_uci_target(move)] + places[move.promotion];
}

#endif
