/* A side column gives a job one more text for each row, such as the position that a game starts
 * from. It is a copy of some rows of a user's column, which jobs/side_copy.c has made. */
#ifndef GN_SIDE_H
#define GN_SIDE_H

#include "column.h"

enum {
    GN_SIDES_MAX = 2
};

/* In {0}, every cell is missing. */
typedef struct {
    int64_t first_row;
    int64_t count;
    const uint8_t *types;   /* for each row, GN_CELL_MISSING, GN_CELL_TEXT or GN_CELL_OTHER */
    const int64_t *offsets; /* into `text`: one for each row, and one more */
    gn_text text;
    bool is_constant; /* every row has all of `text` */
} gn_side;

/* The cell beside a row of the job's column: missing, a text, or GN_CELL_OTHER. */
static inline gn_cell gn_side_cell(const gn_side *side, int64_t row)
{
    int64_t i = row - side->first_row;
    if (side->is_constant) {
        return gn_text_cell(side->text);
    }
    if (i < 0 || i >= side->count || side->types[i] == GN_CELL_MISSING) {
        return (gn_cell){.type = GN_CELL_MISSING};
    }
    gn_text text = gn_slice(side->text.at, gn_size(side->text), (uint64_t)side->offsets[i],
                            (uint64_t)side->offsets[i + 1]);
    bool is_text = side->types[i] == GN_CELL_TEXT && text.at;
    return is_text ? gn_text_cell(text) : (gn_cell){.type = GN_CELL_OTHER};
}

#endif
