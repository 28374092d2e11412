/* The chance of a ship on each square, for any fleet, with a bound on the work. */
#ifndef GN_ODDS_H
#define GN_ODDS_H

#include "layouts.h"
#include "random.h"

/* Counts where that is quick, and otherwise estimates. `layouts` must be prepared. */
gn_search_end gn_find_chances(gn_layouts *layouts, const gn_searcher *searcher,
                              double chances[GN_COORD_COUNT]);

/* The estimate alone. It also writes how many equally likely layouts its samples are worth. */
gn_search_end gn_estimate_chances(const gn_layouts *layouts, const gn_searcher *searcher,
                                  double chances[GN_COORD_COUNT], double *worth);

/* Returns the square not yet shot with the best chance, and the first one in a tie. With `random`,
 * it chooses among all that have 98% of that chance. Returns -1 if no such square has a chance. */
int gn_best_shot(const double chances[GN_COORD_COUNT], gn_bits shot, gn_random *random);

#endif
