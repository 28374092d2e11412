/* What the sets of tiles use of Tile and LargeTile. */
#ifndef GAMENOTE_TILE_TYPE_H
#define GAMENOTE_TILE_TYPE_H

#include "value.h"

#include "core/tokens/tile.h"

static inline gn_dominoes dominoes_of(const Kind *kind)
{
    return gn_dominoes_of(kind->vocabulary);
}

/* Raises the error for a number that is no face of this kind of tile. */
void refuse_face(const Kind *kind, PyObject *object, int64_t number);

/* Converts a face of this kind of tile. */
static inline int as_face(const Kind *kind, PyObject *object, int *out)
{
    int64_t number;
    if (as_integer(object, "a face", &number) < 0) {
        return -1;
    }
    if (!gn_is_face(dominoes_of(kind), number)) {
        refuse_face(kind, object, number);
        return -1;
    }
    *out = (int)number;
    return 0;
}

#endif
