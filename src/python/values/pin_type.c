/* The Pin type: its constructor, methods and attributes. */
#include "value.h"

#include "core/tokens/pin.h"

static const char *const sides[] = {[GN_FIRST] = "first", [GN_SECOND] = "second", NULL};
static const char *const states[] = {
    [GN_DIMINISHED] = "diminished", [GN_NORMAL] = "normal", [GN_ENHANCED] = "enhanced", NULL};
static const char *const prefixes[] = {
    [GN_DIMINISHED] = "-", [GN_NORMAL] = "", [GN_ENHANCED] = "+"};

static int as_type(const State *state, PyObject *object, int *out)
{
    if (!PyUnicode_Check(object)) {
        return wrong_type("type", "a str", object);
    }
    gn_text text;
    int letter = borrow_ascii(object, &text) && gn_size(text) == 1 ? *text.at : 0;
    if (letter < 'A' || letter > 'Z') {
        refuse(state, GN_INVALID_TYPE, "type", object, "expected one capital letter A-Z%s",
               gn_is_letter(letter) ? "; the side, not the type, makes a letter lower case" : "");
        return -1;
    }
    *out = letter - 'A';
    return 0;
}

static int as_side(const State *state, PyObject *object, int *out)
{
    return as_choice(state, object, "side", sides, GN_INVALID_SIDE, out);
}

static int as_state(const State *state, PyObject *object, int *out)
{
    return as_choice(state, object, "state", states, GN_INVALID_STATE, out);
}

static PyObject *pin_new(PyObject *type, PyObject *const *args, size_t nargsf, PyObject *kwnames)
{
    const Kind *kind = kind_of_type(type);
    Py_ssize_t nargs = PyVectorcall_NARGS(nargsf);
    PyObject *value = try_exact_text(kind, gn_parse_pin, args, nargs, kwnames);
    return value ? value : construct_from_text(kind, args, nargs, kwnames);
}

static PyObject *pin_identifier(PyObject *type, PyObject *const *args, Py_ssize_t nargs,
                                PyObject *kwnames)
{
    static const Signature signature = {"identifier", 2, 3, {"type", "side", "state", "terminal"}};
    const Kind *kind = kind_of_type(type);
    PyObject *given[4] = {NULL};
    gn_pin pin = {.state = GN_NORMAL};
    if (unpack(&signature, args, nargs, kwnames, given) < 0 ||
        as_type(kind->state, given[0], &pin.type) < 0 ||
        as_side(kind->state, given[1], &pin.side) < 0 ||
        (given[2] && as_state(kind->state, given[2], &pin.state) < 0) ||
        as_flag(given[3], "terminal", &pin.terminal) < 0) {
        return NULL;
    }
    return value_at(kind, gn_pin_index(pin));
}

static gn_pin pin_of(PyObject *self)
{
    return gn_pin_at(index_of(self));
}

static PyObject *pin_object(PyObject *self, gn_pin pin)
{
    return value_at(kind_of(self), gn_pin_index(pin));
}

static PyObject *with_state(PyObject *self, int state)
{
    gn_pin pin = pin_of(self);
    pin.state = state;
    return pin_object(self, pin);
}

static PyObject *pin_enhance(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return with_state(self, GN_ENHANCED);
}

static PyObject *pin_diminish(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return with_state(self, GN_DIMINISHED);
}

static PyObject *pin_normalize(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return with_state(self, GN_NORMAL);
}

static PyObject *pin_unenhance(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return pin_of(self).state == GN_ENHANCED ? with_state(self, GN_NORMAL) : Py_NewRef(self);
}

static PyObject *pin_undiminish(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return pin_of(self).state == GN_DIMINISHED ? with_state(self, GN_NORMAL) : Py_NewRef(self);
}

static PyObject *pin_flip(PyObject *self, PyObject *Py_UNUSED(unused))
{
    gn_pin pin = pin_of(self);
    pin.side = pin.side == GN_FIRST ? GN_SECOND : GN_FIRST;
    return pin_object(self, pin);
}

static PyObject *pin_with_type(PyObject *self, PyObject *type)
{
    gn_pin pin = pin_of(self);
    if (as_type(kind_of(self)->state, type, &pin.type) < 0) {
        return NULL;
    }
    return pin_object(self, pin);
}

static PyObject *pin_with_side(PyObject *self, PyObject *side)
{
    gn_pin pin = pin_of(self);
    if (as_side(kind_of(self)->state, side, &pin.side) < 0) {
        return NULL;
    }
    return pin_object(self, pin);
}

static PyObject *pin_with_state(PyObject *self, PyObject *state)
{
    gn_pin pin = pin_of(self);
    if (as_state(kind_of(self)->state, state, &pin.state) < 0) {
        return NULL;
    }
    return pin_object(self, pin);
}

static PyObject *pin_with_terminal(PyObject *self, PyObject *flag)
{
    gn_pin pin = pin_of(self);
    if (as_flag(flag, "terminal", &pin.terminal) < 0) {
        return NULL;
    }
    return pin_object(self, pin);
}

