/* The Coord type: its constructor, methods and attributes. */
#include "value.h"

#include "core/tokens/coord.h"

/* Reads the arguments (row, col) or (square). Returns the square's index, a reason if it is off the
 * board, or -1 with an exception. */
static inline int index_from_arguments(const Signature *by_row_col, const Signature *by_square,
                                       PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames,
                                       PyObject **given)
{
    if (is_single_argument(by_row_col, nargs, kwnames)) {
        int64_t square;
        if (unpack(by_square, args, nargs, kwnames, given) < 0 ||
            as_integer(given[0], "square", &square) < 0) {
            return -1;
        }
        return gn_square_numbers->index_of(square);
    }
    int64_t row;
    int64_t col;
    if (unpack(by_row_col, args, nargs, kwnames, given) < 0 ||
        as_integer(given[0], "row", &row) < 0 || as_integer(given[1], "col", &col) < 0) {
        return -1;
    }
    return gn_is_on_board(row) && gn_is_on_board(col) ? gn_coord_index((int)row, (int)col)
                                                      : GN_INVALID_COORDINATES;
}

/* The slow path of coord_new. It is not inlined, so that the fast path stays small. */
static Py_NO_INLINE PyObject *construct(const Kind *kind, PyObject *const *args, Py_ssize_t nargs,
                                        PyObject *kwnames)
{
    static const Signature by_row_col = {"Coord", 2, 2, {"row", "col"}};
    static const Signature by_square = {"Coord", 1, 1, {"square"}};
    PyObject *given[2] = {NULL};
    if (is_single_argument(&by_row_col, nargs, kwnames) && PyUnicode_Check(args[0])) {
        return construct_from_text(kind, args, nargs, kwnames);
    }
    int code = index_from_arguments(&by_row_col, &by_square, args, nargs, kwnames, given);
    if (code >= 0) {
        return value_at(kind, code);
    }
    if (code == GN_INVALID_COORDINATES) {
        return refuse_pair(kind->state, code, "coordinates", given,
                           "expected a row and a column from 1 to 10");
    }
    if (code == GN_INVALID_SQUARE_NUMBER) {
        return refuse(kind->state, code, "square", given[0], "expected %s",
                      gn_square_numbers->expected);
    }
    return NULL;
}

static PyObject *coord_new(PyObject *type, PyObject *const *args, size_t nargsf, PyObject *kwnames)
{
    const Kind *kind = kind_of_type(type);
    Py_ssize_t nargs = PyVectorcall_NARGS(nargsf);
    if (nargs == 2 && !kwnames) {
        Py_ssize_t row = small_integer(args[0]);
        Py_ssize_t col = small_integer(args[1]);
        if (gn_is_on_board(row) && gn_is_on_board(col)) {
            return value_at(kind, gn_coord_index((int)row, (int)col));
        }
    }
    return construct(kind, args, nargs, kwnames);
}

static PyObject *from_pair(const Kind *kind, PyObject *const *pair)
{
    return construct(kind, pair, 2, NULL);
}

static PyObject *coord_get(PyObject *type, PyObject *const *args, Py_ssize_t nargs,
                           PyObject *kwnames)
{
    static const Signature by_row_col = {"get", 2, 2, {"row", "col"}};
    static const Signature by_square = {"get", 1, 1, {"square"}};
    PyObject *given[2] = {NULL};
    int code = index_from_arguments(&by_row_col, &by_square, args, nargs, kwnames, given);
    if (code == -1) {
        return NULL;
    }
    return code < 0 ? Py_NewRef(Py_None) : value_at(kind_of_type(type), code);
}

static PyObject *coord_compare(PyObject *type, PyObject *const *args, Py_ssize_t nargs,
                               PyObject *kwnames)
{
    static const Signature signature = {"compare", 2, 2, {"a", "b"}};
    const Kind *kind = kind_of_type(type);
    PyObject *given[2] = {NULL};
    if (unpack(&signature, args, nargs, kwnames, given) < 0) {
        return NULL;
    }
    int a = as_index(kind, given[0], "a");
    if (a < 0) {
        return NULL;
    }
    int b = as_index(kind, given[1], "b");
    return b < 0 ? NULL : PyLong_FromLong((a > b) - (a < b));
}

static PyObject *coord_to_square(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return PyLong_FromLong(index_of(self) + 1);
}

static PyObject *coord_label(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                             PyObject *kwnames)
{
    gn_letter letter;
    if (unpack_letter(kind_of(self), args, nargs, kwnames, &letter) < 0) {
        return NULL;
    }
    char label[GN_TOKEN_MAX];
    return text_object(gn_text_of(label, gn_format_label(index_of(self), letter, label)));
}

static PyMethodDef methods[] = {
    {"to_square", coord_to_square, METH_NOARGS,
     "to_square($self, /)\n--\n\nThe same as self.square."},
    {"to_row_col", value_text, METH_NOARGS,
     "to_row_col($self, /)\n--\n\nThe same as str(self), as in '2 9'."},
    {"label", WITH_KEYWORDS(coord_label),
     "label($self, /, letter)\n--\n\n"
     "A letter and a number: Coord(2, 9) is 'B9' with letter='row', and 'I2' with letter='col'."},
    {NULL, NULL, 0, NULL},
};

static PyMethodDef class_functions[] = {
    {"parse", WITH_KEYWORDS(value_parse),
     "parse($type, /, text, *, strict=True, letter=None, numbers=None)\n--\n\n"
     "Read '2 9', or a label such as 'B9' whose letter is the 'row' or the 'col'.\n\n"
     "strict=False also reads '2,9', '(2, 9)', 'b-9', '9b' and the like.\n"
     "numbers='square' reads 19."},
    {"get", WITH_KEYWORDS(coord_get),
     "get($type, /, row, col=...)\n--\n\nLike Coord(row, col) or Coord(square), but None off the board."},
    {"compare", WITH_KEYWORDS(coord_compare),
     "compare($type, /, a, b)\n--\n\n-1, 0 or 1 as a comes before, is, or comes after b."},
    {NULL, NULL, 0, NULL},
};

static PyObject *attribute_values(const Kind *Py_UNUSED(kind), int index)
{
    return Py_BuildValue("iii", gn_coord_row(index), gn_coord_col(index), index + 1);
}

const ValueSpec coord_spec = {
    .name = "gamenote.Coord",
    .doc = "Coord(row, col=...)\n--\n\n"
           "A square of a 10x10 board: Coord(2, 9), by its number Coord(19), or Coord('2 9').",
    .constructor = coord_new,
    .attributes =
        {
            {"row", "From 1 to 10."},
            {"col", "From 1 to 10."},
            {"square", "From 1 to 100, row by row. Safe to store."},
        },
    .attribute_values = attribute_values,
    .fields = "square row col",
    .from_pair = from_pair,
    .methods = methods,
    .class_functions = class_functions,
};
