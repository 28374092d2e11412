/* The types Tile and LargeTile: their constructors, methods and attributes. */
#include "tile_type.h"

void refuse_face(const Kind *kind, PyObject *object, int64_t number)
{
    refuse(kind->state, GN_INVALID_FACE, "face", object, "expected a number from 0 to %d%s",
           (int)dominoes_of(kind),
           gn_is_face(GN_DOUBLE_TWELVE, number) ? "; LargeTile and LargeTileSet have faces up to 12"
                                                : "");
}

static PyObject *from_faces(const Kind *kind, PyObject *const *faces, bool must_be_sorted)
{
    int a;
    int b;
    if (as_face(kind, faces[0], &a) < 0 || as_face(kind, faces[1], &b) < 0) {
        return NULL;
    }
    if (must_be_sorted && a < b) {
        return refuse_pair(
            kind->state, GN_UNSORTED_FACES, "faces", faces,
            dominoes_of(kind) == GN_DOUBLE_SIX
                ? "expected the high face first; Tile.of takes them in either order"
                : "expected the high face first; LargeTile.of takes them in either order");
    }
    return value_at(kind, gn_tile_index(dominoes_of(kind), a, b));
}

static PyObject *from_pair(const Kind *kind, PyObject *const *pair)
{
    return from_faces(kind, pair, false);
}

/* The slow path of the constructors. It is not inlined, so that the fast path stays small. */
static Py_NO_INLINE PyObject *construct(const Kind *kind, PyObject *const *args, Py_ssize_t nargs,
                                        PyObject *kwnames)
{
    static const Signature signatures[] = {{"Tile", 2, 2, {"high", "low"}},
                                           {"LargeTile", 2, 2, {"high", "low"}}};
    bool is_large = dominoes_of(kind) == GN_DOUBLE_TWELVE;
    const Signature *by_faces = &signatures[is_large];
    if (!is_single_argument(by_faces, nargs, kwnames)) {
        PyObject *faces[2] = {NULL};
        return unpack(by_faces, args, nargs, kwnames, faces) < 0 ? NULL
                                                                 : from_faces(kind, faces, true);
    }
    if (!PyUnicode_Check(args[0])) {
        return PyErr_Format(PyExc_TypeError, "%s() takes a str or two faces, not one %.100s%s",
                            short_name(kind->type), Py_TYPE(args[0])->tp_name,
                            is_large ? "" : "; Tile.from_id takes an id");
    }
    return construct_from_text(kind, args, nargs, kwnames);
}

static GN_ALWAYS_INLINE PyObject *new_tile(int (*parse)(gn_text), PyObject *type,
                                           PyObject *const *args, size_t nargsf, PyObject *kwnames)
{
    const Kind *kind = kind_of_type(type);
    Py_ssize_t nargs = PyVectorcall_NARGS(nargsf);
    PyObject *value = try_exact_text(kind, parse, args, nargs, kwnames);
    return value ? value : construct(kind, args, nargs, kwnames);
}

static PyObject *tile_new(PyObject *type, PyObject *const *args, size_t nargsf, PyObject *kwnames)
{
    return new_tile(gn_parse_tile, type, args, nargsf, kwnames);
}

static PyObject *large_tile_new(PyObject *type, PyObject *const *args, size_t nargsf,
                                PyObject *kwnames)
{
    return new_tile(gn_parse_large_tile, type, args, nargsf, kwnames);
}

static PyObject *tile_of(PyObject *type, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames)
{
    static const Signature signature = {"of", 2, 2, {"a", "b"}};
    PyObject *faces[2] = {NULL};
    bool is_plain = nargs == 2 && !kwnames;
    if (!is_plain && unpack(&signature, args, nargs, kwnames, faces) < 0) {
        return NULL;
    }
    return from_pair(kind_of_type(type), is_plain ? args : faces);
}

static PyObject *tile_from_id(PyObject *type, PyObject *id)
{
    return read_numbered(kind_of_type(type), id, "tile id", gn_tile_ids);
}

/* The first two attributes are the high face and the low face. */
static gn_tile faces_of(PyObject *tile)
{
    PyObject *const *attributes = ((Value *)tile)->attributes;
    return (gn_tile){(int)small_integer(attributes[0]), (int)small_integer(attributes[1])};
}

static PyObject *tile_has_face(PyObject *self, PyObject *object)
{
    gn_tile tile = faces_of(self);
    int64_t face;
    if (as_integer(object, "face", &face) < 0) {
        return NULL;
    }
    return bool_object(face == tile.high || face == tile.low);
}

/* Returns the face opposite the given one, or -1 with an exception. */
static int other_face(PyObject *self, PyObject *object)
{
    gn_tile tile = faces_of(self);
    int64_t face;
    if (as_integer(object, "face", &face) < 0) {
        return -1;
    }
    if (face != tile.high && face != tile.low) {
        refuse(kind_of(self)->state, GN_MISSING_FACE, "face", object,
               "expected a face of the tile %S; has_face tells whether it has one", self);
        return -1;
    }
    return tile.high + tile.low - (int)face;
}

