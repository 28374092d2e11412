/* Checks where a player has put their ships, and says what a shot at them does. */
#ifndef GN_REFEREE_H
#define GN_REFEREE_H

#include "fleet.h"

#include "core/base/reason.h"

typedef struct {
    int reason;     /* 0 if nothing is wrong */
    unsigned ships; /* a bit for each ship to which the reason applies */
} gn_layout_fault;

/* Checks the ships in the bit mask `placed`. The squares of the others must be empty. */
gn_layout_fault gn_check_layout(const gn_fleet *fleet, const gn_bits *ships, unsigned placed);

/* Returns GN_MISS, GN_HIT, or GN_SUNK_SHIP_0 plus the ship that the shot sinks. */
int gn_shot_outcome(const gn_fleet *fleet, const gn_bits *ships, gn_bits shot_before, int square);

#endif
