/* Whether a dialect can say a position. Each gives false with a complaint if not. */
#ifndef GN_EXPRESSIBLE_H
#define GN_EXPRESSIBLE_H

#include "position.h"

/* Before writing: what the dialect has no notation for. */
bool gn_is_expressible(const gn_position *position, char complaint[GN_COMPLAINT_MAX]);

/* After reading back: whether some part, clocks aside, was taken for another. */
bool gn_says_the_same(const gn_position *meant, const gn_position *read,
                      char complaint[GN_COMPLAINT_MAX]);

#endif
