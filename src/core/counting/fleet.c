/* Builds a fleet, finds each ship's possible placements, and estimates the cost of counting. */
#include "fleet.h"

gn_bits gn_board_of(const gn_fleet *fleet)
{
    return gn_shift_squares(gn_bits_below(GN_COORD_COUNT), fleet->rows - GN_BOARD_SIDE,
                            fleet->cols - GN_BOARD_SIDE);
}

/* The squares in the ship's largest orientation. */
static int size_of(const gn_ship *ship)
{
    int size = 0;
    for (int i = 0; i < ship->count; i++) {
        size = GN_MAX(size, gn_count(ship->orientations[i]));
    }
    return size;
}

void gn_order_by_size(const gn_fleet *fleet, int out[GN_SHIPS_MAX])
{
    for (int ship = 0; ship < fleet->ship_count; ship++) {
        int at = ship;
        for (; at > 0 && size_of(&fleet->ships[out[at - 1]]) < size_of(&fleet->ships[ship]); at--) {
            out[at] = out[at - 1];
        }
        out[at] = ship;
    }
}

/* Counts the corners of a shape's squares. Ships that do not touch share none. */
static int count_corners(gn_bits shape)
{
    int count = 0;
    uint64_t above = 0;
    for (int row = 0; row <= GN_BOARD_SIDE; row++) {
        uint64_t squares = gn_shift_bits(shape, -row * GN_BOARD_SIDE).low % (1U << GN_BOARD_SIDE);
        count += gn_count_bits(squares | above | (squares | above) << 1);
        above = squares;
    }
    return count;
}

static int area_of(const gn_fleet *fleet, gn_bits squares)
{
    return fleet->touching ? gn_count(squares) : count_corners(squares);
}

bool gn_has_room(const gn_fleet *fleet)
{
    int room = area_of(fleet, gn_board_of(fleet));
    for (const gn_ship *ship = fleet->ships; ship < fleet->ships + fleet->ship_count; ship++) {
        int least = area_of(fleet, ship->orientations[0]);
        for (int i = 1; i < ship->count; i++) {
            least = GN_MIN(least, area_of(fleet, ship->orientations[i]));
        }
        room -= least;
    }
    return room >= 0;
}

static gn_bits at_top_left(gn_bits shape)
{
    gn_bits rotations[4];
    gn_rotations(shape, rotations);
    return rotations[0];
}

bool gn_has_shape(const gn_ship *ship, gn_bits squares)
{
    gn_bits shape = at_top_left(squares);
    for (int i = 0; i < ship->count; i++) {
        if (gn_equal(ship->orientations[i], shape)) {
            return true;
        }
    }
    return false;
}

bool gn_add_orientation(gn_ship *ship, gn_bits shape)
{
    if (gn_has_shape(ship, shape)) {
        return true;
    }
    if (ship->count == GN_ORIENTATIONS_MAX) {
        return false;
    }
    ship->orientations[ship->count++] = at_top_left(shape);
    return true;
}

void gn_add_shot(gn_fleet *fleet, int square, int outcome, gn_bits wreck)
{
    assert(!gn_has(fleet->shot_squares, square));
    fleet->squares[fleet->shot_count] = (uint8_t)square;
    fleet->wrecks[fleet->shot_count] = wreck;
    fleet->outcomes[fleet->shot_count++] = (uint8_t)outcome;
    fleet->shot_squares = gn_or(fleet->shot_squares, gn_single_bit(square));
    fleet->hit_squares =
        outcome == GN_MISS ? fleet->hit_squares : gn_or(fleet->hit_squares, gn_single_bit(square));
}

/* Whether each outcome on one placement of a ship is what that placement would have given. None of
 * its squares may be a miss. */
static bool agrees_with_shots(const gn_fleet *fleet, int ship, gn_bits placement)
{
    bool has_sunk = !gn_any(gn_minus(placement, fleet->hit_squares));
    bool is_reported = false;
    gn_bits hits = gn_and(placement, fleet->hit_squares);
    for (int i = 0; gn_any(hits); i++) {
        if (!gn_has(hits, fleet->squares[i])) {
            continue;
        }
        hits = gn_minus(hits, gn_single_bit(fleet->squares[i]));
        int outcome = fleet->outcomes[i];
        bool reports_sinking =
            outcome == GN_SUNK_UNNAMED || outcome == GN_SUNK_SHIP_0 + ship ||
            (outcome == GN_SUNK_SQUARES && gn_equal(fleet->wrecks[i], placement));
        bool may_report = has_sunk && (fleet->is_grid || !gn_any(hits));
        if (reports_sinking ? !may_report : outcome != GN_HIT && outcome != GN_HIT_SHIP_0 + ship) {
            return false;
        }
        is_reported |= reports_sinking;
    }
    return is_reported || !has_sunk || !fleet->sinks;
}

