/* The numbers of the Polyglot book format. A key is the XOR of those that apply to a position. */
#ifndef GN_POLYGLOT_H
#define GN_POLYGLOT_H

#include <stdbool.h>
#include <stdint.h>

/* The table starts with 64 squares, from a1, for each of p P n N b B r R q Q k K. */
enum {
    GN_POLYGLOT_CASTLING = 768,   /* K Q k q */
    GN_POLYGLOT_EN_PASSANT = 772, /* by file */
    GN_POLYGLOT_TURN = 780,       /* if White moves */
    GN_POLYGLOT_COUNT = 781,
};

extern const uint64_t gn_polyglot[GN_POLYGLOT_COUNT];

/* These two use a mask and not a branch, since a column's rights and turns cannot be predicted. */

static inline uint64_t gn_polyglot_castling(unsigned rights)
{
    uint64_t key = 0;
    for (int i = 0; i < 4; i++) {
        key ^= gn_polyglot[GN_POLYGLOT_CASTLING + i] & (0 - (uint64_t)(rights >> i & 1));
    }
    return key;
}

static inline uint64_t gn_polyglot_turn(bool is_white)
{
    return gn_polyglot[GN_POLYGLOT_TURN] & (0 - (uint64_t)is_white);
}

#endif
