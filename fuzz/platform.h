/* A platform for programs without Python. Its workers take turns where it would have threads. */
#ifndef FUZZ_PLATFORM_H
#define FUZZ_PLATFORM_H

#include <stdlib.h>

#include "core/base/platform.h"

static inline bool resize_with_realloc(gn_buffer *buffer, size_t size)
{
    char *bytes = realloc(buffer->bytes, size);
    if (bytes) {
        *buffer = (gn_buffer){.bytes = bytes, .capacity = size};
    }
    return bytes != NULL;
}

/* Each round has another worker first. */
static inline int take_turns(void (*work)(void *, int), void *context, int count)
{
    static int turn;
    turn++;
    for (int i = 0; i < count; i++) {
        work(context, (turn + i) % count);
    }
    return count;
}

/* With the deadline 0, a round stops at its first look at the clock. With 1, it is never late. */
static inline int64_t stopped_clock(void)
{
    return 1;
}

/* It has no `sleep`, since workers that take turns never wait for each other. */
static const gn_platform turn_taking = {.resize = resize_with_realloc,
                                        .release = free,
                                        .in_parallel = take_turns,
                                        .now = stopped_clock};

#endif
