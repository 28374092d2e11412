/* The wording of errors. Every refuse function raises NotationError and returns NULL. */
#ifndef GAMENOTE_ERRORS_H
#define GAMENOTE_ERRORS_H

#include "state.h"

/* A repr, cut if long. A str subclass shows as its text. */
PyObject *quote(PyObject *value);

/* "invalid <noun> <value>: <detail>", with `detail` as for PyUnicode_FromFormat. */
PyObject *refuse(const State *state, gn_reason reason, const char *noun, PyObject *value,
                 const char *detail, ...);

/* The same for the two arguments of a constructor: the value is their tuple. */
PyObject *refuse_pair(const State *state, gn_reason reason, const char *noun, PyObject *const *pair,
                      const char *detail);

/* Why gn_read or gn_read_number gave `reason` for `value`, and what would help, as a new str. */
PyObject *explain_reading(const gn_vocabulary *vocabulary, gn_reason reason, PyObject *value,
                          const gn_options *options);

PyObject *refuse_reading(const Kind *kind, gn_reason reason, PyObject *value,
                         const gn_options *options);

/* Gives a row to the NotationError that is being raised. Any other exception is left alone. */
void set_error_row(const State *state, int64_t row);

#endif
