#include "placing.h"

bool gn_open_placer(gn_placer *placer, const gn_fleet *fleet, const gn_platform *platform)
{
    gn_buffer buffer = {0};
    *placer = (gn_placer){.can_fit = gn_has_room(fleet)};
    gn_order_by_size(fleet, placer->ships);
    for (int i = 0; i < fleet->ship_count; i++) {
        gn_bits found[GN_SHIP_PLACEMENTS_MAX];
        int count = gn_ship_placements(fleet, placer->ships[i], found);
        placer->can_fit &= count > 0;
        placer->starts[i + 1] = placer->starts[i] + count;
        if (count > 0 && !platform->resize(&buffer, placer->starts[i + 1] * sizeof(gn_placement))) {
            return false;
        }
        placer->placements = (void *)buffer.bytes;
        for (int k = 0; k < count; k++) {
            placer->placements[placer->starts[i] + k] =
                (gn_placement){found[k], gn_blocked_by(fleet, found[k])};
        }
    }
    return true;
}

/* A clash starts the whole fleet again. Moving only the ship that clashed would be quicker, but
 * would favour the layouts in which the first ships leave little room. */
bool gn_try_placing(const gn_placer *placer, int ship_count, gn_random *random, int tries,
                    gn_bits ships[GN_SHIPS_MAX])
{
    gn_random local = *random; /* which can stay in a register */
    int placed = 0;
    for (; tries > 0 && placed < ship_count; tries--) {
        gn_bits blocked = {0};
        for (placed = 0; placed < ship_count; placed++) {
            int start = placer->starts[placed];
            const gn_placement *choice =
                &placer->placements[start +
                                    gn_random_choice(&local, placer->starts[placed + 1] - start)];
            if (gn_any(gn_and(blocked, choice->squares))) {
                break;
            }
            blocked = gn_or(blocked, choice->blocked);
            ships[placer->ships[placed]] = choice->squares;
        }
    }
    *random = local;
    return placed == ship_count;
}

/* Undoes the order that gn_order_twins gave them. */
static void shuffle_twins(const gn_layouts *layouts, gn_random *random, gn_bits *ships)
{
    for (int ship = 0; ship < layouts->fleet.ship_count; ship++) {
        int twins[GN_SHIPS_MAX] = {ship};
        int count = 1;
        for (int earlier = 0; earlier < ship; earlier++) {
            if (gn_first_twin(layouts, earlier) == gn_first_twin(layouts, ship)) {
                twins[count++] = earlier;
            }
        }
        int other = twins[gn_random_choice(random, count)];
        gn_bits squares = ships[ship];
        ships[ship] = ships[other];
        ships[other] = squares;
    }
}

/* The tighter a fleet is, the more tries it needs, but the sooner its layouts are counted. So the
 * two methods take turns, with more work each time. Both are uniform, and so any mixture of them
 * is. */
gn_search_end gn_place_tight_fleet(const gn_placer *placer, gn_layouts *layouts,
                                   const gn_searcher *searcher, uint64_t *scratch,
                                   gn_random *random, gn_bits ships[GN_SHIPS_MAX])
{
    enum {
        FIRST_STEPS = 1 << 15,
        LAST_STEPS = 1 << 24,
        TRIES_FOR_A_STEP = 8,
    };
    gn_order_twins(layouts);
    for (int steps = FIRST_STEPS; steps <= LAST_STEPS; steps *= 8) {
        gn_search_end end = gn_count_within(layouts, searcher, steps);
        if (end == GN_SEARCH_FINISHED) {
            uint64_t number = gn_random_below(random, layouts->total);
            if (!gn_layout_at(layouts, searcher, scratch, number, ships)) {
                return GN_SEARCH_STOPPED;
            }
            shuffle_twins(layouts, random, ships);
        }
        if (end != GN_SEARCH_GAVE_UP) {
            return end;
        }
        for (int done = 0; done < steps; done += GN_STEPS_BETWEEN_CHECKS) {
            if (gn_try_placing(placer, layouts->fleet.ship_count, random,
                               TRIES_FOR_A_STEP * GN_STEPS_BETWEEN_CHECKS, ships)) {
                return GN_SEARCH_FINISHED;
            }
            if (!searcher->should_continue(searcher->context)) {
                return GN_SEARCH_STOPPED;
            }
        }
    }
    return GN_SEARCH_GAVE_UP;
}
