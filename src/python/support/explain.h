/* The words for a text or a number that a vocabulary refused. */
#ifndef GAMENOTE_EXPLAIN_H
#define GAMENOTE_EXPLAIN_H

#include "errors.h"

#include "core/endings/endings.h"

/* Why gn_read or gn_read_number gave `reason` for `value`, and what would help, as a new str. */
PyObject *explain_reading(const gn_vocabulary *vocabulary, gn_reason reason, PyObject *value,
                          const gn_options *options);

PyObject *refuse_reading(const Kind *kind, gn_reason reason, PyObject *value,
                         const gn_options *options);

PyObject *refuse_ending(const State *state, gn_reason reason, PyObject *value,
                        const gn_ending *source);

#endif
