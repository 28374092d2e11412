/* Sets of squares on the 10x10 board. Nothing here wraps round an edge. */
#ifndef GN_SQUARE_SET_H
#define GN_SQUARE_SET_H

#include "core/base/bits.h"
#include "core/tokens/coord.h"

/* What leaves the board is dropped. */
gn_bits gn_shift_squares(gn_bits squares, int64_t rows, int64_t cols);

/* The adjacent squares outside the set. */
gn_bits gn_neighbors(gn_bits squares, bool diagonal);

/* Writes the distinct clockwise quarter turns, each at the top left, and returns how many. */
int gn_rotations(gn_bits shape, gn_bits out[4]);

/* Writes every translation that fits the board and misses `avoid`, in order, and returns how many.
 */
int gn_placements(gn_bits shape, gn_bits avoid, gn_bits out[GN_COORD_COUNT]);

/* A count for each square, sliced by bit: planes[k] holds the squares whose count has bit k. So one
 * addition counts all the placements that put a given cell of a shape somewhere. Starts as {0}. */
typedef struct {
    gn_bits planes[64];
    int used;
} gn_density;

/* Counts the placements that miss `avoid` and, if there are `hits`, cover one. Hits count 0. */
void gn_density_add(gn_density *density, gn_bits shape, gn_bits avoid, gn_bits hits);

void gn_density_counts(const gn_density *density, uint64_t out[GN_COORD_COUNT]);

#endif
