/* The CoordSet type's own methods, and Coord.neighbors and density, which also need sets. */
#include "set.h"

#include "core/sets/set_text.h"
#include "core/sets/square_set.h"

static PyObject *neighbors_of(const Kind *kind, gn_bits squares, PyObject *const *args,
                              Py_ssize_t nargs, PyObject *kwnames)
{
    static const Signature signature = {"neighbors", 0, 0, {"diagonal"}};
    PyObject *given = NULL;
    bool diagonal = false;
    if (unpack(&signature, args, nargs, kwnames, &given) < 0 ||
        as_flag(given, "diagonal", &diagonal) < 0) {
        return NULL;
    }
    return new_set(kind->set_type, gn_neighbors(squares, diagonal));
}

static PyObject *coord_neighbors(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                                 PyObject *kwnames)
{
    return neighbors_of(kind_of(self), gn_single_bit(index_of(self)), args, nargs, kwnames);
}

static PyObject *coord_set_neighbors(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                                     PyObject *kwnames)
{
    return neighbors_of(kind_of(self), bits_of(self), args, nargs, kwnames);
}

static PyObject *coord_set_shift(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                                 PyObject *kwnames)
{
    static const Signature signature = {"shift", 2, 2, {"rows", "cols"}};
    PyObject *given[2] = {NULL};
    int64_t rows;
    int64_t cols;
    if (unpack(&signature, args, nargs, kwnames, given) < 0 ||
        as_integer(given[0], "rows", &rows) < 0 || as_integer(given[1], "cols", &cols) < 0) {
        return NULL;
    }
    return new_set(Py_TYPE(self), gn_shift_squares(bits_of(self), rows, cols));
}

static PyObject *coord_set_label(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                                 PyObject *kwnames)
{
    gn_letter letter;
    char text[GN_SET_TEXT_MAX];
    if (unpack_letter(kind_of(self), args, nargs, kwnames, &letter) < 0) {
        return NULL;
    }
    return text_object(gn_text_of(text, gn_format_set(&gn_coords, bits_of(self), letter, text)));
}

typedef struct {
    PyTypeObject *type;
    gn_bits sets[GN_COORD_COUNT];
} SetArray;

static PyObject *set_at(const void *results, Py_ssize_t i)
{
    return new_set(((const SetArray *)results)->type, ((const SetArray *)results)->sets[i]);
}

static PyObject *coord_set_rotations(PyObject *self, PyObject *Py_UNUSED(unused))
{
    SetArray results;
    results.type = Py_TYPE(self);
    return build_list(gn_rotations(bits_of(self), results.sets), set_at, &results);
}

static PyObject *coord_set_placements(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                                      PyObject *kwnames)
{
    static const Signature signature = {"placements", 0, 0, {"avoid"}};
    PyObject *given = NULL;
    gn_bits avoid = {0};
    if (unpack(&signature, args, nargs, kwnames, &given) < 0 ||
        as_bits(kind_of(self), given, "avoid", &avoid) < 0) {
        return NULL;
    }
    SetArray results;
    results.type = Py_TYPE(self);
    return build_list(gn_placements(bits_of(self), avoid, results.sets), set_at, &results);
}

typedef struct {
    const Kind *kind;
    gn_bits avoid;
    gn_bits hits;
    gn_density density;
    PyObject *orientations; /* a set of those counted so far for the current ship of a fleet */
} DensityCount;

static int count_shape(void *context, PyObject *object)
{
    DensityCount *count = context;
    gn_bits shape = {0};
    if (as_bits(count->kind, object, "each shape", &shape) < 0) {
        return -1;
    }
    gn_density_add(&count->density, shape, count->avoid, count->hits);
    return 0;
}

/* An orientation that a ship lists twice counts once, as it does in a Fleet. */
static int count_orientation(void *context, PyObject *object)
{
    DensityCount *count = context;
    gn_bits shape = {0};
    if (as_bits(count->kind, object, "each orientation of a ship", &shape) < 0) {
        return -1;
    }
    PyObject *moved = new_set(count->kind->set_type, gn_at_top_left(shape));
    if (!moved) {
        return -1;
    }
    Py_ssize_t known = PySet_GET_SIZE(count->orientations);
    int status = PySet_Add(count->orientations, moved);
    Py_DECREF(moved);
    if (PySet_GET_SIZE(count->orientations) > known) {
        gn_density_add(&count->density, shape, count->avoid, count->hits);
    }
    return status;
}

static int count_ship(void *context, PyObject *Py_UNUSED(name), PyObject *ship)
{
    DensityCount *count = context;
    if (Py_IS_TYPE(ship, count->kind->set_type)) {
        return count_shape(count, ship);
    }
    count->orientations = PySet_New(NULL);
    if (!count->orientations) {
        return -1;
    }
    int status = for_each(ship, "a ship, if not a CoordSet,", count_orientation, count);
    Py_CLEAR(count->orientations);
    return status;
}

/* Applies a Fleet's size and its rule on touching. They are read as attributes, because the Fleet
 * type is built on this one. */
