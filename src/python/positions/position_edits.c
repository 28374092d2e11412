/* Position.replace and flip: a copy is changed, and then written as the new Position's text. */
#include "position.h"

#include "core/positions/edit.h"
#include "core/positions/fields.h"
#include "core/positions/flip.h"
#include "core/positions/squares.h"
#include "core/positions/writer.h"

/* An edit in progress. It is allocated, since a thread's stack may be small. */
typedef struct {
    const State *state;
    gn_position *position;
    gn_position_buffer buffer;
    gn_written written;
    bool has_edited_squares;
    uint16_t edited[GN_SQUARES_MAX / 16]; /* a bit for each, to find one that is named twice */
    int side;                             /* of the hand that is being read */
    gn_hands hands;
} Edit;

static Edit *begin_edit(PyObject *self)
{
    const Position *original = (const Position *)self;
    if (require_certain(self, GN_USES_CLOCKS) < 0) {
        return NULL;
    }
    Edit *edit = PyMem_Malloc(sizeof *edit);
    if (!edit) {
        return (Edit *)PyErr_NoMemory();
    }
    edit->state = original->state;
    edit->position = gn_unpack_position(position_of(self), &edit->buffer);
    edit->has_edited_squares = false;
    edit->hands.count = 0;
    return edit;
}

/* Only the remainder can be more than ASCII. */
static PyObject *written_text(const gn_written *written)
{
    return written->position->spelling.remainder.at
               ? text_object(gn_text_of(written->text, written->size))
               : ascii_object(written->text, written->size);
}

static PyObject *end_edit(PyObject *self, Edit *edit, int status)
{
    gn_written *written = &edit->written;
    int reason = status < 0 ? 0
                            : gn_write_position(&edit->buffer,
                                                edit->state->kernel->read_plain_board, written);
    PyObject *result = NULL;
    if (reason) {
        refuse(edit->state, reason, "change to", ((Position *)self)->text, "%s", written->message);
    } else if (status == 0) {
        result = new_position(edit->state, written_text(written), written->position);
    }
    PyMem_Free(edit);
    return result;
}

static int refuse_edit(const Edit *edit, gn_reason reason, const char *noun, PyObject *value,
                       const char *detail)
{
    refuse(edit->state, reason, noun, value, "%s", detail);
    return -1;
}

/* A number from 0 to `most`, or -1 with an exception. */
static int32_t as_count(const Edit *edit, PyObject *object, const char *name, gn_reason reason,
                        int32_t most)
{
    int64_t number;
    if (as_integer(object, name, &number) < 0) {
        return -1;
    }
    if (number < 0 || number > most) {
        refuse(edit->state, reason, name, object, "expected a number from 0 to %d", (int)most);
        return -1;
    }
    return (int32_t)number;
}

/* A Pin, or its text with marks. */
static int as_content(const Edit *edit, PyObject *object, gn_content *out)
{
    const Kind *pins = &edit->state->kinds[PIN];
    gn_text text;
    if (borrow_ascii(object, &text) && gn_read_content(text, out)) {
        return 0;
    }
    *out = (gn_content){as_index_or_text(pins, object, "a piece"), 0};
    return out->pin < 0 ? -1 : 0;
}

/* Squares */

static int edit_square(void *context, PyObject *name, PyObject *value)
{
    Edit *edit = context;
    gn_position *position = edit->position;
    int square = PyIndex_Check(name)
                     ? as_count(edit, name, "square", GN_INVALID_SQUARE, position->square_count - 1)
                     : as_square(edit->state, name, &position->shape);
    gn_content content = {-1, 0};
    if (square < 0 || (value != Py_None && as_content(edit, value, &content) < 0)) {
        return -1;
    }
    if (!edit->has_edited_squares) {
        edit->has_edited_squares = true;
        memset(edit->edited, 0, ((size_t)position->square_count + 15) / 16 * sizeof *edit->edited);
    }
    uint16_t bit = (uint16_t)(1 << square % 16);
    if (edit->edited[square / 16] & bit) {
        return refuse_edit(edit, GN_DUPLICATE, "square", name,
                           "squares already has it under another name");
    }
    edit->edited[square / 16] |= bit;
    return gn_set_square(position, square, content)
               ? 0
               : refuse_edit(edit, GN_INVALID_POSITION, "square", name,
                             "the position is past the limit of a text");
}

