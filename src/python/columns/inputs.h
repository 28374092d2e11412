/* Takes the pieces of a job's inputs as they are needed, and keeps the inputs in step. */
#ifndef GAMENOTE_INPUTS_H
#define GAMENOTE_INPUTS_H

#include "scan.h"

/* Whether the request has the input of this name. */
bool has_input(const Scan *scan, const char *name);

/* Runs the job on all the rows of its inputs. It returns as the functions of scan.h do, but always
 * with the GIL. */
int read_inputs(Scan *scan);

#endif
