/* A kernel is the set of hot loops for one instruction set. table.c lists the kernels, and every
 * kernel gives the same answers. */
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

    gn_counters count;
} gn_kernel;

static inline void gn_mark_unread(int16_t *codes, int count)
{
    for (int i = 0; i < count; i++) {
        codes[i] = GN_UNREAD;
    }
}

#endif
