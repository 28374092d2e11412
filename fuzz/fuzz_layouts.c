/* Makes a fleet and shots from the input, within an area of 4x4 squares. Every kernel's count must
 * agree with listing all layouts and replaying the shots at each. */
#include "harness.h"
#include "platform.h"

#include "core/counting/odds.h"
#include "core/counting/placing.h"
#include "core/counting/referee.h"
#include "core/kernels/table.h"

typedef struct {
    gn_fleet fleet;
    gn_bits ships[GN_SHIPS_MAX];
    uint64_t total;
    uint64_t counts[GN_COORD_COUNT];
} oracle;

static int next_byte(gn_text *input)
{
    return input->at < input->end ? (unsigned char)*input->at++ : 0;
}

static bool agrees_with_shots(const oracle *o, const gn_bits *ships)
{
    gn_bits fired = {0};
    bool is_marked[GN_SHIPS_MAX] = {false};
    for (int i = 0; i < o->fleet.shot_count; i++) {
        int outcome = o->fleet.outcomes[i];
        bool is_true = outcome == GN_MISS;
        fired = gn_or(fired, gn_single_bit(o->fleet.squares[i]));
        for (int ship = 0; ship < o->fleet.ship_count; ship++) {
            if (gn_has(ships[ship], o->fleet.squares[i])) {
                bool says_hit = outcome == GN_HIT || outcome == GN_HIT_SHIP_0 + ship;
                bool says_sunk =
                    outcome == GN_SUNK_UNNAMED || outcome == GN_SUNK_SHIP_0 + ship ||
                    (outcome == GN_SUNK_SQUARES && gn_equal(o->fleet.wrecks[i], ships[ship]));
                bool is_last = !gn_any(gn_minus(ships[ship], fired));
                bool will_sink = !gn_any(gn_minus(ships[ship], o->fleet.shot_squares));
                is_marked[ship] |= says_sunk;
                is_true = says_hit || (says_sunk && (o->fleet.is_grid ? will_sink : is_last));
                is_true &= !is_last || is_marked[ship] || !o->fleet.sinks;
            }
        }
        if (!is_true) {
            return false;
        }
    }
    return true;
}

static void enumerate(oracle *o, int ship, gn_bits taken, gn_bits covered)
{
    if (ship == o->fleet.ship_count) {
        bool agrees = agrees_with_shots(o, o->ships);
        o->total += agrees;
        while (agrees && gn_any(covered)) {
            o->counts[gn_pop_lowest(&covered)]++;
        }
        return;
    }
    for (int turn = 0; turn < o->fleet.ships[ship].count; turn++) {
        gn_bits found[GN_COORD_COUNT];
        for (int i = gn_placements(o->fleet.ships[ship].orientations[turn], taken, found); i--;) {
            gn_bits blocked = o->fleet.touching ? found[i] : gn_neighbors(found[i], true);
            o->ships[ship] = found[i];
            enumerate(o, ship + 1, gn_or(taken, gn_or(found[i], blocked)),
                      gn_or(covered, found[i]));
        }
    }
}

static void read_fleet(gn_text *input, gn_fleet *fleet)
{
    int options = next_byte(input);
    *fleet = (gn_fleet){.ship_count = options % 5,
                        .sinks = options & 64,
                        .is_grid = options & 32,
                        .touching = options & 128,
                        .rows = 9,
                        .cols = 6};
    for (int ship = 0; ship < fleet->ship_count; ship++) {
        for (int turns = 0, shape = 64; turns < 2 && shape & 64; turns++) {
            shape = next_byte(input);
            uint64_t squares = (uint64_t)((shape & 7) | (shape & 56) << 7);
            CHECK(gn_add_orientation(&fleet->ships[ship], (gn_bits){squares + !squares, 0}));
        }
    }
    /* Every square outside the area is a miss. The area spans both words of a gn_bits, and has only
     * three rows for the largest fleets. */
    int rows = fleet->ship_count == 4 ? 3 : 4;
    for (int square = 0; square < GN_COORD_COUNT; square++) {
        if (square < 50 || square >= 50 + 10 * rows || square % 10 < 2 || square % 10 > 5) {
            gn_add_shot(fleet, square, GN_MISS, (gn_bits){0});
        }
    }
    while (input->at < input->end) {
        int shot = next_byte(input);
        int square = 52 + shot % 4 + shot / 4 % 4 * 10;
        int outcome = shot / 16 % (GN_SUNK_SHIP_0 + 2 * fleet->ship_count + 1);
        int named = outcome - GN_SUNK_SHIP_0 - fleet->ship_count;
        outcome = named < 0                   ? outcome
                  : named < fleet->ship_count ? GN_HIT_SHIP_0 + named
                                              : GN_SUNK_SQUARES;
        /* The wreck is this square and the one that was shot before it. */
        gn_bits wreck =
            gn_or(gn_single_bit(square), gn_single_bit(fleet->squares[fleet->shot_count - 1]));
        if (!gn_has(fleet->shot_squares, square)) {
            gn_add_shot(fleet, square, outcome, wreck);
        }
    }
}

