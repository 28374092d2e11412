/* The general reader: one for FEEN, FEN, Fairy-Stockfish's FEN and SFEN. */
#ifndef GN_READER_H
#define GN_READER_H

#include "position.h"

/* A kernel's short cut through a plain board. That has fewer than 255 squares in ranks of `width`,
 * and is written with letters (perhaps after a +), single digits and slashes. It ends at any other
 * byte. The function sets the pieces and the number of ranks, `shape.sizes[0]`, and returns the
 * board's size in bytes. For any other text, valid or not, it returns 0. */
typedef size_t (*gn_plain_board_reader)(gn_text text, int width, bool has_promotions,
                                        gn_position *out);

typedef struct {
    const gn_dialect *dialect;
    gn_plain_board_reader read_plain_board; /* may be NULL */
    const gn_shape *expected_shape; /* may be NULL; it settles whether a ninth rank is a pocket */

    /* Leaves castling, en passant, the counter, the clocks and the remainder as if they were not
     * there. They are never a reason to refuse a text. */
    bool skips_fields;
} gn_reading;

/* Reads a text into the position of a buffer, whose spelling will point into the text. For a text
 * that it refuses, it writes the field and the fault as ASCII, unless `message` is NULL.
 *
 * It takes no gn_text, which GCC would pass through the stack at a cost of 15 ns. */
GN_MUST_CHECK bool gn_read_with_message(const gn_reading *how, const char *bytes, size_t size,
                                        gn_position *out, char *message);

GN_MUST_CHECK static inline bool gn_read_position(const gn_reading *how, gn_text text,
                                                  gn_position *out)
{
    return gn_read_with_message(how, text.at, gn_size(text), out, NULL);
}

/* For a text that was refused, writes that message, and names any other dialect that reads it. */
void gn_explain_position(const gn_dialect *dialect, gn_text text, gn_position *scratch,
                         char out[GN_MESSAGE_MAX]);

#endif
