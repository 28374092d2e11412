/* The clock and the evaluation that sites write in the comments after a move. */
#ifndef GN_COMMENTS_H
#define GN_COMMENTS_H

#include <math.h>

#include "core/base/text.h"

#define GN_NO_MATE_IN INT16_MIN

typedef struct {
    double clock;      /* in seconds, or NaN */
    double evaluation; /* in pawns; infinite for a mate; or NaN */
    int16_t mate_in;   /* or GN_NO_MATE_IN */
} gn_move_comments;

#define GN_NO_COMMENTS ((gn_move_comments){NAN, NAN, GN_NO_MATE_IN})

/* Reads [%clk 0:04:59.9] and the forms of [%eval -0.45] that docs/games.md lists. The first clock
 * and the first evaluation of a move count. A command in any other form is passed over. */
void gn_read_comment(gn_text comment, gn_move_comments *out);

#endif
