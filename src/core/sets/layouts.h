/* Every way to place a fleet that agrees with the shots: counted, and found by number.
 *
 * All the ships' placements are numbered, each ship's from a multiple of 64, so a set of placements
 * is an array of words. A placement's weight is how many layouts have it. */
#ifndef GN_LAYOUTS_H
#define GN_LAYOUTS_H

#include <stddef.h>

#include "fleet.h"

enum {
    GN_LANES = 8 /* placements whose rows are interleaved, for a vector to read at once */
};

/* The last two ships of a search, as one of them sees the other. */
typedef struct {
    /* Word `w` of the other's placements that can lie beside placement `p` is at
     * apart[p / GN_LANES * stride + w * GN_LANES + p % GN_LANES]. */
    const uint64_t *apart;
    size_t stride;
    int blocks; /* of its own placements */
    int words;  /* of the other's */
    const uint64_t *own_free;
    const uint64_t *other_free;
    uint64_t *weights;
} gn_pairs;

/* Adds to each free placement's weight how many of the other's free placements can lie beside it,
 * and returns the sum of those. Nearly all of a count's time is spent here. */
typedef uint64_t (*gn_pair_counter)(const gn_pairs *pairs);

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

    uint64_t *apart;    /* as in gn_pairs, for all placements */
    uint64_t *covering; /* for each square, a set of placements */
    uint64_t *weights;
    gn_bits *placements;
    uint64_t total;
} gn_layouts;

/* What a search borrows. It calls `goes_on` every millisecond or sooner, and gives up on false. */
typedef struct {
    gn_pair_counter count_pairs;
    bool (*goes_on)(void *context);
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
 * layouts that put them on `free` placements and cover `uncovered`. Gives how many there are, or -1
 * if it gave up. */
int64_t gn_weigh(const gn_layouts *layouts, const gn_searcher *searcher, const uint64_t *free,
                 unsigned ships, gn_bits uncovered, uint64_t *weights);

enum {
    GN_PLACEMENT_WORDS_MAX = GN_SHIPS_MAX * ((GN_SHIP_PLACEMENTS_MAX + 63) / 64)
};

/* Word 0 of the placements that can lie beside this one. Word `w` is GN_LANES * w further on. */
static inline uint64_t *gn_apart_from(const gn_layouts *layouts, int placement)
{
    size_t place = (size_t)placement;
    return layouts->apart + place / GN_LANES * GN_LANES * (size_t)layouts->words + place % GN_LANES;
}

static inline uint64_t *gn_covering(const gn_layouts *layouts, int square)
{
    return layouts->covering + (ptrdiff_t)square * layouts->words;
}

#endif
