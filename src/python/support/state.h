/* The module's state, and the parts that each file adds to the module. */
#ifndef GAMENOTE_STATE_H
#define GAMENOTE_STATE_H

#include "compat.h"

#include "core/kernels/kernels.h"
#include "core/tokens/vocabulary.h"

typedef struct State State;

/* A vocabulary with its Python objects. Whoever points to a Kind also owns a reference to a type
 * of the module, or to the module, and so keeps it alive. */
typedef struct {
    PyGetSetDef anchor; /* an empty table; see kind_of_type */
    const gn_vocabulary *vocabulary;
    State *state;
    PyTypeObject *type; /* NULL for statuses, which are plain strings */
    PyObject *values;   /* a tuple of every value, by index */
    PyTypeObject *set_type;
} Kind;

enum {
    PIN,
    TILE,
    COORD,
    STATUS,
    KIND_COUNT
};

/* Filled at import and never written again, which is all that free threading asks of it. */
struct State {
    Kind kinds[KIND_COUNT];
    PyTypeObject *notation_error;
    PyObject *notation_warning;
    PyTypeObject *position;
    PyTypeObject *memory;
    const gn_kernel *kernel; /* for single values; a column asks again at each call */
    PyObject *sides;         /* ("first", "second") */
};

/* A new reference to the value with this index. */
static inline PyObject *value_at(const Kind *kind, int index)
{
    assert(0 <= index && index < kind->vocabulary->count);
    return Py_NewRef(PyTuple_GET_ITEM(kind->values, index));
}

int add_notation_error(PyObject *module);
int add_pin(PyObject *module);
int add_tile(PyObject *module);
int add_coord(PyObject *module);
int add_cgsn(PyObject *module);
int add_tile_set(PyObject *module);
int add_coord_set(PyObject *module);
int add_deals(PyObject *module);
int add_layouts(PyObject *module);
int add_position(PyObject *module);
int add_cgsn_conversions(PyObject *module);
int add_memory(PyObject *module);
int add_settings(PyObject *module);
int add_token_columns(PyObject *module);
int add_set_columns(PyObject *module);
int add_ending_columns(PyObject *module);
int add_position_columns(PyObject *module);

#endif
