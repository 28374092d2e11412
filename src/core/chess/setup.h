/* From what a text says to the position that the rules use. */
#ifndef GN_SETUP_H
#define GN_SETUP_H

#include "rules.h"

/* A castling right is kept if its side has one king, on its first rank, and the rook beside that.
 * K and Q name the outermost rook on their side. An en passant square is kept if it is empty and on
 * the mover's sixth rank. Missing clocks are 0 and 1. */

/* For a board that a kernel has read. The fields must have a turn. */
void gn_set_up_board(const gn_chess_board *board, const gn_chess_fields *fields,
                     gn_chess_position *out);

/* For any position. Returns 0; or GN_UNSUPPORTED_VARIANT if it is not a chess board with only chess
 * pieces, no marks, no pocket and no counter; or GN_NO_TURN. */
int gn_set_up_position(const gn_position *position, gn_chess_position *out);

/* The cause of a GN_UNSUPPORTED_VARIANT, such as "its board is not 8x8", or NULL if there is none.
 */
const char *gn_why_not_chess(const gn_position *position);

/* Exchanges the two sides and reverses the ranks, as gn_flip does. The clocks stay. */
void gn_flip_position(gn_chess_position *position);

/* The usual start. */
void gn_set_up_start(gn_chess_position *out);

#endif
