/* The Position type: making one from a text, comparing, printing and pickling it. */
#include "position.h"

#include "python/support/hooks.h"

#include "core/positions/rights.h"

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

int refuse_doubts(PyObject *object, unsigned doubts)
{
    const Position *self = (const Position *)object;
    refuse(self->state, GN_AMBIGUOUS_POSITION, self->position.dialect->name, self->text, "%s",
           gn_explain_doubts(doubts));
    return -1;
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

/* Equality. It compares the parts that a key covers, as byte strings. What a doubtful text means is
 * not known, so that is compared as a text. */

static PyObject *hands_key(const gn_position *position)
{
    int counts[2][2][GN_PIN_COUNT];
    Py_ssize_t size = position->held_count > 0 ? sizeof counts : 0;
    memset(counts, 0, (size_t)size);
    for (int i = 0; i < position->held_count; i++) {
        gn_held held = position->held[i];
        counts[held.side][held.is_derived][held.pin] += held.count;
    }
    return PyBytes_FromStringAndSize((const char *)counts, size);
}

static PyObject *comparison_key(PyObject *self)
{
    const gn_position *position = position_of(self);
    if (position->doubts) {
        return Py_BuildValue("Os", ((Position *)self)->text, position->dialect->name);
    }
    const gn_fields *fields = &position->fields;
    const struct { /* Every member is made of 32-bit numbers, so there is no padding. */
        gn_shape shape;
        gn_castling castling;
        int numbers[7];
    } rest = {position->shape,
              gn_castling_of(position),
              {position->turn, position->lion, position->styles[GN_FIRST],
               position->styles[GN_SECOND], fields->has_checks,
               fields->has_checks ? fields->checks_left[GN_FIRST] : 0,
               fields->has_checks ? fields->checks_left[GN_SECOND] : 0}};
    return Py_BuildValue("y#y#y#y#N", position->pieces,
                         position->piece_count * (Py_ssize_t)sizeof(gn_placed), position->marks,
                         position->mark_count * (Py_ssize_t)sizeof(gn_placed), position->en_passant,
                         gn_counted_en_passant(position) * (Py_ssize_t)sizeof(uint16_t), &rest,
                         (Py_ssize_t)sizeof rest, hands_key(position));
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
     "== compares what key covers, so it ignores the clocks, the spelling and the dialect."},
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
