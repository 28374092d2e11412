/* A job reads a range of rows into outputs that it declares. The driver does the rest: memory,
 * threads, the order of faults, and when to pause. docs/architecture.md shows how to add one. */
#ifndef GN_JOB_H
#define GN_JOB_H

#include "output.h"

#include "core/base/reason.h"
#include "core/columns/input/column.h"

enum {
    GN_BLOCK = 2048,          /* the most rows in a range, so that its scratch stays in the cache */
    GN_RANGE_BYTES = 1 << 18, /* a range ends with the row that takes its text past this size */
    GN_RANGE_WORK = 1000000,  /* the most nanoseconds of work in a range of several rows */
    GN_TEXTS_MAX = 2,         /* the most text outputs of one job */
};

typedef enum {
    GN_ERRORS_RAISE,  /* the first bad row ends the job */
    GN_ERRORS_COERCE, /* a bad row is only missing */
    GN_ERRORS_LIST,   /* every bad row is wanted, and no output */
} gn_errors;

typedef struct {
    int64_t row;
    gn_reason reason;
} gn_fault;

/* Rows `start` to `start + count` of a column, which are the outputs' rows from `row` on. */
typedef struct {
    const gn_column *column;
    int64_t serial; /* differs from one column to the next, unlike the address */
    int64_t start;
    int count;
    int64_t row;
} gn_range;

/* What one thread has to itself. */
typedef struct {
    void *scratch;
    int64_t *sums;     /* where to add, if the job's one output is a sum */
    int64_t memo_rows; /* for tests: the rows that no vector kernel read */
    int64_t slow_rows; /* for tests: the rows that only the full parser could read */
    int rows_put_back; /* see `limits_own_ranges` */

    /* The rest is for the functions below. */
    const gn_platform *platform;
    gn_errors errors;
    gn_buffer utf8;
    gn_buffer faults;
    size_t fault_count;
    gn_buffer texts[GN_TEXTS_MAX]; /* staged here until their place in the output is known */
    size_t text_sizes[GN_TEXTS_MAX];
    bool is_out_of_memory;
} gn_worker;

/* A job embeds this as its first member. While it runs, it is shared and does not change. */
typedef struct gn_job gn_job;

struct gn_job {
    /* Writes every row of the range, also a missing or a bad one, which it writes as missing. */
    void (*read)(const gn_job *job, gn_worker *worker, gn_range range);
    void (*prepare)(const gn_job *job, void *scratch); /* may be NULL */
    size_t scratch_size;
    int cost; /* roughly, nanoseconds for a row: it decides how many threads are worth starting */
    gn_errors errors;
    gn_output *outputs;
    int output_count;
    /* The driver measures the cells to keep a range within GN_RANGE_BYTES. A job that is too fast
     * to afford that sets this, stops by itself after one row or more, and sets its worker's
     * `rows_put_back` to the number of rows that it has left for the next range. */
    bool limits_own_ranges;
};

/* The most rows in a range, for rows that take `cost` nanoseconds each. */
static inline int gn_range_rows(int64_t cost)
{
    return (int)GN_MIN(GN_RANGE_WORK / cost + 1, GN_BLOCK);
}

static GN_ALWAYS_INLINE gn_cell gn_range_cell(gn_worker *worker, gn_range range, int i)
{
    return gn_cell_at(range.column, range.start + i, worker->utf8.bytes);
}

/* Reports a bad row. If faults are listed, rows must be reported in order. */
void gn_report(gn_worker *worker, int64_t row, gn_reason reason);

/* The slow path of gn_open_text. */
char *gn_grow_text(gn_worker *worker, int which, size_t size);

enum {
    GN_TEXT_SLACK = 32
};

/* Space for a row's text of up to `size` bytes in the job's text output number `which`. The job may
 * overwrite GN_TEXT_SLACK more bytes. NULL if memory has run out, which the driver will notice. */
static inline char *gn_open_text(gn_worker *worker, int which, size_t size)
{
    size_t used = worker->text_sizes[which];
    return GN_LIKELY(used + size + GN_TEXT_SLACK <= worker->texts[which].capacity)
               ? worker->texts[which].bytes + used
               : gn_grow_text(worker, which, size);
}

/* Ends the text of a row. A missing one needs no opening, and has the size 0. */
static inline void gn_close_text(gn_worker *worker, int which, const gn_output *output, int64_t row,
                                 size_t size)
{
    gn_put_text_size(output, row, size);
    worker->text_sizes[which] += size;
}

#endif
