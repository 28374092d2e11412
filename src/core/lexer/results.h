/* The results that close a movetext. */
#ifndef GN_RESULTS_H
#define GN_RESULTS_H

#include "core/base/text.h"

typedef enum {
    GN_FIRST_WON,
    GN_SECOND_WON,
    GN_DRAWN,
    GN_NO_RESULT,
    GN_NOBODY_WON, /* 0-0, 1/2-0 or 0-1/2 */
    GN_FIRST_WON_BY_FORFEIT,
    GN_SECOND_WON_BY_FORFEIT,
    GN_RESULT_COUNT
} gn_result;

/* Takes * or a pair of scores from the front of a text, and returns it. Otherwise it takes nothing,
 * and returns -1. A draw may also be written as 1/2 alone. It leaves 0-0, which may be castling. */
int gn_take_result(gn_text *text);

#endif
