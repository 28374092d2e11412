/* The count. Ships are put on the hits first, as an exact cover. Then the others are tried in every
 * free placement, but for the last two or three, which a kernel counts. */
#include "layouts.h"

typedef struct {
    const gn_layouts *layouts;
    const gn_searcher *searcher;
    uint64_t *weights;
    unsigned twins; /* ships whose weights are another's, and so need no counting */
    unsigned steps;
    bool has_stopped;
} search;

static uint64_t count(search *s, const uint64_t *free, unsigned ships, gn_bits uncovered);

/* Writes what is left to `ships` beside a placement. False if one has nothing. */
static inline bool make_room(const gn_layouts *layouts, const uint64_t *free, unsigned ships,
                             int placement, uint64_t *left)
{
    const uint64_t *apart = gn_apart_from(layouts, placement);
    for (; ships; ships &= ships - 1) {
        int ship = gn_lowest_bit(ships);
        uint64_t any = 0;
        for (ptrdiff_t w = layouts->starts[ship]; w < layouts->starts[ship + 1]; w++) {
            any |= left[w] = free[w] & apart[w * GN_LANES];
        }
        if (!any) {
            return false;
        }
    }
    return true;
}

/* Tries a ship on each of its free placements that is `among` some. */
// NOLINTNEXTLINE(misc-no-recursion): one level for each ship
static uint64_t try_ship(search *s, const uint64_t *free, unsigned ships, gn_bits uncovered,
                         int ship, const uint64_t *among)
{
    const gn_layouts *layouts = s->layouts;
    uint64_t left[GN_PLACEMENT_WORDS_MAX];
    uint64_t total = 0;
    ships &= ~(1U << ship);
    for (int w = layouts->starts[ship]; w < layouts->starts[ship + 1]; w++) {
        for (uint64_t rest = free[w] & among[w]; rest && !s->has_stopped; rest &= rest - 1) {
            int placement = w * 64 + gn_lowest_bit(rest);
            if (++s->steps >= 1024) {
                s->steps = 0;
                s->has_stopped = !s->searcher->goes_on(s->searcher->context);
            }
            if (make_room(layouts, free, ships, placement, left)) {
                uint64_t found =
                    count(s, left, ships, gn_minus(uncovered, layouts->placements[placement]));
                s->weights[placement] += found;
                total += found;
            }
        }
    }
    return total;
}

static uint64_t count_last(search *s, const uint64_t *free, int ship, gn_bits uncovered)
{
    uint64_t total = 0;
    for (int w = s->layouts->starts[ship]; w < s->layouts->starts[ship + 1]; w++) {
        uint64_t fitting = free[w];
        for (gn_bits hits = uncovered; fitting && gn_any(hits);) {
            fitting &= gn_covering(s->layouts, gn_pop(&hits))[w];
        }
        for (; fitting; fitting &= fitting - 1, total++) {
            s->weights[w * 64 + gn_lowest_bit(fitting)]++;
        }
    }
    return total;
}

static inline uint64_t count_pairs(search *s, const uint64_t *free, int own, int other)
{
    const gn_layouts *layouts = s->layouts;
    int first = layouts->starts[own] * 64;
    return s->searcher->count.pairs(&(gn_pairs){
        .apart = gn_apart_from(layouts, first) + (ptrdiff_t)layouts->starts[other] * GN_LANES,
        .stride = (size_t)layouts->words * GN_LANES,
        .blocks = (layouts->counts[own] + GN_LANES - 1) / GN_LANES,
        .words = layouts->starts[other + 1] - layouts->starts[other],
        .own_free = free + layouts->starts[own],
        .other_free = free + layouts->starts[other],
        .weights = s->weights + first,
    });
}

