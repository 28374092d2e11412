/* The Chain type, which wraps core/dominoes/chain.h. */
#include "python/sets/set.h"
#include "python/support/hooks.h"

#include "core/dominoes/chain.h"

/* A Chain refers to no object but its type, so the garbage collector does not track it. */
typedef struct {
    PyObject_HEAD
    const State *state;
    gn_chain chain;
} Chain;

static const char *const arm_names[GN_ARM_COUNT + 1] = {"L", "R", "U", "D", NULL};

static const gn_chain *chain_of(PyObject *self)
{
    return &((Chain *)self)->chain;
}

static PyObject *new_chain(const State *state, const gn_chain *chain)
{
    Chain *self = PyObject_New(Chain, state->chain);
    if (self) {
        self->state = state;
        self->chain = *chain;
    }
    return (PyObject *)self;
}

/* The state has every (tile, arm) ready, so listing the plays allocates only the list. */
static PyObject *play_at(const State *state, int tile, int arm)
{
    return PyTuple_GET_ITEM(state->chain_plays, tile * GN_ARM_COUNT + arm);
}

static PyObject *arm_name(const State *state, int arm)
{
    return PyTuple_GET_ITEM(play_at(state, 0, arm), 1);
}

static PyObject *ends_of(const State *state, const gn_chain *chain)
{
    PyObject *dict = PyDict_New();
    for (int arm = 0; dict && arm < GN_ARM_COUNT; arm++) {
        if (chain->ends[arm] != GN_CLOSED) {
            put_item(&dict, arm_name(state, arm), PyLong_FromLong(chain->ends[arm]));
        }
    }
    return dict;
}

static PyObject *refuse_play(const State *state, const gn_chain *chain, int reason, PyObject *given)
{
    const char *why =
        reason == GN_DUPLICATE        ? "that tile is on the table"
        : reason == GN_AMBIGUOUS_MOVE ? "it fits in several ways, so name the arm"
        : reason == GN_INVALID_MOVES
            ? "expected a play such as 5-2@L, or P or D; a * follows only the spinner, and needs spinner=True"
        : chain->play_count == 0 ? "the first tile is played at L"
                                 : "it does not fit there";
    PyObject *ends = ends_of(state, chain);
    if (ends) {
        refuse(state, (gn_reason)reason, "play", given, "%s; the ends are %R", why, ends);
        Py_DECREF(ends);
    }
    return NULL;
}

/* Construction. Either argument may be NULL. */

static PyObject *from_text(const State *state, PyObject *text, PyObject *spinner)
{
    bool has_spinner = false;
    Utf8 utf8 = {gn_text_of("", 0), NULL};
    if (as_flag(spinner, "spinner", &has_spinner) < 0 ||
        (text && utf8_open(text, "text", &utf8) < 0)) {
        return NULL;
    }
    gn_chain chain = gn_empty_chain(has_spinner);
    gn_text word;
    int reason = gn_read_chain(&chain, utf8.text, &word);
    PyObject *result = reason ? text_object(word) : new_chain(state, &chain);
    if (reason && result) {
        Py_SETREF(result, refuse_play(state, &chain, reason, result));
    }
    utf8_close(&utf8);
    return result;
}

static PyObject *chain_new(PyObject *type, PyObject *const *args, size_t nargsf, PyObject *kwnames)
{
    static const Signature signature = {"Chain", 0, 1, {"text", "spinner"}};
    PyObject *given[2] = {NULL};
    if (unpack(&signature, args, PyVectorcall_NARGS(nargsf), kwnames, given) < 0) {
        return NULL;
    }
    return from_text(PyType_GetModuleState((PyTypeObject *)type), given[0], given[1]);
}

/* Playing */

static PyObject *chain_plays(PyObject *self, PyObject *hand)
{
    const State *state = ((Chain *)self)->state;
    gn_bits held = {0};
    if (as_bits(&state->kinds[TILE], hand, "hand", &held) < 0) {
        return NULL;
    }
    uint32_t fitting[GN_ARM_COUNT];
    uint32_t any = 0;
    for (int arm = 0; arm < GN_ARM_COUNT; arm++) {
        any |= fitting[arm] = gn_tiles_that_fit(chain_of(self), arm) & (uint32_t)held.low;
    }
    PyObject *found[GN_TILE_COUNT * GN_ARM_COUNT + 1];
    Py_ssize_t count = 0;
    for (; any; any &= any - 1) {
        int tile = gn_lowest_bit(any);
        for (int arm = 0; arm < GN_ARM_COUNT; arm++) {
            found[count] = play_at(state, tile, arm);
            count += fitting[arm] >> tile & 1;
        }
    }
    PyObject *list = PyList_New(count);
    for (Py_ssize_t i = 0; list && i < count; i++) {
        PyList_SET_ITEM(list, i, Py_NewRef(found[i]));
    }
    return list;
}

static int as_arm(const State *state, PyObject *object, int *out)
{
    *out = GN_NO_ARM;
    for (int arm = 0; arm < GN_ARM_COUNT; arm++) {
        *out = object == arm_name(state, arm) ? arm : *out;
    }
    if (*out != GN_NO_ARM || !object || object == Py_None) {
        return 0;
    }
    return as_choice(state, object, "arm", arm_names, GN_INVALID_OPTION, out);
}

