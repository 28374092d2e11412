/* The module's state, and the functions by which each file adds its names to the module. */
#ifndef GAMENOTE_STATE_H
#define GAMENOTE_STATE_H

#include "compat.h"

#include "core/chess/move_index.h"
#include "core/kernels/kernels.h"
#include "core/tokens/vocabularies.h"

typedef struct State State;
typedef struct ValueSpec ValueSpec;

/* A kind is a vocabulary together with its Python objects. It lives in the module's state. Any
 * object that points to a Kind must also own a reference to the module or to one of its types,
 * which keeps the Kind alive. */
typedef struct {
    PyGetSetDef empty_getset; /* must come first; see kind_of_type in values/value.h */
    const gn_vocabulary *vocabulary;
    State *state;
    const ValueSpec *spec;  /* NULL for statuses, which are plain strings */
    PyTypeObject *type;     /* NULL for statuses too */
    PyObject *values;       /* a tuple of every value, by index */
    PyTypeObject *set_type; /* NULL unless the vocabulary has a separator */
} Kind;

/* The kinds are in the order of gn_vocabularies: PIN, TILE and the other value types, then STATUS.
 */
#define KIND_CONSTANT(constant, vocabulary, description) constant,
enum {
    GN_FOR_EACH_VALUE_TYPE(KIND_CONSTANT) STATUS,
    KIND_COUNT,
    VALUE_TYPE_COUNT = STATUS,
};

/* The state is filled at import and never written again, so threads can read it without a lock. */
struct State {
    Kind kinds[KIND_COUNT];
    PyTypeObject *notation_error;
    PyObject *notation_warning;
    PyTypeObject *position;
    PyTypeObject *fleet;
    PyTypeObject *memory;
    PyTypeObject *chess_game;
    PyTypeObject *chain;
    PyObject *chain_plays;   /* every (tile, arm) */
    const gn_kernel *kernel; /* for single values; a column asks again at each call */
    PyObject *sides;         /* ("first", "second") */
    PyObject *chess_moves;   /* CHESS_MOVES */
    gn_move_indices move_indices;
};

/* Returns a new reference to the value with this index. */
static inline PyObject *value_at(const Kind *kind, int index)
{
    assert(0 <= index && index < kind->vocabulary->count);
    return Py_NewRef(PyTuple_GET_ITEM(kind->values, index));
}

int add_notation_error(PyObject *module);
int add_value_types(PyObject *module);
int add_cgsn(PyObject *module);
int add_set_types(PyObject *module);
int add_square_functions(PyObject *module);
int add_deals(PyObject *module);
int add_chain(PyObject *module);
int add_fleet(PyObject *module);
int add_layouts(PyObject *module);
int add_position(PyObject *module);
int add_chess_game(PyObject *module);
int add_cgsn_conversions(PyObject *module);
int add_memory(PyObject *module);
int add_settings(PyObject *module);
int add_token_columns(PyObject *module);
int add_set_columns(PyObject *module);
int add_arrow_functions(PyObject *module);
int add_ending_columns(PyObject *module);
int add_position_columns(PyObject *module);
int add_game_columns(PyObject *module);
int add_pgn_reader(PyObject *module);
int add_pgn_writing(PyObject *module);

#endif
