/* Texts that can be read, but that probably mean something else. They are not refused, because
 * released pickles may hold them. */
#ifndef GN_DOUBTS_H
#define GN_DOUBTS_H

#include "position.h"

/* Looks through all that follows the turn for moves and for a second board, and returns the doubt
 * that it finds, or 0. */
unsigned gn_find_trailing_doubt(gn_text after_turn);

/* Whether what follows the turn is just what an SFEN would have there. */
bool gn_may_be_sfen(const gn_position *position, gn_text after_turn);

/* Whether a FEN's clocks seem to be in its remainder, because a field before them did not fit. */
bool gn_has_mistyped_field(const gn_position *position);

/* Whether the board's ninth rank could be the pocket of a chess board. */
bool gn_may_end_in_pocket(const gn_position *position);

/* Moves the pieces of that ninth rank into the hands. */
void gn_make_last_rank_pocket(gn_position *position);

/* The cause of the first of these doubts, and how to fix the text. */
const char *gn_explain_doubts(unsigned doubts);

#endif
