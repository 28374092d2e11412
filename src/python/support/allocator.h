/* The memory of columns. It all comes from Python's raw allocator, which tracemalloc sees and which
 * needs no GIL, and PyMem_RawFree releases it. */
#ifndef GAMENOTE_ALLOCATOR_H
#define GAMENOTE_ALLOCATOR_H

#include "compat.h"

#include "core/base/platform.h"

/* The `resize` of a gn_platform. */
bool resize_buffer(gn_buffer *buffer, size_t size);

#endif
