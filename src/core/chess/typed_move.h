/* Finds the one move that a person typed. */
#ifndef GN_TYPED_MOVE_H
#define GN_TYPED_MOVE_H

#include "notation.h"

/* The text is first read as it would be in a game. If that fails, it is read in any letter case,
 * and with a space between two squares. */
gn_move_status gn_find_typed_move(const gn_chess_position *position, gn_text text,
                                  gn_fitting_moves *found);

#endif
