/* The Deals type, which wraps core/counting/deals.h as a Python sequence. */
#include "counted.h"

#include "python/sets/set.h"

#include "core/counting/deals.h"

typedef struct {
    Counted head;
    gn_deals deals;
} Deals;

/* Construction */

typedef struct {
    const Kind *kind;
    gn_deals deals;
    PyObject *argument;
    int excluded_count;
} DealsReader;

static int refuse_sizes(const DealsReader *reader, const char *noun, const char *detail, int a,
                        int b)
{
    refuse(reader->kind->state, GN_INVALID_SIZES, noun, reader->argument, detail, a, b);
    return -1;
}

static int take_size(void *context, PyObject *object)
{
    DealsReader *reader = context;
    int64_t size;
    if (as_integer(object, "each size", &size) < 0) {
        return -1;
    }
    if (size < 0 || size > GN_TILE_COUNT || reader->deals.hand_count == GN_HANDS_MAX) {
        return refuse_sizes(reader, "sizes", "expected at most %d hands, each of 0 to %d tiles",
                            GN_HANDS_MAX, GN_TILE_COUNT);
    }
    reader->deals.sizes[reader->deals.hand_count++] = (int)size;
    return 0;
}

static int refuse_excluded(const DealsReader *reader)
{
    return refuse_sizes(reader, "excluded", "expected as many TileSets as there are sizes, %d",
                        reader->deals.hand_count, 0);
}

static int take_excluded(void *context, PyObject *object)
{
    DealsReader *reader = context;
    gn_bits bits = {0};
    if (as_bits(reader->kind, object, "each item of excluded", &bits) < 0) {
        return -1;
    }
    if (reader->excluded_count == reader->deals.hand_count) {
        return refuse_excluded(reader);
    }
    reader->deals.excluded[reader->excluded_count++] = bits.low & reader->deals.tiles;
    return 0;
}

static int read_arguments(DealsReader *reader, PyObject *tiles, PyObject *sizes, PyObject *excluded)
{
    gn_bits bits = {0};
    reader->argument = sizes;
    if (Py_IS_TYPE(tiles, reader->kind->state->kinds[LARGE_TILE].set_type)) {
        PyErr_SetString(
            PyExc_TypeError,
            "Deals counts only the double-six set, so tiles must be a TileSet; to deal a LargeTileSet, shuffle list(tiles)");
        return -1;
    }
    if (as_bits(reader->kind, tiles, "tiles", &bits) < 0 ||
        for_each(sizes, "sizes", take_size, reader) < 0) {
        return -1;
    }
    reader->deals.tiles = bits.low;
    int total = 0;
    for (int hand = 0; hand < reader->deals.hand_count; hand++) {
        total += reader->deals.sizes[hand];
    }
    if (total != gn_count(bits)) {
        return refuse_sizes(
            reader, "sizes",
            "they add up to %d, but there are %d tiles; a boneyard counts as a hand", total,
            gn_count(bits));
    }
    if (!excluded || excluded == Py_None) {
        return 0;
    }
    reader->argument = excluded;
    if (for_each(excluded, "excluded", take_excluded, reader) < 0) {
        return -1;
    }
    return reader->excluded_count == reader->deals.hand_count ? 0 : refuse_excluded(reader);
}

static PyObject *deals_new(PyObject *type, PyObject *const *args, size_t nargsf, PyObject *kwnames)
{
    static const Signature signature = {"Deals", 2, 3, {"tiles", "sizes", "excluded"}};
    const State *state = PyType_GetModuleState((PyTypeObject *)type);
    PyObject *given[3] = {NULL};
    DealsReader reader = {.kind = &state->kinds[TILE]};
    if (unpack(&signature, args, PyVectorcall_NARGS(nargsf), kwnames, given) < 0 ||
        read_arguments(&reader, given[0], given[1], given[2]) < 0) {
        return NULL;
    }
    Deals *self = PyObject_New(Deals, (PyTypeObject *)type);
    if (!self) {
        return NULL;
    }
    self->head.kind = reader.kind;
    self->deals = reader.deals;
    gn_deals_plan(&self->deals);
    self->deals.ways = PyMem_Calloc(self->deals.state_count, sizeof(uint64_t));
    if (!self->deals.ways) {
        Py_DECREF(self);
        return PyErr_NoMemory();
    }
    gn_deals_count(&self->deals);
    self->head.length = (int64_t)gn_deals_total(&self->deals);
    return (PyObject *)self;
}

static const gn_deals *deals_of(PyObject *self)
{
    return &((Deals *)self)->deals;
}

static void deals_dealloc(PyObject *self)
{
    PyMem_Free(deals_of(self)->ways);
    free_object(self);
}

/* The sequence */

typedef struct {
    PyTypeObject *type;
    const uint64_t *hands;
} Hands;

static PyObject *hand_object(const void *context, Py_ssize_t i)
{
    const Hands *hands = context;
    return new_set(hands->type, (gn_bits){hands->hands[i], 0});
}

static PyObject *hands_tuple(PyObject *self, const uint64_t *hands)
{
    return build_tuple(deals_of(self)->hand_count, hand_object,
                       &(Hands){counted(self)->kind->set_type, hands});
}

static PyObject *deals_item(PyObject *self, PyObject *number)
{
    int64_t index;
    if (as_sequence_index(number, counted(self)->length, &index) < 0) {
        return NULL;
    }
    uint64_t hands[GN_HANDS_MAX];
    gn_deal_at(deals_of(self), (uint64_t)index, hands);
    return hands_tuple(self, hands);
}

