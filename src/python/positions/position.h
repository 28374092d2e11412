/* The Position object: what its files share, with the columns of positions and with cgsn. */
#ifndef GAMENOTE_POSITION_H
#define GAMENOTE_POSITION_H

#include "python/values/value.h"

#include "core/positions/doubts.h"
#include "core/positions/reader.h"

/* Nothing in a Position can refer back to it, so the garbage collector need not know it. */
typedef struct {
    PyObject_VAR_HEAD
    const State *state;
    PyObject *text;
    PyObject
        *squares; /* NULL until it is asked for, since the tuple costs more than all the rest */
    gn_position position;
    char memory[]; /* the lists and texts that `position` points to */
} Position;

static inline const gn_position *position_of(PyObject *self)
{
    return &((Position *)self)->position;
}

/* Raises ambiguous_position for these doubts about a Position, and returns -1. */
int refuse_doubts(PyObject *self, unsigned doubts);

/* Returns 0, or -1 with an exception if the Position's text leaves this much of it in doubt. */
static inline int require_certain(PyObject *self, gn_usage usage)
{
    unsigned doubts = position_of(self)->doubts & gn_doubts_about(usage);
    return GN_LIKELY(doubts == 0) ? 0 : refuse_doubts(self, doubts);
}

/* Steals `text`, which may be NULL with an exception. */
PyObject *new_position(const State *state, PyObject *text, const gn_position *position);

int as_dialect(const State *state, PyObject *object, const gn_dialect **out);

/* The square that a str names, or -1 with an exception. */
int as_square(const State *state, PyObject *name, const gn_shape *shape);

/* A shape as a new tuple. */
PyObject *shape_tuple(const gn_shape *shape);

/* Raises invalid_position for `value`, whose text the dialect does not read. Returns NULL. */
PyObject *refuse_position(const State *state, const gn_dialect *dialect, PyObject *value,
                          gn_text text, gn_position *scratch);

/* In position_parts.c. */
extern PyGetSetDef position_attributes[];
PyObject *position_at(PyObject *self, PyObject *square);
PyObject *position_counts(PyObject *self, PyObject *unused);
PyObject *position_pieces(PyObject *self, PyObject *unused);

/* In position_edits.c. */
PyObject *position_replace(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                           PyObject *kwnames);
PyObject *position_flip(PyObject *self, PyObject *unused);

#endif
