/* Makes the outputs larger. Memory that is never written costs nothing, and what is spare is given
 * back when an output is handed over. */
#ifndef GN_GROWTH_H
#define GN_GROWTH_H

#include "tasks.h"

/* Functions here give false if memory runs out. No thread may be running. */

/* Makes the items and nulls of every output large enough for this many rows. */
GN_MUST_CHECK bool gn_reserve_outputs(const gn_job *job, int64_t rows, const gn_platform *platform);

/* Counts the first `finished` tasks into the sizes of the outputs, and makes those large enough for
 * what the tasks have staged. The input is expected to have `total_rows`. */
GN_MUST_CHECK bool gn_reserve_staged(gn_tasks *tasks, long finished, int64_t total_rows,
                                     const gn_platform *platform);

#endif
