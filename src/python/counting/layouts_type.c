/* The Layouts type, which wraps core/counting/layouts.h as a Python sequence. */
#include "counted.h"
#include "fleet_reading.h"

#include "python/support/settings.h"
#include "python/support/threads.h"

#include "core/counting/layouts.h"

typedef struct {
    Counted head;
    Outcomes outcomes;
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
    return ((Layouts *)self)->outcomes.words[GN_SUNK_SHIP_0 + ship];
}

/* Searching. A short search keeps the GIL, because getting it back can be slow. A longer search
 * releases the GIL, and takes it again now and then to check for Ctrl-C. */

typedef struct {
    gn_searcher searcher;
    PyThreadState *thread; /* NULL while it has the GIL */
    int64_t pause;
} Search;

static void end_search(Search *search)
{
    if (search->thread) {
        PyEval_RestoreThread(search->thread);
        search->thread = NULL;
    }
}

static bool should_continue(void *context)
{
    Search *search = context;
    if (search->thread && platform.now() < search->pause) {
        return true;
    }
    end_search(search);
    if (PyErr_CheckSignals() < 0) {
        return false;
    }
    search->thread = PyEval_SaveThread();
    search->pause = next_pause();
    return true;
}

static const gn_searcher *begin_search(PyObject *self, Search *search)
{
    *search = (Search){.searcher = {((Layouts *)self)->count, should_continue, search}};
    return &search->searcher;
}

/* Construction */

static int count_layouts(Layouts *self, PyObject *const *given)
{
    gn_fleet *fleet = &self->layouts.fleet;
    fleet->sinks = fleet->touching = true;
    const gn_kernel *kernel = choose_kernel(self->head.kind->state);
    if (!kernel || as_flag(given[2], "sinks", &fleet->sinks) < 0 ||
        as_flag(given[3], "touching", &fleet->touching) < 0 ||
        read_fleet(self->head.kind, given[0], given[1], fleet, &self->outcomes) < 0) {
        return -1;
    }
    self->count = kernel->count;
    self->memory = PyMem_Calloc(gn_layouts_plan(&self->layouts), 1);
    if (!self->memory) {
        PyErr_NoMemory();
        return -1;
    }
    Search search;
    bool is_done =
        gn_layouts_count(&self->layouts, self->memory, begin_search((PyObject *)self, &search));
    end_search(&search);
    self->head.length = (int64_t)self->layouts.total;
    return is_done ? 0 : -1;
}

