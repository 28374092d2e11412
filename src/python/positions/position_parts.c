/* What can be asked of a Position. */
#include "position.h"

#include "core/positions/key.h"
#include "core/positions/squares.h"

static PyObject *pin_or_none(PyObject *self, int pin)
{
    return pin < 0 ? Py_NewRef(Py_None) : value_at(&((Position *)self)->state->kinds[PIN], pin);
}

/* Sets an item and returns the dict. It steals all three, and any may be NULL with an exception. */
static PyObject *with_item(PyObject *dict, PyObject *key, PyObject *value)
{
    if (!dict || !key || !value || PyDict_SetItem(dict, key, value) < 0) {
        Py_CLEAR(dict);
    }
    Py_XDECREF(key);
    Py_XDECREF(value);
    return dict;
}

static PyObject *count_dict(PyObject *self, const int counts[GN_PIN_COUNT])
{
    PyObject *dict = PyDict_New();
    for (int pin = 0; dict && pin < GN_PIN_COUNT; pin++) {
        dict = counts[pin] ? with_item(dict, pin_or_none(self, pin), PyLong_FromLong(counts[pin]))
                           : dict;
    }
    return dict;
}

/* The board */

static PyObject *get_shape(PyObject *self)
{
    return shape_tuple(&position_of(self)->shape);
}

static PyObject *squares_tuple(PyObject *self)
{
    const gn_position *position = position_of(self);
    PyObject *squares = PyTuple_New(position->square_count);
    for (int square = 0, next = 0; squares && square < position->square_count; square++) {
        bool is_taken = next < position->piece_count && position->pieces[next].square == square;
        PyTuple_SET_ITEM(squares, square,
                         pin_or_none(self, is_taken ? position->pieces[next++].code : -1));
    }
    return squares;
}

static PyObject *get_squares(PyObject *object)
{
    Position *self = (Position *)object;
    PyObject *squares;
    Py_BEGIN_CRITICAL_SECTION(object);
    if (!self->squares) {
        squares = squares_tuple(object);
        Py_XSETREF(self->squares,
                   squares); /* on 3.11, a collection may have let another thread set it */
    }
    squares = Py_XNewRef(self->squares);
    Py_END_CRITICAL_SECTION();
    return squares;
}

static PyObject *get_marks(PyObject *self)
{
    const gn_position *position = position_of(self);
    PyObject *dict = PyDict_New();
    for (int i = 0; dict && i < position->mark_count; i++) {
        char signs[sizeof GN_MARK_SIGNS] = "";
        for (unsigned marks = (unsigned)position->marks[i].code, size = 0; marks;
             marks &= marks - 1) {
            signs[size++] = GN_MARK_SIGNS[gn_lowest_bit(marks)];
        }
        PyObject *square = PyLong_FromLong(position->marks[i].square);
        dict = with_item(dict, square, square ? PyUnicode_FromString(signs) : NULL);
    }
    return dict;
}

PyObject *position_at(PyObject *self, PyObject *name)
{
    if (require_certain(self, GN_USES_BOARD) < 0) {
        return NULL;
    }
    int square = as_square(((Position *)self)->state, name, &position_of(self)->shape);
    return square < 0 ? NULL : pin_or_none(self, gn_pin_on(position_of(self), square));
}

PyObject *position_counts(PyObject *self, PyObject *Py_UNUSED(unused))
{
    int counts[GN_PIN_COUNT];
    gn_count_pins(position_of(self), counts);
    return require_certain(self, GN_USES_BOARD) < 0 ? NULL : count_dict(self, counts);
}

static PyObject *named_piece(const void *self, Py_ssize_t i)
{
    const gn_position *position = &((const Position *)self)->position;
    gn_placed piece = position->pieces[i];
    char name[GN_SQUARE_NAME_MAX];
    size_t size =
        gn_format_square(&position->shape, piece.square, position->dialect->is_shogi, name);
    return Py_BuildValue("NN",
                         size ? text_object(gn_text_of(name, size)) : PyLong_FromLong(piece.square),
                         pin_or_none((PyObject *)self, piece.code));
}

PyObject *position_pieces(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return require_certain(self, GN_USES_BOARD) < 0
               ? NULL
               : build_list(position_of(self)->piece_count, named_piece, self);
}

/* The rest */

static PyObject *get_hands(PyObject *self)
{
    if (position_of(self)->held_count == 0) {
        return Py_BuildValue("({}{})");
    }
    int counts[2][GN_PIN_COUNT];
    gn_count_held(position_of(self), counts);
    PyObject *first = count_dict(self, counts[GN_FIRST]);
    return Py_BuildValue("NN", first, first ? count_dict(self, counts[GN_SECOND]) : NULL);
}

