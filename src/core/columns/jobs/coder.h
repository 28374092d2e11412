/* Turns cells into small codes, for any column with few distinct cells: tokens, endings, results.
 * A kernel reads the exact notation, a memo knows the texts seen before, and a parser reads the
 * rest. */
#ifndef GN_CODER_H
#define GN_CODER_H

#include <assert.h>

#include "memo.h"

#include "core/columns/job.h"

typedef struct gn_cell_parser gn_cell_parser;

struct gn_cell_parser {
    /* A code that fits an int16, GN_MISSING, or a fault. A value is an int, and its own code. */
    int (*read)(const gn_cell_parser *parser, const gn_cell *cell);
    const gn_vocabulary *exact; /* whose exact texts have their indices as codes, or NULL */
    const gn_kernel *kernel;
};

enum {
    GN_NUMBERS_KEPT = 128,
    GN_ENTRIES_KEPT = 4096,
};

/* A worker's scratch: about 72 kB. */
typedef struct {
    gn_memo memo;
    const gn_cell_parser *parser;
    int kernel_pause;   /* ranges to go before the kernel is tried again */
    int64_t entries_of; /* the serial of the column whose dictionary is in `entries` */
    uint64_t entry_count;
    int16_t entries[GN_ENTRIES_KEPT];
    int16_t numbers[GN_NUMBERS_KEPT];
} gn_coder;

void gn_coder_init(gn_coder *coder, const gn_cell_parser *parser);

/* The code of a cell that was made from an object, if that takes no reading; or GN_UNREAD. */
static GN_ALWAYS_INLINE int16_t gn_known_code(const gn_coder *coder, const gn_cell *cell)
{
    static_assert(GN_CELL_REACH - GN_MEMO_KEY >= 0, "a key reaches back from a cell's end");
    if (cell->type == GN_CELL_TEXT) {
        return gn_memo_lookup(&coder->memo, cell->text.end, gn_size(cell->text));
    }
    if (cell->type == GN_CELL_VALUE) {
        return (int16_t)*(const int *)gn_cell_value(cell);
    }
    if (cell->type == GN_CELL_NUMBER && (uint64_t)cell->number < GN_NUMBERS_KEPT) {
        return coder->numbers[cell->number];
    }
    return cell->type == GN_CELL_MISSING ? GN_MISSING : GN_UNREAD;
}

/* Writes each row's code, or GN_MISSING, and reports the bad rows. Returns false if no row is
 * missing. Long cells shorten `range`, so a job that calls this sets `limits_own_ranges`. */
bool gn_code_range(gn_coder *coder, gn_worker *worker, gn_range *range, int16_t *codes);

#endif
