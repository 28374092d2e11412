/* Texts that can be read, and that release 0.1.0 did read, but that likely mean something else. */
#ifndef GN_DOUBTS_H
#define GN_DOUBTS_H

#include "position.h"

/* These two judge the fields after the turn. The first looks for moves and for a second board. */
gn_doubt gn_doubt_sequel(gn_text fields);
bool gn_may_be_sfen(const gn_position *position, gn_text fields);

/* Whether the board's ninth rank could be the pocket of a chess board. */
bool gn_may_end_in_pocket(const gn_position *position);

/* Makes it that. */
void gn_make_last_rank_pocket(gn_position *position);

/* The cause and the fix. */
const char *gn_explain_doubt(gn_doubt doubt);

#endif
