/* Reads a PGN file into a table, from chunks of any size. The games and the faults are the same
 * wherever the chunks end. */
#ifndef GN_PGN_READER_H
#define GN_PGN_READER_H

#include "game_table.h"
#include "recovery.h"
#include "text_buffer.h"

/* What follows the chunks that were added. */
typedef enum {
    GN_MORE_FOLLOWS,
    GN_FILE_ENDS,
    GN_FILE_FAILS, /* the games that are whole are wanted, and the caller then raises its own error
                    */
} gn_sequel;

typedef enum {
    GN_READ_ALL,    /* that it can from the chunks so far */
    GN_READ_ENOUGH, /* the table has its rows */
    GN_READ_TO_LIMIT,
    GN_READ_FAULT, /* the unread text starts at it */
} gn_read_status;

/* How far one file is read. It starts as all zeros. */
typedef struct {
    gn_text_buffer text;
    size_t wanted;   /* the size of unread text at which a long game is worth another look */
    bool has_begun;  /* whether a game has shown that the file is PGN */
    bool was_closed; /* whether the game before had a closing result */
    bool is_recovering;
    gn_recovery recovery;
} gn_pgn_file;

/* It starts as all zeros, apart from these two and what its table asks for. */
typedef struct {
    const gn_lexer_kernel *kernel;
    bool keeps_damaged_games;

    gn_pgn_file file;
    gn_pgn_fault fault;
    gn_pgn_game game;
    gn_pgn_table table;
} gn_pgn_reader;

/* Moves games from the file's unread text to the table, until that has `rows` rows. A game that
 * starts at the offset `limit` or later is left unread. */
gn_read_status gn_read_pgn(gn_pgn_reader *reader, gn_sequel sequel, int64_t rows, int64_t limit);

static inline int64_t gn_unread_offset(const gn_pgn_file *file)
{
    return file->text.offset + (int64_t)file->text.start;
}

#endif
