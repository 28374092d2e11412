/* The hot loops, once for each instruction set. An instruction set is one file, and one row of the
 * table in table.c. Every kernel gives the same answers. */
#ifndef GN_KERNELS_H
#define GN_KERNELS_H

#include "core/columns/input/column.h"
#include "core/counting/layouts.h"
#include "core/positions/reader.h"

enum {
    GN_UNREAD = INT16_MIN, /* a code that says: ask the full parser */
    GN_KERNEL_ROWS_MIN = 32,
};

typedef struct {
    const char *name;
    bool (*is_supported)(void); /* NULL if every processor that can run this build does */

    /* Writes a code for each of `count` rows, at least GN_KERNEL_ROWS_MIN, of Arrow text from
     * `start`: the index of a text in the vocabulary's exact notation, or GN_UNREAD. It ignores
     * validity. NULL if the memo is as quick.
     */
    void (*read_tokens)(const gn_vocabulary *vocabulary, const gn_column *column, int64_t start,
                        int count, int16_t *codes);

    gn_plain_board_reader read_plain_board;

    /* Writes the index on each of 64 squares, or -1, from up to 32 pieces. May be NULL. */
    void (*lay_out_64)(const gn_placed *pieces, int count, int16_t *squares);

    gn_counters count;
} gn_kernel;

#if defined(__GNUC__) && defined(__x86_64__)
#define GN_HAS_AVX2
#elif defined(__GNUC__) && defined(__aarch64__) && !defined(__AARCH64EB__)
#define GN_HAS_NEON
#endif

extern const gn_kernel gn_portable_kernel;
extern const gn_kernel gn_avx2_kernel;
extern const gn_kernel gn_avx512_kernel;
extern const gn_kernel gn_neon_kernel;

static inline void gn_mark_unread(int16_t *codes, int count)
{
    for (int i = 0; i < count; i++) {
        codes[i] = GN_UNREAD;
    }
}

#endif
