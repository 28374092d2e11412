/* What Deals and Layouts share. Each is a sequence that knows its length and computes an item when
 * it is asked for one. They use the mapping slots, because NumPy would try to unpack an object with
 * the sequence slots into all of its items. */
#ifndef GAMENOTE_COUNTED_H
#define GAMENOTE_COUNTED_H

#include "python/support/state.h"

/* The first field of both objects. */
typedef struct {
    PyObject_HEAD
    const Kind *kind; /* tiles for Deals, and squares for Layouts */
    int64_t length;
} Counted;

static inline const Counted *counted(PyObject *self)
{
    return (const Counted *)self;
}

int counted_bool(PyObject *self);
Py_ssize_t counted_length(PyObject *self);
PyObject *counted_total(PyObject *self, void *closure);
PyObject *counted_iter(PyObject *self);
PyObject *counted_reversed(PyObject *self, PyObject *unused);
PyObject *counted_count(PyObject *self, PyObject *item);

#define COUNTED_SLOTS                                                                              \
    {Py_tp_iter, counted_iter}, {Py_mp_length, counted_length},                                    \
    {                                                                                              \
        Py_nb_bool, counted_bool                                                                   \
    }

#define COUNTED_ATTRIBUTE                                                                          \
    {"total", counted_total, NULL,                                                                 \
     "The same as len(self), but it cannot overflow on a 32-bit build.", NULL}

#define COUNTED_METHODS                                                                            \
    {"count", counted_count, METH_O,                                                               \
     "count($self, item, /)\n--\n\n1 if this is one of the items, or else 0."},                    \
        {"__reversed__", counted_reversed, METH_NOARGS,                                            \
         "__reversed__($self, /)\n--\n\nThe items from last to first."}

#endif
