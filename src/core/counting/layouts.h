/* Every way to place a fleet that agrees with the shots: counted, and found by number.
 *
 * All the ships' placements are numbered, each ship's from a multiple of 64, so a set of placements
 * is an array of words. A placement's weight is how many layouts have it. */
#ifndef GN_LAYOUTS_H
#define GN_LAYOUTS_H

#include <stddef.h>

#include "fleet.h"

enum {
    GN_LANES = 8, /* placements whose rows are interleaved, for a vector to read at once */
    GN_TRIO_PLACEMENTS_MAX = 255, /* so that a byte can count a ship's, and 16 bits two ships' */
};

/* The last two ships of a search, as one of them sees the other. */
typedef struct {
    /* Word `w` of the other's placements that can lie beside placement `p` is at
     * apart[p / GN_LANES * stride + w * GN_LANES + p % GN_LANES]. */
    const uint64_t *compatible;
    size_t stride;
    int blocks; /* of its own placements */
    int words;  /* of the other's */
    const uint64_t *own_free;
    const uint64_t *other_free;
    uint64_t *weights;
} gn_pairs;

/* Calls `count(pairs, words)`, with `words` a constant for the ships of most games. */
#define GN_BY_WORDS(count, pairs)                                                                  \
    ((pairs)->words == 2   ? count(pairs, 2)                                                       \
     : (pairs)->words == 3 ? count(pairs, 3)                                                       \
                           : count(pairs, (pairs)->words))

static inline unsigned gn_free_in_block(const gn_pairs *pairs, int block)
{
    return pairs->own_free[block / 8] >> block % 8 * GN_LANES & 0xFF;
}

typedef struct {
    gn_fleet fleet;
    int counts[GN_SHIPS_MAX];     /* of each ship's placements */
    int starts[GN_SHIPS_MAX + 1]; /* each ship's first word, and the end of the last */
    int words;
    int hit_count;
    uint8_t hits[GN_COORD_COUNT]; /* those that the fewest placements cover come first */

    uint64_t *compatible; /* as in gn_pairs, for all placements */
    uint64_t
        *compatible_bytes; /* the same with a byte for each bit, or NULL if trios are not counted */
    uint64_t *covering;    /* for each square, a set of placements */
    uint64_t *weights;
    gn_bits *placements;
    uint64_t total;
} gn_layouts;

/* The last three ships of a search, by their numbers. */
typedef struct {
    const gn_layouts *layouts;
    const uint64_t *available;
    int outer, inner, last;
    bool weighs_outer;
    uint64_t *weights;
} gn_trio;

/* A kernel's part, where nearly all of a count's time is spent. Each returns how many ways there
 * are to put its ships on free placements. `pairs` adds them to the weights of its own ship, and
 * `trios` to those of the inner ship and, if asked, the outer one. */
typedef struct {
    uint64_t (*pairs)(const gn_pairs *pairs);
    uint64_t (*trios)(const gn_trio *trio);
} gn_counters;

/* What a search borrows. It calls `should_continue` every few milliseconds, and gives up on false.
 */
typedef struct {
    gn_counters count;
    bool (*should_continue)(void *context);
    void *context;
} gn_searcher;

/* Given a countable `fleet`, how many zeroed bytes gn_layouts_count needs: under 10 MB. */
size_t gn_layouts_plan(gn_layouts *layouts);

/* These three return false if they gave up. `scratch` is as large as the weights. */
bool gn_layouts_count(gn_layouts *layouts, void *memory, const gn_searcher *searcher);
bool gn_layout_at(const gn_layouts *layouts, const gn_searcher *searcher, uint64_t *scratch,
                  uint64_t number, gn_bits ships[GN_SHIPS_MAX]);
/* `ships` must be a layout. */
bool gn_layout_number(const gn_layouts *layouts, const gn_searcher *searcher, uint64_t *scratch,
                      const gn_bits *ships, uint64_t *number);

static inline size_t gn_weights_size(const gn_layouts *layouts)
{
    return (size_t)layouts->words * 64 * sizeof(uint64_t);
}

bool gn_is_layout(const gn_layouts *layouts, const gn_bits *ships);

/* How many layouts cover each square. */
void gn_layouts_tally(const gn_layouts *layouts, uint64_t out[GN_COORD_COUNT]);

/* The first square not yet shot that the most layouts cover, or -1 if none covers any. */
int gn_best_shot(const gn_layouts *layouts);

/* In layout_search.c: sets the weights of the placements of `ships`, a bit for each, among the
 * layouts that put them on `available` placements and cover `uncovered`. Gives how many there are,
 * or -1 if it gave up. */
int64_t gn_count_weights(const gn_layouts *layouts, const gn_searcher *searcher,
                         const uint64_t *available, unsigned ships, gn_bits uncovered,
                         uint64_t *weights);

enum {
    GN_PLACEMENT_WORDS_MAX = GN_SHIPS_MAX * ((GN_SHIP_PLACEMENTS_MAX + 63) / 64)
};

/* Word 0 of the placements that can lie beside this one. Word `w` is GN_LANES * w further on. */
static inline uint64_t *gn_compatible_with(const gn_layouts *layouts, int placement)
{
    size_t place = (size_t)placement;
    return layouts->compatible + place / GN_LANES * GN_LANES * (size_t)layouts->words +
           place % GN_LANES;
}

/* For each placement of `ship`, a byte of 1 if it can lie beside this one, from the low end of each
 * word. */
static inline uint64_t *gn_compatible_bytes(const gn_layouts *layouts, int placement, int ship)
{
    return layouts->compatible_bytes +
           ((ptrdiff_t)placement * layouts->words + layouts->starts[ship]) * 8;
}

/* Writes a byte of 0 or 1 for each bit. */
static inline void gn_spread_bits(uint64_t bits, uint64_t out[8])
{
    for (int i = 0; i < 8; i++, bits >>= 8) {
        /* The product has copies of seven bits side by side. An eighth would overlap. */
        out[i] = ((bits & 0x7F) * 0x0002040810204081 & 0x0101010101010101) | (bits & 0x80) << 49;
    }
}

static inline uint64_t *gn_covering(const gn_layouts *layouts, int square)
{
    return layouts->covering + (ptrdiff_t)square * layouts->words;
}

#endif
