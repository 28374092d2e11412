/* Reads the mark of a movetext's last move, and the result after it, without playing the game. */
#ifndef GN_LAST_MOVE_H
#define GN_LAST_MOVE_H

#include "summary.h"

#include "core/lexer/main_line.h"

/* Reads a line from `first`, which is the token that was last taken from it. Returns 0; or
 * GN_NO_LAST_MOVE if a bracket after the last move has no partner, or if the text has words but no
 * move. What comes before the last move is not checked. */
int gn_read_last_move(gn_main_line *line, gn_token first, gn_moves_summary *out);

#endif
