/* A kernel is the set of hot loops for one instruction set. table.c lists the kernels, and every
 * kernel gives the same answers. */
#ifndef GN_KERNELS_H
#define GN_KERNELS_H

#include "chess.h"

#include "core/columns/input/column.h"
#include "core/counting/layouts.h"
#include "core/lexer/index.h"
#include "core/positions/reader.h"

enum {
    GN_UNREAD = INT16_MIN, /* the code of a row that is left to the full parser */
    GN_KERNEL_ROWS_MIN = 32,
};

typedef struct {
    const char *name;
    bool (*is_supported)(void); /* NULL if no check of the processor is needed */

    /* Writes a code for each of `count` rows, at least GN_KERNEL_ROWS_MIN, of Arrow text from
     * `start`: the index of a text in the vocabulary's exact notation, or GN_UNREAD. It ignores
     * validity. It is NULL if the kernel leaves all tokens to the memo.
     */
    void (*read_tokens)(const gn_vocabulary *vocabulary, const gn_column *column, int64_t start,
                        int count, int16_t *codes);

    gn_plain_board_reader read_plain_board;

    /* NULL if ordinary chess is left to the general reader. */
    const gn_chess_kernel *chess;

    const gn_lexer_kernel *lexer;

    gn_counters count;
} gn_kernel;

static inline void gn_mark_unread(int16_t *codes, int count)
{
    for (int i = 0; i < count; i++) {
        codes[i] = GN_UNREAD;
    }
}

#endif
