/* The options of the jobs on positions, from Python. Each is converted once, into the job. */
#ifndef GAMENOTE_POSITION_OPTIONS_H
#define GAMENOTE_POSITION_OPTIONS_H

#include "scan.h"

#include "core/columns/jobs/positions.h"

/* Starts as zeros. */
typedef struct {
    Scan scan;
    gn_position_job job;
    int16_t pins[GN_PIN_COUNT]; /* `pieces`, in order */
    gn_buffer conditions;
    Py_buffer out;
} PositionScan;

/* Takes each item of a dict from the names of options to their values, in its order. */
int take_options(PositionScan *self, PyObject *options);

/* Once the job is set up: has it write into `out`, if that is an array of just the right kind. */
int lend_output(PositionScan *self, PyObject *out);

/* Frees what these took. */
void close_options(PositionScan *self);

#endif
