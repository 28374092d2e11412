/* The error messages for a text or a number that a vocabulary refused. */
#ifndef GAMENOTE_EXPLAIN_H
#define GAMENOTE_EXPLAIN_H

#include "errors.h"

#include "core/endings/endings.h"

/* Returns a new str that says why gn_read or gn_read_number gave `reason` for `value`, and what
 * would help. */
PyObject *explain_reading(const gn_vocabulary *vocabulary, gn_reason reason, PyObject *value,
                          const gn_options *options);

/* Raises a NotationError with that explanation, and returns NULL. */
PyObject *refuse_reading(const Kind *kind, gn_reason reason, PyObject *value,
                         const gn_options *options);

/* Raises a NotationError for a source's word for an ending, and returns NULL. */
PyObject *refuse_ending(const State *state, gn_reason reason, PyObject *value,
                        const gn_ending *source);

#endif
