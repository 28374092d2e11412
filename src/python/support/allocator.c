#include "allocator.h"

enum {
    TRACE_DOMAIN = 0, /* tracemalloc's domain for Python's own allocators */
};

bool is_tracing_memory(void)
{
    return PyTraceMalloc_Untrack(TRACE_DOMAIN, 0) != -2; /* no block is at 0, so nothing changes */
}

#ifdef __linux__

#include <sys/mman.h>
#include <unistd.h>

#include "core/base/compiler.h"

enum {
    HUGE_PAGE = 2 << 20,
    LARGE = 256 << 10,        /* the size from which a growing block is mapped */
    LARGE_WHEN_NEW = 4 << 20, /* the size from which a new block gets huge pages */
    ALWAYS_MAPPED = 32 << 20, /* glibc's threshold for a mapping never rises above this */
};

/* This lies before the bytes of every block. */
typedef struct {
    _Alignas(max_align_t) size_t
        mapped_size; /* with the header; 0 for a block of Python's allocator */
    bool is_traced;
} Header;

static Header *header_of(void *bytes)
{
    return bytes ? (Header *)bytes - 1 : NULL;
}

static size_t page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

/* The kind of page with which a large block of this size should end. */
static size_t unit_of(const gn_buffer *buffer, size_t size)
{
    bool is_growing = buffer->bytes && size > buffer->capacity;
    return is_growing && buffer->grows_quickly && size >= HUGE_PAGE ? HUGE_PAGE : page_size();
}

static void set_block(gn_buffer *buffer, Header *header, size_t size)
{
    buffer->bytes = (char *)(header + 1);
    buffer->capacity = size;
    buffer->is_mapped = header->mapped_size > 0;
}

/* As NumPy does, this asks for huge pages: faulting in small ones takes longer than most jobs. The
 * system gives one only if all of it lies in the block when it is first written. */
static void ask_for_huge_pages(void *start, size_t size)
{
    size_t before = (uintptr_t)start % page_size();
    (void)madvise((char *)start - before, before + size, MADV_HUGEPAGE);
}

/* Blocks of Python's allocator */

static bool reallocate(gn_buffer *buffer, size_t size)
{
    /* Advice that ended short of glibc's own mapping would split it, and it could no longer grow.
     */
    enum {
        OVERHEAD_MAX = 64
    };
    bool is_large = size >= LARGE_WHEN_NEW;
    size_t unit = is_large ? unit_of(buffer, size) : 1;
    size_t allocated = round_up(sizeof(Header) + size + OVERHEAD_MAX, unit) - OVERHEAD_MAX;
    Header *header = PyMem_RawRealloc(header_of(buffer->bytes), allocated);
    if (!header) {
        return false;
    }
    if (is_large && size > buffer->capacity) {
        ask_for_huge_pages(header, allocated);
    }
    *header = (Header){0};
    set_block(buffer, header, size);
    return true;
}

/* Lets the system take back the whole pages within some bytes that are no longer needed. */
static void discard_pages(char *bytes, size_t size)
{
    size_t page = page_size();
    size_t skipped = (page - (uintptr_t)bytes % page) % page;
    if (size > skipped) {
        (void)madvise(bytes + skipped, (size - skipped) / page * page, MADV_DONTNEED);
    }
}

/* Mappings */

/* A new mapping, or NULL. A large one starts at a huge page, so that moving it splits none. */
static void *map_aligned(size_t size)
{
    size_t extra = size >= HUGE_PAGE ? HUGE_PAGE : 0;
    char *start =
        mmap(NULL, size + extra, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        return NULL;
    }
    size_t before = extra ? (HUGE_PAGE - (uintptr_t)start % HUGE_PAGE) % HUGE_PAGE : 0;
    if (before > 0) {
        (void)munmap(start, before);
    }
    if (extra > before) {
        (void)munmap(start + before + size, extra - before);
    }
    return start + before;
}

/* Changes the size of a mapping without a copy. NULL if there is no memory. */
static Header *remap(Header *header, size_t size)
{
    size_t old_size = header->mapped_size;
    void *target = size > old_size ? map_aligned(size) : NULL;
    /* Without the address space for both at once, the mapping may still grow somewhere. */
    void *moved = target ? mremap(header, old_size, size, MREMAP_MAYMOVE | MREMAP_FIXED, target)
                         : mremap(header, old_size, size, MREMAP_MAYMOVE);
    return moved == MAP_FAILED ? NULL : moved;
}

