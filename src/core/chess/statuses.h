/* The statuses that the rules of chess infer from a position. */
#ifndef GN_CHESS_STATUSES_H
#define GN_CHESS_STATUSES_H

#include "rules.h"

#include "core/tokens/status.h"

/* Returns a bit for each inferable status that holds, such as `1 << GN_CHECKMATE`. The definitions
 * are CGSN's: each king of the mover is judged on its own, and a side with no move at all has
 * GN_NOMOVE, but neither GN_CHECKMATE nor GN_STALEMATE. */
unsigned gn_chess_statuses(const gn_chess_position *position);

#endif
