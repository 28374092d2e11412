/* The Fleet type. */
#ifndef GAMENOTE_FLEET_TYPE_H
#define GAMENOTE_FLEET_TYPE_H

#include "shots.h"

/* A Fleet with the ships, the size and the rule on touching of `rules`. */
PyObject *new_fleet(const State *state, const ShipNames *names, const gn_fleet *rules);

#endif