/* Returns the number of a deal, or -1 if the object is not one of the deals. It never raises. */
static int64_t number_of_deal(PyObject *self, PyObject *deal)
{
    const gn_deals *deals = deals_of(self);
    if (!PyTuple_Check(deal) || PyTuple_GET_SIZE(deal) != deals->hand_count) {
        return -1;
    }
    uint64_t hands[GN_HANDS_MAX] = {0};
    for (int i = 0; i < deals->hand_count; i++) {
        PyObject *hand = PyTuple_GET_ITEM(deal, i);
        if (!Py_IS_TYPE(hand, counted(self)->kind->set_type)) {
            return -1;
        }
        hands[i] = bits_of(hand).low;
    }
    return gn_deal_number(deals, hands);
}

static int deals_contains(PyObject *self, PyObject *deal)
{
    return number_of_deal(self, deal) >= 0;
}

static PyObject *deals_index(PyObject *self, PyObject *deal)
{
    int64_t number = number_of_deal(self, deal);
    return number < 0 ? PyErr_Format(PyExc_ValueError, "that is not one of the deals")
                      : PyLong_FromLongLong(number);
}

/* Probabilities */

typedef struct {
    uint64_t total;
    uint64_t (*counts)[GN_TILE_COUNT];
} Tally;

static PyObject *tile_chance(const void *context, Py_ssize_t tile)
{
    const Tally *tally = context;
    return PyFloat_FromDouble((double)tally->counts[0][tile] / (double)tally->total);
}

static PyObject *hand_chances(const void *context, Py_ssize_t hand)
{
    const Tally *tally = context;
    return build_list(GN_TILE_COUNT, tile_chance, &(Tally){tally->total, tally->counts + hand});
}

static PyObject *deals_probabilities(PyObject *self, PyObject *Py_UNUSED(unused))
{
    const gn_deals *deals = deals_of(self);
    if (!counted_bool(self)) {
        return refuse(counted(self)->kind->state, GN_NO_DEALS, "deals", self,
                      "no deal meets the constraints, so there are no probabilities");
    }
    uint64_t *scratch = PyMem_Calloc(deals->state_count, sizeof *scratch);
    if (!scratch) {
        return PyErr_NoMemory();
    }
    uint64_t counts[GN_HANDS_MAX][GN_TILE_COUNT] = {{0}};
    gn_deals_tally(deals, scratch, counts);
    PyMem_Free(scratch);
    return build_list(deals->hand_count, hand_chances, &(Tally){gn_deals_total(deals), counts});
}

/* Pickling, repr, hashing and comparison all use the arguments that would rebuild the object. */

static PyObject *deals_arguments(PyObject *self)
{
    const gn_deals *deals = deals_of(self);
    PyObject *tiles = new_set(counted(self)->kind->set_type, (gn_bits){deals->tiles, 0});
    if (!tiles) {
        return NULL;
    }
    PyObject *sizes = build_tuple(deals->hand_count, int_at, deals->sizes);
    if (!sizes) {
        Py_DECREF(tiles);
        return NULL;
    }
    return Py_BuildValue("NNN", tiles, sizes, hands_tuple(self, deals->excluded));
}

static PyObject *deals_reduce(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return Py_BuildValue("ON", Py_TYPE(self), deals_arguments(self));
}

static PyObject *deals_repr(PyObject *self)
{
    PyObject *arguments = deals_arguments(self);
    PyObject *repr = arguments ? PyUnicode_FromFormat("Deals%R", arguments) : NULL;
    Py_XDECREF(arguments);
    return repr;
}

static Py_hash_t deals_hash(PyObject *self)
{
    return hash_by_key(self, deals_arguments);
}

static PyObject *deals_compare(PyObject *self, PyObject *other, int op)
{
    return compare_by_key(self, other, op, deals_arguments);
}

static PyMethodDef methods[] = {
    {"probabilities", deals_probabilities, METH_NOARGS,
     "probabilities($self, /)\n--\n\n"
     "For each hand, the chance that it holds each of the 28 tiles, in index order."},
    {"index", deals_index, METH_O,
     "index($self, deal, /)\n--\n\nThe place of a deal, computed directly. ValueError if it is not one."},
    COUNTED_METHODS,
    {"__reduce__", deals_reduce, METH_NOARGS,
     "__reduce__($self, /)\n--\n\nPickle as the class and its arguments."},
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef attributes[] = {
    COUNTED_ATTRIBUTE,
    {NULL, NULL, NULL, NULL, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "Deals(tiles, sizes, excluded=None)\n--\n\n"
     "The sequence of every way to split a TileSet into up to 6 hands of these sizes.\n\n"
     "Hand i holds nothing of the TileSet excluded[i]. A deal is a tuple of TileSets and is\n"
     "computed from its index, so random.choice(deals) is an exactly uniform sample.\n"
     "It is for the double-six set only, and takes no LargeTileSet."},
    {Py_tp_new, new_by_vectorcall},
    {Py_tp_dealloc, deals_dealloc},
    {Py_tp_repr, deals_repr},
    {Py_tp_hash, deals_hash},
    {Py_tp_richcompare, deals_compare},
    {Py_tp_methods, methods},
    {Py_tp_getset, attributes},
    {Py_mp_subscript, deals_item},
    {Py_sq_contains, deals_contains},
    COUNTED_SLOTS,
    {0, NULL},
};

static PyType_Spec spec = {"gamenote.Deals", sizeof(Deals), 0, FINAL_TYPE, slots};

int add_deals(PyObject *module)
{
    PyTypeObject *type = add_type(module, &spec, deals_new);
    Py_XDECREF(type);
    return type ? 0 : -1;
}
