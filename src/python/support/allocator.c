#include "allocator.h"

#ifdef __linux__

#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    LARGE = 4 << 20,
    OVERHEAD_MAX = 64, /* the bytes that malloc and Python's hooks add to a block */
};

/* As NumPy does, this asks for huge pages for a large block, since faulting in small ones takes
 * longer than most jobs. The block fills whole huge pages, so that Linux keeps its mapping aligned
 * to them when it moves. Advice that ended short of the mapping would split it. */
static char *grow_block(char *bytes, size_t size)
{
    if (size < LARGE || size > PY_SSIZE_T_MAX) {
        return PyMem_RawRealloc(bytes, size);
    }
    size = (size + OVERHEAD_MAX + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE - OVERHEAD_MAX;
    bytes = PyMem_RawRealloc(bytes, size);
    if (bytes) {
        size_t before = (uintptr_t)bytes % (size_t)sysconf(_SC_PAGESIZE);
        (void)madvise(bytes - before, before + size, MADV_HUGEPAGE);
    }
    return bytes;
}

#else
#define grow_block PyMem_RawRealloc
#endif

bool resize_buffer(gn_buffer *buffer, size_t size)
{
    char *bytes = size > buffer->capacity ? grow_block(buffer->bytes, size)
                                          : PyMem_RawRealloc(buffer->bytes, size);
    if (bytes) {
        *buffer = (gn_buffer){bytes, size};
    }
    return bytes != NULL;
}