int gn_ship_placements(const gn_fleet *fleet, int ship, gn_bits out[GN_SHIP_PLACEMENTS_MAX])
{
    gn_bits misses = gn_minus(fleet->shot_squares, fleet->hit_squares);
    gn_bits closed = gn_or(misses, gn_minus(gn_bits_below(GN_COORD_COUNT), gn_board_of(fleet)));
    gn_bits named = {0}; /* the squares of the shots whose outcome names this ship */
    for (int i = 0; i < fleet->shot_count; i++) {
        if (fleet->outcomes[i] == GN_SUNK_SHIP_0 + ship ||
            fleet->outcomes[i] == GN_HIT_SHIP_0 + ship) {
            named = gn_or(named, gn_single_bit(fleet->squares[i]));
        }
    }
    int count = 0;
    for (int orientation = 0; orientation < fleet->ships[ship].count; orientation++) {
        gn_bits found[GN_COORD_COUNT];
        int found_count =
            gn_placements(fleet->ships[ship].orientations[orientation], closed, found);
        for (int i = 0; i < found_count; i++) {
            bool touches_another = !fleet->touching &&
                                   gn_any(gn_and(gn_neighbors(found[i], true), fleet->hit_squares));
            if (!touches_another && !gn_any(gn_minus(named, found[i])) &&
                agrees_with_shots(fleet, ship, found[i])) {
                out[count++] = found[i];
            }
        }
    }
    return count;
}

/* The rest of this file limits the work of a count. It uses only integers, so that every machine
 * accepts the same fleets. */

static const uint64_t steps_max = 1000000000;

typedef struct {
    int size;     /* the squares in the ship's largest orientation */
    int on_hits;  /* how many of its placements cover a hit */
    int off_hits; /* how many do not */
} ship_summary;

static uint64_t capped_product(uint64_t steps, int factor)
{
    return GN_MIN(steps * (uint64_t)factor, steps_max + 1);
}

/* Returns an upper bound on the steps of the search when exactly the ships in the bit mask `chosen`
 * cover hits. The search tries every placement of those ships, and of all the other ships except
 * the two with the most placements. `summaries` must be sorted by ascending `off_hits`. */
static uint64_t steps_with(const ship_summary *summaries, int count, unsigned chosen, int hits)
{
    uint64_t covering = 1;
    uint64_t others = 1;
    int size = 0;
    int others_seen = 0;
    for (int i = count - 1; i >= 0; i--) {
        if (chosen >> i & 1) {
            covering = capped_product(covering, summaries[i].on_hits);
            size += summaries[i].size;
        } else if (++others_seen > 2) {
            others = capped_product(others, summaries[i].off_hits);
        }
    }
    return gn_count_bits(chosen) > hits ? 0 : covering * (size < hits ? 1 : GN_MAX(others, 1));
}

/* A fleet is countable if it has at most five ships of at most six squares, or if its search takes
 * at most `steps_max` steps. In both cases it has fewer than 2^50 layouts: at most 800^5 in the
 * first, and 10^9 steps of at most 800^2 layouts each in the second. */
bool gn_is_countable(const gn_fleet *fleet)
{
    ship_summary summaries[GN_SHIPS_MAX];
    bool is_small_fleet = fleet->ship_count <= 5;
    for (int ship = 0; ship < fleet->ship_count; ship++) {
        ship_summary summary = {.size = size_of(&fleet->ships[ship])};
        gn_bits placements[GN_SHIP_PLACEMENTS_MAX];
        summary.off_hits = gn_ship_placements(fleet, ship, placements);
        if (summary.off_hits == 0) {
            return true; /* there is nothing to search */
        }
        for (int i = 0; i < summary.off_hits; i++) {
            summary.on_hits += gn_any(gn_and(placements[i], fleet->hit_squares));
        }
        summary.off_hits -= summary.on_hits;
        is_small_fleet &= summary.size <= 6;
        int at = ship;
        for (; at > 0 && summaries[at - 1].off_hits > summary.off_hits; at--) {
            summaries[at] = summaries[at - 1];
        }
        summaries[at] = summary;
    }
    uint64_t steps = 0;
    for (unsigned chosen = 0; chosen < 1U << fleet->ship_count && steps <= steps_max; chosen++) {
        steps += steps_with(summaries, fleet->ship_count, chosen, gn_count(fleet->hit_squares));
    }
    return is_small_fleet || steps <= steps_max;
}
