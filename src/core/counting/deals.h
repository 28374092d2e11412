/* Counts and numbers all the ways to split a set of tiles into hands, without listing them.
 *
 * A hand's vacancies are the number of tiles that it still needs. Tiles are dealt in index order,
 * so the vacancies of all hands determine which tile comes next, and they are the whole state of a
 * partial deal. `ways[state]` is the number of ways to finish the deal from that state. It is at
 * most 28! / (5!^4 4!^2), about 2.5e18, which fits an int64. */
#ifndef GN_DEALS_H
#define GN_DEALS_H

#include "core/tokens/tile.h"

enum {
    GN_HANDS_MAX = 6
};

/* A set of tiles fits one word, so it is kept here as the low word of a gn_bits. */
typedef struct {
    uint64_t tiles;
    int hand_count;
    int sizes[GN_HANDS_MAX];
    uint64_t excluded[GN_HANDS_MAX];

    /* A state is a mixed-radix number with one digit for each hand: its vacancies plus 1. The digit
     * 0 stands for a hand with too many tiles. Such states have no ways to finish, which saves a
     * test at every step. */
    size_t strides[GN_HANDS_MAX];
    size_t state_count; /* at most 7^4 6^2 */
    uint64_t *ways;
} gn_deals;

/* Sets `strides` and `state_count` from the first four fields. The sizes must add up to the number
 * of tiles. */
void gn_deals_plan(gn_deals *deals);

/* Fills `ways`, which the caller has pointed at `state_count` zeros. */
void gn_deals_count(gn_deals *deals);

static inline uint64_t gn_deals_total(const gn_deals *deals)
{
    return deals->ways[deals->state_count - 1];
}

/* Writes the hands of the deal with this number, which must be below the total. */
void gn_deal_at(const gn_deals *deals, uint64_t number, uint64_t hands[GN_HANDS_MAX]);

/* Returns the number of the deal with these hands, or -1 if they are not one of the deals. */
int64_t gn_deal_number(const gn_deals *deals, const uint64_t hands[GN_HANDS_MAX]);

/* Adds to `out[hand][tile]` the number of deals that give that tile to that hand. `scratch` must
 * hold `state_count` zeros. */
void gn_deals_tally(const gn_deals *deals, uint64_t *scratch,
                    uint64_t out[GN_HANDS_MAX][GN_TILE_COUNT]);

#endif