static PyObject *pin_same_type(PyObject *self, PyObject *other)
{
    int index = as_index(kind_of(self), other, "other");
    return index < 0 ? NULL : bool_object(gn_pin_at(index).type == pin_of(self).type);
}

static PyObject *pin_same_side(PyObject *self, PyObject *other)
{
    int index = as_index(kind_of(self), other, "other");
    return index < 0 ? NULL : bool_object(gn_pin_at(index).side == pin_of(self).side);
}

static PyObject *pin_same_state(PyObject *self, PyObject *other)
{
    int index = as_index(kind_of(self), other, "other");
    return index < 0 ? NULL : bool_object(gn_pin_at(index).state == pin_of(self).state);
}

static PyMethodDef methods[] = {
    {"enhance", pin_enhance, METH_NOARGS, "enhance($self, /)\n--\n\nThis piece, enhanced (+)."},
    {"diminish", pin_diminish, METH_NOARGS,
     "diminish($self, /)\n--\n\nThis piece, diminished (-)."},
    {"normalize", pin_normalize, METH_NOARGS,
     "normalize($self, /)\n--\n\nThis piece without a prefix."},
    {"unenhance", pin_unenhance, METH_NOARGS,
     "unenhance($self, /)\n--\n\nThis piece without a +. A - stays."},
    {"undiminish", pin_undiminish, METH_NOARGS,
     "undiminish($self, /)\n--\n\nThis piece without a -. A + stays."},
    {"flip", pin_flip, METH_NOARGS, "flip($self, /)\n--\n\nThis piece on the other side."},
    {"with_type", pin_with_type, METH_O,
     "with_type($self, type, /)\n--\n\nThis piece with another type, 'A' to 'Z'."},
    {"with_side", pin_with_side, METH_O,
     "with_side($self, side, /)\n--\n\nThis piece on the 'first' or the 'second' side."},
    {"with_state", pin_with_state, METH_O,
     "with_state($self, state, /)\n--\n\nThis piece as 'normal', 'enhanced' or 'diminished'."},
    {"with_terminal", pin_with_terminal, METH_O,
     "with_terminal($self, terminal, /)\n--\n\nThis piece with or without the marker ^."},
    {"same_type", pin_same_type, METH_O,
     "same_type($self, other, /)\n--\n\nWhether the other Pin has this type."},
    {"same_side", pin_same_side, METH_O,
     "same_side($self, other, /)\n--\n\nWhether the other Pin is on this side."},
    {"same_state", pin_same_state, METH_O,
     "same_state($self, other, /)\n--\n\nWhether the other Pin is in this state."},
    {NULL, NULL, 0, NULL},
};

static PyMethodDef class_functions[] = {
    {"parse", WITH_KEYWORDS(value_parse),
     "parse($type, /, text, *, strict=True)\n--\n\n"
     "Read a token such as '+R'. strict=False also reads it padded or in full-width characters."},
    {"identifier", WITH_KEYWORDS(pin_identifier),
     "identifier($cls, /, type, side, state='normal', *, terminal=False)\n--\n\n"
     "The piece with these attributes, as in Pin.identifier('R', 'first', 'enhanced')."},
    {NULL, NULL, 0, NULL},
};

static PyObject *attribute_values(const Kind *Py_UNUSED(kind), int index)
{
    gn_pin pin = gn_pin_at(index);
    return Py_BuildValue("CNNCsNNNNNN", 'A' + pin.type, PyUnicode_InternFromString(sides[pin.side]),
                         PyUnicode_InternFromString(states[pin.state]), gn_pin_letter(pin),
                         prefixes[pin.state], bool_object(pin.terminal),
                         bool_object(pin.state == GN_NORMAL), bool_object(pin.state == GN_ENHANCED),
                         bool_object(pin.state == GN_DIMINISHED), bool_object(pin.side == GN_FIRST),
                         bool_object(pin.side == GN_SECOND));
}

const ValueSpec pin_spec = {
    .name = "gamenote.Pin",
    .doc = "Pin(text)\n--\n\n"
           "A piece in PIN, the Piece Identifier Notation: Pin('K'), Pin('+r'), Pin('K^').\n\n"
           "The letter is the type, and its case the side: upper case is the first player.\n"
           "+ marks an enhanced piece, - a diminished one, and ^ one whose loss ends the game.",
    .constructor = pin_new,
    .attributes =
        {
            {"type", "'A' to 'Z', on either side."},
            {"side", "'first' or 'second'."},
            {"state", "'normal', 'enhanced' or 'diminished'."},
            {"letter", "The letter as written: lower case for the second player."},
            {"prefix", "'+', '-' or ''."},
            {"is_terminal", "Whether it has the marker ^."},
            {"is_normal", "Whether it has no prefix."},
            {"is_enhanced", "Whether it has the prefix +."},
            {"is_diminished", "Whether it has the prefix -."},
            {"is_first_player", "Whether its letter is upper case."},
            {"is_second_player", "Whether its letter is lower case."},
        },
    .attribute_values = attribute_values,
    .fields = "type side state is_terminal",
    .methods = methods,
    .class_functions = class_functions,
};
