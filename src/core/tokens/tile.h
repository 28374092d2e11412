/* The 28 tiles of a double-six set of dominoes, written "6-4". */
#ifndef GN_TILE_H
#define GN_TILE_H

#include <assert.h>

#include "vocabulary.h"

enum {
    GN_HORIZONTAL_GLYPHS =
        /* The Unicode character of the horizontal 0-0. Any other is 7 * left + right further on. */
        0x1F031,
    GN_FACE_MAX = 6,
    GN_TILE_COUNT = 28,
};

typedef struct {
    int high;
    int low;
} gn_tile;

static inline bool gn_is_face(int64_t number)
{
    return number >= 0 && number <= GN_FACE_MAX;
}

/* Tiles are ordered by low face, then by high face. So 7 tiles have the low face 0, the next 6 have
 * the low face 1, and so on. An id is the index plus one. Users store both, so this order must
 * never change. */
#define GN_TILE_INDEX(a, b) ((a) < (b) ? (a) * (13 - (a)) / 2 + (b) : (b) * (13 - (b)) / 2 + (a))

static inline int gn_tile_index(int a, int b)
{
    assert(gn_is_face(a) && gn_is_face(b));
    return GN_TILE_INDEX(a, b);
}

static inline int gn_tile_of(int a, int b)
{
    return gn_is_face(a) && gn_is_face(b) ? gn_tile_index(a, b) : GN_INVALID_TILE;
}

static inline int gn_parse_tile(gn_text text)
{
    if (gn_size(text) != 3 || text.at[1] != '-') {
        return GN_INVALID_TILE;
    }
    return gn_tile_of(text.at[0] - '0', text.at[2] - '0');
}

static inline gn_tile gn_tile_at(int index)
{
    assert(0 <= index && index < GN_TILE_COUNT);
    int low = "0000000111111222223333444556"[index] - '0';
    return (gn_tile){low + index - gn_tile_index(low, low), low};
}

/* For each face, the set of tiles that have it, with a bit for each tile's index. */
extern const uint64_t gn_tiles_with_face[GN_FACE_MAX + 1];

extern const gn_vocabulary gn_tiles;
extern const gn_numbering *const gn_tile_ids;

#endif
