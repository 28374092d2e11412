/* The memory of columns. It comes from Python's raw allocator, except that on Linux a block that
 * grows gets a mapping of its own. Any thread may call these, with or without the GIL. */
#ifndef GAMENOTE_ALLOCATOR_H
#define GAMENOTE_ALLOCATOR_H

#include "compat.h"

#include "core/base/platform.h"

/* The `resize`, `release` and `prefault` of a gn_platform. */
bool resize_buffer(gn_buffer *buffer, size_t size);
void release_block(void *bytes);
void prefault_buffer(const gn_buffer *buffer, size_t start, size_t end);

/* A `resize` that also tells tracemalloc about a new mapping. Telling it may wait for the GIL even
 * if it is off, so this is only for when `is_tracing_memory`, which needs the GIL. */
bool resize_traced_buffer(gn_buffer *buffer, size_t size);
bool is_tracing_memory(void);

#endif
