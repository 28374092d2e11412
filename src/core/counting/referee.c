#include "referee.h"

gn_layout_fault gn_check_layout(const gn_fleet *fleet, const gn_bits *ships, unsigned placed)
{
    gn_layout_fault faults[] = {
        {GN_OFF_BOARD, 0}, {GN_WRONG_SHAPE, 0}, {GN_OVERLAPPING_SHIPS, 0}, {GN_TOUCHING_SHIPS, 0}};
    gn_bits board = gn_board_of(fleet);
    for (; placed; placed &= placed - 1) {
        int ship = gn_lowest_bit(placed);
        gn_bits others = {0};
        for (int other = 0; other < fleet->ship_count; other++) {
            others = other == ship ? others : gn_or(others, ships[other]);
        }
        bool applies[GN_COUNT_OF(faults)] = {
            gn_any(gn_minus(ships[ship], board)),
            !gn_has_shape(&fleet->ships[ship], ships[ship]),
            gn_any(gn_and(ships[ship], others)),
            gn_any(gn_and(gn_blocked_by(fleet, ships[ship]), others)),
        };
        for (size_t i = 0; i < GN_COUNT_OF(faults); i++) {
            faults[i].ships |= (unsigned)applies[i] << ship;
        }
    }
    for (size_t i = 0; i < GN_COUNT_OF(faults); i++) {
        if (faults[i].ships) {
            return faults[i];
        }
    }
    return (gn_layout_fault){0};
}

int gn_shot_outcome(const gn_fleet *fleet, const gn_bits *ships, gn_bits shot_before, int square)
{
    for (int ship = 0; ship < fleet->ship_count; ship++) {
        if (gn_has(ships[ship], square)) {
            return gn_count(gn_minus(ships[ship], shot_before)) > 1 ? GN_HIT
                                                                    : GN_SUNK_SHIP_0 + ship;
        }
    }
    return GN_MISS;
}
