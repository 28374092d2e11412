#include "game_table.h"

#include "core/columns/input/column.h"

/* Grows a buffer by half or more, so that filling it takes linear time. */
static bool reserve(gn_buffer *buffer, size_t size, const gn_platform *platform)
{
    return size <= buffer->capacity ||
           (size < PTRDIFF_MAX / 2 && platform->resize(buffer, size + size / 2));
}

/* The output must have room for the row. A text that starts at NULL is a missing one. */
static GN_ALWAYS_INLINE bool put_text(gn_output *output, int64_t row, gn_text text,
                                      const gn_platform *platform)
{
    static const char nothing[GN_VIEW_INLINE_MAX];
    if (!text.at) {
        gn_put_null(output, row);
        text = gn_text_of(nothing, 0);
    }
    size_t size = gn_size(text);
    if (!reserve(&output->text, output->text_size + size, platform)) {
        return false;
    }
    gn_append_text(output, row, text.at, size);
    return true;
}

gn_pgn_status gn_open_table(gn_pgn_table *table)
{
    table->movetext = gn_texts_output(table->library);
    return gn_output_reserve(&table->movetext, 0, false, table->platform) ? GN_PGN_GAME
                                                                          : GN_PGN_NO_MEMORY;
}

gn_pgn_status gn_add_column(gn_pgn_table *table, gn_text name)
{
    if (table->column_count == GN_TAG_NAMES_MAX) {
        return GN_PGN_TOO_MANY_TAGS;
    }
    if (gn_is_word(name, "movetext")) {
        return GN_PGN_TAG_NAMED_MOVETEXT;
    }
    gn_tag_column *column = &table->columns[table->column_count++];
    column->output = gn_texts_output(table->library);
    column->name_size = gn_size(name);
    if (!gn_buffer_reserve(&column->name, column->name_size + 1, table->platform) ||
        !gn_output_reserve(&column->output, table->capacity, false, table->platform)) {
        return GN_PGN_NO_MEMORY;
    }
    memcpy(column->name.bytes, name.at, column->name_size);
    for (int64_t row = 0; row < table->rows; row++) {
        put_text(&column->output, row, (gn_text){0}, table->platform); /* which takes no memory */
    }
    return GN_PGN_GAME;
}

static bool make_room_for_row(gn_pgn_table *table)
{
    if (table->rows < table->capacity) {
        return true;
    }
    table->capacity += table->capacity / 2 + 256;
    bool has_room = gn_output_reserve(&table->movetext, table->capacity, false, table->platform);
    for (int i = 0; i < table->column_count && has_room; i++) {
        has_room =
            gn_output_reserve(&table->columns[i].output, table->capacity, false, table->platform);
    }
    return has_room;
}

static bool is_named(const gn_tag_column *column, gn_text name)
{
    return gn_same_text(gn_text_of(column->name.bytes, column->name_size), name);
}

/* Returns `column_count` if no column has the name. */
static int find_column(const gn_pgn_table *table, gn_text name, int guess)
{
    if (guess < table->column_count && is_named(&table->columns[guess], name)) {
        return guess;
    }
    int column = 0;
    while (column < table->column_count && !is_named(&table->columns[column], name)) {
        column++;
    }
    return column;
}

/* Writes the value without the backslash of each \" and \\. */
static gn_text unescape(gn_text value, char *out)
{
    char *end = out;
    while (value.at < value.end) {
        value.at += gn_starts_with(value, "\\\"") || gn_starts_with(value, "\\\\");
        *end++ = *value.at++;
    }
    return (gn_text){out, end};
}

/* Fills `values`. Of two tags with one name, the later counts. */
static gn_pgn_status sort_tags(gn_pgn_table *table, const gn_pgn_game *game)
{
    gn_text all = {game->tags[0].name.at, game->tags[game->tag_count - 1].value.end};
    bool has_escapes = memchr(all.at, '\\', gn_size(all)) != NULL;
    if (has_escapes &&
        !reserve(&table->unescaped, gn_size(all) + GN_VIEW_INLINE_MAX, table->platform)) {
        return GN_PGN_NO_MEMORY;
    }
    for (int i = 0; i < game->tag_count; i++) {
        gn_pgn_tag tag = game->tags[i];
        int column = find_column(table, tag.name, table->guesses[i]);
        table->guesses[i] = (uint16_t)column;
        if (column == table->column_count) {
            if (!table->takes_any_tag) {
                continue;
            }
            gn_pgn_status status = gn_add_column(table, tag.name);
            if (status != GN_PGN_GAME) {
                return status;
            }
        }
        table->values[column] =
            has_escapes ? unescape(tag.value, table->unescaped.bytes + (tag.value.at - all.at))
                        : tag.value;
    }
    return GN_PGN_GAME;
}

gn_pgn_status gn_add_game(gn_pgn_table *table, const gn_pgn_game *game)
{
    if (!make_room_for_row(table)) {
        return GN_PGN_NO_MEMORY;
    }
    gn_pgn_status status = game->tag_count > 0 ? sort_tags(table, game) : GN_PGN_GAME;
    if (status != GN_PGN_GAME) {
        return status;
    }
    bool is_put = put_text(&table->movetext, table->rows, game->movetext, table->platform);
    for (int i = 0; i < table->column_count && is_put; i++) {
        is_put =
            put_text(&table->columns[i].output, table->rows, table->values[i], table->platform);
        table->values[i] = (gn_text){0};
    }
    table->rows += is_put;
    return is_put ? GN_PGN_GAME : GN_PGN_NO_MEMORY;
}

void gn_release_table(gn_pgn_table *table)
{
    for (int i = 0; i < table->column_count; i++) {
        table->platform->release(table->columns[i].name.bytes);
        gn_output_release(&table->columns[i].output, table->platform);
    }
    gn_output_release(&table->movetext, table->platform);
    table->platform->release(table->unescaped.bytes);
}
