/* Places a fleet so that every layout is equally likely. */
#ifndef GN_PLACING_H
#define GN_PLACING_H

#include "layouts.h"
#include "random.h"

#include "core/base/platform.h"

typedef struct {
    gn_bits squares;
    gn_bits blocked; /* for the other ships */
} gn_placement;

/* Every placement of each ship on an empty board. The ships are in the order in which they are put
 * down. */
typedef struct {
    bool can_fit; /* false if it is plain that there is no layout */
    int ships[GN_SHIPS_MAX];
    int starts[GN_SHIPS_MAX + 1];
    gn_placement *placements;
} gn_placer;

/* The fleet has no shots. The caller frees `placements` with the platform's `release`. Returns
 * false if there is no memory. */
GN_MUST_CHECK bool gn_open_placer(gn_placer *placer, const gn_fleet *fleet,
                                  const gn_platform *platform);

/* Tries up to `tries` random fleets, and returns whether one was a layout. */
bool gn_try_placing(const gn_placer *placer, int ship_count, gn_random *random, int tries,
                    gn_bits ships[GN_SHIPS_MAX]);

/* For a fleet for which a few tries were not enough. `layouts` must be prepared, and `scratch` have
 * gn_weights_size bytes. */
gn_search_end gn_place_tight_fleet(const gn_placer *placer, gn_layouts *layouts,
                                   const gn_searcher *searcher, uint64_t *scratch,
                                   gn_random *random, gn_bits ships[GN_SHIPS_MAX]);

#endif
