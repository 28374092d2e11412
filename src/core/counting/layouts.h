/* Counts and numbers all the layouts of a fleet that agree with the shots.
 *
 * The placements of all ships are numbered together, and each ship's numbers start at a multiple of
 * 64. A set of placements is therefore an array of words, in which each word belongs to one ship.
 * Two placements are compatible if one layout may contain both. The weight of a placement is the
 * number of layouts that contain it. */
#ifndef GN_LAYOUTS_H
#define GN_LAYOUTS_H

#include <stddef.h>

#include "fleet.h"

enum {
    /* This many placements have their rows interleaved, so that one vector load reads a word of
     * each. */
    GN_LANES = 8,
    /* With no more placements than this, a byte can count one ship's and 16 bits can count two
     * ships'. */
    GN_TRIO_PLACEMENTS_MAX = 255,
};

/* The arguments for counting the last two ships of a search, which are called "own" and "other". */
typedef struct {
    /* The other ship's placements that are compatible with the own ship's placement `p` form a set.
     * Its word `w` is compatible[p / GN_LANES * stride + w * GN_LANES + p % GN_LANES]. */
    const uint64_t *compatible;
    size_t stride;
    int blocks; /* groups of GN_LANES of the own ship's placements */
    int words;  /* words in a set of the other ship's placements */
    const uint64_t *own_free;
    const uint64_t *other_free;
    uint64_t *weights;
} gn_pairs;

/* Calls `count(pairs, words)`. For the ships of most games `words` is 2 or 3, and passing it as a
 * constant lets the compiler unroll the loop. */
#define GN_BY_WORDS(count, pairs)                                                                  \
    ((pairs)->words == 2   ? count(pairs, 2)                                                       \
     : (pairs)->words == 3 ? count(pairs, 3)                                                       \
                           : count(pairs, (pairs)->words))

/* Returns a bit for each of the own ship's placements in this block that is available. */
static inline unsigned gn_free_in_block(const gn_pairs *pairs, int block)
{
    return pairs->own_free[block / 8] >> block % 8 * GN_LANES & 0xFF;
}

enum {
    GN_PLACEMENT_WORDS_MAX = GN_SHIPS_MAX * ((GN_SHIP_PLACEMENTS_MAX + 63) / 64)
};

typedef struct {
    gn_fleet fleet;
    int counts[GN_SHIPS_MAX];     /* how many placements each ship has */
    int starts[GN_SHIPS_MAX + 1]; /* each ship's first word, and the end of the last */
    int words;
    int hit_count;
    uint8_t hits[GN_COORD_COUNT]; /* those that the fewest placements cover come first */

    uint64_t *compatible; /* for all placements, laid out as in gn_pairs */
    /* The same with a byte for each bit, or NULL if ships are not counted three at a time. */
    uint64_t *compatible_bytes;
    uint64_t *covering; /* for each square, the placements that cover it */
    uint64_t *weights;
    gn_bits *placements;
    uint64_t all[GN_PLACEMENT_WORDS_MAX]; /* the set of all placements */
    uint64_t total;
    bool has_ordered_twins;
} gn_layouts;

/* The arguments for counting the last three ships of a search. `outer`, `inner` and `last` are
 * their indices in the fleet. */
typedef struct {
    const gn_layouts *layouts;
    const uint64_t *available;
    int outer, inner, last;
    bool weighs_outer;
    uint64_t *weights;
} gn_trio;

/* The functions that a kernel supplies, in which a count spends nearly all of its time. Each
 * returns the number of ways to put its ships on available placements. `pairs` also adds to the
 * weights of the own ship. `trios` adds to those of the inner ship, and with `weighs_outer` to
 * those of the outer ship. */
typedef struct {
    uint64_t (*pairs)(const gn_pairs *pairs);
    uint64_t (*trios)(const gn_trio *trio);
} gn_counters;

enum {
    GN_STEPS_BETWEEN_CHECKS = 1024
};

/* What the caller supplies to a search. The search calls `should_continue` every few milliseconds,
 * and stops if that returns false. */
typedef struct {
    gn_counters count;
    bool (*should_continue)(void *context);
    void *context;
} gn_searcher;

/* How a search with a bound on its work ended. */
typedef enum {
    GN_SEARCH_FINISHED,
    GN_SEARCH_FOUND_NONE, /* it proved that there is no layout */
    GN_SEARCH_GAVE_UP,    /* it reached its bound */
    GN_SEARCH_STOPPED,    /* by `should_continue` */
} gn_search_end;

/* Sets the counts of placements from `fleet`. Returns how many zeroed bytes gn_layouts_prepare
 * needs for its tables, which is under 10 MB. */
size_t gn_layouts_plan(gn_layouts *layouts);
void gn_layouts_prepare(gn_layouts *layouts, void *memory);

/* Twins are ships with the same placements. This returns the first twin of a ship, or the ship. */
int gn_first_twin(const gn_layouts *layouts, int ship);

