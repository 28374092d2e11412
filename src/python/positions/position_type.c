/* The Position type: making one from a text, comparing, printing and pickling it. */
#include "position.h"

#include "python/support/hooks.h"

#include "core/positions/doubts.h"

/* Construction */

static int warn_of_doubt(const State *state, PyObject *given, const gn_position *position)
{
    PyObject *quoted = quote(given);
    int status = quoted ? PyErr_WarnFormat(state->notation_warning, 1, "doubtful %s %U: %s",
                                           position->dialect->name, quoted,
                                           gn_explain_doubts(position->doubts))
                        : -1;
    Py_XDECREF(quoted);
    return status;
}

static PyObject *from_text(const State *state, const gn_dialect *dialect, PyObject *given,
                           gn_text text, gn_position *position)
{
    if (!gn_read_position(
            &(gn_reading){.dialect = dialect, .read_plain_board = state->kernel->read_plain_board},
            text, position)) {
        return refuse_position(state, dialect, given, text, position);
    }
    if (position->doubts && warn_of_doubt(state, given, position) < 0) {
        return NULL;
    }
    gn_text trimmed = gn_trim(text);
    bool is_whole = PyUnicode_CheckExact(given) && gn_size(trimmed) == gn_size(text);
    return new_position(state, is_whole ? Py_NewRef(given) : text_object(trimmed), position);
}

static PyObject *position_new(PyObject *type, PyObject *const *args, size_t nargsf,
                              PyObject *kwnames)
{
    static const Signature signature = {"Position", 2, 2, {"text", "dialect"}};
    const State *state = PyType_GetModuleState((PyTypeObject *)type);
    PyObject *given[2] = {NULL};
    const gn_dialect *dialect;
    Utf8 utf8;
    if (unpack(&signature, args, PyVectorcall_NARGS(nargsf), kwnames, given) < 0 ||
        as_dialect(state, given[1], &dialect) < 0 ||
        utf8_open_at_most(given[0], "text", GN_POSITION_BYTES_MAX + 1, &utf8) < 0) {
        return NULL;
    }
    gn_position_buffer *buffer = PyMem_Malloc(sizeof *buffer); /* a thread's stack may be small */
    PyObject *self =
        buffer ? from_text(state, dialect, given[0], utf8.text, gn_init_position_buffer(buffer))
               : PyErr_NoMemory();
    PyMem_Free(buffer);
    utf8_close(&utf8);
    return self;
}

static void position_dealloc(PyObject *object)
{
    Position *self = (Position *)object;
    Py_DECREF(self->text);
    Py_XDECREF(self->squares);
    free_object(object);
}

/* Equality. It compares the shape, the pieces, the hands and the turn, as two byte strings. */

static PyObject *comparison_key(PyObject *self)
{
    const gn_position *position = position_of(self);
    struct {
        gn_shape shape;
        int turn;
        int held[2][GN_PIN_COUNT];
    } rest;
    rest.shape = position->shape;
    rest.turn = position->turn;
    if (position->held_count > 0) {
        gn_count_held(position, rest.held);
    }
    return Py_BuildValue("y#y#", position->pieces,
                         position->piece_count * (Py_ssize_t)sizeof(gn_placed), &rest,
                         (Py_ssize_t)(sizeof rest - (position->held_count ? 0 : sizeof rest.held)));
}

static Py_hash_t position_hash(PyObject *self)
{
    return hash_by_key(self, comparison_key);
}

static PyObject *position_compare(PyObject *self, PyObject *other, int op)
{
    return compare_by_key(self, other, op, comparison_key);
}

static PyObject *position_str(PyObject *self)
{
    return Py_NewRef(((Position *)self)->text);
}

static PyObject *position_repr(PyObject *object)
{
    Position *self = (Position *)object;
    return PyUnicode_FromFormat("Position(%R, '%s')", self->text, self->position.dialect->name);
}

static PyObject *position_reduce(PyObject *object, PyObject *Py_UNUSED(unused))
{
    Position *self = (Position *)object;
    return Py_BuildValue("O(Os)", Py_TYPE(object), self->text, self->position.dialect->name);
}

static PyMethodDef methods[] = {
    {"at", position_at, METH_O,
     "at($self, square, /)\n--\n\n"
     "The Pin on a square such as 'e4' or shogi's '7g', or None."},
    {"pieces", position_pieces, METH_NOARGS,
     "pieces($self, /)\n--\n\n"
     "A list of (square's name, Pin) in the text's order. The names are shogi's in 'sfen'.\n\n"
     "A square that has no name is given by its index."},
    {"replace", WITH_KEYWORDS(position_replace),
     "replace($self, /, squares=None, *, turn=..., hands=..., castling=..., en_passant=..., "
     "halfmove_clock=..., move_number=..., dialect=..., styles=...)\n--\n\n"
     "A freshly written Position with these parts changed and no others. It plays no move.\n\n"
     "squares maps a name or an index to a Pin, its text or None. The others are given as their\n"
     "attributes give them, and None clears one. What the dialect cannot say is refused."},
    {"flip", position_flip, METH_NOARGS,
     "flip($self, /)\n--\n\n"
     "The Position with the sides exchanged, and the ranks reversed; in 'sfen' the files too."},
    {"counts", position_counts, METH_NOARGS,
     "counts($self, /)\n--\n\nA new dict from each Pin on the board to its number there."},
    {"__reduce__", position_reduce, METH_NOARGS,
     "__reduce__($self, /)\n--\n\nPickle as the class, the text and the dialect."},
    DRAWING_METHOD,
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "Position(text, dialect)\n--\n\n"
     "A board, the hands, the turn, and all else that a position's text says.\n\n"
     "The dialect is 'fen', 'sfen', 'fairy' or 'feen'. Notation is checked, legality is not.\n"
     "== compares shape, squares, hands and turn alone: for repetitions, use key."},
    {Py_tp_new, new_by_vectorcall},
    {Py_tp_dealloc, position_dealloc},
    {Py_tp_repr, position_repr},
    {Py_tp_str, position_str},
    {Py_tp_hash, position_hash},
    {Py_tp_richcompare, position_compare},
    {Py_tp_methods, methods},
    {Py_tp_getset, position_attributes},
    {0, NULL},
};

static PyType_Spec spec = {"gamenote.Position", sizeof(Position), 1, FINAL_TYPE, slots};

int add_position(PyObject *module)
{
    State *state = PyModule_GetState(module);
    static const char *const sides[] = {"first", "second"};
    state->sides = build_tuple(2, text_at, (const void *)sides);
    state->position = state->sides ? add_type(module, &spec, position_new) : NULL;
    return state->position ? add_hooks(state->position, false) : -1;
}
