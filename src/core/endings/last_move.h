/* Whether the last move of a PGN movetext is marked as a mate. It is read from the end. */
#ifndef GN_LAST_MOVE_H
#define GN_LAST_MOVE_H

#include "core/base/text.h"

typedef enum {
    GN_NO_MATE,
    GN_MATE,
    GN_MATE_UNTOLD, /* no move, one in UCI, which has no marks, or a mark that is not known */
    GN_MATE_COUNT
} gn_mate;

/* A gn_mate; or GN_INVALID_MOVES, for a text whose brackets do not match or that has only words
 * that are no moves. */
int gn_read_last_move(gn_text movetext);

#endif
