/* Converts the ships of a fleet between Python and the core. */
#ifndef GAMENOTE_SHIPS_H
#define GAMENOTE_SHIPS_H

#include "python/sets/set.h"

#include "core/counting/placing.h"

/* Each name is an exact str. That cannot be part of a reference cycle, so their owner needs no
 * support for the garbage collector. Initialise this with {0}. */
typedef struct {
    int count;
    PyObject *of[GN_SHIPS_MAX];
} ShipNames;

/* The object of the type Fleet. Nothing in it changes after its construction. */
typedef struct {
    PyObject_HEAD
    const State *state;
    ShipNames names;
    PyObject *ships; /* a dict from each name to a tuple of its orientations */
    gn_fleet rules;  /* without shots */
    gn_placer placer;
} Fleet;

/* "miss", "hit" and "sunk", by outcome. No ship may have one of these names. */
extern const char *const outcome_words[GN_SUNK_SHIP_0];

/* Returns the outcome that a word or a ship's name stands for, or -1 if the object is neither. */
int outcome_named(const ShipNames *names, PyObject *word);

/* Reads a mapping of ships, or a list of them, into a fleet that is all zeros. The board is 10x10
 * and ships may touch, unless `ships` is a Fleet that says otherwise. The caller releases `names`,
 * even after a failure. */
int read_ships(const State *state, PyObject *ships, const char *name, gn_fleet *fleet,
               ShipNames *names);

void copy_names(const ShipNames *names, ShipNames *out);
void release_names(ShipNames *names);

/* A dict from each name to a tuple of the ship's orientations. */
PyObject *new_ships(const State *state, const ShipNames *names, const gn_fleet *fleet);

/* A dict from each name to the ship's squares. A ship without squares is left out. */
PyObject *new_layout(const State *state, const ShipNames *names, const gn_bits *ships);

#endif
