/* Shifts, rotations and placements of sets of squares on the 10x10 board. Nothing wraps round an
 * edge. */
#ifndef GN_SQUARE_SET_H
#define GN_SQUARE_SET_H

#include "core/base/bits.h"
#include "core/tokens/coord.h"

/* Moves the squares down and to the right. Those that leave the board are dropped. */
gn_bits gn_shift_squares(gn_bits squares, int64_t rows, int64_t cols);

/* Returns the squares that touch the set but are not in it. */
gn_bits gn_neighbors(gn_bits squares, bool diagonal);

/* Moves the shape as far up and to the left as it can go. */
gn_bits gn_at_top_left(gn_bits shape);

/* Writes the shape's distinct clockwise quarter turns, each moved to the top left, and returns how
 * many there are. */
int gn_rotations(gn_bits shape, gn_bits out[4]);

/* Writes, in order, every translation of the shape that fits the board and covers nothing in
 * `avoid`. Returns how many there are. */
int gn_placements(gn_bits shape, gn_bits avoid, gn_bits out[GN_COORD_COUNT]);

/* A counter for each square, stored in bit planes: planes[k] is the set of squares whose count has
 * bit k set. This lets one addition increment the counters of a whole set of squares. Initialise it
 * with {0}. */
typedef struct {
    gn_bits planes[64];
    int used;
    bool is_apart; /* whether ships may not touch; set it before adding any shape */
} gn_density;

/* For each placement of the shape that covers nothing in `avoid`, adds 1 to the squares that it
 * covers. If `hits` is not empty, only placements that cover a hit count, and the hits themselves
 * stay at 0. If ships are apart, a placement does not count if it touches a hit that it does not
 * cover, because that hit would be another ship's. */
void gn_density_add(gn_density *density, gn_bits shape, gn_bits avoid, gn_bits hits);

void gn_density_counts(const gn_density *density, uint64_t out[GN_COORD_COUNT]);

#endif