/* Changes the tables so that of the layouts that differ only by swapping twins, one is counted: the
 * one in which a later twin has a later placement. The chances of the squares stay the same, and a
 * search is shorter: 288 times as few layouts are left of the Russian fleet. */
void gn_order_twins(gn_layouts *layouts);

/* Like gn_layouts_count, for any fleet, in about `steps` steps at most, which must be under 2^30.
 */
gn_search_end gn_count_within(gn_layouts *layouts, const gn_searcher *searcher, int64_t steps);

/* These three return false if `should_continue` stopped them. The first needs a countable fleet,
 * and the others a finished count. `scratch` must have gn_weights_size bytes. */
bool gn_layouts_count(gn_layouts *layouts, const gn_searcher *searcher);
bool gn_layout_at(const gn_layouts *layouts, const gn_searcher *searcher, uint64_t *scratch,
                  uint64_t number, gn_bits ships[GN_SHIPS_MAX]);
/* `ships` must be one of the layouts, which gn_is_layout checks. */
bool gn_layout_number(const gn_layouts *layouts, const gn_searcher *searcher, uint64_t *scratch,
                      const gn_bits *ships, uint64_t *number);

static inline size_t gn_weights_size(const gn_layouts *layouts)
{
    return (size_t)layouts->words * 64 * sizeof(uint64_t);
}

bool gn_is_layout(const gn_layouts *layouts, const gn_bits *ships);

/* Writes how many layouts cover each square. */
void gn_layouts_tally(const gn_layouts *layouts, uint64_t out[GN_COORD_COUNT]);

/* The squares that belong to a sunk ship in every layout. */
gn_bits gn_surely_sunk(const gn_layouts *layouts);

/* Writes the share of the layouts that cover each square. There must be a layout. */
void gn_layouts_chances(const gn_layouts *layouts, double out[GN_COORD_COUNT]);

/* Counts the ways to put the ships in the bit mask `ships` on `available` placements so that they
 * cover `uncovered`, and writes each placement's weight among those. Returns the count, or -1 if
 * the search was stopped. It is defined in layout_search.c. */
int64_t gn_count_weights(const gn_layouts *layouts, const gn_searcher *searcher,
                         const uint64_t *available, unsigned ships, gn_bits uncovered,
                         uint64_t *weights);

/* Returns the first word of the set of placements that are compatible with this one. Word `w` is
 * GN_LANES * w words further on. */
static inline uint64_t *gn_compatible_with(const gn_layouts *layouts, int placement)
{
    size_t place = (size_t)placement;
    return layouts->compatible + place / GN_LANES * GN_LANES * (size_t)layouts->words +
           place % GN_LANES;
}

/* Writes to `remaining`, which may be `available`, the placements of the ships in the bit mask
 * `ships` that are still available once `placement` is taken. Returns false if that leaves one of
 * the ships with none. */
static inline bool gn_remove_conflicts(const gn_layouts *layouts, const uint64_t *available,
                                       unsigned ships, int placement, uint64_t *remaining)
{
    const uint64_t *compatible = gn_compatible_with(layouts, placement);
    for (; ships; ships &= ships - 1) {
        int ship = gn_lowest_bit(ships);
        uint64_t any = 0;
        for (ptrdiff_t w = layouts->starts[ship]; w < layouts->starts[ship + 1]; w++) {
            any |= remaining[w] = available[w] & compatible[w * GN_LANES];
        }
        if (!any) {
            return false;
        }
    }
    return true;
}

/* Returns the uncovered hit that the fewest placements cover. There must be one. */
static inline int gn_next_hit(const gn_layouts *layouts, gn_bits uncovered)
{
    const uint8_t *hit = layouts->hits;
    while (!gn_has(uncovered, *hit)) {
        hit++;
    }
    return *hit;
}

/* Returns a byte for each placement of `ship`, which is 1 if that is compatible with `placement`.
 * Within a word, the bytes run from the least significant. */
static inline uint64_t *gn_compatible_bytes(const gn_layouts *layouts, int placement, int ship)
{
    return layouts->compatible_bytes +
           ((ptrdiff_t)placement * layouts->words + layouts->starts[ship]) * 8;
}

/* Writes a byte of 0 or 1 for each bit. */
static inline void gn_spread_bits(uint64_t bits, uint64_t out[8])
{
    for (int i = 0; i < 8; i++, bits >>= 8) {
        /* Multiplying makes eight copies of the low seven bits, 7 bits apart, which puts bit i of
         * copy i at the bottom of byte i. With eight bits the copies would overlap, so the eighth
         * is moved separately. */
        out[i] = ((bits & 0x7F) * 0x0002040810204081 & 0x0101010101010101) | (bits & 0x80) << 49;
    }
}

/* Returns the set of placements that cover a square. */
static inline uint64_t *gn_covering(const gn_layouts *layouts, int square)
{
    return layouts->covering + (ptrdiff_t)square * layouts->words;
}

#endif
