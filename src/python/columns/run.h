/* What a job's binding calls: open a scan from the request, set up a job, and run it. */
#ifndef GAMENOTE_RUN_H
#define GAMENOTE_RUN_H

#include "scan.h"

/* Sets the fields that come from the request, and zeroes the rest. There is nothing to close. */
int open_scan(Scan *scan, PyObject *module, PyObject *request);

/* Reads every input, and returns the fields of a gamenote.columns._engine.Result. Steals `about`:
 * the options as they were read, which Python needs to shape or name the outputs; or NULL with an
 * exception. */
PyObject *run_scan(Scan *scan, PyObject *about);

#endif
