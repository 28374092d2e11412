/* Converts the arguments of Layouts to a gn_fleet. */
#ifndef GAMENOTE_FLEET_READING_H
#define GAMENOTE_FLEET_READING_H

#include "python/sets/set.h"

#include "core/counting/fleet.h"

/* The str for each outcome: "miss", "hit", "sunk", and then the ships' names. Initialise it with
 * {0}. */
typedef struct {
    PyObject *words[GN_SUNK_SHIP_0 + GN_SHIPS_MAX]; /* indexed by outcome */
} Outcomes;

/* `shots` may be NULL. The caller releases `outcomes`, even after a failure. */
int read_fleet(const Kind *coords, PyObject *ships, PyObject *shots, gn_fleet *fleet,
               Outcomes *outcomes);

void release_outcomes(Outcomes *outcomes);

#endif
