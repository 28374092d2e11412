/* One reader for FEEN, FEN, Fairy-Stockfish's FEN and SFEN. */
#ifndef GN_READER_H
#define GN_READER_H

#include "position.h"

/* A kernel's short cut through an ordinary board: letters, perhaps after a +, single digits, and
 * slashes between ranks of `width`, with fewer than 255 squares. It ends at any other byte. It sets
 * the pieces and the number of ranks, `shape.sizes[0]`, and returns the board's size in bytes; for
 * anything else, good or bad, it returns 0. */
typedef size_t (*gn_plain_board_reader)(gn_text text, int width, bool has_promotions,
                                        gn_position *out);

/* How much of `fields` is wanted. They are never a reason to refuse a text. */
typedef enum {
    GN_READ_ALL,
    GN_READ_KEYED,  /* the clocks and the remainder may be left out */
    GN_READ_PIECES, /* they are left as they were */
} gn_depth;

typedef struct {
    gn_dialect dialect;
    gn_plain_board_reader read_plain_board; /* may be NULL */
    gn_depth depth;
    const gn_shape *expected; /* may be NULL; it settles whether a ninth rank is a pocket */
} gn_reading;

/* `out` is an open room's. Its fields will point into the text. For a text that it refuses, this
 * writes the field and what is wrong with it, as ASCII, unless `complaint` is NULL. It takes no
 * gn_text, which GCC would pass through the stack, at a cost of 15 ns. */
GN_MUST_CHECK bool gn_read_or_complain(const gn_reading *how, const char *bytes, size_t size,
                                       gn_position *out, char *complaint);

GN_MUST_CHECK static inline bool gn_read_position(const gn_reading *how, gn_text text,
                                                  gn_position *out)
{
    return gn_read_or_complain(how, text.at, gn_size(text), out, NULL);
}

/* For a text that was refused: that complaint, and any other dialect that reads it. */
void gn_explain_position(gn_dialect dialect, gn_text text, gn_position *scratch,
                         char out[GN_COMPLAINT_MAX]);

#endif
