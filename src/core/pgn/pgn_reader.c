#include "pgn_reader.h"

#include "core/chess/game.h"
#include "core/columns/input/column.h"

bool gn_feed_pgn(gn_pgn_reader *reader, gn_text chunk)
{
    size_t unread = reader->end - reader->start;
    if (reader->start > 0) {
        memmove(reader->buffer.bytes, reader->buffer.bytes + reader->start, unread);
    }
    reader->start = 0;
    reader->end = unread;
    size_t size = unread + gn_size(chunk) + GN_VIEW_INLINE_MAX; /* which the table may read */
    if (size > reader->buffer.capacity &&
        !gn_buffer_reserve(&reader->buffer, size + size / 4, reader->table.platform)) {
        return false;
    }
    memcpy(reader->buffer.bytes + unread, chunk.at, gn_size(chunk));
    reader->end += gn_size(chunk);
    memset(reader->buffer.bytes + reader->end, 0, GN_VIEW_INLINE_MAX);
    return true;
}

/* Counting in a byte lets compilers make short vector code of the inner loop. */
static int64_t count_lines(gn_text text)
{
    int64_t lines = 0;
    while (text.at < text.end) {
        size_t size = GN_MIN(gn_size(text), 224);
        uint8_t count = 0;
        for (size_t i = 0; i < size; i++) {
            count = (uint8_t)(count + (text.at[i] == '\n'));
        }
        lines += count;
        text.at += size;
    }
    return lines;
}

static void mark_as_read(gn_pgn_reader *reader, const char *end)
{
    gn_text read = {gn_unread_pgn(reader).at, end};
    reader->progress.lines += count_lines(read);
    reader->start += gn_size(read);
}

static void count_game(gn_pgn_reader *reader)
{
    gn_pgn_progress *progress = &reader->progress;
    progress->games++;
    progress->last_end = reader->game.end;
    if (reader->game.end != GN_ENDS_WITH_RESULT) {
        mark_as_read(reader, reader->game.start);
        progress->games_without_result++;
        progress->last_line = progress->lines + 1;
    }
}

gn_pgn_status gn_read_pgn(gn_pgn_reader *reader, bool is_all, int64_t rows)
{
    gn_text text = gn_unread_pgn(reader);
    if (!is_all && gn_size(text) < reader->wanted) {
        return GN_PGN_NEEDS_MORE;
    }
    gn_pgn_status status = GN_PGN_GAME;
    while (status == GN_PGN_GAME && reader->table.rows < rows) {
        status = gn_split_game(&text, is_all, reader->progress.games == 0, &reader->game);
        status = status == GN_PGN_GAME ? gn_add_game(&reader->table, &reader->game) : status;
        if (status == GN_PGN_GAME) {
            count_game(reader);
        }
    }
    mark_as_read(reader, status > GN_PGN_END ? reader->game.start : text.at);
    /* An unfinished game is split again from its start, so that waits until its text has doubled.
     */
    reader->wanted = status == GN_PGN_NEEDS_MORE ? GN_MIN(2 * gn_size(text), GN_GAME_BYTES_MAX) : 0;
    return status;
}

void gn_release_pgn_reader(gn_pgn_reader *reader)
{
    reader->table.platform->release(reader->buffer.bytes);
    gn_release_table(&reader->table);
}
