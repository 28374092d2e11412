/* The Layouts type, which wraps core/counting/layouts.h as a Python sequence. */
#include "counted.h"
#include "fleet_type.h"
#include "search.h"

#include "python/support/settings.h"

#include "core/counting/odds.h"

typedef struct {
    Counted head;
    ShipNames names;
    gn_counters count;
    void *memory;
    gn_layouts layouts;
} Layouts;

static const gn_layouts *layouts_of(PyObject *self)
{
    return &((Layouts *)self)->layouts;
}

static PyObject *name_of(PyObject *self, Py_ssize_t ship)
{
    return ((Layouts *)self)->names.of[ship];
}

/* Construction */

/* A Fleet brings its own rule on touching, which `touching` may only repeat. */
static int read_rules(Layouts *self, PyObject *ships, PyObject *touching)
{
    const State *state = self->head.kind->state;
    gn_fleet *fleet = &self->layouts.fleet;
    if (read_ships(state, ships, "fleet", fleet, &self->names) < 0) {
        return -1;
    }
    bool own_rule = fleet->touching;
    if (as_flag(touching, "touching", &fleet->touching) < 0) {
        return -1;
    }
    if (Py_IS_TYPE(ships, state->fleet) && fleet->touching != own_rule) {
        refuse(state, GN_INVALID_OPTION, "touching", touching,
               "the Fleet says otherwise: leave touching= out");
        return -1;
    }
    return 0;
}

static int count_layouts(Layouts *self, PyObject *const *given)
{
    const State *state = self->head.kind->state;
    gn_fleet *fleet = &self->layouts.fleet;
    const gn_kernel *kernel = choose_kernel(state);
    if (!kernel || read_rules(self, given[0], given[4]) < 0 ||
        read_shots(state, &given[1], &self->names, fleet) < 0) {
        return -1;
    }
    if (!gn_is_countable(fleet)) {
        refuse(state, GN_TOO_MANY_LAYOUTS, "fleet", given[0],
               "counting its layouts could take more than a billion steps, until more shots are "
               "known; a Fleet's probabilities() and best() take bounded time");
        return -1;
    }
    self->count = kernel->count;
    self->memory = prepare_tables(&self->layouts);
    if (!self->memory) {
        return -1;
    }
    Search search;
    bool is_done = gn_layouts_count(&self->layouts, begin_search(&search, self->count));
    end_search(&search);
    self->head.length = (int64_t)self->layouts.total;
    return is_done ? 0 : -1;
}

static PyObject *layouts_new(PyObject *type, PyObject *const *args, size_t nargsf,
                             PyObject *kwnames)
{
    static const Signature signature = {
        "Layouts", 1, 2, {"fleet", "shots", "sinks", "ordered", "touching"}};
    const State *state = PyType_GetModuleState((PyTypeObject *)type);
    PyObject *given[5] = {NULL};
    if (unpack(&signature, args, PyVectorcall_NARGS(nargsf), kwnames, given) < 0) {
        return NULL;
    }
    PyObject *self = PyType_GenericAlloc((PyTypeObject *)type, 0);
    if (!self) {
        return NULL;
    }
    ((Layouts *)self)->head.kind = &state->kinds[COORD];
    if (count_layouts((Layouts *)self, given) < 0) {
        Py_CLEAR(self);
    }
    return self;
}

static void layouts_dealloc(PyObject *self)
{
    PyMem_Free(((Layouts *)self)->memory);
    release_names(&((Layouts *)self)->names);
    free_object(self);
}

/* The sequence */

/* If `has_number` is set, finds the layout `ships` from `number`. Otherwise finds `number` from
 * `ships`. */
static int look_up(PyObject *self, bool has_number, uint64_t *number, gn_bits *ships)
{
    const gn_layouts *layouts = layouts_of(self);
    uint64_t *scratch = PyMem_Malloc(gn_weights_size(layouts));
    if (!scratch) {
        PyErr_NoMemory();
        return -1;
    }
    Search search;
    const gn_searcher *searcher = begin_search(&search, ((Layouts *)self)->count);
    bool is_done = has_number ? gn_layout_at(layouts, searcher, scratch, *number, ships)
                              : gn_layout_number(layouts, searcher, scratch, ships, number);
    end_search(&search);
    PyMem_Free(scratch);
    return is_done ? 0 : -1;
}

static PyObject *layouts_item(PyObject *self, PyObject *index)
{
    int64_t number;
    gn_bits ships[GN_SHIPS_MAX];
    if (as_sequence_index(index, counted(self)->length, &number) < 0 ||
        look_up(self, true, &(uint64_t){(uint64_t)number}, ships) < 0) {
        return NULL;
    }
    return new_layout(counted(self)->kind->state, &((Layouts *)self)->names, ships);
}

