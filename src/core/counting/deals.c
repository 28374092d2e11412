/* Counts and numbers deals by dynamic programming. deals.h describes the states. */
#include "deals.h"

#include "core/base/compiler.h"

void gn_deals_plan(gn_deals *deals)
{
    deals->state_count = 1;
    for (int hand = 0; hand < deals->hand_count; hand++) {
        deals->strides[hand] = deals->state_count;
        deals->state_count *= (size_t)deals->sizes[hand] + 2;
    }
}

/* Returns `count` if the hand may hold the tile, and otherwise 0. It does not branch. */
static inline uint64_t if_allowed(const gn_deals *deals, int hand, int tile, uint64_t count)
{
    return count & ((deals->excluded[hand] >> tile & 1) - 1);
}

/* Returns how many ways there are to finish the deal from `state` if `tile`, which is the next to
 * be dealt, goes to `hand`. */
static inline uint64_t ways_after(const gn_deals *deals, size_t state, int hand, int tile)
{
    return if_allowed(deals, hand, tile, deals->ways[state - deals->strides[hand]]);
}

/* Iterates over the states in ascending order, starting from the one in which every hand is
 * full. */
typedef struct {
    size_t state;
    int vacancies[GN_HANDS_MAX];
    int total_vacancies;
    int next_tile[GN_TILE_COUNT + 1]; /* indexed by total_vacancies */
} state_iterator;

static state_iterator first_state(const gn_deals *deals)
{
    state_iterator it = {0};
    for (int hand = 0; hand < deals->hand_count; hand++) {
        it.state += deals->strides[hand];
    }
    for (uint64_t rest = deals->tiles; rest; rest &= rest - 1) {
        it.next_tile[gn_count_bits(rest)] = gn_lowest_bit(rest);
    }
    return it;
}

/* Moves to the next state, as an odometer would. Returns false after the last state. */
static inline bool advance(const gn_deals *deals, state_iterator *it)
{
    for (int hand = 0; hand < deals->hand_count; hand++) {
        int step = it->vacancies[hand] < deals->sizes[hand] ? 1 : -it->vacancies[hand];
        it->vacancies[hand] += step;
        it->total_vacancies += step;
        it->state += (size_t)step * deals->strides[hand];
        if (step == 1) {
            return true;
        }
    }
    return false;
}

void gn_deals_count(gn_deals *deals)
{
    state_iterator it = first_state(deals);
    deals->ways[it.state] = 1;
    while (advance(deals, &it)) {
        uint64_t ways = 0;
        for (int hand = 0; hand < deals->hand_count; hand++) {
            ways += ways_after(deals, it.state, hand, it.next_tile[it.total_vacancies]);
        }
        deals->ways[it.state] = ways;
    }
}

void gn_deal_at(const gn_deals *deals, uint64_t number, uint64_t hands[GN_HANDS_MAX])
{
    assert(number < gn_deals_total(deals));
    memset(hands, 0, GN_HANDS_MAX * sizeof *hands);
    size_t state = deals->state_count - 1;
    for (uint64_t rest = deals->tiles; rest; rest &= rest - 1) {
        int tile = gn_lowest_bit(rest);
        /* The processor cannot predict which hand gets a tile, so the choice is made without a
         * branch. */
        int receiver = 0;
        uint64_t before = 0;
        uint64_t skipped = 0;
        for (int hand = 0; hand < deals->hand_count - 1; hand++) {
            uint64_t ways = ways_after(deals, state, hand, tile);
            before += ways;
            uint64_t is_past = number >= before;
            receiver += (int)is_past;
            skipped += ways & (0 - is_past);
        }
        number -= skipped;
        state -= deals->strides[receiver];
        hands[receiver] |= (uint64_t)1 << tile;
    }
}

static bool is_deal(const gn_deals *deals, const uint64_t *hands)
{
    uint64_t dealt = 0;
    for (int hand = 0; hand < deals->hand_count; hand++) {
        if (gn_count_bits(hands[hand]) != deals->sizes[hand] ||
            hands[hand] & deals->excluded[hand]) {
            return false;
        }
        dealt |= hands[hand];
    }
    return dealt == deals->tiles; /* the sizes add up, so no tile is in two hands */
}

int64_t gn_deal_number(const gn_deals *deals, const uint64_t hands[GN_HANDS_MAX])
{
    if (!is_deal(deals, hands)) {
        return -1;
    }
    uint64_t number = 0;
    size_t state = deals->state_count - 1;
    for (uint64_t rest = deals->tiles; rest; rest &= rest - 1) {
        int tile = gn_lowest_bit(rest);
        int hand = 0;
        for (; !(hands[hand] >> tile & 1); hand++) {
            number += ways_after(deals, state, hand, tile);
        }
        state -= deals->strides[hand];
    }
    return (int64_t)number;
}

/* The number of deals that give a tile to a hand in some state is the number of ways to reach that
 * state times the number of ways to finish afterwards. The ways to reach a state must be summed in
 * descending order, so each state of the ascending iterator is mirrored. */
void gn_deals_tally(const gn_deals *deals, uint64_t *scratch,
                    uint64_t out[GN_HANDS_MAX][GN_TILE_COUNT])
{
    uint64_t *reaching = scratch;
    state_iterator it = first_state(deals);
    size_t mirror = it.state + deals->state_count - 1;
    int tile_count = gn_count_bits(deals->tiles);
    reaching[deals->state_count - 1] = 1;
    for (; it.total_vacancies < tile_count; advance(deals, &it)) {
        size_t state = mirror - it.state;
        int tile = it.next_tile[tile_count - it.total_vacancies];
        for (int hand = 0; hand < deals->hand_count; hand++) {
            out[hand][tile] += reaching[state] * ways_after(deals, state, hand, tile);
            reaching[state - deals->strides[hand]] +=
                if_allowed(deals, hand, tile, reaching[state]);
        }
    }
}
