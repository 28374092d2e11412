/* What cgsn.from_position and columns.infer_statuses share: their options and their errors. */
#ifndef GAMENOTE_INFERENCE_H
#define GAMENOTE_INFERENCE_H

#include "python/support/state.h"

#include "core/chess/statuses.h"

/* Converts terminal= and rules= for positions of a dialect. Each may be NULL or None. */
int as_inference(const State *state, PyObject *terminal, PyObject *rules, const gn_dialect *dialect,
                 gn_inference *out);

/* Raises the error for a fault that gn_infer_statuses found in `value`. Returns NULL. */
PyObject *refuse_inference(const State *state, gn_reason reason, PyObject *value,
                           const gn_position *position);

#endif