static PyObject *get_turn(PyObject *self)
{
    int turn = position_of(self)->turn;
    return Py_NewRef(turn == GN_ABSENT ? Py_None
                                       : PyTuple_GET_ITEM(((Position *)self)->state->sides, turn));
}

static PyObject *get_dialect(PyObject *self, void *Py_UNUSED(closure))
{
    return PyUnicode_FromString(position_of(self)->dialect->name);
}

static PyObject *get_castling(PyObject *self)
{
    gn_text text = position_of(self)->spelling.castling;
    return text.at ? text_object(text) : Py_NewRef(Py_None);
}

static PyObject *get_en_passant(PyObject *self)
{
    const gn_position *position = position_of(self);
    if (position->en_passant_count == 0) {
        Py_RETURN_NONE;
    }
    char names[GN_POSITION_BYTES_MAX]; /* they were part of a text */
    size_t size = 0;
    for (int i = 0; i < position->en_passant_count; i++) {
        size += gn_format_square(&position->shape, position->en_passant[i], false, names + size);
    }
    return text_object(gn_text_of(names, size));
}

static PyObject *clock_object(int32_t clock)
{
    return clock == GN_ABSENT ? Py_NewRef(Py_None) : PyLong_FromLong(clock);
}

static PyObject *get_halfmove_clock(PyObject *self)
{
    return clock_object(position_of(self)->fields.halfmove_clock);
}

static PyObject *get_move_number(PyObject *self)
{
    return clock_object(position_of(self)->fields.move_number);
}

static PyObject *get_styles(PyObject *self)
{
    const char *styles = position_of(self)->styles;
    return styles[GN_FIRST] ? Py_BuildValue("CC", styles[GN_FIRST], styles[GN_SECOND])
                            : Py_NewRef(Py_None);
}

static PyObject *field_at(const void *fields, Py_ssize_t i)
{
    return text_object(((const gn_text *)fields)[i]);
}

static PyObject *get_extra(PyObject *self)
{
    const gn_position *position = position_of(self);
    char lion[GN_SQUARE_NAME_MAX];
    gn_text fields[] = {position->spelling.counter, position->spelling.remainder};
    if (position->lion != GN_ABSENT) {
        fields[0] =
            gn_text_of(lion, gn_format_square(&position->shape, position->lion, true, lion));
    }
    return build_tuple(!!fields[0].at + !!fields[1].at, field_at, fields + !fields[0].at);
}

static PyObject *get_key(PyObject *self)
{
    return PyLong_FromUnsignedLongLong(gn_position_key(position_of(self)));
}

/* An attribute's closure: its getter, and how much of the position that depends on. */
typedef struct {
    PyObject *(*get)(PyObject *self);
    gn_usage usage;
} Part;

static PyObject *get_part(PyObject *self, void *closure)
{
    const Part *part = closure;
    return require_certain(self, part->usage) < 0 ? NULL : part->get(self);
}

#define PART(name, usage, doc)                                                                     \
    {                                                                                              \
        #name, get_part, NULL, doc, &(Part)                                                        \
        {                                                                                          \
            get_##name, usage                                                                      \
        }                                                                                          \
    }

PyGetSetDef position_attributes[] = {
    PART(shape, GN_USES_BOARD, "The board's size in each dimension, outermost first."),
    PART(squares, GN_USES_BOARD, "A flat tuple of Pin or None, in the text's order."),
    PART(marks, GN_USES_BOARD,
         "A new dict from an index in squares to its mark: ``~``, ``*``, ``'`` or ``|``."),
    PART(hands, GN_USES_TURN_AND_HANDS,
         "The first and the second player's pieces in hand: two new dicts from Pin to count."),
    PART(turn, GN_USES_TURN_AND_HANDS, "'first', 'second', or None if the text does not say."),
    {"dialect", get_dialect, NULL, "'fen', 'sfen', 'fairy' or 'feen'.", NULL},
    PART(castling, GN_USES_RIGHTS, "As written, '' for -, or None if the text does not say."),
    PART(en_passant, GN_USES_RIGHTS, "The square or squares as written, or None."),
    PART(halfmove_clock, GN_USES_CLOCKS, "As written, also by EPD's hmvc, or None."),
    PART(move_number, GN_USES_CLOCKS, "As written, or None. SFEN counts each side's moves."),
    PART(styles, GN_USES_BOARD, "FEEN's two letters, the first player's first, or None."),
    PART(extra, GN_USES_CLOCKS,
         "A tuple of the other fields: a counter or the lion square, and then any remainder."),
    PART(key, GN_USES_RIGHTS,
         "An unsigned 64-bit hash that ignores clocks and spelling. Safe to store.\n\n"
         "For ordinary chess it is the Polyglot key."),
    {NULL, NULL, NULL, NULL, NULL},
};
