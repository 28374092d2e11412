/* The arguments that columns of tokens and of sets share. */
#ifndef GAMENOTE_TOKEN_COLUMNS_H
#define GAMENOTE_TOKEN_COLUMNS_H

#include "python/support/state.h"

#include "core/endings/endings.h"

/* The tuple (strict, letter, numbers, source). */
int as_column_options(const Kind *kind, PyObject *given, gn_options *options,
                      const gn_ending **source);

#endif
