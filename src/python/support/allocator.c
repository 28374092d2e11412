#include "allocator.h"

/* Asks the allocator for `allocated` bytes, of which the buffer may use `size`. */
static bool reallocate(gn_buffer *buffer, size_t size, size_t allocated)
{
    char *bytes = PyMem_RawRealloc(buffer->bytes, allocated);
    if (!bytes) {
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = size;
    return true;
}

#ifdef __linux__

#include <sys/mman.h>
#include <unistd.h>

#include "core/base/compiler.h"

enum {
    HUGE_PAGE = 2 << 20,
    LARGE = 2 << 20,          /* the size from which a growing block is mapped, on huge pages */
    LARGE_WHEN_NEW = 4 << 20, /* the size from which a new block gets huge pages */
    ALWAYS_MAPPED = 32 << 20, /* glibc's threshold for a mapping never rises above this */
    HEADER_MAX = 64,          /* what the allocators add to a block */
};

/* The least size, from `size` up, at which a mapped block ends with a page of `page` bytes. */
static size_t fill_last_page(size_t size, size_t page)
{
    return (size + HEADER_MAX + page - 1) / page * page - HEADER_MAX;
}

/* As NumPy does, this asks for huge pages: faulting in small ones takes longer than most jobs. */
static void ask_for_huge_pages(char *bytes, size_t size, size_t page)
{
    size_t before = (uintptr_t)bytes % page;
    (void)madvise(bytes - before, before + size, MADV_HUGEPAGE);
}

/* Lets the system take back the whole pages within some bytes that are no longer needed. */
static void discard_pages(char *bytes, size_t size, size_t page)
{
    size_t skipped = (page - (uintptr_t)bytes % page) % page;
    if (size > skipped) {
        (void)madvise(bytes + skipped, (size - skipped) / page * page, MADV_DONTNEED);
    }
}

/* To grow a block on its heap, glibc copies it, and the old copy stays resident. A block with a
 * mapping of its own grows without a copy, and keeps the mapping however small it is made. So this
 * moves the buffer to a block that starts out too large for the heap. If there is no memory for
 * that, the buffer stays where it is. */
static void move_to_mapping(gn_buffer *buffer, size_t page)
{
    size_t allocated = fill_last_page(ALWAYS_MAPPED, HUGE_PAGE);
    char *mapped = PyMem_RawMalloc(allocated);
    if (!mapped) {
        return;
    }
    ask_for_huge_pages(mapped, allocated, page);
    for (size_t at = 0; at < buffer->capacity; at += LARGE) {
        size_t size = GN_MIN(buffer->capacity - at, LARGE);
        memcpy(mapped + at, buffer->bytes + at, size);
        discard_pages(buffer->bytes + at, size, page);
    }
    PyMem_RawFree(buffer->bytes);
    buffer->bytes = mapped;
    buffer->is_mapped = true;
}

/* A new block may come from the heap, where it finds pages that need no faults. */
bool resize_buffer(gn_buffer *buffer, size_t size)
{
    bool is_new = buffer->bytes == NULL;
    if (size < (is_new ? LARGE_WHEN_NEW : LARGE) || size <= buffer->capacity ||
        size > PY_SSIZE_T_MAX) {
        return reallocate(buffer, size, size);
    }
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    if (!is_new && !buffer->is_mapped && buffer->capacity < ALWAYS_MAPPED) {
        move_to_mapping(buffer, page);
    }
    /* The system gives a huge page only if all of it lies in the block when it is first written. */
    size_t allocated = fill_last_page(size, is_new ? page : HUGE_PAGE);
    if (!reallocate(buffer, size, allocated)) {
        return false;
    }
    ask_for_huge_pages(buffer->bytes, allocated, page);
    return true;
}

#else

bool resize_buffer(gn_buffer *buffer, size_t size)
{
    return reallocate(buffer, size, size);
}

#endif
