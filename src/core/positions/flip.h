/* Exchanging the two sides of a position. The ranks are reversed, and in shogi the files too. */
#ifndef GN_FLIP_H
#define GN_FLIP_H

#include "position.h"

void gn_flip(gn_position_buffer *buffer);

/* A quicker flip, for a job that takes the pieces in any order. It leaves the lists unsorted, and
 * does not flip castling, en passant or a counter. */
void gn_flip_unordered(gn_position *position);

/* The square to which a flip takes this one. */
int gn_flipped_square(const gn_position *position, int square);

#endif
