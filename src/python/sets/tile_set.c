/* The TileSet type's own methods and attributes. */
#include "set.h"

#include "core/tokens/tile.h"

static PyObject *tile_set_matching(PyObject *self, PyObject *const *args, Py_ssize_t nargs)
{
    const State *state = kind_of(self)->state;
    uint64_t carrying = 0;
    for (Py_ssize_t i = 0; i < nargs; i++) {
        int face;
        if (as_face(state, args[i], &face) < 0) {
            return NULL;
        }
        carrying |= gn_tiles_with_face[face];
    }
    return new_set(Py_TYPE(self), (gn_bits){bits_of(self).low & carrying, 0});
}

static PyObject *tile_set_pips(PyObject *self, void *Py_UNUSED(closure))
{
    int pips = 0;
    for (gn_bits rest = bits_of(self); gn_any(rest);) {
        gn_tile tile = gn_tile_at(gn_pop_lowest(&rest));
        pips += tile.high + tile.low;
    }
    return PyLong_FromLong(pips);
}

static PyObject *tile_set_doubles(PyObject *self, void *Py_UNUSED(closure))
{
    gn_bits doubles = {0};
    for (int face = 0; face <= GN_FACE_MAX; face++) {
        doubles = gn_or(doubles, gn_single_bit(gn_tile_index(face, face)));
    }
    return new_set(Py_TYPE(self), gn_and(bits_of(self), doubles));
}

static PyObject *face_count(const void *tiles, Py_ssize_t face)
{
    return PyLong_FromLong(gn_count_bits(((const gn_bits *)tiles)->low & gn_tiles_with_face[face]));
}

static PyObject *tile_set_face_counts(PyObject *self, void *Py_UNUSED(closure))
{
    return build_tuple(GN_FACE_MAX + 1, face_count, &((Set *)self)->bits);
}

static PyMethodDef methods[] = {
    {"matching", (PyCFunction)(void (*)(void))tile_set_matching, METH_FASTCALL,
     "matching($self, /, *faces)\n--\n\nThe tiles that carry any of these faces."},
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef attributes[] = {
    {"pips", tile_set_pips, NULL, "The sum of all faces.", NULL},
    {"doubles", tile_set_doubles, NULL, "The doubles, as a TileSet.", NULL},
    {"face_counts", tile_set_face_counts, NULL,
     "For each face from 0 to 6, how many tiles carry it. A double counts once.", NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyMethodDef class_functions[] = {
    {"parse", WITH_KEYWORDS(set_parse),
     "parse($type, /, text, *, strict=True)\n--\n\n"
     "Read '5-0 6-4'. strict=False also reads '[6|4], [5|5]' and the like."},
    {NULL, NULL, 0, NULL},
};

static const SetSpec spec = {
    .name = "gamenote.TileSet",
    .doc = "TileSet(members=())\n--\n\n"
           "An immutable set of tiles, from Tiles, their texts, or one text such as '5-0 6-4'.\n\n"
           "It has the operators of frozenset and ~, iterates in order, and can be indexed.",
    .methods = methods,
    .attributes = attributes,
    .class_functions = class_functions,
};

int add_tile_set(PyObject *module)
{
    return add_set_type(module, TILE, &spec);
}
