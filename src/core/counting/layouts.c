/* Builds the tables that the search needs, and converts between layouts and their numbers. */
#include "layouts.h"

enum {
    CACHE_LINE = 64
};

/* Whether the kernel that counts three ships at once can be used for this fleet. */
static bool counts_trios(const gn_layouts *layouts)
{
    bool fits = layouts->fleet.ship_count >= 3;
    for (int ship = 0; ship < layouts->fleet.ship_count; ship++) {
        fits &= layouts->counts[ship] <= GN_TRIO_PLACEMENTS_MAX;
    }
    return fits;
}

size_t gn_layouts_plan(gn_layouts *layouts)
{
    layouts->starts[0] = 0;
    for (int ship = 0; ship < layouts->fleet.ship_count; ship++) {
        gn_bits placements[GN_SHIP_PLACEMENTS_MAX];
        layouts->counts[ship] = gn_ship_placements(&layouts->fleet, ship, placements);
        layouts->starts[ship + 1] = layouts->starts[ship] + (layouts->counts[ship] + 63) / 64;
    }
    layouts->words = layouts->starts[layouts->fleet.ship_count];
    size_t words = (size_t)layouts->words;
    /* A placement's row has `words` words in `compatible`, and 8 times that in the byte table. */
    size_t row = words * (counts_trios(layouts) ? 9 : 1);
    return CACHE_LINE + gn_weights_size(layouts) * (row + 3) +
           GN_COORD_COUNT * words * sizeof(uint64_t);
}

static int first_placement(const gn_layouts *layouts, int ship)
{
    return layouts->starts[ship] * 64;
}

static void copy_to_bytes(const gn_layouts *layouts, int placement)
{
    if (layouts->compatible_bytes && gn_any(layouts->placements[placement])) {
        for (ptrdiff_t w = 0; w < layouts->words; w++) {
            gn_spread_bits(gn_compatible_with(layouts, placement)[w * GN_LANES],
                           gn_compatible_bytes(layouts, placement, 0) + 8 * w);
        }
    }
}

/* Fills `placements`, `covering`, `all` and both tables of compatibility. */
static void fill_tables(gn_layouts *layouts)
{
    uint64_t *all = memset(layouts->all, 0, sizeof layouts->all);
    for (int ship = 0; ship < layouts->fleet.ship_count; ship++) {
        gn_ship_placements(&layouts->fleet, ship,
                           layouts->placements + first_placement(layouts, ship));
    }
    for (int p = 0; p < layouts->words * 64; p++) {
        for (gn_bits squares = layouts->placements[p]; gn_any(squares);) {
            gn_covering(layouts, gn_pop_lowest(&squares))[p / 64] |= (uint64_t)1 << p % 64;
            all[p / 64] |= (uint64_t)1 << p % 64;
        }
    }
    for (int p = 0; p < layouts->words * 64; p++) {
        uint64_t *compatible = gn_compatible_with(layouts, p);
        gn_bits taken = gn_blocked_by(&layouts->fleet, layouts->placements[p]);
        for (const uint64_t *before = all; gn_any(taken); before = NULL) {
            const uint64_t *covering = gn_covering(layouts, gn_pop_lowest(&taken));
            for (ptrdiff_t w = 0; w < layouts->words; w++) {
                compatible[w * GN_LANES] =
                    (before ? before[w] : compatible[w * GN_LANES]) & ~covering[w];
            }
        }
        copy_to_bytes(layouts, p);
    }
}

/* Sorts the hits by how many placements cover them. A hit that few placements cover, such as one
 * that sank a ship, narrows the search the most, so it is tried first. */
static void order_hits(gn_layouts *layouts)
{
    int choices[GN_COORD_COUNT] = {0};
    layouts->hit_count = 0;
    for (gn_bits hits = layouts->fleet.hit_squares; gn_any(hits);) {
        int hit = gn_pop_lowest(&hits);
        for (int w = 0; w < layouts->words; w++) {
            choices[hit] += gn_count_bits(gn_covering(layouts, hit)[w]);
        }
        int at = layouts->hit_count++;
        for (; at > 0 && choices[layouts->hits[at - 1]] > choices[hit]; at--) {
            layouts->hits[at] = layouts->hits[at - 1];
        }
        layouts->hits[at] = (uint8_t)hit;
    }
}

static unsigned all_ships(const gn_layouts *layouts)
{
    return (1U << layouts->fleet.ship_count) - 1;
}

