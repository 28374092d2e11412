/* What the Position type shares with the columns of positions and with cgsn. */
#ifndef GAMENOTE_POSITION_H
#define GAMENOTE_POSITION_H

#include "value.h"

#include "core/columns/jobs/positions.h"

/* Nothing in it can refer back to it, so the garbage collector need not know it. */
typedef struct {
    PyObject_VAR_HEAD
    const Kind *pins;
    gn_dialect dialect;
    gn_shape shape;
    gn_board board;
    PyObject *text;
    PyObject *turn;
    PyObject *hands;   /* a tuple of (side, Pin, count), by side and Pin */
    PyObject *squares; /* NULL until asked for: the tuple costs more than all the rest */
    int16_t indices[]; /* a Pin's for each of the Py_SIZE squares, or -1 */
} Position;

int as_dialect(const State *state, PyObject *object, gn_dialect *out);

/* How many of each Pin are on the board. */
void count_pins(const Position *position, int counts[GN_PIN_COUNT]);

/* A shape as a new tuple. */
PyObject *shape_tuple(const gn_shape *shape);

/* Raises invalid_position for `value`, whose text the dialect does not read. Returns NULL. */
PyObject *refuse_position(const State *state, gn_dialect dialect, PyObject *value, gn_text text,
                          gn_position *scratch);

#endif
