/* Hands a job's outputs over to Python, without a copy. */
#ifndef GAMENOTE_RESULTS_H
#define GAMENOTE_RESULTS_H

#include "python/support/state.h"

#include "core/columns/output.h"

/* Takes the memory of a finished output. For Arrow and Polars the result is the two capsules of an
 * Arrow array. For NumPy, and for any array, it is (items, nulls, text): each an object with the
 * buffer protocol, or None. */
PyObject *result_of(const State *state, gn_output *output, gn_library library, int64_t rows);

#endif
