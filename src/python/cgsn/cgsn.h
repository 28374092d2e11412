/* What the two files behind gamenote.cgsn share. */
#ifndef GAMENOTE_CGSN_H
#define GAMENOTE_CGSN_H

#include "python/support/state.h"

/* Returns a new list of the statuses whose bits are set, in order, with None for GN_NOT_IN_CGSN. */
PyObject *status_list(const State *state, unsigned bits);

#endif
