/* Functions that raise errors. Each refuse function here raises NotationError and returns NULL. */
#ifndef GAMENOTE_ERRORS_H
#define GAMENOTE_ERRORS_H

#include "state.h"

/* Raises "`name` must be `expected`, not <its type>" and returns -1. */
int wrong_type(const char *name, const char *expected, PyObject *object);

/* Returns the value's repr, shortened if it is long. A subclass of str is shown as a plain str. */
PyObject *quote(PyObject *value);

/* Raises "invalid <noun> <value>: <detail>". `detail` is a format for PyUnicode_FromFormat. */
PyObject *refuse(const State *state, gn_reason reason, const char *noun, PyObject *value,
                 const char *detail, ...);

/* Like `refuse`, for the two arguments of a constructor. The error's value is a tuple of both. */
PyObject *refuse_pair(const State *state, gn_reason reason, const char *noun, PyObject *const *pair,
                      const char *detail);

/* Sets the `row` of the NotationError that is being raised. Any other exception is left alone. */
void set_error_row(const State *state, int64_t row);

#endif
