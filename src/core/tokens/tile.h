/* Dominoes, written "6-4": the 28 tiles of a double-six set, and the 91 of a double-twelve set. */
#ifndef GN_TILE_H
#define GN_TILE_H

#include <assert.h>

#include "vocabulary.h"

#include "core/base/bits.h"

/* A set of dominoes is named by its highest face. */
typedef enum {
    GN_DOUBLE_SIX = 6,
    GN_DOUBLE_TWELVE = 12,
} gn_dominoes;

/* How many tiles have both faces below `face`. */
#define GN_TILES_BELOW(face) ((face) * ((face) + 1) >> 1)

enum {
    GN_HORIZONTAL_GLYPHS =
        /* The Unicode character of the horizontal 0-0. Any other is 7 * left + right further on. */
        0x1F031,
    GN_TILE_COUNT = GN_TILES_BELOW(GN_DOUBLE_SIX + 1),
    GN_LARGE_TILE_COUNT = GN_TILES_BELOW(GN_DOUBLE_TWELVE + 1),
};

typedef struct {
    int high;
    int low;
} gn_tile;

extern const gn_vocabulary gn_tiles;
extern const gn_vocabulary gn_large_tiles;
extern const gn_numbering *const gn_tile_ids;
extern const gn_bits gn_double_six_suits[GN_DOUBLE_SIX + 1];
extern const gn_bits gn_double_twelve_suits[GN_DOUBLE_TWELVE + 1];

static inline gn_dominoes gn_dominoes_of(const gn_vocabulary *tiles)
{
    assert(tiles == &gn_tiles || tiles == &gn_large_tiles);
    return tiles == &gn_tiles ? GN_DOUBLE_SIX : GN_DOUBLE_TWELVE;
}

static inline bool gn_is_face(gn_dominoes set, int64_t number)
{
    return number >= 0 && number <= (int)set;
}

/* Users store indices, so neither order may ever change.
 *
 * Double-six tiles are ordered by low face, then by high face, as their specification says. So 7
 * tiles have the low face 0, the next 6 have the low face 1, and so on. An id is the index plus
 * one. Double-twelve tiles are ordered by high face first, so that a smaller set is their start. */
#define GN_TILE_INDEX(set, high, low)                                                              \
    ((set) == GN_DOUBLE_SIX ? (low) * (13 - (low)) / 2 + (high) : GN_TILES_BELOW(high) + (low))

/* The faces may come in either order. */
static inline int gn_tile_index(gn_dominoes set, int a, int b)
{
    assert(gn_is_face(set, a) && gn_is_face(set, b));
    int high = GN_MAX(a, b);
    int low = GN_MIN(a, b);
    return GN_TILE_INDEX(set, high, low);
}

static inline int gn_tile_of(gn_dominoes set, int a, int b)
{
    return gn_is_face(set, a) && gn_is_face(set, b) ? gn_tile_index(set, a, b) : GN_INVALID_TILE;
}

static inline int gn_parse_tile(gn_text text)
{
    if (gn_size(text) != 3 || text.at[1] != '-') {
        return GN_INVALID_TILE;
    }
    return gn_tile_of(GN_DOUBLE_SIX, text.at[0] - '0', text.at[2] - '0');
}

/* These read the faces "0" to "9", and "10" to "12". For other bytes they return -1. */
static inline int gn_short_face(const char *at)
{
    return gn_is_digit(*at) ? *at - '0' : -1;
}

static inline int gn_long_face(const char *at)
{
    return at[0] == '1' && at[1] >= '0' && at[1] <= '2' ? 10 + (at[1] - '0') : -1;
}

/* Each of the four shapes of a text has its own branch, in which every place is a constant. */
static inline int gn_parse_large_tile(gn_text text)
{
    const char *at = text.at;
    size_t size = gn_size(text);
    if (size == 4 && at[2] == '-') {
        return gn_tile_of(GN_DOUBLE_TWELVE, gn_long_face(at), gn_short_face(at + 3));
    }
    if (size == 3 && at[1] == '-') {
        return gn_tile_of(GN_DOUBLE_TWELVE, gn_short_face(at), gn_short_face(at + 2));
    }
    if (size == 5 && at[2] == '-') {
        return gn_tile_of(GN_DOUBLE_TWELVE, gn_long_face(at), gn_long_face(at + 3));
    }
    if (size == 4 && at[1] == '-') {
        return gn_tile_of(GN_DOUBLE_TWELVE, gn_short_face(at), gn_long_face(at + 2));
    }
    return GN_INVALID_TILE;
}

static inline gn_tile gn_tile_at(gn_dominoes set, int index)
{
    assert(0 <= index && index < GN_TILES_BELOW((int)set + 1));
    if (set == GN_DOUBLE_SIX) {
        int low = "0000000111111222223333444556"[index] - '0';
        return (gn_tile){low + index - gn_tile_index(set, low, low), low};
    }
    int high = 0;
    for (int step = 8; step > 0; step /= 2) { /* a binary search */
        high += GN_TILES_BELOW(high + step) <= index ? step : 0;
    }
    return (gn_tile){high, index - GN_TILES_BELOW(high)};
}

/* Returns an array that has, for each face, the set of the tiles that carry it. */
static inline const gn_bits *gn_suits(gn_dominoes set)
{
    return set == GN_DOUBLE_SIX ? gn_double_six_suits : gn_double_twelve_suits;
}

#endif
