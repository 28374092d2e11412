#include "fleet.h"

bool gn_add_orientation(gn_ship *ship, gn_bits shape)
{
    gn_bits turns[4];
    gn_rotations(shape, turns); /* the first is the shape, at the top left */
    for (int i = 0; i < ship->count; i++) {
        if (gn_equal(ship->orientations[i], turns[0])) {
            return true;
        }
    }
    if (ship->count == GN_ORIENTATIONS_MAX) {
        return false;
    }
    ship->orientations[ship->count++] = turns[0];
    return true;
}

bool gn_add_shot(gn_fleet *fleet, int square, int outcome)
{
    if (gn_has(fleet->shot, square)) {
        return false;
    }
    fleet->squares[fleet->shot_count] = (uint8_t)square;
    fleet->outcomes[fleet->shot_count++] = (uint8_t)outcome;
    fleet->shot = gn_or(fleet->shot, gn_only(square));
    fleet->struck = outcome == GN_MISS ? fleet->struck : gn_or(fleet->struck, gn_only(square));
    return true;
}

/* Replays the shots at one placement that no miss touches. */
static bool agrees(const gn_fleet *fleet, int ship, gn_bits afloat)
{
    for (int i = 0; gn_any(gn_and(afloat, fleet->struck)); i++) {
        if (!gn_has(afloat, fleet->squares[i])) {
            continue;
        }
        afloat = gn_minus(afloat, gn_only(fleet->squares[i]));
        int outcome = fleet->outcomes[i];
        bool is_told = outcome == GN_SUNK || outcome == GN_SANK + ship;
        if (outcome == GN_HIT ? fleet->sinks && !gn_any(afloat) : !is_told || gn_any(afloat)) {
            return false;
        }
    }
    return true;
}

int gn_ship_placements(const gn_fleet *fleet, int ship, gn_bits out[GN_SHIP_PLACEMENTS_MAX])
{
    gn_bits misses = gn_minus(fleet->shot, fleet->struck);
    gn_bits needed = {0}; /* where it was said to sink */
    for (int i = 0; i < fleet->shot_count; i++) {
        needed = fleet->outcomes[i] == GN_SANK + ship ? gn_or(needed, gn_only(fleet->squares[i]))
                                                      : needed;
    }
    int count = 0;
    for (int turn = 0; turn < fleet->ships[ship].count; turn++) {
        gn_bits found[GN_COORD_COUNT];
        int found_count = gn_placements(fleet->ships[ship].orientations[turn], misses, found);
        for (int i = 0; i < found_count; i++) {
            bool touches_another =
                !fleet->touching && gn_any(gn_and(gn_neighbors(found[i], true), fleet->struck));
            if (!touches_another && !gn_any(gn_minus(needed, found[i])) &&
                agrees(fleet, ship, found[i])) {
                out[count++] = found[i];
            }
        }
    }
    return count;
}

/* The bound on work. It is in integers, so that every machine draws the line in one place. */

static const uint64_t steps_max = 1000000000;

typedef struct {
    int size;   /* of its largest orientation */
    int struck; /* placements that cover a hit */
    int clear;  /* the others */
} room;

static uint64_t times(uint64_t steps, int factor)
{
    return GN_MIN(steps * (uint64_t)factor, steps_max + 1);
}

/* The most steps that the search takes where the ships in `chosen` are those that cover hits. It
 * tries each placement of those, and of the others but the last two. `rooms` ascend by `clear`. */
static uint64_t steps_with(const room *rooms, int count, unsigned chosen, int hits)
{
    uint64_t covering = 1;
    uint64_t others = 1;
    int size = 0;
    int spared = 0;
    for (int i = count - 1; i >= 0; i--) {
        if (chosen >> i & 1) {
            covering = times(covering, rooms[i].struck);
            size += rooms[i].size;
        } else if (++spared > 2) {
            others = times(others, rooms[i].clear);
        }
    }
    return gn_count_bits(chosen) > hits ? 0 : covering * (size < hits ? 1 : GN_MAX(others, 1));
}

/* Either way there are fewer than 2^50 layouts: 800^5, or 10^9 steps of at most 800^2 each. */
bool gn_is_countable(const gn_fleet *fleet)
{
    room rooms[GN_SHIPS_MAX];
    bool is_usual = fleet->ship_count <= 5;
    for (int ship = 0; ship < fleet->ship_count; ship++) {
        room one = {0};
        for (int turn = 0; turn < fleet->ships[ship].count; turn++) {
            one.size = GN_MAX(one.size, gn_count(fleet->ships[ship].orientations[turn]));
        }
        gn_bits placements[GN_SHIP_PLACEMENTS_MAX];
        one.clear = gn_ship_placements(fleet, ship, placements);
        if (one.clear == 0) {
            return true; /* there is nothing to search */
        }
        for (int i = 0; i < one.clear; i++) {
            one.struck += gn_any(gn_and(placements[i], fleet->struck));
        }
        one.clear -= one.struck;
        is_usual &= one.size <= 6;
        int at = ship;
        for (; at > 0 && rooms[at - 1].clear > one.clear; at--) {
            rooms[at] = rooms[at - 1];
        }
        rooms[at] = one;
    }
    uint64_t steps = 0;
    for (unsigned chosen = 0; chosen < 1U << fleet->ship_count && steps <= steps_max; chosen++) {
        steps += steps_with(rooms, fleet->ship_count, chosen, gn_count(fleet->struck));
    }
    return is_usual || steps <= steps_max;
}
