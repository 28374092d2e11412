/* Every way to split a set of tiles into hands, counted and numbered without listing any.
 *
 * Tiles are dealt in index order, so the room left in each hand says which tile comes next, and is
 * the whole state. `ways[state]` counts the deals that finish from there. At most that is
 * 28! / (5!^4 4!^2), about 2.5e18, which fits an int64. */
#ifndef GN_DEALS_H
#define GN_DEALS_H

#include "core/tokens/tile.h"

enum {
    GN_HANDS_MAX = 6
};

/* Sets of tiles here are the low word of a gn_bits. */
typedef struct {
    uint64_t tiles;
    int hand_count;
    int sizes[GN_HANDS_MAX];
    uint64_t excluded[GN_HANDS_MAX];

    /* A state is a mixed-radix number with the digit room + 1 for each hand. The digit 0 stands for
     * an overfull hand and has no ways, which saves a test at every step. */
    size_t strides[GN_HANDS_MAX];
    size_t state_count; /* at most 7^4 6^2 */
    uint64_t *ways;
} gn_deals;

/* Sets `strides` and `state_count` from the first four fields. The sizes must add up. */
void gn_deals_plan(gn_deals *deals);

/* Fills `ways`, which the caller has pointed at `state_count` zeros. */
void gn_deals_count(gn_deals *deals);

static inline uint64_t gn_deals_total(const gn_deals *deals)
{
    return deals->ways[deals->state_count - 1];
}

/* The deal with a number below the total. */
void gn_deal_at(const gn_deals *deals, uint64_t number, uint64_t hands[GN_HANDS_MAX]);

/* The number of a deal, or -1 if these hands are none. */
int64_t gn_deal_number(const gn_deals *deals, const uint64_t hands[GN_HANDS_MAX]);

/* Adds to `out` how many deals give each hand each tile. `scratch` is `state_count` zeros. */
void gn_deals_tally(const gn_deals *deals, uint64_t *scratch,
                    uint64_t out[GN_HANDS_MAX][GN_TILE_COUNT]);

#endif
