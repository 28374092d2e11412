/* The memory of columns. Any thread may call this, with or without the GIL. */
#ifndef GAMENOTE_ALLOCATOR_H
#define GAMENOTE_ALLOCATOR_H

#include "compat.h"

#include "core/base/platform.h"

/* The `resize` of a gn_platform, whose `release` is PyMem_RawFree. */
bool resize_buffer(gn_buffer *buffer, size_t size);

#endif
