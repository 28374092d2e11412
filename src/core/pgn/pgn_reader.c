#include "pgn_reader.h"

#include "file_format.h"

enum {
    LARGE_GAME = 1 << 20, /* bytes from which a game is not copied */
    WIDEST_CHARACTER = 4, /* bytes, in UTF-32 */
};

/* What a step of reading came to. */
typedef enum {
    GOES_ON,
    WAITS, /* for more text, or has read all */
    STOPS,
    FAILS,
} step;

/* The unread text, and how it ends. */
typedef struct {
    gn_text text;
    gn_sequel sequel;
    bool is_all;        /* whether no game can go on past its end */
    gn_pgn_fault fault; /* that is there, if any */
} view;

static view view_of(const gn_pgn_file *file, gn_sequel sequel)
{
    static const gn_pgn_fault faults[] = {[GN_STOPS_IN_CHARACTER] = GN_PGN_CUT_IN_CHARACTER,
                                          [GN_STOPS_AT_NUL] = GN_PGN_NUL_BYTES,
                                          [GN_STOPS_AT_BAD_BYTE] = GN_PGN_NOT_UTF8};
    view v = {gn_unread_text(&file->text), sequel, sequel != GN_MORE_FOLLOWS,
              faults[file->text.stop]};
    if (v.fault == GN_PGN_CUT_IN_CHARACTER && sequel != GN_FILE_ENDS) {
        v.fault = GN_PGN_OK;
    }
    /* No more is looked at than a game may have, however much has been added. */
    const size_t most = GN_GAME_BYTES_MAX + GN_PGN_LOOKAHEAD;
    if (gn_size(v.text) > most) {
        v.text.end = v.text.at + most;
        v.fault = GN_PGN_TOO_LONG;
    }
    v.is_all |= v.fault != GN_PGN_OK;
    return v;
}

static step fail(gn_pgn_reader *reader, gn_pgn_fault fault, const char *at)
{
    reader->fault = fault;
    gn_mark_as_read(&reader->file.text, at);
    return FAILS;
}

/* Damage */

static step recover(gn_pgn_reader *reader, view v)
{
    gn_pgn_file *file = &reader->file;
    bool is_clipped = v.fault == GN_PGN_TOO_LONG;
    bool is_found = gn_find_next_game(&file->recovery, &v.text, reader->game.tag_count == 0,
                                      v.is_all && !is_clipped);
    gn_mark_as_read(&file->text, v.text.at);
    file->is_recovering = !is_found;
    if (is_found || is_clipped) {
        return GOES_ON;
    }
    if (v.fault == GN_PGN_OK) {
        return WAITS;
    }
    if (v.fault == GN_PGN_NOT_UTF8) {
        /* What follows NULs may be the rest of a character. */
        bool is_remnant =
            file->recovery.last_visible == '\0' && ((uint8_t)*v.text.at & 0xC0) == 0x80;
        if (!is_remnant) {
            return fail(reader, v.fault, v.text.at);
        }
    }
    file->recovery = (gn_recovery){'\0', 0};
    gn_drop_stop(&file->text);
    gn_check_text(&file->text, reader->kernel, v.sequel != GN_MORE_FOLLOWS);
    return GOES_ON;
}

/* In UTF-16 and UTF-32, a few NULs come with each letter from the first on. */
static bool has_wide_characters(const gn_text_buffer *buffer)
{
    size_t at = buffer->checked;
    while (at < buffer->end && at - buffer->checked < WIDEST_CHARACTER &&
           !buffer->memory.bytes[at]) {
        at++;
    }
    return buffer->offset + (int64_t)buffer->checked < WIDEST_CHARACTER && at < buffer->end &&
           at - buffer->checked < WIDEST_CHARACTER;
}

/* Whether a file's last game looks unfinished beside the one before it. */
static bool lacks_result(const gn_pgn_reader *reader)
{
    const gn_pgn_game *game = &reader->game;
    gn_text tag = gn_result_tag_of(game);
    gn_text rest = tag;
    int result = gn_take_result(&rest);
    if (game->end == GN_ENDS_WITH_RESULT) { /* 1/2 is a result, and also the start of one */
        gn_text last = {game->movetext.end - GN_MIN(gn_size(game->movetext), 4),
                        game->movetext.end};
        return game->whole.end == last.end && gn_is_word(gn_trim(last), "1/2") &&
               gn_starts_with(tag, "1/2-");
    }
    gn_closing closing = gn_closing_of(game, reader->kernel);
    bool is_decided = result >= 0 ? result != GN_NO_RESULT : gn_is_one_of(gn_peek(tag), "+-");
    return !closing.has_result && (!closing.has_moves || is_decided);
}

/* Adds to the splitter's verdict what only the end of the text can tell. */
static void find_damage(gn_pgn_reader *reader, view v)
{
    gn_pgn_game *game = &reader->game;
    bool is_open =
        game->end == GN_ENDS_WITH_TEXT || (game->end == GN_ENDS_IN_COMMENT && game->met_end);
    if (is_open && v.fault) {
        game->fault = v.fault;
        game->fault_at = v.fault == GN_PGN_TOO_LONG ? game->whole.at : v.text.end;
    } else if (!game->fault && gn_size(game->whole) > GN_GAME_BYTES_MAX) {
        game->fault = GN_PGN_TOO_LONG;
    } else if (!game->fault && !v.fault && v.sequel == GN_FILE_ENDS &&
               game->whole.end == v.text.end && reader->file.was_closed && lacks_result(reader)) {
        game->fault = GN_PGN_CUT_BEFORE_RESULT;
    }
    if (game->fault == GN_PGN_NUL_BYTES && has_wide_characters(&reader->file.text)) {
        game->fault = GN_PGN_WIDE_ENCODING;
    }
    if (!reader->file.has_begun && game->tag_count == 0 && game->fault != GN_PGN_WIDE_ENCODING &&
        gn_size(game->movetext) > 0 && *game->whole.at != '{' && game->fault != GN_PGN_BROKEN_TAG &&
        !gn_starts_like_moves(v.text)) {
        game->fault = game->fault == GN_PGN_NOT_UTF8 ? game->fault : GN_PGN_NOT_PGN;
        game->fault_at = game->fault == GN_PGN_NOT_PGN ? game->whole.at : game->fault_at;
    }
}

