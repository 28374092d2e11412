/* A fleet and the shots fired at it. A placement is one orientation of a ship at one place on the
 * board. A layout is one placement for each ship, such that no two conflict. */
#ifndef GN_FLEET_H
#define GN_FLEET_H

#include "core/sets/square_set.h"

enum {
    GN_SHIPS_MAX = 10,
    GN_ORIENTATIONS_MAX = 8,
    GN_SHIP_PLACEMENTS_MAX = GN_ORIENTATIONS_MAX * GN_COORD_COUNT,
};

/* The outcomes of a shot. */
enum {
    GN_MISS,
    GN_HIT,
    GN_SUNK_UNNAMED,
    GN_SUNK_SHIP_0,                                /* plus i, for the sinking of ship i */
    GN_HIT_SHIP_0 = GN_SUNK_SHIP_0 + GN_SHIPS_MAX, /* plus i, for a GN_HIT on ship i */
    GN_SUNK_SQUARES = GN_HIT_SHIP_0 + GN_SHIPS_MAX /* a sinking that shows the ship's squares */
};

typedef struct {
    int count;
    gn_bits orientations[GN_ORIENTATIONS_MAX]; /* distinct, and each at the top left */
} gn_ship;

typedef struct {
    int ship_count;
    gn_ship ships[GN_SHIPS_MAX];
    bool sinks;    /* sinkings are announced, so GN_HIT means that nothing sank */
    bool is_grid;  /* the order of the shots is not known, so any square may bear a sinking */
    bool touching; /* ships may touch */
    int rows;      /* of the game's board, which is the top left of Coord's */
    int cols;

    int shot_count;
    uint8_t squares[GN_COORD_COUNT];  /* in the order fired */
    uint8_t outcomes[GN_COORD_COUNT]; /* in the same order */
    gn_bits wrecks[GN_COORD_COUNT];   /* in the same order; only for GN_SUNK_SQUARES */
    gn_bits shot_squares;
    gn_bits hit_squares; /* the squares of all shots that were not misses */
} gn_fleet;

/* The squares of the game's board. */
gn_bits gn_board_of(const gn_fleet *fleet);

/* Returns the squares that no other ship may use when a ship lies on these. */
static inline gn_bits gn_blocked_by(const gn_fleet *fleet, gn_bits ship)
{
    return fleet->touching ? ship : gn_or(ship, gn_neighbors(ship, true));
}

/* Writes the ships' numbers, the largest ship first. It is the hardest to find room for. */
void gn_order_by_size(const gn_fleet *fleet, int out[GN_SHIPS_MAX]);

/* Whether the board's area is enough for the ships. If not, a search could take ages to find out.
 */
bool gn_has_room(const gn_fleet *fleet);

/* Adds an orientation unless the ship already has it. Returns false if there would be more than
 * GN_ORIENTATIONS_MAX. The shape must not be empty. */
bool gn_add_orientation(gn_ship *ship, gn_bits shape);

/* Whether the squares, which may be anywhere, are one of the ship's orientations. */
bool gn_has_shape(const gn_ship *ship, gn_bits squares);

/* Records a shot at a square that was not shot before. */
void gn_add_shot(gn_fleet *fleet, int square, int outcome, gn_bits wreck);

/* Writes the placements of a ship that agree with every shot, and returns how many there are. A
 * layout agrees with the shots if and only if each of its ships does and together they cover every
 * hit. */
int gn_ship_placements(const gn_fleet *fleet, int ship, gn_bits out[GN_SHIP_PLACEMENTS_MAX]);

/* Whether counting the fleet's layouts stays within the limit on work that docs/layouts.md
 * states. */
bool gn_is_countable(const gn_fleet *fleet);

#endif
