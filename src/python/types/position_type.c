#include "position.h"

#include "core/positions/skim.h"

/* Construction */

int as_dialect(const State *state, PyObject *object, gn_dialect *out)
{
    int choice = 0;
    int status = as_choice(state, object, "dialect", gn_dialect_names, GN_INVALID_OPTION, &choice);
    *out = (gn_dialect)choice;
    return status;
}

PyObject *shape_tuple(const gn_shape *shape)
{
    return build_tuple(shape->dimensions, int_at, shape->sizes);
}

PyObject *refuse_position(const State *state, gn_dialect dialect, PyObject *value, gn_text text,
                          gn_position *scratch)
{
    char complaint[GN_COMPLAINT_MAX];
    gn_explain_position(dialect, text, scratch, complaint);
    return refuse(state, GN_INVALID_POSITION, gn_dialect_names[dialect], value, "%s", complaint);
}

static PyObject *hands_tuple(const Kind *pins, const gn_position *position)
{
    if (position->piece_count == position->on_board) {
        return PyTuple_New(0);
    }
    int counts[2 * GN_PIN_COUNT] = {0};
    Py_ssize_t size = 0;
    for (int i = position->on_board; i < position->piece_count; i++) {
        int *count = &counts[position->pieces[i].pin];
        size += *count == 0;
        *count += position->pieces[i].number;
    }
    PyObject *hands = PyTuple_New(size);
    for (int i = 0, filled = 0; hands && filled < size; i++) {
        PyObject *item = counts[i] ? Py_BuildValue("iNi", i / GN_PIN_COUNT,
                                                   value_at(pins, i % GN_PIN_COUNT), counts[i])
                                   : NULL;
        if (item) {
            PyTuple_SET_ITEM(hands, filled++, item);
        } else if (counts[i]) {
            Py_CLEAR(hands);
        }
    }
    return hands;
}

static PyObject *build(PyTypeObject *type, const State *state, gn_dialect dialect, PyObject *given,
                       gn_text text, const gn_position *position)
{
    Position *self = (Position *)PyType_GenericAlloc(type, position->square_count);
    if (!self) {
        return NULL;
    }
    const Kind *pins = self->pins = &state->kinds[PIN];
    gn_text trimmed = gn_trim(text);
    self->dialect = dialect;
    self->turn = Py_NewRef(
        position->turn == GN_NO_TURN ? Py_None : PyTuple_GET_ITEM(state->sides, position->turn));
    self->text = PyUnicode_CheckExact(given) && gn_size(trimmed) == gn_size(text)
                     ? Py_NewRef(given)
                     : text_object(trimmed);
    self->shape = position->shape;
    self->board = (gn_board){position->shape, position->square_count, self->indices};
    gn_lay_out(position, self->indices);
    self->hands = self->text ? hands_tuple(pins, position) : NULL;
    if (!self->hands) {
        Py_CLEAR(self);
    }
    return (PyObject *)self;
}

static PyObject *from_text(PyTypeObject *type, const State *state, gn_dialect dialect,
                           PyObject *given, gn_text text)
{
    gn_position position;
    int16_t squares[GN_CHESS_SQUARES];
    if (dialect == GN_FEN && gn_skim_board(text, squares, &position.turn)) {
        /* Build an empty board, and then put the skimmed squares on it. */
        position.shape = GN_CHESS_SHAPE;
        position.square_count = GN_CHESS_SQUARES;
        position.on_board = position.piece_count = 0;
        PyObject *self = build(type, state, dialect, given, text, &position);
        if (self) {
            memcpy(((Position *)self)->indices, squares, sizeof squares);
        }
        return self;
    }
    if (!gn_read_position(dialect, text, &position)) {
        return refuse_position(state, dialect, given, text, &position);
    }
    return build(type, state, dialect, given, text, &position);
}

