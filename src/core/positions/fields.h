/* What follows the turn in FEN, and the hands in SFEN. No text is refused here: each field is taken
 * if it fits, and what is left over is kept as it stands. */
#ifndef GN_FIELDS_H
#define GN_FIELDS_H

#include "position.h"

/* Both start at a field or at the end, and expect GN_NO_FIELDS. The first can stop after en
 * passant. */
void gn_read_fen_fields(const gn_shape *shape, gn_text text, bool stops_early, gn_fields *out);
void gn_read_sfen_fields(gn_text text, gn_fields *out);

/* Whether a whole text is K, Q and letters of the board's files, in either case. */
bool gn_is_castling(const gn_shape *shape, gn_text text);

/* Whether it is one or more chess names of squares on the board. */
bool gn_is_en_passant(const gn_shape *shape, gn_text text);

/* The checks that each side still needs, from either spelling of a counter. False for any other. */
bool gn_read_checks(gn_text counter, int remaining[2]);

#endif
