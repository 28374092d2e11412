/* The quick way through an ordinary chess board. */
#ifndef GN_SKIM_H
#define GN_SKIM_H

#include "position.h"

/* Takes an 8x8 board of letters, digits and slashes that a space or the end follows, and sets the
 * shape and the pieces. For any other text, good or bad, it takes nothing and gives false. */
bool gn_skim_chess_board(gn_text *text, gn_position *out);

enum {
    GN_TALLIES = 16
};

/* For each byte, a 1 at the tally that counts it. */
typedef struct {
    uint8_t of[256][GN_TALLIES];
} gn_weights;

/* Counts the letters on such a board without listing its pieces, which takes half the
 * time. True only if the whole text is a FEN that gn_read_position reads. */
bool gn_skim_chess_counts(gn_text text, const gn_weights *weights, uint8_t counts[GN_TALLIES]);

#endif
