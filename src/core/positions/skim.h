/* Short cuts through an ordinary FEN: letters, digits and slashes, then perhaps " w" or " b". They
 * give true only for a text that gn_read_position reads the same way. For any other, good or bad,
 * they give false and leave garbage in their output. */
#ifndef GN_SKIM_H
#define GN_SKIM_H

#include "position.h"

enum {
    GN_CHESS_SQUARES = 64,
    GN_TALLIES = 16,
};

#define GN_CHESS_SHAPE ((gn_shape){2, {8, 8}})

/* Writes the index of the Pin on each square, or -1. */
bool gn_skim_board(gn_text text, int16_t squares[GN_CHESS_SQUARES], int *turn);

/* For each byte, a 1 at the tally that counts it. */
typedef struct {
    uint8_t of[256][GN_TALLIES];
} gn_weights;

bool gn_skim_counts(gn_text text, const gn_weights *weights, uint8_t counts[GN_TALLIES]);

#endif
