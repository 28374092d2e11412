/* The operating system's threads and clock. CPython's own threads cannot be joined before 3.13. */
#ifndef GAMENOTE_THREADS_H
#define GAMENOTE_THREADS_H

#include "compat.h"

#include "core/base/platform.h"

/* None of its functions needs the GIL, and `in_parallel` must not be called with it: under
 * tracemalloc, a thread that allocates waits for the GIL. */
extern const gn_platform platform;

/* How many processors this process may run on. */
int count_processors(void);

/* The time at which work without the GIL should pause for Ctrl-C. Taking the GIL back can cost 5
 * ms, so that is not done more often. */
static inline int64_t next_pause(void)
{
    return platform.now() + 50000000;
}

#endif