static PyObject *tile_other(PyObject *self, PyObject *object)
{
    int face = other_face(self, object);
    return face < 0 ? NULL : PyLong_FromLong(face);
}

static PyObject *tile_glyph(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                            PyObject *kwnames)
{
    static const Signature signature = {"glyph", 0, 1, {"left"}};
    PyObject *left = NULL;
    if (unpack(&signature, args, nargs, kwnames, &left) < 0) {
        return NULL;
    }
    gn_tile tile = faces_of(self);
    int right = left && left != Py_None ? other_face(self, left) : tile.low;
    if (right < 0) {
        return NULL;
    }
    return PyUnicode_FromOrdinal(GN_HORIZONTAL_GLYPHS + 7 * (tile.high + tile.low - right) + right);
}

static PyObject *tile_equals(PyObject *self, PyObject *other)
{
    return bool_object(self == other);
}

static PyMethodDef methods[] = {
    /* Only Tile has the first method. LargeTile's begin after it. */
    {"glyph", WITH_KEYWORDS(tile_glyph),
     "glyph($self, /, left=None)\n--\n\n"
     "The horizontal Unicode domino, with this face on the left, or else the higher."},
    {"has_face", tile_has_face, METH_O,
     "has_face($self, face, /)\n--\n\nWhether either face is this number."},
    {"other", tile_other, METH_O,
     "other($self, face, /)\n--\n\nThe face that is left when this one is matched."},
    {"equals", tile_equals, METH_O, "equals($self, other, /)\n--\n\nThe same as self == other."},
    {"stringify", value_text, METH_NOARGS,
     "stringify($self, /)\n--\n\nThe same as str(self): the high face first, as in '6-4'."},
    DRAWING_METHOD,
    {NULL, NULL, 0, NULL},
};

static PyMethodDef class_functions[] = {
    /* Only Tile has the first two functions. LargeTile's begin after them. */
    {"parse", WITH_KEYWORDS(value_parse),
     "parse($type, /, text, *, strict=True, numbers=None)\n--\n\n"
     "Read '6-4' or '4-6'. strict=False also reads '[6|4]', '6:4', '(6, 4)' and the like.\n\n"
     "numbers='faces' reads 64 or '64', and numbers='id' a tile's id."},
    {"from_id", tile_from_id, METH_O,
     "from_id($type, id, /)\n--\n\nThe tile with this id, from 1 to 28."},
    {"of", WITH_KEYWORDS(tile_of),
     "of($type, /, a, b)\n--\n\nThe tile with these faces, in either order."},
    {NULL, NULL, 0, NULL},
};

#define FACE_ATTRIBUTES                                                                            \
    {"high", "The larger face."}, {"low", "The smaller face."},                                    \
        {"faces", "The tuple (high, low)."}, {"pips", "The sum of the faces."},                    \
        {"is_double", "Whether the faces are equal."}

/* The last value is the id, which LargeTile lacks. */
static PyObject *attribute_values(const Kind *kind, int index)
{
    gn_tile tile = gn_tile_at(dominoes_of(kind), index);
    return Py_BuildValue(dominoes_of(kind) == GN_DOUBLE_SIX ? "ii(ii)iNi" : "ii(ii)iN", tile.high,
                         tile.low, tile.high, tile.low, tile.high + tile.low,
                         bool_object(tile.high == tile.low), index + 1);
}

const ValueSpec tile_spec = {
    .name = "gamenote.Tile",
    .doc = "Tile(high, low=...)\n--\n\n"
           "A domino of the double-six set: Tile(6, 4), or from its text, Tile('6-4').\n\n"
           "Two faces must come high first. Tile.of takes them in either order.",
    .constructor = tile_new,
    .attributes =
        {
            FACE_ATTRIBUTES,
            {"id", "From 1 to 28, by low face first: 0-0 is 1, 6-0 is 7, 1-1 is 8. Safe to store."},
        },
    .attribute_values = attribute_values,
    .fields = "id high low pips is_double",
    .from_pair = from_pair,
    .methods = methods,
    .class_functions = class_functions,
};

const ValueSpec large_tile_spec = {
    .name = "gamenote.LargeTile",
    .doc = "LargeTile(high, low=...)\n--\n\n"
           "A domino with faces from 0 to 12: LargeTile(12, 9), or LargeTile('12-9').\n\n"
           "It is for the double-nine and double-twelve games, and never equals a Tile.\n"
           "Two faces must come high first. LargeTile.of takes them in either order.",
    .constructor = large_tile_new,
    .attributes = {FACE_ATTRIBUTES},
    .attribute_values = attribute_values,
    .fields = "high low pips is_double",
    .from_pair = from_pair,
    .methods = &methods[1],
    .class_functions = &class_functions[2],
};