/* Hands */

static int edit_held(void *context, PyObject *piece, PyObject *number)
{
    Edit *edit = context;
    gn_content content;
    int count = as_content(edit, piece, &content) < 0
                    ? -1
                    : as_count(edit, number, "count", GN_INVALID_POSITION, GN_COUNT_MAX);
    if (count < 0) {
        return -1;
    }
    if (content.marks & ~(unsigned)GN_DERIVED) {
        return refuse_edit(edit, GN_INEXPRESSIBLE, "piece in hand", piece,
                           "no dialect has this mark in a hand");
    }
    gn_held held = {(uint16_t)count, (int16_t)content.pin, (uint8_t)edit->side, content.marks != 0};
    return gn_add_to_hands(&edit->hands, held)
               ? 0
               : refuse_edit(edit, GN_DUPLICATE, "piece in hand", piece, "the hand names it twice");
}

static int edit_hands(Edit *edit, PyObject *hands)
{
    PyObject *pair[2] = {NULL};
    int status = hands == Py_None ? 0
                 : is_mapping(hands)
                     ? wrong_type("hands", "a pair of mappings, one for each player", hands)
                     : as_pair(hands, "hands", pair);
    for (edit->side = GN_FIRST; edit->side <= GN_SECOND && pair[edit->side]; edit->side++) {
        status =
            status < 0 ? status : for_each_item(pair[edit->side], "each hand", edit_held, edit);
        Py_DECREF(pair[edit->side]);
    }
    gn_set_hands(edit->position, &edit->hands);
    if (edit->position->dialect->hand_order == GN_HANDS_IN_SHOGI_ORDER) {
        gn_sort_hands(edit->position);
    }
    return status;
}

/* Fields. The caller's arguments outlast the edit, so their texts can be borrowed. */

static int edit_turn(Edit *edit, PyObject *turn)
{
    static const char *const sides[] = {[GN_FIRST] = "first", [GN_SECOND] = "second", NULL};
    edit->position->turn = GN_ABSENT;
    return turn == Py_None ? 0
                           : as_choice(edit->state, turn, "turn", sides, GN_INVALID_SIDE,
                                       &edit->position->turn);
}

/* None and - give an empty text. A str that is not ASCII gives a text that fits no field. */
static int as_field(PyObject *object, const char *name, gn_text *out)
{
    *out = gn_text_of("?", 1);
    if (object != Py_None && !PyUnicode_Check(object)) {
        return wrong_type(name, "a str or None", object);
    }
    if (object == Py_None || (borrow_ascii(object, out) && gn_is_word(*out, "-"))) {
        *out = gn_text_of("", 0);
    }
    return 0;
}

static int edit_castling(Edit *edit, PyObject *castling)
{
    gn_text text;
    if (as_field(castling, "castling", &text) < 0) {
        return -1;
    }
    return gn_set_castling(edit->position, castling == Py_None ? (gn_text){0} : text)
               ? 0
               : refuse_edit(edit, GN_INVALID_POSITION, "castling", castling,
                             "expected K, Q or letters of files, in either case");
}

static int edit_en_passant(Edit *edit, PyObject *en_passant)
{
    const gn_shape *shape = &edit->position->shape;
    gn_text text;
    if (as_field(en_passant, "en_passant", &text) < 0) {
        return -1;
    }
    if (gn_size(text) > GN_POSITION_BYTES_MAX) {
        return refuse_edit(edit, GN_INVALID_POSITION, "en_passant", en_passant,
                           "it is past the limit of a text");
    }
    int count = gn_read_en_passant(shape, text, edit->position->en_passant);
    if (count < 0) { /* it may be a shogi name */
        int square = as_square(edit->state, en_passant, shape);
        if (square < 0) {
            return -1;
        }
        if (gn_format_square(shape, square, false, (char[GN_SQUARE_NAME_MAX]){0}) == 0) {
            return refuse_edit(edit, GN_INEXPRESSIBLE, "en_passant", en_passant,
                               "its file has no letter");
        }
        edit->position->en_passant[0] = (uint16_t)square;
        count = 1;
    }
    gn_set_en_passant_count(edit->position, count);
    return 0;
}

