/* The part of a kernel that reads ordinary chess FENs, and answers questions about their boards. */
#ifndef GN_CHESS_KERNEL_H
#define GN_CHESS_KERNEL_H

#include "core/chess/board.h"

enum {
    GN_CHESS_BLOCK = 64, /* the most FENs that are read at once */
    GN_CHESS_GROUP = 16, /* the boards that are counted or hashed at once */
};

/* Polyglot's numbers, a byte at a time, as the tables for shuffles: the square is
 * `16 * quarter + place`. It takes 8 kB. */
typedef struct {
    uint8_t by_code[8 /* byte */][16 /* place */][4 /* quarter */][GN_CHESS_CODES];
} gn_key_tables;

void gn_fill_key_tables(gn_key_tables *tables);

typedef struct {
    /* Reads the board at the front of each text, and writes its size in bytes. The size is 0 unless
     * the board is valid, is 8x8, and has only the twelve chess pieces. It is also 0 if the rest of
     * the text might be doubtful or have a check counter: that needs a v, a | or a +. A text may be
     * at NULL. */
    void (*read_boards)(const gn_text *texts, int count, gn_chess_board *boards, uint8_t *sizes);

    /* Writes the index of the Pin on each square of each board, or -1. */
    void (*write_indices)(const gn_chess_board *boards, int count, int16_t *out);

    /* Writes a plane of 64 bytes for each of `count` codes: 1 where the board has it, or else 0. */
    void (*write_planes)(const gn_chess_board *board, const uint8_t *codes, int count,
                         uint8_t *out);

    /* Adds, for each piece and square, the number of boards that have it there. The caller must see
     * that no count passes 255. Pieces are in the order of gn_nth_chess_code. */
    void (*count_squares)(const gn_chess_board *boards, int count,
                          uint8_t counts[GN_CHESS_PIECES][GN_CHESS_SQUARES]);

    /* These two take a whole group. They write how many of each piece each board has, and the XOR
     * of Polyglot's numbers for each board's pieces. */
    void (*count_pieces)(const gn_chess_board boards[GN_CHESS_GROUP],
                         uint8_t counts[GN_CHESS_PIECES][GN_CHESS_GROUP]);
    void (*hash_boards)(const gn_chess_board boards[GN_CHESS_GROUP], const gn_key_tables *tables,
                        uint64_t keys[GN_CHESS_GROUP]);
} gn_chess_kernel;

#endif
