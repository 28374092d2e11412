/* A scan of a column of positions: what every binding of such a job starts and ends with. */
#ifndef GAMENOTE_POSITION_SCAN_H
#define GAMENOTE_POSITION_SCAN_H

#include "position_options.h"

typedef struct {
    Scan scan;
    gn_position_options options;
    const gn_piece_list *pieces; /* set by a job that refuses a piece that is not among them */
    const int *statuses;         /* set by the job that infers them */
    bool checks_positions;       /* set by a job that needs a position that can start a game */
} PositionScan;

/* Every binding's arguments start with these. */
#define POSITION_PARAMETERS "$module, request, dialect, shape, relative"

/* Reads those four arguments, and sets `own` to the `count` that follow them. */
int open_position_scan(PositionScan *self, PyObject *module, PyObject *args, Py_ssize_t count,
                       PyObject **own);

/* As run_scan, for a job that is set up. */
PyObject *run_position_scan(PositionScan *self, gn_position_job *job, PyObject *about);

#endif
