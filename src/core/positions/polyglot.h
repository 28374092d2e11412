#ifndef GN_POLYGLOT_H
#define GN_POLYGLOT_H

#include <stdint.h>

/* First come 64 squares from a1 for each of p P n N b B r R q Q k K. */
enum {
    GN_POLYGLOT_CASTLING = 768,   /* K Q k q */
    GN_POLYGLOT_EN_PASSANT = 772, /* by file */
    GN_POLYGLOT_TURN = 780,       /* if the first player moves */
    GN_POLYGLOT_COUNT = 781,
};

extern const uint64_t gn_polyglot[GN_POLYGLOT_COUNT];

#endif
