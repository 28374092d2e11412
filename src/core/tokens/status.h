/* CGSN 1.0.0, the Chess Game Status Notation: 14 words for how a game stands or ended. */
#ifndef GN_STATUS_H
#define GN_STATUS_H

#include "vocabulary.h"

/* The statuses, in the specification's order. Users store these indices, so the order must never
 * change. */
enum {
    GN_CHECK,
    GN_STALE,
    GN_CHECKMATE,
    GN_STALEMATE,
    GN_NOMOVE,
    GN_BAREKING,
    GN_MAREKING,
    GN_INSUFFICIENT,
    GN_RESIGNATION,
    GN_ILLEGALMOVE,
    GN_TIMELIMIT,
    GN_MOVELIMIT,
    GN_REPETITION,
    GN_AGREEMENT,
    GN_STATUS_COUNT,
    /* The statuses before GN_RESIGNATION can be inferred from a position and the rules. */
    GN_INFERABLE_COUNT = GN_RESIGNATION,
};

const char *gn_status_category(int index);
const char *gn_status_description(int index);

extern const gn_vocabulary gn_statuses;

#endif
