/* Converts shots between Python and the core. */
#ifndef GAMENOTE_SHOTS_H
#define GAMENOTE_SHOTS_H

#include "ships.h"

/* Returns the index of a square that is on the fleet's board and not among `shot_before`, or -1
 * with an exception. */
int read_target(const State *state, const gn_fleet *fleet, gn_bits shot_before, PyObject *square);

enum {
    SHOT_ARGUMENTS = 3
};

/* Gives a fleet the arguments shots, sinks and ordered, any of which may be NULL. */
int read_shots(const State *state, PyObject *const given[SHOT_ARGUMENTS], const ShipNames *names,
               gn_fleet *fleet);

/* The message for a fleet whose shots fit no layout. */
const char *why_no_layout(const gn_fleet *fleet);

/* Reads only the squares of shots, which need not have outcomes. */
int read_shot_squares(const State *state, PyObject *shots, const gn_fleet *fleet, gn_bits *out);

/* The word or the name for an outcome below GN_HIT_SHIP_0. */
PyObject *outcome_word(const ShipNames *names, int outcome);

/* Shot `i` as a pair of its Coord and its outcome. */
PyObject *new_shot(const State *state, const ShipNames *names, const gn_fleet *fleet, int i);

#endif