static PyObject *layouts_new(PyObject *type, PyObject *const *args, size_t nargsf,
                             PyObject *kwnames)
{
    static const Signature signature = {"Layouts", 1, 2, {"fleet", "shots", "sinks", "touching"}};
    const State *state = PyType_GetModuleState((PyTypeObject *)type);
    PyObject *given[4] = {NULL};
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
    release_outcomes(&((Layouts *)self)->outcomes);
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
    const gn_searcher *searcher = begin_search(self, &search);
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
    PyObject *layout = PyDict_New();
    for (int ship = 0; layout && ship < layouts_of(self)->fleet.ship_count; ship++) {
        PyObject *squares = new_set(counted(self)->kind->set_type, ships[ship]);
        if (!squares || PyDict_SetItem(layout, name_of(self, ship), squares) < 0) {
            Py_CLEAR(layout);
        }
        Py_XDECREF(squares);
    }
    return layout;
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

typedef struct {
    uint64_t total;
    uint64_t counts[GN_COORD_COUNT];
} Tally;

static PyObject *square_count(const void *tally, Py_ssize_t square)
{
    return PyLong_FromUnsignedLongLong(((const Tally *)tally)->counts[square]);
}

static PyObject *square_chance(const void *context, Py_ssize_t square)
{
    const Tally *tally = context;
    return PyFloat_FromDouble((double)tally->counts[square] / (double)tally->total);
}

static PyObject *list_squares(PyObject *self, ItemMaker make)
{
    Tally tally = {.total = layouts_of(self)->total};
    gn_layouts_tally(layouts_of(self), tally.counts);
    return build_list(GN_COORD_COUNT, make, &tally);
}

static PyObject *refuse_empty(PyObject *self)
{
    return refuse(counted(self)->kind->state, GN_NO_LAYOUTS, "layouts", self,
                  "no layout of the fleet agrees with the shots. They must be in the order fired, "
                  "and unless sinks=False, 'hit' says that nothing sank");
}

static PyObject *layouts_counts(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return list_squares(self, square_count);
}

static PyObject *layouts_probabilities(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return counted_bool(self) ? list_squares(self, square_chance) : refuse_empty(self);
}

static PyObject *layouts_best(PyObject *self, PyObject *Py_UNUSED(unused))
{
    if (!counted_bool(self)) {
        return refuse_empty(self);
    }
    int square = gn_best_shot(layouts_of(self));
    return square < 0 ? Py_NewRef(Py_None) : value_at(counted(self)->kind, square);
}

/* Pickling, repr, hashing and comparison all use the arguments that would rebuild the object. */

typedef struct {
    PyTypeObject *type;
    const gn_ship *ship;
} Orientations;

static PyObject *orientation_at(const void *context, Py_ssize_t i)
{
    const Orientations *orientations = context;
    return new_set(orientations->type, orientations->ship->orientations[i]);
}

static PyObject *ship_at(const void *context, Py_ssize_t i)
{
    const Layouts *self = context;
    const gn_ship *ship = &self->layouts.fleet.ships[i];
    return Py_BuildValue(
        "ON", self->outcomes.words[GN_SUNK_SHIP_0 + i],
        build_tuple(ship->count, orientation_at, &(Orientations){self->head.kind->set_type, ship}));
}

static PyObject *shot_at(const void *context, Py_ssize_t i)
{
    const Layouts *self = context;
    const gn_fleet *fleet = &self->layouts.fleet;
    return PyTuple_Pack(2, PyTuple_GET_ITEM(self->head.kind->values, fleet->squares[i]),
                        self->outcomes.words[fleet->outcomes[i]]);
}

static PyObject *layouts_shots(PyObject *self, void *Py_UNUSED(closure))
{
    return build_tuple(layouts_of(self)->fleet.shot_count, shot_at, self);
}

static PyObject *layouts_key(PyObject *self)
{
    const gn_fleet *fleet = &layouts_of(self)->fleet;
    PyObject *ships = build_tuple(fleet->ship_count, ship_at, self);
    if (!ships) {
        return NULL;
    }
    return Py_BuildValue("NNii", ships, layouts_shots(self, NULL), fleet->sinks, fleet->touching);
}

static PyObject *layouts_arguments(PyObject *self)
{
    PyObject *ships = build_tuple(layouts_of(self)->fleet.ship_count, ship_at, self);
    if (!ships) {
        return NULL;
    }
    PyObject *fleet = PyObject_CallOneArg((PyObject *)&PyDict_Type, ships);
    Py_DECREF(ships);
    if (!fleet) {
        return NULL;
    }
    return Py_BuildValue("NN", fleet, layouts_shots(self, NULL));
}

static PyObject *layouts_reduce(PyObject *self, PyObject *Py_UNUSED(unused))
{
    const gn_fleet *fleet = &layouts_of(self)->fleet;
    PyObject *make = import_attribute("copyreg", "__newobj_ex__");
    if (!make) {
        return NULL;
    }
    return Py_BuildValue("N(ON{sOsO})", make, Py_TYPE(self), layouts_arguments(self), "sinks",
                         fleet->sinks ? Py_True : Py_False, "touching",
                         fleet->touching ? Py_True : Py_False);
}

static PyObject *layouts_repr(PyObject *self)
{
    const gn_fleet *fleet = &layouts_of(self)->fleet;
    PyObject *arguments = layouts_arguments(self);
    if (!arguments) {
        return NULL;
    }
    PyObject *repr = PyUnicode_FromFormat(
        "Layouts(%R, %R%s%s)", PyTuple_GET_ITEM(arguments, 0), PyTuple_GET_ITEM(arguments, 1),
        fleet->sinks ? "" : ", sinks=False", fleet->touching ? "" : ", touching=False");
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
    {"shots", layouts_shots, NULL, "The (Coord, outcome) pairs, in the order fired.", NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "Layouts(fleet, shots=(), *, sinks=True, touching=True)\n--\n\n"
     "The sequence of every way to place a fleet that agrees with the shots so far.\n\n"
     "fleet maps each ship's name to a CoordSet, or to several: its orientations. shots are\n"
     "(Coord, outcome) pairs in the order fired. An outcome is 'miss', 'hit', 'sunk' or the name\n"
     "of the ship that sank, and 'hit' says that nothing sank unless sinks=False. A layout is a\n"
     "dict from name to CoordSet, so random.choice(layouts) hides a fleet uniformly."},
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
