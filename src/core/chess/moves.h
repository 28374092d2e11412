/* Searches for one move, on any board. CGSN's statuses judge each king on its own, also where a
 * side has none or several, and they count moves that are not safe. legal_moves.h is for real
 * games. */
#ifndef GN_MOVES_H
#define GN_MOVES_H

#include "rules.h"

/* The squares to which the mover's piece on `from` can go, whether or not that leaves a king in
 * check. Castling is there only if it is legal, as the square of the rook. */
uint64_t gn_destinations(const gn_chess_position *position, int from);

/* Whether the mover has any move, safe or not. */
bool gn_has_move(const gn_chess_position *position);

/* Whether the mover has a move after which their king that is now on `king` is not attacked. */
bool gn_has_safe_move(const gn_chess_position *position, int king);

#endif
