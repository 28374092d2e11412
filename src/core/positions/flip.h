#ifndef GN_FLIP_H
#define GN_FLIP_H

#include "position.h"

/* Exchanges the sides of a room's position, whose fields must lie outside the room. The ranks are
 * reversed, and in SFEN the files too. */
void gn_flip(gn_room *room);

/* The same, more quickly, for a job that looks at no field and takes the lists in any order. */
void gn_flip_pieces(gn_position *position);

/* Where either takes a square. */
int gn_flipped_square(const gn_position *position, int square);

#endif
