/* One pass over a user's column: walking its pieces, growing the output, and dealing with bad rows.
 * What a row means is left to a RowReader, so that tokens and positions share all of this. */
#ifndef GAMENOTE_SCAN_H
#define GAMENOTE_SCAN_H

#include "python/support/state.h"

#include "core/base/reason.h"
#include "core/columns/input/column.h"

typedef struct Scan Scan;

/* Each function writes rows from `row` on in the scan's outputs. A bad row has its reason in place
 * of its first number in the first output. */
typedef struct {
    /* Runs without the GIL, and tells whether any row is bad. */
    bool (*read_column)(Scan *scan, const gn_column *column, int64_t start, int64_t count,
                        int64_t row);
    void (*read_cell)(Scan *scan, const gn_cell *cell, int64_t row);
    /* Reads as many of the first objects as it can find good without running any Python code. */
    Py_ssize_t (*read_objects)(Scan *scan, PyObject *const *objects, Py_ssize_t count, int64_t row);
    /* Raises the NotationError for a bad cell. */
    void (*refuse)(Scan *scan, gn_reason reason, PyObject *value, const gn_cell *cell);
    int64_t stride; /* rows between two looks for Ctrl-C */
} RowReader;

/* A reader embeds this as its first member, and sets the first group of fields. */
struct Scan {
    const RowReader *reader;
    const State *state;
    Py_ssize_t output_count;
    int64_t width;   /* numbers for one row in each output */
    int16_t missing; /* what stands throughout a missing row */

    PyObject *host;     /* a gamenote._scan.Host */
    PyObject *problems; /* a list for the bad rows, or NULL */
    bool coerce;
    int64_t rows; /* read so far */
    int64_t capacity;
    Py_ssize_t held; /* how many of `outputs` are acquired */
    Py_buffer *outputs;
};

static inline int16_t *output_row(const Scan *scan, Py_ssize_t output, int64_t row)
{
    return (int16_t *)scan->outputs[output].buf + row * scan->width;
}

/* `errors` is the user's option. With a list for `problems`, each bad row goes there instead, as
 * (row, value, reason). All three are borrowed. */
int open_scan(Scan *scan, PyObject *host, PyObject *errors, PyObject *problems);

/* Reads every piece that the host has, and returns the number of rows. */
PyObject *run_scan(Scan *scan);

/* For the readers of pieces. Each returns 0, or -1 with an exception set. */

int scan_column(Scan *scan, const gn_column *column);
int scan_list(Scan *scan, PyObject *list);
int scan_arrow(Scan *scan, PyObject *exported);

int reserve_rows(Scan *scan, int64_t count);

static inline bool is_bad_row(const Scan *scan, int64_t row)
{
    return gn_is_fault(*output_row(scan, 0, row));
}

/* Raises, records or blanks a bad row, as the user asked. */
int settle_bad_row(Scan *scan, int64_t row, PyObject *value, const gn_cell *cell);

#endif
