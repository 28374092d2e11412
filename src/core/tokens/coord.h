/* The squares of a 10x10 board, written "2 9": the row, then the column, both from 1. */
#ifndef GN_COORD_H
#define GN_COORD_H

#include <assert.h>

#include "vocabulary.h"

enum {
    GN_BOARD_SIDE = 10,
    GN_COORD_COUNT = 100,
};

static inline bool gn_is_on_board(int64_t coordinate)
{
    return coordinate >= 1 && coordinate <= GN_BOARD_SIDE;
}

/* Squares are indexed row by row, and a square number is the index plus one. Users store both, so
 * this order must never change. */
static inline int gn_coord_index(int row, int col)
{
    assert(gn_is_on_board(row) && gn_is_on_board(col));
    return (row - 1) * GN_BOARD_SIDE + col - 1;
}

static inline int gn_coord_row(int index)
{
    return index / GN_BOARD_SIDE + 1;
}

static inline int gn_coord_col(int index)
{
    return index % GN_BOARD_SIDE + 1;
}

/* Writes a label such as "B9", without a NUL, and returns its size. */
size_t gn_format_label(int index, gn_letter letter, char *out);

extern const gn_vocabulary gn_coords;
extern const gn_numbering *const gn_square_numbers;

#endif