/* Games */

/* Hands the memory of a large game to the table, and keeps only the text after it. */
static gn_pgn_fault add_large_game(gn_pgn_reader *reader, int64_t offset)
{
    gn_text_buffer *text = &reader->file.text;
    gn_text_buffer rest = *text;
    size_t size = text->end - text->start;
    rest.memory = (gn_buffer){0};
    rest.offset += (int64_t)text->start;
    rest.checked -= text->start;
    rest.start = rest.end = 0;
    char *bytes = gn_open_chunk(&rest, size, reader->table.platform);
    if (!bytes) {
        return GN_PGN_NO_MEMORY;
    }
    memcpy(bytes, text->memory.bytes + text->start, size);
    gn_add_chunk(&rest, size);
    gn_pgn_fault fault = gn_add_game(&reader->table, &reader->game, offset, &text->memory);
    reader->table.platform->release(text->memory.bytes);
    *text = rest;
    return fault;
}

static step add_game(gn_pgn_reader *reader, view v)
{
    gn_pgn_file *file = &reader->file;
    const gn_pgn_game *game = &reader->game;
    int64_t offset = gn_unread_offset(file);
    file->has_begun = true;
    file->was_closed = game->end == GN_ENDS_WITH_RESULT || game->fault ||
                       gn_closing_of(game, reader->kernel).has_result;
    file->is_recovering =
        game->end == GN_ENDS_IN_COMMENT || (game->end == GN_ENDS_WITH_TEXT && v.fault);
    file->recovery = (gn_recovery){']', 0};
    size_t size = gn_size(game->movetext);
    if (!game->fault && size >= LARGE_GAME && size > file->text.end / 2 &&
        size > reader->table.movetext.output.text_size) {
        gn_mark_as_read(&file->text, game->whole.end);
        reader->fault = add_large_game(reader, offset);
    } else {
        reader->fault = gn_add_game(&reader->table, game, offset, NULL);
        gn_mark_as_read(&file->text, reader->fault ? game->whole.at : game->whole.end);
    }
    return reader->fault ? FAILS : GOES_ON;
}

static step read_game(gn_pgn_reader *reader, view v, int64_t limit)
{
    gn_pgn_file *file = &reader->file;
    gn_pgn_game *game = &reader->game;
    if (!file->has_begun && gn_starts_like_json_or_rtf(v.text)) {
        return fail(reader, GN_PGN_NOT_PGN, gn_trim(v.text).at);
    }
    const char *start = v.text.at;
    gn_skip_to_game(&v.text, v.is_all && !v.fault);
    if (v.text.at > start) {
        gn_mark_as_read(&file->text, v.text.at);
        return GOES_ON; /* the text may reach further now */
    }
    if (gn_size(v.text) == 0 && !v.fault) {
        return WAITS;
    }
    if (gn_unread_offset(file) >= limit) {
        return STOPS;
    }
    gn_split_game(v.text, reader->kernel, game);
    bool is_whole = game->end == GN_ENDS_AT_NEXT_GAME ||
                    (game->end == GN_ENDS_WITH_RESULT &&
                     (game->whole.end < v.text.end || !lacks_result(reader)));
    if (game->met_end && !v.fault &&
        (v.sequel == GN_MORE_FOLLOWS || (v.sequel == GN_FILE_FAILS && !is_whole))) {
        return WAITS;
    }
    find_damage(reader, v);
    if (game->fault && !(gn_is_damage(game->fault) && reader->keeps_damaged_games)) {
        return fail(reader, game->fault, game->fault_at);
    }
    return add_game(reader, v);
}

gn_read_status gn_read_pgn(gn_pgn_reader *reader, gn_sequel sequel, int64_t rows, int64_t limit)
{
    gn_pgn_file *file = &reader->file;
    gn_check_text(&file->text, reader->kernel, sequel != GN_MORE_FOLLOWS);
    size_t unread = file->text.end - file->text.start;
    if (sequel == GN_MORE_FOLLOWS &&
        unread < (file->has_begun ? file->wanted : GN_MAX(file->wanted, GN_FORMAT_SAMPLE_MAX))) {
        return GN_READ_ALL;
    }
    step last = GOES_ON;
    while (last == GOES_ON && reader->table.rows < rows) {
        view v = view_of(file, sequel);
        last = file->is_recovering ? recover(reader, v) : read_game(reader, v, limit);
    }
    /* An unfinished game is split again from its start, so that waits until its text has grown. */
    unread = file->text.end - file->text.start;
    file->wanted = last == WAITS ? GN_MIN(unread + unread / 4, GN_GAME_BYTES_MAX) : 0;
    static const gn_read_status statuses[] = {[GOES_ON] = GN_READ_ENOUGH,
                                              [WAITS] = GN_READ_ALL,
                                              [STOPS] = GN_READ_TO_LIMIT,
                                              [FAILS] = GN_READ_FAULT};
    return statuses[last];
}
