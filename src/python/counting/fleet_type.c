/* The Fleet type as a value: its construction, and how it is a mapping, compares and pickles. */
#include "fleet_type.h"

#include "fleet_play.h"

#include "python/support/threads.h"

static Fleet *fleet_of(PyObject *self)
{
    return (Fleet *)self;
}

/* Construction */

PyObject *new_fleet(const State *state, const ShipNames *names, const gn_fleet *rules)
{
    Fleet *self = (Fleet *)PyType_GenericAlloc(state->fleet, 0);
    if (!self) {
        return NULL;
    }
    self->state = state;
    copy_names(names, &self->names);
    self->rules = (gn_fleet){.ship_count = rules->ship_count,
                             .touching = rules->touching,
                             .rows = rules->rows,
                             .cols = rules->cols};
    memcpy(self->rules.ships, rules->ships, sizeof rules->ships);
    self->ships = gn_open_placer(&self->placer, &self->rules, &platform)
                      ? new_ships(state, names, rules)
                      : PyErr_NoMemory();
    if (!self->ships) {
        Py_CLEAR(self);
    }
    return (PyObject *)self;
}

static int read_size(const State *state, PyObject *size, gn_fleet *rules)
{
    PyObject *pair[2];
    if (as_pair(size, "size, which is (rows, columns),", pair) < 0) {
        return -1;
    }
    int64_t rows = 0;
    int64_t cols = 0;
    bool is_read = as_integer(pair[0], "size's rows", &rows) == 0 &&
                   as_integer(pair[1], "size's columns", &cols) == 0;
    Py_DECREF(pair[0]);
    Py_DECREF(pair[1]);
    if (!is_read) {
        return -1;
    }
    if (GN_MIN(rows, cols) < 1 || GN_MAX(rows, cols) > GN_BOARD_SIDE) {
        refuse(state, GN_INVALID_OPTION, "size", size, "expected rows and columns from 1 to 10");
        return -1;
    }
    rules->rows = (int)rows;
    rules->cols = (int)cols;
    return 0;
}

static PyObject *fleet_new(PyObject *type, PyObject *const *args, size_t nargsf, PyObject *kwnames)
{
    static const Signature signature = {"Fleet", 1, 1, {"ships", "size", "touching"}};
    const State *state = PyType_GetModuleState((PyTypeObject *)type);
    PyObject *given[3] = {NULL};
    gn_fleet rules = {0};
    ShipNames names = {0};
    bool is_read = unpack(&signature, args, PyVectorcall_NARGS(nargsf), kwnames, given) == 0 &&
                   read_ships(state, given[0], "ships", &rules, &names) == 0 &&
                   (!given[1] || read_size(state, given[1], &rules) == 0) &&
                   as_flag(given[2], "touching", &rules.touching) == 0;
    PyObject *self = is_read ? new_fleet(state, &names, &rules) : NULL;
    release_names(&names);
    return self;
}

static void fleet_dealloc(PyObject *self)
{
    platform.release(fleet_of(self)->placer.placements);
    release_names(&fleet_of(self)->names);
    Py_XDECREF(fleet_of(self)->ships);
    free_object(self);
}

static PyObject *fleet_size(PyObject *self, void *Py_UNUSED(closure))
{
    return Py_BuildValue("ii", fleet_of(self)->rules.rows, fleet_of(self)->rules.cols);
}

static PyObject *fleet_touching(PyObject *self, void *Py_UNUSED(closure))
{
    return bool_object(fleet_of(self)->rules.touching);
}

/* The mapping, which its dict of ships serves */

static Py_ssize_t fleet_length(PyObject *self)
{
    return fleet_of(self)->names.count;
}

static PyObject *fleet_item(PyObject *self, PyObject *name)
{
    return PyObject_GetItem(fleet_of(self)->ships, name);
}

static int fleet_contains(PyObject *self, PyObject *name)
{
    return PyDict_Contains(fleet_of(self)->ships, name);
}

static PyObject *fleet_iter(PyObject *self)
{
    return PyObject_GetIter(fleet_of(self)->ships);
}

static PyObject *fleet_keys(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return PyObject_CallMethod(fleet_of(self)->ships, "keys", NULL);
}

