/* The Tile type: its constructor, methods and attributes. */
#include "value.h"

#include "core/tokens/tile.h"

static PyObject *from_faces(const Kind *kind, PyObject *const *faces, bool must_be_sorted)
{
    int a;
    int b;
    if (as_face(kind->state, faces[0], &a) < 0 || as_face(kind->state, faces[1], &b) < 0) {
        return NULL;
    }
    if (must_be_sorted && a < b) {
        return refuse_pair(kind->state, GN_UNSORTED_FACES, "faces", faces,
                           "expected the high face first; Tile.of takes them in either order");
    }
    return value_at(kind, gn_tile_index(a, b));
}

/* The slow path of tile_new. It is not inlined, so that the fast path stays small. */
static Py_NO_INLINE PyObject *construct(const Kind *kind, PyObject *const *args, Py_ssize_t nargs,
                                        PyObject *kwnames)
{
    static const Signature by_text = {"Tile", 1, 1, {"text"}};
    static const Signature by_faces = {"Tile", 2, 2, {"high", "low"}};
    PyObject *given[2] = {NULL};
    if (!is_single_argument(&by_faces, nargs, kwnames)) {
        if (unpack(&by_faces, args, nargs, kwnames, given) < 0) {
            return NULL;
        }
        return from_faces(kind, given, true);
    }
    if (!PyUnicode_Check(args[0])) {
        return PyErr_Format(
            PyExc_TypeError,
            "Tile() takes a str or two faces, not one %.100s; Tile.from_id takes an id",
            Py_TYPE(args[0])->tp_name);
    }
    if (unpack(&by_text, args, nargs, kwnames, given) < 0) {
        return NULL;
    }
    return read_value(kind, given[0], NULL);
}

static PyObject *tile_new(PyObject *type, PyObject *const *args, size_t nargsf, PyObject *kwnames)
{
    const Kind *kind = kind_of_type(type);
    Py_ssize_t nargs = PyVectorcall_NARGS(nargsf);
    PyObject *value = try_exact_text(kind, gn_parse_tile, args, nargs, kwnames);
    return value ? value : construct(kind, args, nargs, kwnames);
}

static PyObject *tile_of(PyObject *type, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames)
{
    static const Signature signature = {"of", 2, 2, {"a", "b"}};
    PyObject *faces[2] = {NULL};
    if (unpack(&signature, args, nargs, kwnames, faces) < 0) {
        return NULL;
    }
    return from_faces(kind_of_type(type), faces, false);
}

static PyObject *tile_from_id(PyObject *type, PyObject *id)
{
    return read_numbered(kind_of_type(type), id, "tile id", gn_tile_ids);
}

static PyObject *tile_has_face(PyObject *self, PyObject *object)
{
    gn_tile tile = gn_tile_at(index_of(self));
    int64_t face;
    if (as_integer(object, "face", &face) < 0) {
        return NULL;
    }
    return bool_object(face == tile.high || face == tile.low);
}

/* Returns the face opposite the given one, or -1 with an exception. */
static int other_face(PyObject *self, PyObject *object)
{
    gn_tile tile = gn_tile_at(index_of(self));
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
    gn_tile tile = gn_tile_at(index_of(self));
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
    {"has_face", tile_has_face, METH_O,
     "has_face($self, face, /)\n--\n\nWhether either face is this number."},
    {"other", tile_other, METH_O,
     "other($self, face, /)\n--\n\nThe face that is left when this one is matched."},
    {"glyph", WITH_KEYWORDS(tile_glyph),
     "glyph($self, /, left=None)\n--\n\n"
     "The horizontal Unicode domino, with this face on the left, or else the higher."},
    {"equals", tile_equals, METH_O, "equals($self, other, /)\n--\n\nThe same as self == other."},
    {"stringify", value_text, METH_NOARGS,
     "stringify($self, /)\n--\n\nThe same as str(self): the high face first, as in '6-4'."},
    DRAWING_METHOD,
    {NULL, NULL, 0, NULL},
};

static PyMethodDef class_functions[] = {
    {"parse", WITH_KEYWORDS(value_parse),
     "parse($type, /, text, *, strict=True, numbers=None)\n--\n\n"
     "Read '6-4' or '4-6'. strict=False also reads '[6|4]', '6:4', '(6, 4)' and the like.\n\n"
     "numbers='faces' reads 64 or '64', and numbers='id' a tile's id."},
    {"of", WITH_KEYWORDS(tile_of),
     "of($type, /, a, b)\n--\n\nThe tile with these faces, in either order."},
    {"from_id", tile_from_id, METH_O,
     "from_id($type, id, /)\n--\n\nThe tile with this id, from 1 to 28."},
    {NULL, NULL, 0, NULL},
};

static PyObject *attribute_values(int index)
{
    gn_tile tile = gn_tile_at(index);
    return Py_BuildValue("ii(ii)iNi", tile.high, tile.low, tile.high, tile.low,
                         tile.high + tile.low, bool_object(tile.high == tile.low), index + 1);
}

static const ValueSpec spec = {
    .name = "gamenote.Tile",
    .doc = "Tile(high, low=...)\n--\n\n"
           "A domino of the double-six set: Tile(6, 4), or from its text, Tile('6-4').\n\n"
           "Two faces must come high first. Tile.of takes them in either order.",
    .vocabulary = &gn_tiles,
    .constructor = tile_new,
    .attributes =
        {
            {"high", "The larger face."},
            {"low", "The smaller face."},
            {"faces", "The tuple (high, low)."},
            {"pips", "The sum of the faces."},
            {"is_double", "Whether the faces are equal."},
            {"id", "From 1 to 28, by low face first: 0-0 is 1, 6-0 is 7, 1-1 is 8. Safe to store."},
        },
    .attribute_values = attribute_values,
    .is_pair = true,
    .methods = methods,
    .class_functions = class_functions,
};

int add_tile(PyObject *module)
{
    return add_value_type(module, TILE, &spec);
}