static PyObject *position_new(PyObject *type, PyObject *const *args, size_t nargsf,
                              PyObject *kwnames)
{
    static const Signature signature = {"Position", 2, 2, {"text", "dialect"}};
    const State *state = PyType_GetModuleState((PyTypeObject *)type);
    PyObject *given[2] = {NULL};
    gn_dialect dialect;
    Utf8 utf8;
    if (unpack(&signature, args, PyVectorcall_NARGS(nargsf), kwnames, given) < 0 ||
        as_dialect(state, given[1], &dialect) < 0 ||
        utf8_open_at_most(given[0], "text", GN_POSITION_BYTES_MAX + 1, &utf8) < 0) {
        return NULL;
    }
    PyObject *self = from_text((PyTypeObject *)type, state, dialect, given[0], utf8.text);
    utf8_close(&utf8);
    return self;
}

static void position_dealloc(PyObject *object)
{
    Position *self = (Position *)object;
    Py_XDECREF(self->text);
    Py_XDECREF(self->squares);
    Py_XDECREF(self->turn);
    Py_XDECREF(self->hands);
    free_object(object);
}

/* Questions */

static PyObject *position_shape(PyObject *self, void *Py_UNUSED(closure))
{
    return shape_tuple(&((Position *)self)->shape);
}

static PyObject *square_at(const void *position, Py_ssize_t square)
{
    const Position *self = position;
    return self->indices[square] < 0 ? Py_NewRef(Py_None)
                                     : value_at(self->pins, self->indices[square]);
}

static PyObject *position_squares(PyObject *object, void *Py_UNUSED(closure))
{
    Position *self = (Position *)object;
    PyObject *squares;
    Py_BEGIN_CRITICAL_SECTION(object);
    if (!self->squares) {
        squares = build_tuple(Py_SIZE(object), square_at, self);
        Py_XSETREF(self->squares, squares); /* on 3.11 a collection may have let another in first */
    }
    squares = Py_XNewRef(self->squares);
    Py_END_CRITICAL_SECTION();
    return squares;
}

static PyObject *position_hands(PyObject *self, void *Py_UNUSED(closure))
{
    PyObject *held = ((Position *)self)->hands;
    PyObject *hands = Py_BuildValue("({}{})");
    for (Py_ssize_t i = 0; hands && i < PyTuple_GET_SIZE(held); i++) {
        PyObject **item = PySequence_Fast_ITEMS(PyTuple_GET_ITEM(held, i));
        if (PyDict_SetItem(PyTuple_GET_ITEM(hands, small_integer(item[0]) == GN_SECOND), item[1],
                           item[2]) < 0) {
            Py_CLEAR(hands);
        }
    }
    return hands;
}

void count_pins(const Position *position, int counts[GN_PIN_COUNT])
{
    memset(counts, 0, GN_PIN_COUNT * sizeof *counts);
    for (Py_ssize_t i = 0; i < position->ob_base.ob_size; i++) {
        if (position->indices[i] >= 0) {
            counts[position->indices[i]]++;
        }
    }
}

static PyObject *position_counts(PyObject *object, PyObject *Py_UNUSED(unused))
{
    Position *self = (Position *)object;
    int counts[GN_PIN_COUNT];
    count_pins(self, counts);
    PyObject *result = PyDict_New();
    for (int pin = 0; result && pin < GN_PIN_COUNT; pin++) {
        if (counts[pin]) {
            PyObject *count = PyLong_FromLong(counts[pin]);
            if (!count ||
                PyDict_SetItem(result, PyTuple_GET_ITEM(self->pins->values, pin), count) < 0) {
                Py_CLEAR(result);
            }
            Py_XDECREF(count);
        }
    }
    return result;
}

