/* Raising errors. Every refuse function raises NotationError and returns NULL. */
#ifndef GAMENOTE_ERRORS_H
#define GAMENOTE_ERRORS_H

#include "state.h"

/* Raises "`name` must be `expected`, not <its type>" and returns -1. */
int wrong_type(const char *name, const char *expected, PyObject *object);

/* A repr, cut if long. A str subclass shows as its text. */
PyObject *quote(PyObject *value);

/* "invalid <noun> <value>: <detail>", with `detail` as for PyUnicode_FromFormat. */
PyObject *refuse(const State *state, gn_reason reason, const char *noun, PyObject *value,
                 const char *detail, ...);

/* The same for the two arguments of a constructor: the value is their tuple. */
PyObject *refuse_pair(const State *state, gn_reason reason, const char *noun, PyObject *const *pair,
                      const char *detail);

/* Gives a row to the NotationError that is being raised. Any other exception is left alone. */
void set_error_row(const State *state, int64_t row);

#endif
