/* A fleet, the shots at it, and where those leave room for each ship on its own. */
#ifndef GN_FLEET_H
#define GN_FLEET_H

#include "core/sets/square_set.h"

enum {
    GN_SHIPS_MAX = 10,
    GN_ORIENTATIONS_MAX = 8,
    GN_SHIP_PLACEMENTS_MAX = GN_ORIENTATIONS_MAX * GN_COORD_COUNT,
};

/* GN_SUNK_SHIP_0 + i says that the shot sank ship i. */
enum {
    GN_MISS,
    GN_HIT,
    GN_SUNK_UNNAMED,
    GN_SUNK_SHIP_0
};

typedef struct {
    int count;
    gn_bits orientations[GN_ORIENTATIONS_MAX]; /* distinct, and each at the top left */
} gn_ship;

typedef struct {
    int ship_count;
    gn_ship ships[GN_SHIPS_MAX];
    bool sinks;    /* a GN_HIT sank nothing */
    bool touching; /* ships may touch */

    int shot_count;
    uint8_t squares[GN_COORD_COUNT];  /* in the order fired */
    uint8_t outcomes[GN_COORD_COUNT]; /* likewise */
    gn_bits shot_squares;
    gn_bits hit_squares; /* by every shot but the misses */
} gn_fleet;

/* False if the ship has no room for another. The shape must have a square. */
bool gn_add_orientation(gn_ship *ship, gn_bits shape);

/* False if that square was shot before. */
bool gn_add_shot(gn_fleet *fleet, int square, int outcome);

/* Writes the placements of a ship that agree with every shot, and returns how many. A layout agrees
 * with the shots exactly if each of its ships does, and together they cover all that was struck. */
int gn_ship_placements(const gn_fleet *fleet, int ship, gn_bits out[GN_SHIP_PLACEMENTS_MAX]);

/* Whether counting its layouts is within the bound on work that docs/layouts.md states. */
bool gn_is_countable(const gn_fleet *fleet);

#endif
