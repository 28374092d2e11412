#include "position.h"

#include "core/positions/squares.h"

PyObject *new_position(const State *state, PyObject *text, const gn_position *position)
{
    Position *self =
        text ? PyObject_NewVar(Position, state->position, (Py_ssize_t)gn_packed_size(position))
             : NULL;
    if (!self) {
        Py_XDECREF(text);
        return NULL;
    }
    self->state = state;
    self->text = text;
    self->squares = NULL;
    gn_pack_position(position, &self->position, self->memory);
    return (PyObject *)self;
}

int as_dialect(const State *state, PyObject *object, const gn_dialect **out)
{
    const char *names[GN_DIALECT_COUNT + 1] = {NULL};
    for (int i = 0; i < GN_DIALECT_COUNT; i++) {
        names[i] = gn_dialects[i].name;
    }
    int choice = 0;
    if (as_choice(state, object, "dialect", names, GN_INVALID_OPTION, &choice) < 0) {
        return -1;
    }
    *out = &gn_dialects[choice];
    return 0;
}

int as_square(const State *state, PyObject *name, const gn_shape *shape)
{
    if (!PyUnicode_Check(name)) {
        return wrong_type("square", "a str such as 'e4'", name);
    }
    gn_text text;
    int square = borrow_ascii(name, &text) ? gn_read_square(shape, text) : GN_ABSENT;
    if (square == GN_ABSENT && shape->dimensions != 2) {
        refuse(state, GN_INVALID_SQUARE, "square", name,
               "only a two-dimensional board has named squares, and this has %d",
               shape->dimensions);
    } else if (square == GN_ABSENT) {
        int ranks = shape->sizes[0];
        int files = shape->sizes[1];
        refuse(state, GN_INVALID_SQUARE, "square", name,
               "expected one from a1 to %c%d, or as in shogi from 1a to %d%c",
               'a' + GN_MIN(files, 26) - 1, ranks, files, 'a' + GN_MIN(ranks, 26) - 1);
    }
    return square;
}

PyObject *shape_tuple(const gn_shape *shape)
{
    return build_tuple(shape->dimensions, int_at, shape->sizes);
}

PyObject *refuse_position(const State *state, const gn_dialect *dialect, PyObject *value,
                          gn_text text, gn_position *scratch)
{
    char message[GN_MESSAGE_MAX];
    gn_explain_position(dialect, text, scratch, message);
    return refuse(state, GN_INVALID_POSITION, dialect->name, value, "%s", message);
}
