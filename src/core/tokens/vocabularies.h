/* The one list of the value types. The module, the columns and the fuzzers all work from it. */
#ifndef GN_VOCABULARIES_H
#define GN_VOCABULARIES_H

#include "status.h"

/* Calls X(CONSTANT, vocabulary, description) for each value type. The constant is its place in the
 * list. The description is a ValueSpec in src/python/values/, which the core does not use. */
#define GN_FOR_EACH_VALUE_TYPE(X)                                                                  \
    X(PIN, gn_pins, pin_spec)                                                                      \
    X(TILE, gn_tiles, tile_spec)                                                                   \
    X(LARGE_TILE, gn_large_tiles, large_tile_spec)                                                 \
    X(COORD, gn_coords, coord_spec)

#define GN_DECLARE_VOCABULARY(constant, vocabulary, description)                                   \
    extern const gn_vocabulary vocabulary;
GN_FOR_EACH_VALUE_TYPE(GN_DECLARE_VOCABULARY)

/* The vocabulary of each value type, and last the statuses, which are plain strings. */
#define GN_VOCABULARY_ADDRESS(constant, vocabulary, description) &(vocabulary),
static const gn_vocabulary *const gn_vocabularies[] = {
    GN_FOR_EACH_VALUE_TYPE(GN_VOCABULARY_ADDRESS)(&gn_statuses)};

#endif
