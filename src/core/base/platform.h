/* What the core borrows from whoever calls it: memory, threads and a clock. */
#ifndef GN_PLATFORM_H
#define GN_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GN_THREADS_MAX = 64
};

/* Memory that can grow. It starts as {0}. */
typedef struct {
    char *bytes;
    size_t capacity;
} gn_buffer;

/* Any thread may call any of these but `in_parallel`. */
typedef struct {
    /* Gives the buffer a capacity of `size`, which is not 0. If there is no memory, it returns
     * false and leaves the buffer as it was. */
    bool (*resize)(gn_buffer *buffer, size_t size);
    void (*release)(void *bytes);
    /* Calls `work` with 0 here, and with each other number below `count` on a thread of its own.
     * Returns, when all have ended, how many were called: a thread may fail to start. */
    int (*in_parallel)(void (*work)(void *context, int number), void *context, int count);
    int64_t (*now)(void); /* nanoseconds */
    void (*sleep)(int nanoseconds);
} gn_platform;

static inline bool gn_buffer_reserve(gn_buffer *buffer, size_t size, const gn_platform *platform)
{
    return size <= buffer->capacity || platform->resize(buffer, size);
}

/* A new block for `platform->release`, or NULL. */
static inline void *gn_allocate(size_t size, const gn_platform *platform)
{
    gn_buffer buffer = {0};
    return platform->resize(&buffer, size) ? buffer.bytes : NULL;
}

#endif
