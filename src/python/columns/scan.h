/* A job on its way through a user's column: the GIL, Ctrl-C, and what becomes of bad rows.
 * Functions that return int give 0, or -1 with the GIL held and an exception set. */
#ifndef GAMENOTE_SCAN_H
#define GAMENOTE_SCAN_H

#include "python/support/state.h"

#include "core/columns/driver.h"

typedef struct Scan Scan;

struct Scan {
    /* From the Request of gamenote/columns/_engine.py. The objects are borrowed. */
    const State *state;
    PyObject *pieces;
    PyObject *cells;    /* the module that knows other libraries' cells */
    PyObject *problems; /* a list for the bad rows, or None */
    Py_ssize_t expected_rows;
    gn_errors errors;
    gn_library library;
    const gn_kernel *kernel;

    /* From the job's binding. */
    gn_job *job;
    /* Raises the error for a bad row. In a list, a row whose code a coder already knew has a
     * missing `cell`. */
    void (*refuse)(const Scan *scan, gn_reason reason, PyObject *value, const gn_cell *cell);
    bool has_coder;           /* whether each worker's scratch begins with a gn_coder */
    PyTypeObject *value_type; /* objects of this type, if any, are GN_CELL_VALUE... */
    size_t value_offset;      /* ...and the value is here within them */

    int64_t bad_row; /* the row that `refuse` is called for, whose sides the job still has */
    Py_buffer side_views[GN_SIDES_MAX][3]; /* the memory of the job's sides */
    gn_driver driver;
    int threads;             /* 0 until a column is large enough to ask */
    PyThreadState *released; /* while the GIL is not held */
    int64_t deadline;        /* when to take the GIL back and look for signals */
    int releases;
    PyObject *shared_texts; /* the texts of bad rows, where many rows may share one */
};

/* Each does nothing if the GIL is already in that state. */
void release_gil(Scan *scan);
void acquire_gil(Scan *scan);

/* If the deadline has passed or the GIL is held, takes the GIL and runs the handlers of signals. */
int check_signals_if_due(Scan *scan);

/* Raises MemoryError, or RuntimeError if an output that the user lent is too short. */
int out_of_memory(Scan *scan);

/* Reads columns that lie in buffers. Starts and ends with the GIL or without. */
int scan_columns(Scan *scan, gn_segment *segments, int count);

/* Raises or lists a bad row, as the user asked. */
int handle_fault(Scan *scan, gn_fault fault, PyObject *value, const gn_cell *cell);

#endif