static uint64_t count_trios(search *s, const uint64_t *free, unsigned ships)
{
    /* The last ship gets no weights, so a twin is best there. */
    int last = gn_lowest_bit(s->twins & ships ? s->twins & ships : ships);
    unsigned others = ships & ~(1U << last);
    gn_trio trio = {
        .layouts = s->layouts,
        .free = free,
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

static int most_cramped(const gn_layouts *layouts, const uint64_t *free, unsigned ships)
{
    int best = 0;
    for (int fewest = INT32_MAX; ships; ships &= ships - 1) {
        int ship = gn_lowest_bit(ships);
        int room = 0;
        for (int w = layouts->starts[ship]; w < layouts->starts[ship + 1]; w++) {
            room += gn_count_bits(free[w]);
        }
        best = room < fewest ? ship : best;
        fewest = GN_MIN(room, fewest);
    }
    return best;
}

// NOLINTNEXTLINE(misc-no-recursion)
static uint64_t count(search *s, const uint64_t *free, unsigned ships, gn_bits uncovered)
{
    if (!ships) {
        return !gn_any(uncovered);
    }
    int first = gn_lowest_bit(ships);
    unsigned others = ships & (ships - 1);
    if (!others) {
        return count_last(s, free, first, uncovered);
    }
    uint64_t total = 0;
    if (gn_any(uncovered)) {
        const uint8_t *hit = s->layouts->hits;
        while (!gn_has(uncovered, *hit)) {
            hit++;
        }
        for (unsigned rest = ships; rest; rest &= rest - 1) {
            total += try_ship(s, free, ships, uncovered, gn_lowest_bit(rest),
                              gn_covering(s->layouts, *hit));
        }
        return total;
    }
    if (s->layouts->beside && gn_count_bits(ships) == 3) {
        return count_trios(s, free, ships);
    }
    if (others & (others - 1)) {
        return try_ship(s, free, ships, uncovered, most_cramped(s->layouts, free, ships), free);
    }
    int second = gn_lowest_bit(others);
    if (!(s->twins & others)) {
        total = count_pairs(s, free, second, first);
    }
    return !(s->twins & others) && s->twins >> first & 1 ? total
                                                         : count_pairs(s, free, first, second);
}

/* The first of `ships` with the same free placements as `ship`. */
static int first_twin(const gn_layouts *layouts, const uint64_t *free, unsigned ships, int ship)
{
    size_t words = (size_t)(layouts->starts[ship + 1] - layouts->starts[ship]);
    for (;; ships &= ships - 1) {
        int twin = gn_lowest_bit(ships);
        ptrdiff_t a = layouts->starts[ship];
        ptrdiff_t b = layouts->starts[twin];
        if (layouts->counts[twin] == layouts->counts[ship] &&
            memcmp(free + a, free + b, words * sizeof *free) == 0 &&
            memcmp(layouts->placements + a * 64, layouts->placements + b * 64,
                   words * 64 * sizeof(gn_bits)) == 0) {
            return twin;
        }
    }
}

int64_t gn_weigh(const gn_layouts *layouts, const gn_searcher *searcher, const uint64_t *free,
                 unsigned ships, gn_bits uncovered, uint64_t *weights)
{
    search s = {.layouts = layouts, .searcher = searcher, .weights = weights};
    int twins[GN_SHIPS_MAX];
    for (unsigned rest = ships; rest; rest &= rest - 1) {
        int ship = gn_lowest_bit(rest);
        twins[ship] = first_twin(layouts, free, ships, ship);
        s.twins |= (unsigned)(twins[ship] != ship) << ship;
    }
    memset(weights, 0, gn_weights_size(layouts));
    uint64_t total = count(&s, free, ships, uncovered);
    for (unsigned rest = s.twins; rest; rest &= rest - 1) {
        int ship = gn_lowest_bit(rest);
        memcpy(weights + (ptrdiff_t)layouts->starts[ship] * 64,
               weights + (ptrdiff_t)layouts->starts[twins[ship]] * 64,
               (size_t)layouts->counts[ship] * sizeof *weights);
    }
    return s.has_stopped ? -1 : (int64_t)total;
}
