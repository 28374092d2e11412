/* What the core borrows from whoever calls it: memory, threads and a clock. */
#ifndef GN_PLATFORM_H
#define GN_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GN_THREADS_MAX = 64
};

/* Any thread may call `reallocate`, `release` and `now`. */
typedef struct {
    void *(*reallocate)(void *memory, size_t size);
    void (*release)(void *memory);
    /* Calls `work` with 0 here, and with each other number below `count` on a thread of its own.
     * Returns, when all have ended, how many were called: a thread may fail to start. */
    int (*in_parallel)(void (*work)(void *context, int number), void *context, int count);
    int64_t (*now)(void); /* nanoseconds */
} gn_platform;

/* Memory that can grow. Starts as {0}. */
typedef struct {
    char *bytes;
    size_t capacity;
} gn_buffer;

static inline bool gn_buffer_reserve(gn_buffer *buffer, size_t size, const gn_platform *platform)
{
    char *bytes = size > buffer->capacity ? platform->reallocate(buffer->bytes, size) : NULL;
    if (bytes) {
        *buffer = (gn_buffer){bytes, size};
    }
    return size <= buffer->capacity;
}

#endif
