/* The methods with which a Fleet plays a game. */
#ifndef GAMENOTE_FLEET_PLAY_H
#define GAMENOTE_FLEET_PLAY_H

#include "shots.h"

/* These are defined in fleet_referee.c. */
PyObject *fleet_check(PyObject *self, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames);
PyObject *fleet_outcome(PyObject *self, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames);

/* These are defined in fleet_searches.c. The last is a function of the module, for tests. */
PyObject *fleet_place(PyObject *self, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames);
PyObject *fleet_probabilities(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                              PyObject *kwnames);
PyObject *fleet_best(PyObject *self, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames);
PyObject *estimate_chances(PyObject *module, PyObject *args);

#endif
