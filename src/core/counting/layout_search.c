/* The backtracking search that counts layouts. It first puts ships on the hits, until every hit is
 * covered. Then it tries the other ships on every available placement, except for the last two or
 * three ships, which a kernel counts in bulk.
 *
 * In every function here, `available` is the set of placements that conflict with no ship placed so
 * far, `ships` is a bit mask of the ships still to be placed, and `uncovered` is the set of hits
 * that no ship covers yet. */
#include "layouts.h"

typedef struct {
    const gn_layouts *layouts;
    const gn_searcher *searcher;
    uint64_t *weights;
    /* A twin is a ship with the same placements as an earlier ship. Its weights are copied from
     * that ship and need no counting. This mask has a bit for each twin. */
    unsigned twins;
    unsigned steps;
    bool has_stopped;
} search;

static uint64_t count(search *s, const uint64_t *available, unsigned ships, gn_bits uncovered);

/* Counts the layouts that put `ship` on an available placement that is also in the set `among`. */
// NOLINTNEXTLINE(misc-no-recursion): one level for each ship
static uint64_t try_ship(search *s, const uint64_t *available, unsigned ships, gn_bits uncovered,
                         int ship, const uint64_t *among)
{
    const gn_layouts *layouts = s->layouts;
    uint64_t remaining[GN_PLACEMENT_WORDS_MAX];
    uint64_t total = 0;
    ships &= ~(1U << ship);
    for (int w = layouts->starts[ship]; w < layouts->starts[ship + 1]; w++) {
        for (uint64_t rest = available[w] & among[w]; rest && !s->has_stopped; rest &= rest - 1) {
            int placement = w * 64 + gn_lowest_bit(rest);
            if (++s->steps >= GN_STEPS_BETWEEN_CHECKS) {
                s->steps = 0;
                s->has_stopped = !s->searcher->should_continue(s->searcher->context);
            }
            if (gn_remove_conflicts(layouts, available, ships, placement, remaining)) {
                uint64_t found =
                    count(s, remaining, ships, gn_minus(uncovered, layouts->placements[placement]));
                s->weights[placement] += found;
                total += found;
            }
        }
    }
    return total;
}

/* Counts the placements of the only ship left. It must cover all the remaining hits. */
static uint64_t count_last_ship(search *s, const uint64_t *available, int ship, gn_bits uncovered)
{
    uint64_t total = 0;
    for (int w = s->layouts->starts[ship]; w < s->layouts->starts[ship + 1]; w++) {
        uint64_t fitting = available[w];
        for (gn_bits hits = uncovered; fitting && gn_any(hits);) {
            fitting &= gn_covering(s->layouts, gn_pop_lowest(&hits))[w];
        }
        for (; fitting; fitting &= fitting - 1, total++) {
            s->weights[w * 64 + gn_lowest_bit(fitting)]++;
        }
    }
    return total;
}

/* Counts the ways to place the last two ships, and adds to the weights of `own` only. */
static inline uint64_t count_pairs(search *s, const uint64_t *available, int own, int other)
{
    const gn_layouts *layouts = s->layouts;
    int first = layouts->starts[own] * 64;
    return s->searcher->count.pairs(&(gn_pairs){
        .compatible =
            gn_compatible_with(layouts, first) + (ptrdiff_t)layouts->starts[other] * GN_LANES,
        .stride = (size_t)layouts->words * GN_LANES,
        .blocks = (layouts->counts[own] + GN_LANES - 1) / GN_LANES,
        .words = layouts->starts[other + 1] - layouts->starts[other],
        .own_free = available + layouts->starts[own],
        .other_free = available + layouts->starts[other],
        .weights = s->weights + first,
    });
}

/* Counts the ways to place the last three ships, and adds to their weights. */
static uint64_t count_trios(search *s, const uint64_t *available, unsigned ships)
{
    /* The kernel gives no weights to the last ship. A twin needs none, so it goes last if there is
     * one. Otherwise a second call, with two ships swapped, supplies them. */
    int last = gn_lowest_bit(s->twins & ships ? s->twins & ships : ships);
    unsigned others = ships & ~(1U << last);
    gn_trio trio = {
        .layouts = s->layouts,
        .available = available,
        .outer = gn_lowest_bit(others),
        .inner = gn_lowest_bit(others & (others - 1)),
        .last = last,
        .weighs_outer = true,
        .weights = s->weights,
    };
    uint64_t total = s->searcher->count.trios(&trio);
    if (total && !(s->twins & ships)) {
        trio.last = trio.inner;
        trio.inner = last;
        trio.weighs_outer = false;
        s->searcher->count.trios(&trio);
    }
    s->steps += (unsigned)s->layouts->counts[trio.outer] / 4;
    return total;
}

