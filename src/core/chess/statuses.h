/* The statuses that can be inferred from a position: all eight by the rules of chess, or else two.
 */
#ifndef GN_CHESS_STATUSES_H
#define GN_CHESS_STATUSES_H

#include "rules.h"

#include "core/positions/doubts.h"
#include "core/positions/terminals.h"

/* Returns a bit for each inferable status that holds, such as `1 << GN_CHECKMATE`. The definitions
 * are CGSN's: each king of the mover is judged on its own, and a side with no move at all has
 * GN_NOMOVE, but neither GN_CHECKMATE nor GN_STALEMATE. */
unsigned gn_chess_statuses(const gn_chess_position *position);

/* How the statuses of any position are found. */
typedef struct {
    enum {
        GN_BY_MARKED_TERMINALS, /* only for a dialect that has the marker */
        GN_BY_LISTED_TERMINALS, /* along with any marked ones */
        GN_BY_CHESS_RULES,
    } method;
    gn_terminals terminals;
} gn_inference;

static inline gn_usage gn_usage_of(const gn_inference *inference)
{
    return inference->method == GN_BY_CHESS_RULES ? GN_USES_RIGHTS : GN_USES_BOARD;
}

/* Returns the bits of the statuses, or a fault: one of gn_set_up_position's, or GN_INVALID_OPTION
 * if nothing says which pieces are terminal. */
int gn_infer_statuses(const gn_inference *inference, const gn_position *position);

#endif