/* Returns 1 if the object is one of the layouts, and then `ships` holds its squares. Returns 0 if
 * it is not, or -1 with an exception. */
static int read_layout(PyObject *self, PyObject *layout, gn_bits *ships)
{
    int count = layouts_of(self)->fleet.ship_count;
    if (!is_mapping(layout)) {
        return 0;
    }
    Py_ssize_t size = PyObject_Length(layout);
    if (size != count) {
        return size < 0 ? -1 : 0;
    }
    for (int ship = 0; ship < count; ship++) {
        int has_it = PySequence_Contains(layout, name_of(self, ship));
        if (has_it <= 0) {
            return has_it;
        }
        PyObject *squares = PyObject_GetItem(layout, name_of(self, ship));
        if (!squares) {
            return -1;
        }
        ships[ship] =
            Py_IS_TYPE(squares, counted(self)->kind->set_type) ? bits_of(squares) : (gn_bits){0};
        Py_DECREF(squares);
    }
    return gn_is_layout(layouts_of(self), ships);
}

static int layouts_contains(PyObject *self, PyObject *layout)
{
    gn_bits ships[GN_SHIPS_MAX];
    return read_layout(self, layout, ships);
}

static PyObject *layouts_index(PyObject *self, PyObject *layout)
{
    gn_bits ships[GN_SHIPS_MAX];
    uint64_t number = 0;
    int is_there = read_layout(self, layout, ships);
    if (is_there == 0) {
        return PyErr_Format(PyExc_ValueError, "that is not one of the layouts");
    }
    if (is_there < 0 || look_up(self, false, &number, ships) < 0) {
        return NULL;
    }
    return PyLong_FromUnsignedLongLong(number);
}

/* The odds */

static PyObject *count_at(const void *counts, Py_ssize_t square)
{
    return PyLong_FromUnsignedLongLong(((const uint64_t *)counts)[square]);
}

static PyObject *layouts_counts(PyObject *self, PyObject *Py_UNUSED(unused))
{
    uint64_t counts[GN_COORD_COUNT];
    gn_layouts_tally(layouts_of(self), counts);
    return build_list(GN_COORD_COUNT, count_at, counts);
}

static int find_chances(PyObject *self, double chances[GN_COORD_COUNT])
{
    if (!counted_bool(self)) {
        refuse(counted(self)->kind->state, GN_NO_LAYOUTS, "layouts", self, "%s",
               why_no_layout(&layouts_of(self)->fleet));
        return -1;
    }
    gn_layouts_chances(layouts_of(self), chances);
    return 0;
}

static PyObject *layouts_probabilities(PyObject *self, PyObject *Py_UNUSED(unused))
{
    double chances[GN_COORD_COUNT];
    return find_chances(self, chances) < 0 ? NULL : build_list(GN_COORD_COUNT, float_at, chances);
}

static PyObject *layouts_best(PyObject *self, PyObject *Py_UNUSED(unused))
{
    double chances[GN_COORD_COUNT];
    if (find_chances(self, chances) < 0) {
        return NULL;
    }
    int square = gn_best_shot(chances, layouts_of(self)->fleet.shot_squares, NULL);
    return square < 0 ? Py_NewRef(Py_None) : value_at(counted(self)->kind, square);
}

/* Pickling, repr, hashing and comparison all use the arguments that would rebuild the object. */

static PyObject *shot_at(const void *context, Py_ssize_t i)
{
    const Layouts *self = context;
    return new_shot(self->head.kind->state, &self->names, &self->layouts.fleet, (int)i);
}

static PyObject *layouts_shots(PyObject *self, void *Py_UNUSED(closure))
{
    return build_tuple(layouts_of(self)->fleet.shot_count, shot_at, self);
}

static PyObject *layouts_size(PyObject *self, void *Py_UNUSED(closure))
{
    return Py_BuildValue("ii", layouts_of(self)->fleet.rows, layouts_of(self)->fleet.cols);
}

static PyObject *layouts_sunk(PyObject *self, void *Py_UNUSED(closure))
{
    return new_set(counted(self)->kind->set_type, gn_surely_sunk(layouts_of(self)));
}

static PyObject *ships_of(PyObject *self)
{
    return new_ships(counted(self)->kind->state, &((Layouts *)self)->names,
                     &layouts_of(self)->fleet);
}

static PyObject *layouts_key(PyObject *self)
{
    const gn_fleet *fleet = &layouts_of(self)->fleet;
    PyObject *ships = ships_of(self);
    if (ships) {
        Py_SETREF(ships, PyDict_Items(ships));
    }
    if (ships) {
        Py_SETREF(ships, PyList_AsTuple(ships));
    }
    if (!ships) {
        return NULL;
    }
    return Py_BuildValue("NNiiiii", ships, layouts_shots(self, NULL), fleet->sinks, fleet->is_grid,
                         fleet->touching, fleet->rows, fleet->cols);
}

