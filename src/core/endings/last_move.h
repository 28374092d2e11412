/* Reads the mark of a movetext's last move, and the result after it, without playing the game. */
#ifndef GN_LAST_MOVE_H
#define GN_LAST_MOVE_H

#include "summary.h"

/* `result` is the game's Result, which may be empty. Returns 0; or GN_NO_LAST_MOVE if a bracket
 * after the last move has no partner, or if the text has words but no move. What comes before the
 * last move is not checked, and most of it is not read. */
int gn_read_last_move(gn_text movetext, gn_text result, gn_moves_summary *out);

#endif