static int ship_with_fewest_placements(const gn_layouts *layouts, const uint64_t *available,
                                       unsigned ships)
{
    int best = 0;
    for (int fewest = INT32_MAX; ships; ships &= ships - 1) {
        int ship = gn_lowest_bit(ships);
        int placements = 0;
        for (int w = layouts->starts[ship]; w < layouts->starts[ship + 1]; w++) {
            placements += gn_count_bits(available[w]);
        }
        best = placements < fewest ? ship : best;
        fewest = GN_MIN(placements, fewest);
    }
    return best;
}

// NOLINTNEXTLINE(misc-no-recursion)
static uint64_t count(search *s, const uint64_t *available, unsigned ships, gn_bits uncovered)
{
    if (!ships) {
        return !gn_any(uncovered);
    }
    int first = gn_lowest_bit(ships);
    unsigned others = ships & (ships - 1);
    if (!others) {
        return count_last_ship(s, available, first, uncovered);
    }
    uint64_t total = 0;
    if (gn_any(uncovered)) {
        const uint64_t *covering = gn_covering(s->layouts, gn_next_hit(s->layouts, uncovered));
        for (unsigned rest = ships; rest; rest &= rest - 1) {
            total += try_ship(s, available, ships, uncovered, gn_lowest_bit(rest), covering);
        }
        return total;
    }
    if (s->layouts->compatible_bytes && gn_count_bits(ships) == 3) {
        return count_trios(s, available, ships);
    }
    if (gn_has_several_bits(others)) {
        return try_ship(s, available, ships, uncovered,
                        ship_with_fewest_placements(s->layouts, available, ships), available);
    }
    int second = gn_lowest_bit(others);
    /* Each call gives the same total, but the weights of only one ship. A twin needs no weights. */
    if (!(s->twins & others)) {
        total = count_pairs(s, available, second, first);
        if (s->twins >> first & 1) {
            return total;
        }
    }
    return count_pairs(s, available, first, second);
}

/* Returns the first of `ships` that has the same available placements as `ship`, which may be
 * `ship` itself. */
static int first_available_twin(const gn_layouts *layouts, const uint64_t *available,
                                unsigned ships, int ship)
{
    size_t words = (size_t)(layouts->starts[ship + 1] - layouts->starts[ship]);
    for (;; ships &= ships - 1) {
        int twin = gn_lowest_bit(ships);
        if (gn_first_twin(layouts, twin) == gn_first_twin(layouts, ship) &&
            memcmp(available + layouts->starts[ship], available + layouts->starts[twin],
                   words * sizeof *available) == 0) {
            return twin;
        }
    }
}

int64_t gn_count_weights(const gn_layouts *layouts, const gn_searcher *searcher,
                         const uint64_t *available, unsigned ships, gn_bits uncovered,
                         uint64_t *weights)
{
    search s = {.layouts = layouts, .searcher = searcher, .weights = weights};
    int twins[GN_SHIPS_MAX];
    for (unsigned rest = ships; rest; rest &= rest - 1) {
        int ship = gn_lowest_bit(rest);
        twins[ship] = layouts->has_ordered_twins
                          ? ship
                          : first_available_twin(layouts, available, ships, ship);
        s.twins |= (unsigned)(twins[ship] != ship) << ship;
    }
    memset(weights, 0, gn_weights_size(layouts));
    uint64_t total = count(&s, available, ships, uncovered);
    for (unsigned rest = s.twins; rest; rest &= rest - 1) {
        int ship = gn_lowest_bit(rest);
        memcpy(weights + (ptrdiff_t)layouts->starts[ship] * 64,
               weights + (ptrdiff_t)layouts->starts[twins[ship]] * 64,
               (size_t)layouts->counts[ship] * sizeof *weights);
    }
    return s.has_stopped ? -1 : (int64_t)total;
}
