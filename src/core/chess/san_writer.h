/* Writes moves in Standard Algebraic Notation, as the PGN standard's export format has it. */
#ifndef GN_SAN_WRITER_H
#define GN_SAN_WRITER_H

#include "rules.h"

enum {
    GN_SAN_MAX = 7
};

/* Writes a legal move or a null move, and plays it, since a mark of check depends on what follows.
 * Returns the size of the text. */
size_t gn_write_san_and_play(gn_chess_position *position, gn_move move, char out[GN_SAN_MAX]);

#endif