static PyObject *chain_play(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                            PyObject *kwnames)
{
    static const Signature signature = {"play", 1, 2, {"tile", "arm"}};
    const State *state = ((Chain *)self)->state;
    PyObject *given[2] = {NULL};
    int arm;
    if (unpack(&signature, args, nargs, kwnames, given) < 0 || as_arm(state, given[1], &arm) < 0) {
        return NULL;
    }
    int tile = as_index_or_text(&state->kinds[TILE], given[0], "tile");
    if (tile < 0) {
        return NULL;
    }
    gn_chain chain = *chain_of(self);
    int reason = gn_play_tile(&chain, tile, arm);
    return reason ? refuse_play(state, &chain, reason, given[0]) : new_chain(state, &chain);
}

/* Attributes */

static PyObject *get_ends(PyObject *self, void *Py_UNUSED(closure))
{
    return ends_of(((Chain *)self)->state, chain_of(self));
}

static PyObject *get_tiles(PyObject *self, void *Py_UNUSED(closure))
{
    return new_set(((Chain *)self)->state->kinds[TILE].set_type,
                   (gn_bits){chain_of(self)->tiles, 0});
}

static PyObject *get_count(PyObject *self, void *Py_UNUSED(closure))
{
    return PyLong_FromLong(gn_chain_count(chain_of(self)));
}

static PyObject *get_spinner(PyObject *self, void *Py_UNUSED(closure))
{
    return bool_object(chain_of(self)->has_spinner);
}

/* A chain is its text and its rule */

static PyObject *chain_str(PyObject *self)
{
    char text[GN_CHAIN_TEXT_MAX];
    return text_object(gn_text_of(text, gn_write_chain(chain_of(self), text)));
}

static PyObject *chain_key(PyObject *self)
{
    return Py_BuildValue("NN", chain_str(self), get_spinner(self, NULL));
}

static Py_hash_t chain_hash(PyObject *self)
{
    return hash_by_key(self, chain_key);
}

static PyObject *chain_compare(PyObject *self, PyObject *other, int op)
{
    return compare_by_key(self, other, op, chain_key);
}

static PyObject *chain_repr(PyObject *self)
{
    char text[GN_CHAIN_TEXT_MAX + 1];
    text[gn_write_chain(chain_of(self), text)] = '\0';
    return PyUnicode_FromFormat("Chain('%s'%s)", text,
                                chain_of(self)->has_spinner ? ", spinner=True" : "");
}

static PyObject *chain_reduce(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return reduce_to_loader(self, "_load_chain", chain_key(self));
}

static PyObject *load_chain(PyObject *module, PyObject *args)
{
    PyObject *text;
    PyObject *spinner;
    if (!PyArg_UnpackTuple(args, "_load_chain", 2, 2, &text, &spinner)) {
        return NULL;
    }
    return from_text(PyModule_GetState(module), text, spinner);
}

static PyMethodDef loaders[] = {
    {"_load_chain", load_chain, METH_VARARGS,
     "_load_chain($module, text, spinner, /)\n--\n\nWhat the pickle of a Chain calls."},
    {NULL, NULL, 0, NULL},
};

static PyMethodDef methods[] = {
    {"plays", chain_plays, METH_O,
     "plays($self, hand, /)\n--\n\n"
     "A list of the (tile, arm) that fit from a TileSet, in the order of the tiles and then L R U D."},
    {"play", WITH_KEYWORDS(chain_play),
     "play($self, /, tile, arm=None)\n--\n\n"
     "The chain with one more tile, which is a Tile or its text.\n\n"
     "arm may be left out if all the arms that fit show one face and give one count."},
    {"__reduce__", chain_reduce, METH_NOARGS,
     "__reduce__($self, /)\n--\n\nPickle as the text and the rule."},
    DRAWING_METHOD,
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef attributes[] = {
    {"ends", get_ends, NULL, "A new dict from each open arm to the face that it shows.", NULL},
    {"tiles", get_tiles, NULL, "The TileSet of all that are on the table.", NULL},
    {"count", get_count, NULL, "The total of the ends, which scores in All Fives and Muggins.",
     NULL},
    {"spinner", get_spinner, NULL, "Whether the first double opens the arms U and D.", NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "Chain(text='', *, spinner=False)\n--\n\n"
     "The line of play of a double-six game. It is immutable: play returns a new chain.\n\n"
     "Its arms are 'L' and 'R'. With spinner=True, the first double also opens 'U' and 'D', once it\n"
     "has a tile on both sides. text lists plays as str does, as in '5-5@L 5-2@L 5-3@R'."},
    {Py_tp_new, new_by_vectorcall},
    {Py_tp_dealloc, free_object},
    {Py_tp_repr, chain_repr},
    {Py_tp_str, chain_str},
    {Py_tp_hash, chain_hash},
    {Py_tp_richcompare, chain_compare},
    {Py_tp_methods, methods},
    {Py_tp_getset, attributes},
    {0, NULL},
};

static PyType_Spec spec = {"gamenote.Chain", sizeof(Chain), 0, FINAL_TYPE, slots};

static PyObject *new_play(const void *context, Py_ssize_t i)
{
    const State *state = context;
    return Py_BuildValue("ON", PyTuple_GET_ITEM(state->kinds[TILE].values, i / GN_ARM_COUNT),
                         text_at((const void *)arm_names, i % GN_ARM_COUNT));
}

int add_chain(PyObject *module)
{
    State *state = PyModule_GetState(module);
    state->chain_plays = build_tuple((Py_ssize_t)GN_TILE_COUNT * GN_ARM_COUNT, new_play, state);
    state->chain = state->chain_plays ? add_type(module, &spec, chain_new) : NULL;
    if (!state->chain || add_hooks(state->chain, false) < 0) {
        return -1;
    }
    return add_functions(module, "gamenote", loaders);
}