static PyObject *fleet_values(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return PyObject_CallMethod(fleet_of(self)->ships, "values", NULL);
}

static PyObject *fleet_items(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return PyObject_CallMethod(fleet_of(self)->ships, "items", NULL);
}

static PyObject *fleet_get(PyObject *self, PyObject *args)
{
    PyObject *name;
    PyObject *otherwise = Py_None;
    if (!PyArg_UnpackTuple(args, "get", 1, 2, &name, &otherwise)) {
        return NULL;
    }
    return PyObject_CallMethod(fleet_of(self)->ships, "get", "OO", name, otherwise);
}

/* Comparing, pickling and showing */

static PyObject *ship_key(const void *context, Py_ssize_t ship)
{
    const Fleet *self = context;
    PyObject *orientations = PyObject_GetItem(self->ships, self->names.of[ship]);
    if (orientations) {
        Py_SETREF(orientations, PyFrozenSet_New(orientations));
    }
    return Py_BuildValue("ON", self->names.of[ship], orientations);
}

/* The order of the ships, and of a ship's orientations, is no part of the rules. */
static PyObject *fleet_key(PyObject *self)
{
    const gn_fleet *rules = &fleet_of(self)->rules;
    PyObject *ships = build_tuple(rules->ship_count, ship_key, self);
    if (ships) {
        Py_SETREF(ships, PyFrozenSet_New(ships));
    }
    return Py_BuildValue("Niii", ships, rules->rows, rules->cols, rules->touching);
}

static Py_hash_t fleet_hash(PyObject *self)
{
    return hash_by_key(self, fleet_key);
}

static PyObject *fleet_compare(PyObject *self, PyObject *other, int op)
{
    return compare_by_key(self, other, op, fleet_key);
}

static PyObject *fleet_reduce(PyObject *self, PyObject *Py_UNUSED(unused))
{
    const gn_fleet *rules = &fleet_of(self)->rules;
    PyObject *make = import_attribute("copyreg", "__newobj_ex__");
    if (!make) {
        return NULL;
    }
    return Py_BuildValue("N(O(N){s(ii)sO})", make, Py_TYPE(self),
                         PyDict_Copy(fleet_of(self)->ships), "size", rules->rows, rules->cols,
                         "touching", rules->touching ? Py_True : Py_False);
}

/* The length that makes this ship, or 0 if none does. */
static int length_of(const gn_ship *ship)
{
    int length = GN_MIN(gn_count(ship->orientations[0]), GN_BOARD_SIDE);
    gn_bits straight[4];
    int count = gn_rotations(gn_bits_below(length), straight);
    return count == ship->count &&
                   memcmp(straight, ship->orientations, count * sizeof *straight) == 0
               ? length
               : 0;
}

static PyObject *fleet_repr(PyObject *self)
{
    const gn_fleet *rules = &fleet_of(self)->rules;
    PyObject *ships = PyDict_Copy(fleet_of(self)->ships);
    for (int ship = 0; ships && ship < rules->ship_count; ship++) {
        int length = length_of(&rules->ships[ship]);
        if (length > 0) {
            put_item(&ships, fleet_of(self)->names.of[ship], PyLong_FromLong(length));
        }
    }
    if (!ships) {
        return NULL;
    }
    char size[40] = "";
    if (rules->rows * rules->cols != GN_COORD_COUNT) {
        PyOS_snprintf(size, sizeof size, ", size=(%d, %d)", rules->rows, rules->cols);
    }
    PyObject *repr = PyUnicode_FromFormat("Fleet(%R%s%s)", ships, size,
                                          rules->touching ? "" : ", touching=False");
    Py_DECREF(ships);
    return repr;
}