static size_t mapping_size(const gn_buffer *buffer, size_t size)
{
    return round_up(sizeof(Header) + size, unit_of(buffer, size));
}

static void trace(const Header *header)
{
    if (header->is_traced) {
        (void)PyTraceMalloc_Track(TRACE_DOMAIN, (uintptr_t)header, header->mapped_size);
    }
}

static void untrace(const Header *header)
{
    if (header->is_traced) {
        (void)PyTraceMalloc_Untrack(TRACE_DOMAIN, (uintptr_t)header);
    }
}

static bool resize_mapping(gn_buffer *buffer, size_t size)
{
    Header *header = header_of(buffer->bytes);
    size_t mapped_size = mapping_size(buffer, size);
    if (mapped_size != header->mapped_size) {
        untrace(header);
        Header *moved = remap(header, mapped_size);
        if (!moved) {
            trace(header);
            return false;
        }
        header = moved;
        header->mapped_size = mapped_size;
        trace(header);
    }
    set_block(buffer, header, size);
    return true;
}

/* To grow a block on its heap, glibc copies it, and the old copy stays resident. A mapping grows
 * without a copy. */
static bool move_to_mapping(gn_buffer *buffer, size_t size, bool is_traced)
{
    size_t mapped_size = mapping_size(buffer, size);
    Header *header = map_aligned(mapped_size);
    if (!header) {
        return false;
    }
    ask_for_huge_pages(header, mapped_size);
    *header = (Header){.mapped_size = mapped_size, .is_traced = is_traced};
    for (size_t at = 0; at < buffer->capacity; at += HUGE_PAGE) {
        size_t part = GN_MIN(buffer->capacity - at, HUGE_PAGE);
        memcpy((char *)(header + 1) + at, buffer->bytes + at, part);
        discard_pages(buffer->bytes + at, part);
    }
    release_block(buffer->bytes);
    trace(header);
    set_block(buffer, header, size);
    return true;
}

/* A new block may come from the heap, where it finds pages that need no faults. */
static bool resize(gn_buffer *buffer, size_t size, bool is_traced)
{
    if (size > PY_SSIZE_T_MAX) {
        return false;
    }
    if (buffer->is_mapped) {
        return resize_mapping(buffer, size);
    }
    bool should_move = buffer->bytes && size > buffer->capacity && size >= LARGE &&
                       buffer->capacity < ALWAYS_MAPPED;
    return (should_move && move_to_mapping(buffer, size, is_traced)) || reallocate(buffer, size);
}

void release_block(void *bytes)
{
    Header *header = header_of(bytes);
    if (!header || header->mapped_size == 0) {
        PyMem_RawFree(header);
        return;
    }
    untrace(header);
    (void)munmap(header, header->mapped_size);
}

/* Threads that first write to a huge page at once each clear one, and all but one are thrown away.
 * So the one thread that enters a huge page has the page after it cleared. */
void prefault_buffer(const gn_buffer *buffer, size_t start, size_t end)
{
#ifdef MADV_POPULATE_WRITE
    size_t entered = (sizeof(Header) + end) / HUGE_PAGE * HUGE_PAGE;
    bool has_next = entered + (size_t)2 * HUGE_PAGE <= buffer->capacity;
    if (buffer->is_mapped && entered > sizeof(Header) + start && has_next) {
        char *next = (char *)header_of(buffer->bytes) + entered + HUGE_PAGE;
        (void)madvise(next, 1, MADV_POPULATE_WRITE);
    }
#else
    (void)buffer, (void)start, (void)end;
#endif
}

#else

void prefault_buffer(const gn_buffer *buffer, size_t start, size_t end)
{
    (void)buffer, (void)start, (void)end;
}

static bool resize(gn_buffer *buffer, size_t size, bool Py_UNUSED(is_traced))
{
    char *bytes = PyMem_RawRealloc(buffer->bytes, size);
    if (!bytes) {
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = size;
    return true;
}

void release_block(void *bytes)
{
    PyMem_RawFree(bytes);
}

#endif

bool resize_buffer(gn_buffer *buffer, size_t size)
{
    return resize(buffer, size, false);
}

bool resize_traced_buffer(gn_buffer *buffer, size_t size)
{
    return resize(buffer, size, true);
}
