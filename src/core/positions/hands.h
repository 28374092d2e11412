/* Reading the hands of each dialect, and the order in which they are written. */
#ifndef GN_HANDS_H
#define GN_HANDS_H

#include "parser.h"

/* Reads a FEN's pocket, in brackets or as a last rank, if there is one. */
bool gn_read_pocket(gn_parser *p);

/* Reads an SFEN's third field, which on chu shogi's board may be the lion square. */
bool gn_read_sfen_hands(gn_parser *p);

/* Reads all that follows a FEEN's board. */
bool gn_read_feen_rest(gn_parser *p);

/* The square that a whole field names if it stands in the place of SFEN's hands, or GN_ABSENT. */
int gn_lion_square(const gn_shape *shape, gn_text field);

/* FEEN sorts pieces of equal count by this number: by letter, then upper case first, then by the
 * state (-, + and none), then without ^ first, and then without ' first. */
int gn_feen_order(int index, bool is_derived);

#endif