static int follow_rules(DensityCount *count, PyObject *fleet)
{
    PyObject *size = PyObject_GetAttrString(fleet, "size");
    if (!size) {
        return -1;
    }
    long rows = PyLong_AsLong(PyTuple_GET_ITEM(size, 0));
    long cols = PyLong_AsLong(PyTuple_GET_ITEM(size, 1));
    Py_DECREF(size);
    gn_bits all = gn_bits_below(GN_COORD_COUNT);
    gn_bits board = gn_shift_squares(all, rows - GN_BOARD_SIDE, cols - GN_BOARD_SIDE);
    count->avoid = gn_or(count->avoid, gn_minus(all, board));

    PyObject *touching = PyObject_GetAttrString(fleet, "touching");
    if (!touching) {
        return -1;
    }
    count->density.is_apart = touching == Py_False;
    Py_DECREF(touching);
    return 0;
}

static int count_shapes(DensityCount *count, PyObject *shapes)
{
    if (Py_IS_TYPE(shapes, count->kind->state->fleet) && follow_rules(count, shapes) < 0) {
        return -1;
    }
    return is_mapping(shapes) ? for_each_item(shapes, "shapes", count_ship, count)
                              : for_each(shapes, "shapes", count_shape, count);
}

static PyObject *count_object(const void *counts, Py_ssize_t i)
{
    return PyLong_FromUnsignedLongLong(((const uint64_t *)counts)[i]);
}

static PyObject *density(PyObject *module, PyObject *const *args, Py_ssize_t nargs,
                         PyObject *kwnames)
{
    static const Signature signature = {"density", 1, 1, {"shapes", "avoid", "hits"}};
    PyObject *given[3] = {NULL};
    DensityCount count = {.kind = &((State *)PyModule_GetState(module))->kinds[COORD]};
    if (unpack(&signature, args, nargs, kwnames, given) < 0 ||
        as_bits(count.kind, given[1], "avoid", &count.avoid) < 0 ||
        as_bits(count.kind, given[2], "hits", &count.hits) < 0 ||
        count_shapes(&count, given[0]) < 0) {
        return NULL;
    }
    uint64_t counts[GN_COORD_COUNT];
    gn_density_counts(&count.density, counts);
    return build_list(GN_COORD_COUNT, count_object, counts);
}

static PyMethodDef methods[] = {
    {"neighbors", WITH_KEYWORDS(coord_set_neighbors),
     "neighbors($self, /, *, diagonal=False)\n--\n\n"
     "The squares outside the set that touch it by a side, or with diagonal=True also by a corner."},
    {"label", WITH_KEYWORDS(coord_set_label),
     "label($self, /, letter)\n--\n\nThe members as in Coord.label, in index order: 'B9, C1'."},
    {"shift", WITH_KEYWORDS(coord_set_shift),
     "shift($self, /, rows, cols)\n--\n\n"
     "The set moved down and to the right. What leaves the board is dropped."},
    {"rotations", coord_set_rotations, METH_NOARGS,
     "rotations($self, /)\n--\n\n"
     "A list of the distinct clockwise quarter turns, each moved to the top left."},
    {"placements", WITH_KEYWORDS(coord_set_placements),
     "placements($self, /, *, avoid=...)\n--\n\n"
     "A list of every translation that fits the board and misses avoid, a CoordSet\n"
     "that is empty by default."},
    {NULL, NULL, 0, NULL},
};

static PyMethodDef class_functions[] = {
    {"parse", WITH_KEYWORDS(set_parse),
     "parse($type, /, text, *, strict=True, letter=None)\n--\n\n"
     "Read '2 9, 3 9', or with letter='row', 'B9, C9'.\n\n"
     "strict=False also reads '(2,9) (3,9)', '9b 9c', and a straight run: 'A1-A5'."},
    {NULL, NULL, 0, NULL},
};

static PyMethodDef coord_methods[] = {
    {"neighbors", WITH_KEYWORDS(coord_neighbors),
     "neighbors($self, /, *, diagonal=False)\n--\n\n"
     "A CoordSet of the squares that share a side, or with diagonal=True also a corner."},
    {NULL, NULL, 0, NULL},
};

static PyMethodDef functions[] = {
    {"density", WITH_KEYWORDS(density),
     "density($module, /, shapes, *, avoid=..., hits=...)\n--\n\n"
     "For each square in index order, how many placements of the shapes cover it.\n\n"
     "A placement counts if it misses the CoordSet avoid and, unless hits is empty, covers a hit.\n"
     "Both are empty by default. Squares in hits count 0.\n"
     "Shapes count independently and are not rotated.\n\n"
     "shapes may be a fleet: a Fleet, or a mapping such as BATTLESHIP. A Fleet's placements stay\n"
     "within its size. If its ships may not touch, none lies beside a hit that it does not cover."},
    {NULL, NULL, 0, NULL},
};

const SetSpec coord_set_spec = {
    .doc =
        "CoordSet(members=())\n--\n\n"
        "An immutable set of squares, from Coords, their texts or (row, col) pairs, or from one\n"
        "text such as '2 9, 3 9'.\n\n"
        "It has the operators of frozenset and ~, iterates in order, and can be indexed.",
    .methods = methods,
    .class_functions = class_functions,
};

int add_square_functions(PyObject *module)
{
    const State *state = PyModule_GetState(module);
    if (add_methods(state->kinds[COORD].type, coord_methods) < 0) {
        return -1;
    }
    return add_functions(module, "gamenote", functions);
}