static bool never_stop(void *context)
{
    (void)context;
    return true;
}

/* With twins in order, each square keeps its share, and placing finds a layout if there is one. */
static void check_ordered_twins(const oracle *o, gn_layouts *layouts, const gn_searcher *searcher,
                                uint64_t *scratch)
{
    gn_bits ships[GN_SHIPS_MAX];
    gn_placer placer;
    CHECK(gn_open_placer(&placer, &o->fleet, &turn_taking));
    gn_search_end end =
        gn_place_tight_fleet(&placer, layouts, searcher, scratch, &(gn_random){o->total}, ships);
    free(placer.placements);
    CHECK(end == (o->total ? GN_SEARCH_FINISHED : GN_SEARCH_FOUND_NONE));
    CHECK(!o->total || (agrees_with_shots(o, ships) && gn_is_layout(layouts, ships)));
    uint64_t counts[GN_COORD_COUNT];
    gn_layouts_tally(layouts, counts);
    for (int square = 0; square < GN_COORD_COUNT; square++) {
        CHECK(counts[square] * o->total == o->counts[square] * layouts->total);
    }
}

/* An estimate takes long, so few inputs get one. */
static void check_estimate(const oracle *o)
{
    gn_layouts layouts = {.fleet = o->fleet};
    void *memory = calloc(gn_layouts_plan(&layouts), 1);
    CHECK(memory != NULL);
    gn_layouts_prepare(&layouts, memory);
    double chances[GN_COORD_COUNT];
    gn_searcher searcher = {.should_continue = never_stop};
    CHECK(gn_estimate_chances(&layouts, &searcher, chances, &(double){0}) == GN_SEARCH_FINISHED);
    for (int square = 0; square < GN_COORD_COUNT; square++) {
        double error = chances[square] - (double)o->counts[square] / (double)o->total;
        CHECK(o->counts[square] % o->total ? error * error < 0.05 * 0.05 : error == 0);
    }
    free(memory);
}

static void check_kernel(const oracle *o, const gn_kernel *kernel)
{
    gn_searcher searcher = {kernel->count, never_stop, NULL};
    gn_layouts layouts = {.fleet = o->fleet};
    void *memory = calloc(gn_layouts_plan(&layouts), 1);
    uint64_t *scratch = malloc(gn_weights_size(&layouts) + 1);
    uint64_t counts[GN_COORD_COUNT];
    CHECK(memory && scratch);
    gn_layouts_prepare(&layouts, memory);
    CHECK(gn_layouts_count(&layouts, &searcher));
    gn_layouts_tally(&layouts, counts);
    CHECK(layouts.total == o->total && memcmp(counts, o->counts, sizeof counts) == 0);
    for (uint64_t number = 0, back; number < o->total; number += 1 + o->total / 5) {
        gn_bits ships[GN_SHIPS_MAX];
        CHECK(gn_layout_at(&layouts, &searcher, scratch, number, ships));
        CHECK(agrees_with_shots(o, ships) && gn_is_layout(&layouts, ships));
        CHECK(gn_check_layout(&o->fleet, ships, (1U << o->fleet.ship_count) - 1).reason == 0);
        CHECK(gn_layout_number(&layouts, &searcher, scratch, ships, &back) && back == number);
    }
    check_ordered_twins(o, &layouts, &searcher, scratch);
    free(scratch);
    free(memory);
}

static void fuzz(gn_text input)
{
    oracle o = {0};
    read_fleet(&input, &o.fleet);
    CHECK(gn_is_countable(&o.fleet));
    enumerate(&o, 0, gn_minus(o.fleet.shot_squares, o.fleet.hit_squares), (gn_bits){0});
    const gn_kernel *kernels[GN_KERNELS_MAX];
    for (int i = gn_list_kernels(kernels); i--;) {
        check_kernel(&o, kernels[i]);
    }
    if (o.total % 64 == 7) {
        check_estimate(&o);
    }
}