/* Only a Fleet can say that the board is a smaller one. */
static PyObject *layouts_arguments(PyObject *self)
{
    const gn_fleet *fleet = &layouts_of(self)->fleet;
    PyObject *ships = fleet->rows * fleet->cols == GN_COORD_COUNT
                          ? ships_of(self)
                          : new_fleet(counted(self)->kind->state, &((Layouts *)self)->names, fleet);
    if (!ships) {
        return NULL;
    }
    return Py_BuildValue("NN", ships, layouts_shots(self, NULL));
}

static PyObject *layouts_reduce(PyObject *self, PyObject *Py_UNUSED(unused))
{
    const gn_fleet *fleet = &layouts_of(self)->fleet;
    PyObject *make = import_attribute("copyreg", "__newobj_ex__");
    if (!make) {
        return NULL;
    }
    return Py_BuildValue("N(ON{sOsOsO})", make, Py_TYPE(self), layouts_arguments(self), "sinks",
                         fleet->sinks ? Py_True : Py_False, "touching",
                         fleet->touching ? Py_True : Py_False, "ordered",
                         fleet->is_grid ? Py_False : Py_True);
}

static PyObject *layouts_repr(PyObject *self)
{
    const gn_fleet *fleet = &layouts_of(self)->fleet;
    PyObject *arguments = layouts_arguments(self);
    if (!arguments) {
        return NULL;
    }
    PyObject *repr = PyUnicode_FromFormat(
        "Layouts(%R, %R%s%s%s)", PyTuple_GET_ITEM(arguments, 0), PyTuple_GET_ITEM(arguments, 1),
        fleet->sinks ? "" : ", sinks=False", fleet->touching ? "" : ", touching=False",
        fleet->is_grid ? ", ordered=False" : "");
    Py_DECREF(arguments);
    return repr;
}

static Py_hash_t layouts_hash(PyObject *self)
{
    return hash_by_key(self, layouts_key);
}

static PyObject *layouts_compare(PyObject *self, PyObject *other, int op)
{
    return compare_by_key(self, other, op, layouts_key);
}

static PyMethodDef methods[] = {
    {"counts", layouts_counts, METH_NOARGS,
     "counts($self, /)\n--\n\nFor each of the 100 squares in index order, how many layouts cover it."},
    {"probabilities", layouts_probabilities, METH_NOARGS,
     "probabilities($self, /)\n--\n\nFor each square, the share of the layouts that cover it."},
    {"best", layouts_best, METH_NOARGS,
     "best($self, /)\n--\n\n"
     "The first square not yet shot that the most layouts cover, or None if no ship is left."},
    {"index", layouts_index, METH_O,
     "index($self, layout, /)\n--\n\nThe place of a layout, computed directly. ValueError if it is not one."},
    {"__reduce__", layouts_reduce, METH_NOARGS,
     "__reduce__($self, /)\n--\n\nPickle as the class and its arguments."},
    COUNTED_METHODS,
    DRAWING_METHOD,
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef attributes[] = {
    COUNTED_ATTRIBUTE,
    {"shots", layouts_shots, NULL, "The (Coord, outcome) pairs, in the order given.", NULL},
    {"sunk", layouts_sunk, NULL, "The CoordSet that belongs to sunk ships in every layout.", NULL},
    {"size", layouts_size, NULL, "The rows and columns of the board.", NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "Layouts(fleet, shots=(), *, sinks=True, touching=True, ordered=True)\n--\n\n"
     "The sequence of every way to place a fleet that agrees with the shots so far.\n\n"
     "fleet is a Fleet, whose size and touching it follows, or the ships that Fleet takes. shots,\n"
     "sinks and ordered are as for Fleet.probabilities. A layout is a dict from name to CoordSet.\n"
     "The count is exact, and can take very long for a large fleet."},
    {Py_tp_new, new_by_vectorcall},
    {Py_tp_dealloc, layouts_dealloc},
    {Py_tp_repr, layouts_repr},
    {Py_tp_hash, layouts_hash},
    {Py_tp_richcompare, layouts_compare},
    {Py_tp_methods, methods},
    {Py_tp_getset, attributes},
    {Py_mp_subscript, layouts_item},
    {Py_sq_contains, layouts_contains},
    COUNTED_SLOTS,
    {0, NULL},
};

static PyType_Spec spec = {"gamenote.Layouts", sizeof(Layouts), 0, FINAL_TYPE, slots};

int add_layouts(PyObject *module)
{
    PyTypeObject *type = add_type(module, &spec, layouts_new);
    Py_XDECREF(type);
    return type ? 0 : -1;
}