static PyMethodDef methods[] = {
    {"place", WITH_KEYWORDS(fleet_place),
     "place($self, /, rng=None)\n--\n\n"
     "A uniformly random layout: a dict from each ship's name to its CoordSet.\n\n"
     "rng is a random.Random, or the module random, which is the default."},
    {"check", WITH_KEYWORDS(fleet_check),
     "check($self, /, layout, *, partial=False)\n--\n\n"
     "A player's layout as a dict of CoordSets, or a NotationError that names the ships at fault.\n\n"
     "A ship is anything that CoordSet takes. partial=True allows ships that are not yet placed."},
    {"outcome", WITH_KEYWORDS(fleet_outcome),
     "outcome($self, /, layout, shots, square)\n--\n\n"
     "What a shot at the square does: 'miss', 'hit', or the name of the ship that it sinks.\n\n"
     "shots are the earlier shots, with or without their outcomes."},
    {"probabilities", WITH_KEYWORDS(fleet_probabilities),
     "probabilities($self, /, shots=(), *, sinks=True, ordered=True)\n--\n\n"
     "For each of the 100 squares in index order, the chance that a ship lies on it.\n\n"
     "shots is a dict from square to outcome, or such pairs, in the order fired. An outcome is\n"
     "'miss', 'hit', ('hit', name), 'sunk', or the name or the CoordSet of the ship that sank. A\n"
     "hit says that nothing sank, unless sinks=False. The chances are exact where that is quick,\n"
     "and otherwise estimated. The same arguments always give the same answer.\n\n"
     "With ordered=False, the shots are a grid in any order, and 'sunk' or a name may stand on any\n"
     "of the squares of a ship that is all shot."},
    {"best", WITH_KEYWORDS(fleet_best),
     "best($self, /, shots=(), *, sinks=True, ordered=True, rng=None)\n--\n\n"
     "The likeliest square not yet shot, or None if no ship is left.\n\n"
     "With rng, it is a random one of those with at least 98% of the best chance. The other\n"
     "arguments are as for probabilities."},
    {"keys", fleet_keys, METH_NOARGS, "keys($self, /)\n--\n\nA view of the ships' names."},
    {"values", fleet_values, METH_NOARGS,
     "values($self, /)\n--\n\nA view of the ships' orientations."},
    {"items", fleet_items, METH_NOARGS,
     "items($self, /)\n--\n\nA view of the (name, orientations) pairs."},
    {"get", fleet_get, METH_VARARGS,
     "get($self, key, default=None, /)\n--\n\nThe orientations of the ship with that name, or else default."},
    {"__reduce__", fleet_reduce, METH_NOARGS,
     "__reduce__($self, /)\n--\n\nPickle as the class and its arguments."},
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef attributes[] = {
    {"size", fleet_size, NULL, "The rows and columns of the board.", NULL},
    {"touching", fleet_touching, NULL, "Whether ships may touch.", NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "Fleet(ships, *, size=(10, 10), touching=True)\n--\n\n"
     "The rules of a game of Battleship: a mapping from each ship's name to its orientations.\n\n"
     "ships maps up to ten names to a length, a CoordSet or several CoordSets. The ships of a list\n"
     "are named 'ship1', 'ship2' and so on. size is the board's rows and columns. With\n"
     "touching=False, ships do not touch, even at a corner. A Fleet that is given as ships keeps\n"
     "its size and touching, unless those are given."},
    {Py_tp_new, new_by_vectorcall},
    {Py_tp_dealloc, fleet_dealloc},
    {Py_tp_repr, fleet_repr},
    {Py_tp_hash, fleet_hash},
    {Py_tp_richcompare, fleet_compare},
    {Py_tp_iter, fleet_iter},
    {Py_tp_methods, methods},
    {Py_tp_getset, attributes},
    {Py_mp_length, fleet_length},
    {Py_mp_subscript, fleet_item},
    {Py_sq_contains, fleet_contains},
    {0, NULL},
};

static PyType_Spec spec = {"gamenote.Fleet", sizeof(Fleet), 0, FINAL_TYPE | Py_TPFLAGS_MAPPING,
                           slots};

static PyMethodDef functions[] = {
    {"estimate_chances", estimate_chances, METH_VARARGS,
     "estimate_chances($module, fleet, shots, sinks, ordered=True, /)\n--\n\n"
     "What Fleet.probabilities would estimate if it never counted. This is for tests."},
    {NULL, NULL, 0, NULL},
};

int add_fleet(PyObject *module)
{
    State *state = PyModule_GetState(module);
    state->fleet = add_type(module, &spec, fleet_new);
    return state->fleet ? PyModule_AddFunctions(module, functions) : -1;
}