void gn_layouts_prepare(gn_layouts *layouts, void *memory)
{
    size_t placement_count = (size_t)layouts->words * 64;
    layouts->weights = (void *)((char *)memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE));
    layouts->compatible = layouts->weights + placement_count;
    size_t words = (size_t)layouts->words;
    uint64_t *next = layouts->compatible + placement_count * words;
    layouts->placements = (void *)next;
    layouts->covering = next + 2 * placement_count;
    layouts->compatible_bytes =
        counts_trios(layouts) ? layouts->covering + GN_COORD_COUNT * words : NULL;
    layouts->has_ordered_twins = false;
    fill_tables(layouts);
    order_hits(layouts);
}

int gn_first_twin(const gn_layouts *layouts, int ship)
{
    int twin = 0;
    while (layouts->counts[twin] != layouts->counts[ship] ||
           memcmp(layouts->placements + first_placement(layouts, twin),
                  layouts->placements + first_placement(layouts, ship),
                  (size_t)layouts->counts[ship] * sizeof(gn_bits)) != 0) {
        twin++;
    }
    return twin;
}

/* Lets placement `i` of `ship` lie only with the placements of `twin` that keep the two in order.
 */
static void keep_in_order(const gn_layouts *layouts, int ship, int i, int twin)
{
    uint64_t *compatible = gn_compatible_with(layouts, first_placement(layouts, ship) + i);
    for (ptrdiff_t w = 0; w < layouts->starts[twin + 1] - layouts->starts[twin]; w++) {
        uint64_t earlier = w < i / 64 ? UINT64_MAX : w > i / 64 ? 0 : ((uint64_t)1 << i % 64) - 1;
        compatible[(layouts->starts[twin] + w) * GN_LANES] &= twin < ship ? earlier : ~earlier;
    }
}

void gn_order_twins(gn_layouts *layouts)
{
    layouts->has_ordered_twins = true;
    for (int ship = 0; ship < layouts->fleet.ship_count; ship++) {
        for (int twin = 0; twin < layouts->fleet.ship_count; twin++) {
            if (twin == ship || gn_first_twin(layouts, twin) != gn_first_twin(layouts, ship)) {
                continue;
            }
            for (int i = 0; i < layouts->counts[ship]; i++) {
                keep_in_order(layouts, ship, i, twin);
                copy_to_bytes(layouts, first_placement(layouts, ship) + i);
            }
        }
    }
}

bool gn_layouts_count(gn_layouts *layouts, const gn_searcher *searcher)
{
    layouts->total = 0;
    if (!gn_has_room(&layouts->fleet)) {
        return true;
    }
    for (int ship = 0; ship < layouts->fleet.ship_count; ship++) {
        if (layouts->counts[ship] == 0) {
            return true;
        }
    }
    int64_t total = gn_count_weights(layouts, searcher, layouts->all, all_ships(layouts),
                                     layouts->fleet.hit_squares, layouts->weights);
    layouts->total = (uint64_t)total;
    return total >= 0;
}

typedef struct {
    const gn_searcher *searcher;
    int64_t steps_left;
} budget;

static bool has_steps_left(void *context)
{
    budget *self = context;
    self->steps_left -= GN_STEPS_BETWEEN_CHECKS;
    return self->steps_left > 0 && self->searcher->should_continue(self->searcher->context);
}

gn_search_end gn_count_within(gn_layouts *layouts, const gn_searcher *searcher, int64_t steps)
{
    budget left = {searcher, steps};
    if (gn_layouts_count(layouts, &(gn_searcher){searcher->count, has_steps_left, &left})) {
        return layouts->total ? GN_SEARCH_FINISHED : GN_SEARCH_FOUND_NONE;
    }
    return left.steps_left > 0 ? GN_SEARCH_STOPPED : GN_SEARCH_GAVE_UP;
}

/* Layouts are numbered without being listed. The weights of one ship's placements divide the
 * numbers into consecutive ranges, one for each placement. Once that ship is fixed, a much smaller
 * count gives the weights that divide its range by the next ship, and so on. */

/* Sets `available` to the placements whose weight is not zero. Returns the ship with the most of
 * them, because fixing that ship shrinks the next count the most. */
