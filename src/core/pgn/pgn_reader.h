/* Reads a PGN file into a table, from chunks of any size. */
#ifndef GN_PGN_READER_H
#define GN_PGN_READER_H

#include "game_table.h"

/* What has been read so far. With the unread text, it is all that the next table needs. */
typedef struct {
    int64_t lines; /* that end before the unread text */
    int64_t games;
    int64_t games_without_result;
    gn_game_end last_end;
    int64_t last_line; /* of the `start` of the last game, from 1, if it has no result */
} gn_pgn_progress;

/* It starts as all zeros, apart from what its table asks for. */
typedef struct {
    gn_pgn_progress progress;
    gn_buffer buffer;
    size_t start; /* of the unread text in the buffer */
    size_t end;
    size_t wanted; /* the size of unread text at which a long game is worth another look */
    gn_pgn_game game;
    gn_pgn_table table;
} gn_pgn_reader;

/* Adds a chunk to the unread text. Returns false if there is no memory. It is called at least once
 * before anything else, if only with an empty text. */
GN_MUST_CHECK bool gn_feed_pgn(gn_pgn_reader *reader, gn_text chunk);

/* Moves games from the unread text to the table. `is_all` says that no chunk is left to feed.
 * Returns GN_PGN_GAME once the table has `rows` rows. After a fault, the unread text starts at it.
 */
gn_pgn_status gn_read_pgn(gn_pgn_reader *reader, bool is_all, int64_t rows);

static inline gn_text gn_unread_pgn(const gn_pgn_reader *reader)
{
    return gn_text_of(reader->buffer.bytes + reader->start, reader->end - reader->start);
}

void gn_release_pgn_reader(gn_pgn_reader *reader);

#endif