static PyObject *position_at(PyObject *object, PyObject *square)
{
    Position *self = (Position *)object;
    if (!PyUnicode_Check(square)) {
        wrong_type("square", "a str such as 'e4'", square);
        return NULL;
    }
    if (self->shape.dimensions != 2) {
        return refuse(self->pins->state, GN_INVALID_SQUARE, "square", square,
                      "only a two-dimensional board has named squares, and this has %d",
                      self->shape.dimensions);
    }
    int ranks = self->shape.sizes[0];
    int files = self->shape.sizes[1];
    int named_files = Py_MIN(files, 26);
    gn_text text;
    if (borrow_ascii(square, &text) && gn_size(text) > 0) {
        int file = *text.at++ - 'a';
        int rank = gn_take_number(&text);
        if (text.at == text.end && file >= 0 && file < named_files && rank >= 1 && rank <= ranks) {
            return square_at(self, (ranks - rank) * files + file);
        }
    }
    return refuse(self->pins->state, GN_INVALID_SQUARE, "square", square,
                  "expected one from a1 to %c%d", 'a' + named_files - 1, ranks);
}

/* Identity */

static PyObject *position_key(PyObject *object)
{
    Position *self = (Position *)object;
    return Py_BuildValue("NOOy#", shape_tuple(&self->shape), self->turn, self->hands,
                         (const char *)self->indices,
                         Py_SIZE(object) * (Py_ssize_t)sizeof *self->indices);
}

static Py_hash_t position_hash(PyObject *self)
{
    return hash_by_key(self, position_key);
}

static PyObject *position_compare(PyObject *self, PyObject *other, int op)
{
    return compare_by_key(self, other, op, position_key);
}

static PyObject *position_str(PyObject *self)
{
    return Py_NewRef(((Position *)self)->text);
}

static PyObject *position_repr(PyObject *object)
{
    Position *self = (Position *)object;
    return PyUnicode_FromFormat("Position(%R, '%s')", self->text, gn_dialect_names[self->dialect]);
}

static PyObject *position_reduce(PyObject *object, PyObject *Py_UNUSED(unused))
{
    Position *self = (Position *)object;
    return Py_BuildValue("O(Os)", Py_TYPE(object), self->text, gn_dialect_names[self->dialect]);
}

static PyMethodDef methods[] = {
    {"at", position_at, METH_O,
     "at($self, square, /)\n--\n\n"
     "The Pin on a square such as 'e4', or None. a1 is the first square of the last rank written."},
    {"counts", position_counts, METH_NOARGS,
     "counts($self, /)\n--\n\nA new dict from each Pin on the board to its number there."},
    {"__reduce__", position_reduce, METH_NOARGS,
     "__reduce__($self, /)\n--\n\nPickle as the class, the text and the dialect."},
    DRAWING_METHOD,
    {NULL, NULL, 0, NULL},
};

static PyMemberDef members[] = {
    {"turn", T_OBJECT_EX, offsetof(Position, turn), READONLY,
     "'first', 'second', or None if the text does not say."},
    {NULL, 0, 0, 0, NULL},
};

static PyGetSetDef attributes[] = {
    {"shape", position_shape, NULL, "The board's size in each dimension, outermost first.", NULL},
    {"squares", position_squares, NULL, "A flat tuple of Pin or None, in the text's order.", NULL},
    {"hands", position_hands, NULL,
     "The first and the second player's pieces in hand: two new dicts from Pin to count.", NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "Position(text, dialect)\n--\n\n"
     "Which Pins stand where, what is in hand and who moves.\n\n"
     "The dialect is 'fen', 'sfen', 'fairy' or 'feen'. Notation is checked, legality is not.\n"
     "Castling, en passant and clocks are not kept, so a Position is no repetition key."},
    {Py_tp_new, new_by_vectorcall},
    {Py_tp_dealloc, position_dealloc},
    {Py_tp_repr, position_repr},
    {Py_tp_str, position_str},
    {Py_tp_hash, position_hash},
    {Py_tp_richcompare, position_compare},
    {Py_tp_methods, methods},
    {Py_tp_members, members},
    {Py_tp_getset, attributes},
    {0, NULL},
};

static PyType_Spec spec = {"gamenote.Position", sizeof(Position), sizeof(int16_t), FINAL_TYPE,
                           slots};

int add_position(PyObject *module)
{
    State *state = PyModule_GetState(module);
    state->position = add_type(module, &spec, position_new);
    return state->position ? 0 : -1;
}