static int next_ship(const gn_layouts *layouts, const uint64_t *weights, unsigned ships,
                     uint64_t *available)
{
    int best = 0;
    memset(available, 0, (size_t)layouts->words * sizeof *available);
    for (int most = 0; ships; ships &= ships - 1) {
        int ship = gn_lowest_bit(ships);
        int placements = 0;
        for (int p = first_placement(layouts, ship); p < first_placement(layouts, ship + 1); p++) {
            available[p / 64] |= (uint64_t)(weights[p] != 0) << p % 64;
            placements += weights[p] != 0;
        }
        best = placements > most ? ship : best;
        most = GN_MAX(placements, most);
    }
    return best;
}

/* Finds the layout `wanted`, or if that is NULL, the layout with the number `*number`. Writes its
 * ships to `found` and its number to `*number`. Returns false if the search was stopped. */
static bool find_layout(const gn_layouts *layouts, const gn_searcher *searcher, uint64_t *scratch,
                        const gn_bits *wanted, uint64_t *number, gn_bits *found)
{
    const uint64_t *weights = layouts->weights;
    uint64_t available[GN_PLACEMENT_WORDS_MAX];
    uint64_t skipped = 0;
    gn_bits uncovered = layouts->fleet.hit_squares;
    for (unsigned ships = all_ships(layouts); ships; weights = scratch) {
        int ship = next_ship(layouts, weights, ships, available);
        int p = first_placement(layouts, ship);
        while (wanted ? !gn_equal(layouts->placements[p], wanted[ship])
                      : skipped + weights[p] <= *number) {
            skipped += weights[p++];
        }
        found[ship] = layouts->placements[p];
        uncovered = gn_minus(uncovered, found[ship]);
        ships &= ~(1U << ship);
        for (ptrdiff_t w = 0; w < layouts->words; w++) {
            available[w] &= gn_compatible_with(layouts, p)[w * GN_LANES];
        }
        if (ships &&
            gn_count_weights(layouts, searcher, available, ships, uncovered, scratch) < 0) {
            return false;
        }
    }
    *number = skipped;
    return true;
}

bool gn_layout_at(const gn_layouts *layouts, const gn_searcher *searcher, uint64_t *scratch,
                  uint64_t number, gn_bits ships[GN_SHIPS_MAX])
{
    assert(number < layouts->total);
    return find_layout(layouts, searcher, scratch, NULL, &number, ships);
}

bool gn_layout_number(const gn_layouts *layouts, const gn_searcher *searcher, uint64_t *scratch,
                      const gn_bits *ships, uint64_t *number)
{
    gn_bits found[GN_SHIPS_MAX];
    return find_layout(layouts, searcher, scratch, ships, number, found);
}

bool gn_is_layout(const gn_layouts *layouts, const gn_bits *ships)
{
    gn_bits taken = {0};
    gn_bits uncovered = layouts->fleet.hit_squares;
    for (int ship = 0; ship < layouts->fleet.ship_count; ship++) {
        const gn_bits *placements = layouts->placements + first_placement(layouts, ship);
        int i = 0;
        while (i < layouts->counts[ship] && !gn_equal(placements[i], ships[ship])) {
            i++;
        }
        if (i == layouts->counts[ship] || gn_any(gn_and(taken, ships[ship]))) {
            return false;
        }
        taken = gn_or(taken, gn_blocked_by(&layouts->fleet, ships[ship]));
        uncovered = gn_minus(uncovered, ships[ship]);
    }
    return !gn_any(uncovered);
}

void gn_layouts_tally(const gn_layouts *layouts, uint64_t out[GN_COORD_COUNT])
{
    memset(out, 0, GN_COORD_COUNT * sizeof *out);
    for (int p = 0; p < layouts->words * 64; p++) {
        for (gn_bits squares = layouts->placements[p]; gn_any(squares);) {
            out[gn_pop_lowest(&squares)] += layouts->weights[p];
        }
    }
}

gn_bits gn_surely_sunk(const gn_layouts *layouts)
{
    gn_bits hits = layouts->fleet.hit_squares;
    gn_bits sunk = layouts->total > 0 ? hits : (gn_bits){0};
    for (int p = 0; p < layouts->words * 64; p++) {
        if (layouts->weights[p] > 0 && gn_any(gn_minus(layouts->placements[p], hits))) {
            sunk = gn_minus(sunk, layouts->placements[p]);
        }
    }
    return sunk;
}

void gn_layouts_chances(const gn_layouts *layouts, double out[GN_COORD_COUNT])
{
    uint64_t counts[GN_COORD_COUNT];
    gn_layouts_tally(layouts, counts);
    for (int square = 0; square < GN_COORD_COUNT; square++) {
        out[square] = (double)counts[square] / (double)layouts->total;
    }
}
