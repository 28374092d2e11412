/* A position's 64-bit key. It is Polyglot's, with numbers of our own mixed in for whatever Polyglot
 * cannot say. Users store keys, so nothing that a key depends on ever changes. */
#ifndef GN_KEY_H
#define GN_KEY_H

#include "position.h"

uint64_t gn_position_key(const gn_position *position);

/* The part of the key that comes from the hands, whatever their order. */
uint64_t gn_hands_key(const gn_position *position);

#endif
