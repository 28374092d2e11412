/* Builds a fleet, finds each ship's possible placements, and estimates the cost of counting. */
#include "fleet.h"

bool gn_add_orientation(gn_ship *ship, gn_bits shape)
{
    gn_bits rotations[4];
    gn_rotations(shape, rotations); /* rotations[0] is the shape moved to the top left */
    for (int i = 0; i < ship->count; i++) {
        if (gn_equal(ship->orientations[i], rotations[0])) {
            return true;
        }
    }
    if (ship->count == GN_ORIENTATIONS_MAX) {
        return false;
    }
    ship->orientations[ship->count++] = rotations[0];
    return true;
}

bool gn_add_shot(gn_fleet *fleet, int square, int outcome)
{
    if (gn_has(fleet->shot_squares, square)) {
        return false;
    }
    fleet->squares[fleet->shot_count] = (uint8_t)square;
    fleet->outcomes[fleet->shot_count++] = (uint8_t)outcome;
    fleet->shot_squares = gn_or(fleet->shot_squares, gn_single_bit(square));
    fleet->hit_squares =
        outcome == GN_MISS ? fleet->hit_squares : gn_or(fleet->hit_squares, gn_single_bit(square));
    return true;
}

/* Replays the shots at one placement of a ship, and returns whether each outcome is what that
 * placement would have given. `afloat` starts as all of its squares, none of which may be a
 * miss. */
static bool agrees_with_shots(const gn_fleet *fleet, int ship, gn_bits afloat)
{
    for (int i = 0; gn_any(gn_and(afloat, fleet->hit_squares)); i++) {
        if (!gn_has(afloat, fleet->squares[i])) {
            continue;
        }
        afloat = gn_minus(afloat, gn_single_bit(fleet->squares[i]));
        int outcome = fleet->outcomes[i];
        bool reports_sinking = outcome == GN_SUNK_UNNAMED || outcome == GN_SUNK_SHIP_0 + ship;
        bool has_sunk = !gn_any(afloat);
        bool agrees = outcome == GN_HIT ? !(has_sunk && fleet->sinks) : has_sunk && reports_sinking;
        if (!agrees) {
            return false;
        }
    }
    return true;
}

int gn_ship_placements(const gn_fleet *fleet, int ship, gn_bits out[GN_SHIP_PLACEMENTS_MAX])
{
    gn_bits misses = gn_minus(fleet->shot_squares, fleet->hit_squares);
    gn_bits sinking_shots = {0}; /* the squares at which this ship was reported sunk */
    for (int i = 0; i < fleet->shot_count; i++) {
        sinking_shots = fleet->outcomes[i] == GN_SUNK_SHIP_0 + ship
                            ? gn_or(sinking_shots, gn_single_bit(fleet->squares[i]))
                            : sinking_shots;
    }
    int count = 0;
    for (int orientation = 0; orientation < fleet->ships[ship].count; orientation++) {
        gn_bits found[GN_COORD_COUNT];
        int found_count =
            gn_placements(fleet->ships[ship].orientations[orientation], misses, found);
        for (int i = 0; i < found_count; i++) {
            bool touches_another = !fleet->touching &&
                                   gn_any(gn_and(gn_neighbors(found[i], true), fleet->hit_squares));
            if (!touches_another && !gn_any(gn_minus(sinking_shots, found[i])) &&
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
        ship_summary summary = {0};
        for (int orientation = 0; orientation < fleet->ships[ship].count; orientation++) {
            summary.size =
                GN_MAX(summary.size, gn_count(fleet->ships[ship].orientations[orientation]));
        }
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