static int edit_clock(const Edit *edit, PyObject *clock, const char *name, int32_t *out)
{
    *out =
        clock == Py_None ? GN_ABSENT : as_count(edit, clock, name, GN_INVALID_POSITION, INT32_MAX);
    return clock != Py_None && *out < 0 ? -1 : 0;
}

static int edit_move_number(Edit *edit, PyObject *number)
{
    return edit_clock(edit, number, "move_number", &edit->position->fields.move_number);
}

static int edit_halfmove_clock(Edit *edit, PyObject *clock)
{
    gn_position *position = edit->position;
    if (clock == Py_None && position->dialect->has_fen_fields && position->turn != GN_ABSENT &&
        !position->spelling.has_epd_clocks && position->fields.move_number != GN_ABSENT) {
        return refuse_edit(edit, GN_INEXPRESSIBLE, "halfmove_clock", clock,
                           "FEN has no move number without it: pass move_number=None as well");
    }
    return edit_clock(edit, clock, "halfmove_clock", &position->fields.halfmove_clock);
}

static int edit_styles(Edit *edit, PyObject *styles)
{
    char *letters = edit->position->styles;
    letters[GN_FIRST] = letters[GN_SECOND] = '\0';
    if (styles == Py_None) {
        return 0;
    }
    PyObject *items =
        PyUnicode_Check(styles) ? PySequence_Tuple(styles) : few_items(styles, "styles", 2);
    if (!items) {
        return -1;
    }
    for (int side = GN_FIRST; side <= GN_SECOND && PyTuple_GET_SIZE(items) == 2; side++) {
        gn_text text;
        bool fits = borrow_ascii(PyTuple_GET_ITEM(items, side), &text) && gn_size(text) == 1 &&
                    gn_is_letter(*text.at) && (*text.at >= 'a') == side;
        letters[side] = fits ? *text.at : '\0';
    }
    Py_DECREF(items);
    return letters[GN_FIRST] && letters[GN_SECOND]
               ? 0
               : refuse_edit(edit, GN_INVALID_POSITION, "styles", styles,
                             "expected a capital and then a small letter, as in ('C', 'c')");
}

static int edit_dialect(Edit *edit, PyObject *name)
{
    const gn_dialect *dialect;
    int status = as_dialect(edit->state, name, &dialect);
    if (status == 0) {
        gn_set_dialect(&edit->buffer, dialect);
    }
    return status;
}

static int edit_squares(Edit *edit, PyObject *squares)
{
    return squares == Py_None ? 0 : for_each_item(squares, "squares", edit_square, edit);
}

PyObject *position_replace(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                           PyObject *kwnames)
{
    /* They are applied in this order, so that those after the dialect are meant in the new one. */
    static const Signature signature = {"replace",
                                        0,
                                        1,
                                        {"squares", "dialect", "turn", "hands", "move_number",
                                         "halfmove_clock", "en_passant", "castling", "styles"}};
    static int (*const editors[PARAMETERS_MAX])(Edit *, PyObject *) = {
        edit_squares,        edit_dialect,    edit_turn,     edit_hands, edit_move_number,
        edit_halfmove_clock, edit_en_passant, edit_castling, edit_styles};
    PyObject *given[PARAMETERS_MAX] = {NULL};
    Edit *edit = unpack(&signature, args, nargs, kwnames, given) < 0 ? NULL : begin_edit(self);
    int status = 0;
    for (size_t i = 0; edit && status == 0 && i < GN_COUNT_OF(editors); i++) {
        status = given[i] ? editors[i](edit, given[i]) : 0;
    }
    return edit ? end_edit(self, edit, status) : NULL;
}

PyObject *position_flip(PyObject *self, PyObject *Py_UNUSED(unused))
{
    Edit *edit = begin_edit(self);
    if (edit) {
        gn_flip(&edit->buffer);
    }
    return edit ? end_edit(self, edit, 0) : NULL;
}
