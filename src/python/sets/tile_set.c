/* The own methods and attributes of TileSet and LargeTileSet. */
#include "set.h"

#include "python/values/tile_type.h"

static PyObject *tile_set_matching(PyObject *self, PyObject *const *args, Py_ssize_t nargs)
{
    const Kind *kind = kind_of(self);
    const gn_bits *suits = gn_suits(dominoes_of(kind));
    gn_bits carrying = {0};
    for (Py_ssize_t i = 0; i < nargs; i++) {
        int face;
        if (as_face(kind, args[i], &face) < 0) {
            return NULL;
        }
        carrying = gn_or(carrying, suits[face]);
    }
    return new_set(Py_TYPE(self), gn_and(bits_of(self), carrying));
}

static PyObject *tile_set_pips(PyObject *self, void *Py_UNUSED(closure))
{
    gn_dominoes set = dominoes_of(kind_of(self));
    int pips = 0;
    for (gn_bits rest = bits_of(self); gn_any(rest);) {
        gn_tile tile = gn_tile_at(set, gn_pop_lowest(&rest));
        pips += tile.high + tile.low;
    }
    return PyLong_FromLong(pips);
}

static inline gn_bits doubles_of(gn_dominoes set)
{
    gn_bits doubles = {0};
    for (int face = 0; face <= (int)set; face++) {
        doubles = gn_or(doubles, gn_single_bit(gn_tile_index(set, face, face)));
    }
    return doubles;
}

static PyObject *tile_set_doubles(PyObject *self, void *Py_UNUSED(closure))
{
    /* With a constant for its argument, each call is computed by the compiler. */
    gn_bits doubles = dominoes_of(kind_of(self)) == GN_DOUBLE_SIX ? doubles_of(GN_DOUBLE_SIX)
                                                                  : doubles_of(GN_DOUBLE_TWELVE);
    return new_set(Py_TYPE(self), gn_and(bits_of(self), doubles));
}

/* A double-six set lies in the low word. */
static PyObject *face_count(const void *tiles, Py_ssize_t face)
{
    return PyLong_FromLong(
        gn_count_bits(((const gn_bits *)tiles)->low & gn_double_six_suits[face].low));
}

static PyObject *large_face_count(const void *tiles, Py_ssize_t face)
{
    return PyLong_FromLong(gn_count(gn_and(*(const gn_bits *)tiles, gn_double_twelve_suits[face])));
}

static PyObject *tile_set_face_counts(PyObject *self, void *Py_UNUSED(closure))
{
    const gn_bits *tiles = &((Set *)self)->bits;
    return dominoes_of(kind_of(self)) == GN_DOUBLE_SIX
               ? build_tuple(GN_DOUBLE_SIX + 1, face_count, tiles)
               : build_tuple(GN_DOUBLE_TWELVE + 1, large_face_count, tiles);
}

static PyObject *large_tile_set_full(PyObject *type, PyObject *const *args, Py_ssize_t nargs,
                                     PyObject *kwnames)
{
    static const Signature signature = {"full", 0, 1, {"highest"}};
    PyObject *given = NULL;
    int highest = GN_DOUBLE_TWELVE;
    if (unpack(&signature, args, nargs, kwnames, &given) < 0 ||
        (given && as_face(kind_of_type(type), given, &highest) < 0)) {
        return NULL;
    }
    return new_set((PyTypeObject *)type, gn_bits_below(GN_TILES_BELOW(highest + 1)));
}

static PyMethodDef methods[] = {
    {"matching", (PyCFunction)(void (*)(void))tile_set_matching, METH_FASTCALL,
     "matching($self, /, *faces)\n--\n\nThe tiles that carry any of these faces."},
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef attributes[] = {
    {"pips", tile_set_pips, NULL, "The sum of all faces.", NULL},
    {"doubles", tile_set_doubles, NULL, "The set of the doubles among these tiles.", NULL},
    {"face_counts", tile_set_face_counts, NULL,
     "For each face from 0 up, how many tiles carry it. A double counts once.", NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyMethodDef large_class_functions[] = {
    {"full", WITH_KEYWORDS(large_tile_set_full),
     "full($type, /, highest=12)\n--\n\n"
     "The set of every tile up to the double of this face. full(9) is the double-nine set."},
    {NULL, NULL, 0, NULL},
};

const SetSpec tile_set_spec = {
    .doc = "TileSet(members=())\n--\n\n"
           "An immutable set of tiles, from Tiles, their texts, or one text such as '5-0 6-4'.\n\n"
           "It has the operators of frozenset and ~, iterates in order, and can be indexed.",
    .methods = methods,
    .attributes = attributes,
};

const SetSpec large_tile_set_spec = {
    .doc =
        "LargeTileSet(members=())\n--\n\n"
        "An immutable set of LargeTiles, from them, their texts, or one text such as '9-0 12-9'.\n\n"
        "It has the operators of frozenset, iterates in order, and can be indexed. It has no ~,\n"
        "because it does not know which game it is from: write LargeTileSet.full(9) - hand.",
    .lacks_complement = true,
    .methods = methods,
    .attributes = attributes,
    .class_functions = large_class_functions,
};
