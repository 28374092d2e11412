/* One reader for FEEN, FEN, Fairy-Stockfish's FEN and SFEN. */
#ifndef GN_READER_H
#define GN_READER_H

#include "position.h"

/* A kernel's short cut through an ordinary board: letters, perhaps after a +, single digits, and
 * slashes between ranks of `width`, with fewer than 255 squares. It ends at any other byte, or at a
 * slash after `most` squares. It sets the pieces and `square_count`, and returns the board's size
 * in bytes; for anything else, good or bad, it returns 0. */
typedef size_t (*gn_skimmer)(gn_text text, int width, int most, bool has_promotions,
                             gn_position *out);

typedef struct {
    gn_dialect dialect;
    gn_skimmer skim;   /* may be NULL */
    bool skips_fields; /* leave `fields` as they are: they are never a reason to refuse a text */
    const gn_shape *expected; /* may be NULL; it settles whether a ninth rank is a pocket */
} gn_reading;

/* `out` is an open room's. Its fields will point into the text. */
GN_MUST_CHECK bool gn_read_position(const gn_reading *how, gn_text text, gn_position *out);

/* The same, and for a text that it refuses, the field and what is wrong with it, as ASCII. */
GN_MUST_CHECK bool gn_read_or_complain(const gn_reading *how, gn_text text, gn_position *out,
                                       char complaint[GN_COMPLAINT_MAX]);

/* For a text that was refused: that complaint, and any other dialect that reads it. */
void gn_explain_position(gn_dialect dialect, gn_text text, gn_position *scratch,
                         char out[GN_COMPLAINT_MAX]);

#endif
