/* How large to make the outputs. A full output ends a round, so they should seldom be full, and yet
 * they should never be much larger than the result. */
#ifndef GN_GROWTH_H
#define GN_GROWTH_H

#include "round.h"

/* Functions here give false if memory runs out. No thread may be running. */

/* Makes the items and nulls of every output large enough for this many rows. */
GN_MUST_CHECK bool gn_reserve_outputs(const gn_job *job, int64_t rows, const gn_platform *platform);

/* Counts the round's first `finished` tasks into the sizes of the outputs, and makes those large
 * enough for what the tasks have staged. The input is expected to have `total_rows`. */
GN_MUST_CHECK bool gn_reserve_staged(gn_round *round, long finished, int64_t total_rows);

#endif
