/* A job reads a range of rows into outputs that it declares. The driver does the rest: memory,
 * threads, the order of faults, and when to pause. docs/architecture.md shows how to add one. */
#ifndef GN_JOB_H
#define GN_JOB_H

#include "staged_items.h"

#include "core/base/reason.h"
#include "core/columns/input/column.h"

enum {
    GN_BLOCK = 2048,          /* the most rows in a range, so that its scratch stays in the cache */
    GN_RANGE_BYTES = 1 << 18, /* a range ends with the row that takes its text past this size */
    GN_RANGE_WORK = 1000000,  /* the most nanoseconds of work in a range of several rows */
    GN_INPUTS_MAX = 8,        /* the most inputs of one job */
    GN_TEXTS_MAX = 5,         /* the most text outputs of one job */
    GN_STAGED_OUTPUTS_MAX = 24, /* the most outputs of a job that adds rows */
};

typedef enum {
    GN_ERRORS_RAISE,  /* the first bad row ends the job */
    GN_ERRORS_COERCE, /* a bad row is only missing */
    GN_ERRORS_LIST,   /* every bad row is wanted, and no output */
} gn_errors;

typedef struct {
    int64_t row;
    gn_reason reason;
    int input; /* whose cell is at fault */
} gn_fault;

/* Rows `start` to `start + count` of a column, which are the rows of one whole input from `row` on.
 * Unless the job adds rows, they are also the outputs' rows. */
typedef struct {
    const gn_column *column;
    int64_t serial; /* differs from one column to the next, unlike the address */
    int64_t start;
    int count;
    int input;
    int64_t row;
} gn_range;

/* An amount of output, or a place in it. */
typedef struct {
    int64_t rows;
    size_t text_sizes[GN_TEXTS_MAX];
} gn_extent;

/* What one thread has to itself. */
typedef struct {
    gn_range ranges[GN_INPUTS_MAX]; /* the rows that are being read, in each of the job's inputs */
    void *scratch;
    int64_t *sums;     /* where to add, if the job's one output is a sum */
    int64_t memo_rows; /* for tests: the rows that no vector kernel read */
    int64_t slow_rows; /* for tests: the rows that only the full parser could read */
    int rows_put_back; /* see `limits_own_ranges` */

    /* The rest is for the functions below. */
    const gn_platform *platform;
    gn_errors errors;
    gn_buffer utf8[GN_INPUTS_MAX]; /* for the cells of each input that must be converted */
    gn_buffer faults;
    size_t fault_count;
    /* Texts and added rows are staged here until their place in the outputs is known. */
    gn_buffer texts[GN_TEXTS_MAX];
    gn_extent staged;
    gn_buffer items[GN_STAGED_OUTPUTS_MAX];
    bool is_out_of_memory;
} gn_worker;

/* A job embeds this as its first member. While it runs, it is shared and does not change. */
typedef struct gn_job gn_job;

struct gn_job {
    /* The names of the columns that the job reads side by side, and then NULL. Every cell of one
     * that the caller does not give is missing. A job with a single input leaves this NULL. */
    const char *const *input_names;
    /* Writes every row of the range, also a missing or a bad one, which it writes as missing. The
     * range is that of the first input. */
    void (*read)(const gn_job *job, gn_worker *worker, gn_range range);
    void (*prepare)(const gn_job *job, void *scratch); /* may be NULL */
    size_t scratch_size;
    int cost; /* roughly, nanoseconds for a row: it decides how many threads are worth starting */
    int byte_cost; /* further nanoseconds for each byte of a row's text; at most 32 */
    gn_errors errors;
    gn_output *outputs;
    int output_count;
    /* The driver measures the cells to keep a range within GN_RANGE_BYTES. A job that is too fast
     * to afford that sets this, stops by itself after one row or more, and sets its worker's
     * `rows_put_back` to the number of rows that it has left for the next range. */
    bool limits_own_ranges;
    /* Whether a row gives any number of output rows. The job then writes with gn_new_items and
     * gn_add_rows, and writes nothing for a missing or a bad row. */
    bool adds_rows;
};

static inline int gn_count_inputs(const gn_job *job)
{
    int count = 1;
    while (job->input_names && job->input_names[count]) {
        count++;
    }
    return count;
}

/* The most rows in a range, for rows that take `cost` nanoseconds each. */
static inline int gn_range_rows(int64_t cost)
{
    return (int)GN_MIN(GN_RANGE_WORK / cost + 1, GN_BLOCK);
}

static GN_ALWAYS_INLINE gn_cell gn_range_cell(gn_worker *worker, gn_range range, int i)
{
    return gn_cell_at(range.column, range.start + i, worker->utf8[range.input].bytes);
}

/* The cell of any of the job's inputs, in row `i` of the range that is being read. */
static inline gn_cell gn_input_cell(gn_worker *worker, int input, int i)
{
    const gn_range *range = &worker->ranges[input];
    if (range->column->layout == GN_LAYOUT_NULL) {
        return (gn_cell){.type = GN_CELL_MISSING};
    }
    return gn_cell_at(range->column, range->start + i, worker->utf8[input].bytes);
}

/* Reports a bad row. If faults are listed, rows must be reported in order. */
void gn_report_fault(gn_worker *worker, gn_fault fault);

/* The same for a fault in the first input. */
static inline void gn_report(gn_worker *worker, int64_t row, gn_reason reason)
{
    gn_report_fault(worker, (gn_fault){row, reason, 0});
}

/* The slow path of gn_open_text. */
char *gn_grow_text(gn_worker *worker, int which, size_t size);

enum {
    GN_TEXT_SLACK = 32
};

/* Space for a row's text of up to `size` bytes in the job's text output number `which`. The job may
 * overwrite GN_TEXT_SLACK more bytes. NULL if memory has run out, which the driver will notice. */
static inline char *gn_open_text(gn_worker *worker, int which, size_t size)
{
    size_t used = worker->staged.text_sizes[which];
    return GN_LIKELY(used + size + GN_TEXT_SLACK <= worker->texts[which].capacity)
               ? worker->texts[which].bytes + used
               : gn_grow_text(worker, which, size);
}

/* Keeps `size` bytes of what was opened. A job that adds rows may do so for many rows at once. */
static inline void gn_add_text(gn_worker *worker, int which, size_t size)
{
    worker->staged.text_sizes[which] += size;
}

/* Ends the text of a row. A missing one needs no opening, and has the size 0. */
static inline void gn_close_text(gn_worker *worker, int which, const gn_output *output, int64_t row,
                                 size_t size)
{
    gn_put_text_size(output, row, size);
    gn_add_text(worker, which, size);
}

/* Adding rows */

/* An array for the next `count` rows of the job's output number `index`, or NULL if memory has run
 * out, which the driver will notice. gn_staged_size tells the type of its items, and the output's
 * `missing` which of them are null. The items of a text output are the sizes of its texts, whose
 * bytes go between gn_open_text and gn_add_text. */
void *gn_new_items(const gn_job *job, gn_worker *worker, int index, size_t count);

/* Keeps `count` new rows, which must have been written for every output. */
static inline void gn_add_rows(gn_worker *worker, size_t count)
{
    worker->staged.rows += (int64_t)count;
}

/* A mark for gn_roll_back. It is good until the job's `read` returns. */
static inline gn_extent gn_mark_rows(const gn_worker *worker)
{
    return worker->staged;
}

/* Drops the rows and texts that were added since the mark. */
static inline void gn_roll_back(gn_worker *worker, gn_extent mark)
{
    worker->staged = mark;
}

#endif
