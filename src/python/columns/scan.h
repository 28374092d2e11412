/* A job on its way through a user's columns: the GIL, Ctrl-C, and what becomes of bad rows.
 * Functions that return int give 0, or -1 with the GIL held and an exception set. */
#ifndef GAMENOTE_SCAN_H
#define GAMENOTE_SCAN_H

#include "python/support/state.h"

#include "core/columns/driver.h"

typedef struct Scan Scan;
typedef struct Piece Piece;

/* A part of an input that is open, such as one Arrow stream. It feeds the driver a group of rows at
 * a time, and keeps the group's memory until it is asked for the next. */
struct Piece {
    /* Returns 1 if it has fed the input, 0 if it has nothing left, or -1. It starts and ends with
     * the GIL or without. */
    int (*feed)(Scan *scan, Piece *piece, int input);
    void (*close)(Piece *piece); /* with the GIL; it frees the piece too */
    PyObject *objects; /* a list of the group's cells, if they are Python objects; or NULL */
};

/* One of the job's inputs. */
typedef struct {
    PyObject *label;  /* what errors call it; borrowed */
    PyObject *pieces; /* an iterator; NULL if the input is not given, or has ended */
    Piece *piece;
} Input;

/* A row that is to be raised or listed. */
typedef struct {
    gn_fault fault;
    PyObject *value; /* the cell at fault, as its owner sees it */
    /* The row's cell in each input. In a list, one whose code a coder already knew is missing. */
    gn_cell cells[GN_INPUTS_MAX];
} BadRow;

struct Scan {
    /* From the Request of gamenote/columns/_engine.py. The objects are borrowed. */
    const State *state;
    PyObject *given_inputs;
    PyObject *cells;    /* the module that knows other libraries' cells */
    PyObject *problems; /* a list for the bad rows, or None */
    Py_ssize_t expected_rows;
    int cpu_quota;
    gn_errors errors;
    gn_library library;
    const gn_kernel *kernel;

    /* From the job's binding. */
    gn_job *job;
    void (*refuse)(const Scan *scan, const BadRow *row); /* raises the error */
    bool has_coder;           /* whether each worker's scratch begins with a gn_coder */
    PyTypeObject *value_type; /* objects of this type, if any, are GN_CELL_VALUE... */
    int value_input;          /* ...in this input... */
    size_t value_offset;      /* ...and the value is here within them */

    Input inputs[GN_INPUTS_MAX];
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

/* gn_feed, for the `feed` of a piece. Returns 1 or -1. */
int feed_input(Scan *scan, int input, gn_segment *segments, int count);

/* Reads the rows that every input was fed. Starts and ends with the GIL or without. */
int read_fed_rows(Scan *scan);

/* Raises or lists a bad row, as the user asked. */
int handle_bad_row(Scan *scan, const BadRow *row);

#endif
