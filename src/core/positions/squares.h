/* The names of squares. In chess's, a1 is the first square of the last rank written. In shogi's, 1a
 * is the last square of the first. Only two-dimensional boards have names, and letters end at z. */
#ifndef GN_SQUARES_H
#define GN_SQUARES_H

#include "position.h"

enum {
    GN_SQUARE_NAME_MAX = 4
};

/* Each takes a name from the front of the text, and gives its square or GN_ABSENT. */
int gn_take_chess_square(const gn_shape *shape, gn_text *text);
int gn_take_shogi_square(const gn_shape *shape, gn_text *text);

/* Reads a whole text that is either kind of name. */
int gn_read_square(const gn_shape *shape, gn_text text);

/* Writes a name without a NUL, and returns its size: 0 if the square has no such name. */
size_t gn_format_square(const gn_shape *shape, int square, bool is_shogi, char *out);

#endif
