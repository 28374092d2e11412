/* Finds the next game's tags after a game that is damaged. No comment or result can be trusted to
 * tell where that game ends, so this goes by the look of the lines alone. */
#ifndef GN_RECOVERY_H
#define GN_RECOVERY_H

#include "core/base/text.h"

/* What was passed over. */
typedef struct {
    char last_visible; /* the last byte that is not white space; NUL counts as visible */
    int newlines;      /* since then, up to two */
} gn_recovery;

/* Moves `text` to an Event tag, or to a line of tags that does not go on from an earlier one, and
 * returns true. After a game that lacks tags, the moves of another such game will do. If it finds
 * none, it passes over as much as it can be sure of, which is everything if `is_all` says that no
 * more text comes. */
bool gn_find_next_game(gn_recovery *recovery, gn_text *text, bool lacks_tags, bool is_all);

#endif
