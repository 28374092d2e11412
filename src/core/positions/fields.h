/* Reads what follows the turn in a FEN, and the hands in an SFEN. No text is refused here: each
 * field is taken if it fits, and what is left over is kept as the remainder. */
#ifndef GN_FIELDS_H
#define GN_FIELDS_H

#include "position.h"

/* The text starts at a field or is empty. The position has its board, and no fields yet. */
void gn_read_fen_fields(gn_text text, gn_position *out);
void gn_read_sfen_fields(gn_text text, gn_position *out);

/* Reads a whole text of K, Q and letters of the board's files, in either case, as the bits of
 * gn_fields.castling. Returns false for any other text. */
bool gn_read_castling(const gn_shape *shape, gn_text text, uint32_t letters[2]);

/* Reads a whole text of chess names of squares, and returns how many it has; or -1 for any other
 * text. */
int gn_read_en_passant(const gn_shape *shape, gn_text text, uint16_t squares[GN_EN_PASSANT_MAX]);

#endif
