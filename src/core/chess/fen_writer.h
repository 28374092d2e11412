/* Writes FENs as python-chess does: with X-FEN's castling, and with an en passant square only if
 * the capture is legal. A move changes at most two ranks, so the text of each rank is kept. */
#ifndef GN_FEN_WRITER_H
#define GN_FEN_WRITER_H

#include "rules.h"

enum {
    GN_FEN_MAX = 112 /* the most bytes that writing a FEN touches */
};

typedef struct {
    uint64_t ranks[8]; /* each with its first character as its lowest byte */
    uint8_t sizes[8];
} gn_fen_writer;

void gn_start_fen_writer(gn_fen_writer *writer, const gn_chess_position *position);

/* Plays a move, and keeps the writer in step. */
void gn_play_and_respell(gn_fen_writer *writer, gn_chess_position *position, gn_move move);

/* Returns the size of the FEN. The mover must have one king. */
size_t gn_write_next_fen(const gn_fen_writer *writer, const gn_chess_position *position, char *out);

/* The same for a single position. */
size_t gn_write_fen(const gn_chess_position *position, char *out);

#endif
