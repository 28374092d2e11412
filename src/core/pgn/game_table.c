#include "game_table.h"

#include "core/columns/input/column.h"

enum {
    ALWAYS_SPREAD = 48, /* columns */
    RARE = 32, /* a later column is left as it is if it has a cell in fewer than one of this many
                  rows */
};

static const char *const number_tags[] = {"WhiteElo",        "BlackElo", "WhiteRatingDiff",
                                          "BlackRatingDiff", "PlyCount", NULL};

/* Grows a buffer by half or more, so that filling it takes linear time. */
static bool reserve(gn_buffer *buffer, size_t size, const gn_platform *platform)
{
    return size <= buffer->capacity ||
           (size < PTRDIFF_MAX / 2 && platform->resize(buffer, size + size / 2));
}

/* Names */

/* Names that differ only in their letter case have the same hash. */
static size_t hash_name(gn_text name)
{
    const uint8_t *at = (const uint8_t *)name.at;
    size_t size = gn_size(name);
    uint64_t hash = size;
    if (size >= 8) {
        const uint64_t cases = 0x2020202020202020U;
        hash += (gn_load_little_endian(at) | cases) * 31 +
                (gn_load_little_endian(at + size - 8) | cases);
    } else if (size >= 4) {
        hash += (gn_load(name.at, 4) << 32 | gn_load(name.end - 4, 4)) | 0x2020202020202020U;
    } else if (size > 0) {
        hash += (uint64_t)(at[0] << 16 | at[size / 2] << 8 | at[size - 1] | 0x202020) << 8;
    }
    return (size_t)(hash * 0x9E3779B97F4A7C15U >> 40) % GN_NAME_SLOTS;
}

/* The slot that has a name's column, or else the free one where it belongs. */
static uint16_t *find_slot(gn_pgn_table *table, gn_text name)
{
    for (size_t i = hash_name(name);; i = (i + 1) % GN_NAME_SLOTS) {
        if (table->slots[i] == 0) {
            return &table->slots[i];
        }
        const gn_tag_column *column = &table->columns[table->slots[i] - 1];
        gn_text known = gn_text_of(column->name.bytes, column->name_size);
        if (gn_same_text(known, name) || gn_same_text_in_any_case(known, name)) {
            return &table->slots[i];
        }
    }
}

static gn_pgn_fault open_column(gn_pgn_table *table, gn_tag_column *column)
{
    column->output = column->holds_numbers ? gn_integers_output(table->library, sizeof(int32_t))
                                           : gn_texts_output(table->library);
    return gn_output_reserve(&column->output, 0, false, table->platform) ? GN_PGN_OK
                                                                         : GN_PGN_NO_MEMORY;
}

gn_pgn_fault gn_open_table(gn_pgn_table *table)
{
    return open_column(table, &table->movetext);
}

gn_pgn_fault gn_add_column(gn_pgn_table *table, gn_text name)
{
    if (table->column_count == GN_TAG_NAMES_MAX) {
        return GN_PGN_TOO_MANY_TAGS;
    }
    if (gn_is_word(name, "movetext")) {
        return GN_PGN_TAG_NAMED_MOVETEXT;
    }
    gn_tag_column *column = &table->columns[table->column_count++];
    if (!gn_buffer_reserve(&column->name, gn_size(name) + 1, table->platform)) {
        return GN_PGN_NO_MEMORY;
    }
    memcpy(column->name.bytes, name.at, column->name_size = gn_size(name));
    *find_slot(table, name) = (uint16_t)table->column_count;
    for (const char *const *number = number_tags; *number; number++) {
        column->holds_numbers |= gn_is_word_in_any_case(name, *number);
    }
    return open_column(table, column);
}

/* Cells */

/* Makes room for one more cell, and notes that it is in the table's next row. */
static GN_ALWAYS_INLINE bool open_cell(const gn_pgn_table *table, gn_tag_column *column)
{
    if (!GN_LIKELY(column->count < column->capacity)) {
        int64_t capacity = 2 * column->capacity + 16;
        if (!gn_output_reserve(&column->output, capacity, false, table->platform) ||
            !gn_buffer_reserve(&column->rows, (size_t)capacity * sizeof(int64_t),
                               table->platform)) {
            return false;
        }
        column->capacity = capacity;
    }
    ((int64_t *)column->rows.bytes)[column->count] = table->rows;
    return true;
}

static GN_ALWAYS_INLINE bool put_text(const gn_pgn_table *table, gn_tag_column *column,
                                      gn_text text)
{
    gn_output *output = &column->output;
    if (!open_cell(table, column) ||
        !reserve(&output->text, output->text_size + gn_size(text), table->platform)) {
        return false;
    }
    gn_append_text(output, column->count++, text.at, gn_size(text));
    return true;
}

/* A value that starts with no number that fits gets no cell. */
static bool put_number(const gn_pgn_table *table, gn_tag_column *column, gn_text text)
{
    text = gn_trim(text);
    bool is_negative = gn_take(&text, '-') || gn_take_prefix(&text, "−");
    text.at += !is_negative && gn_peek(text) == '+';
    int64_t number = gn_is_digit(gn_peek(text)) ? 0 : INT64_MAX;
    for (; number <= INT32_MAX && gn_is_digit(gn_peek(text)); text.at++) {
        number = number * 10 + (*text.at - '0');
    }
    if (number - is_negative > INT32_MAX || gn_is_digit(gn_peek(text))) {
        return true;
    }
    if (!open_cell(table, column)) {
        return false;
    }
    *(int32_t *)gn_output_row(&column->output, column->count++) =
        (int32_t)(is_negative ? -number : number);
    return true;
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

static bool put_value(gn_pgn_table *table, gn_tag_column *column, bool may_have_escapes)
{
    gn_text value = column->value;
    if (may_have_escapes) {
        if (!reserve(&table->unescaped, gn_size(value) + GN_VIEW_INLINE_MAX, table->platform)) {
            return false;
        }
        value = unescape(value, table->unescaped.bytes);
    }
    return column->holds_numbers ? put_number(table, column, value)
                                 : put_text(table, column, value);
}

/* Of two tags with one name, the later counts. */
static gn_pgn_fault put_tags(gn_pgn_table *table, const gn_pgn_game *game)
{
    gn_tag_column *filled[GN_TAG_NAMES_MAX];
    int count = 0;
    for (const gn_tag *tag = game->tags; tag < game->tags + game->tag_count; tag++) {
        const uint16_t *slot = find_slot(table, tag->name);
        gn_pgn_fault fault =
            !*slot && table->takes_any_tag ? gn_add_column(table, tag->name) : GN_PGN_OK;
        if (fault) {
            return fault;
        }
        if (*slot) {
            gn_tag_column *column = &table->columns[*slot - 1];
            if (!column->value.at) {
                filled[count++] = column;
            }
            column->value = tag->value;
        }
    }
    gn_text all = {game->whole.at, game->tags[game->tag_count - 1].value.end};
    bool may_have_escapes = memchr(all.at, '\\', gn_size(all)) != NULL;
    for (int i = 0; i < count; i++) {
        if (!put_value(table, filled[i], may_have_escapes)) {
            return GN_PGN_NO_MEMORY;
        }
        filled[i]->value = (gn_text){0};
    }
    return GN_PGN_OK;
}

/* Copies a text without its carriage returns, and returns its new size. `out` may lie before it. */
static size_t copy_lines(gn_text text, char *out)
{
    size_t size = 0;
    while (text.at < text.end) {
        const char *stop = memchr(text.at, '\r', gn_size(text));
        size_t part = (size_t)((stop ? stop : text.end) - text.at);
        memmove(out + size, text.at, part);
        size += part;
        text.at += part + (stop != NULL);
    }
    return size;
}

/* Moves a movetext within its own memory to where it belongs, and the earlier ones in before it. */
static size_t adopt_memory(gn_output *output, gn_text text, gn_buffer *memory,
                           const gn_platform *platform)
{
    size_t size = copy_lines(text, memory->bytes);
    if (output->text_size > 0) {
        memmove(memory->bytes + output->text_size, memory->bytes, size);
        memcpy(memory->bytes, output->text.bytes, output->text_size);
    }
    platform->release(output->text.bytes);
    output->text = *memory;
    *memory = (gn_buffer){0};
    return size;
}

static bool put_movetext(gn_pgn_table *table, gn_text text, gn_buffer *memory)
{
    gn_tag_column *column = &table->movetext;
    gn_output *output = &column->output;
    size_t needed = output->text_size + gn_size(text) + GN_VIEW_INLINE_MAX;
    size_t place = memory ? (size_t)(text.at - memory->bytes) : 0;
    if (!open_cell(table, column) || !(memory ? gn_buffer_reserve(memory, needed, table->platform)
                                              : reserve(&output->text, needed, table->platform))) {
        return false;
    }
    size_t size = memory ? adopt_memory(output, gn_text_of(memory->bytes + place, gn_size(text)),
                                        memory, table->platform)
                         : copy_lines(text, output->text.bytes + output->text_size);
    gn_append_written_text(output, column->count++, size);
    return true;
}

gn_pgn_fault gn_add_game(gn_pgn_table *table, const gn_pgn_game *game, int64_t offset,
                         gn_buffer *memory)
{
    gn_pgn_fault fault = game->tag_count > 0 ? put_tags(table, game) : GN_PGN_OK;
    if (fault) {
        return fault;
    }
    if (!reserve(&table->offsets, (size_t)(table->rows + 1) * sizeof offset, table->platform) ||
        (!game->fault && !put_movetext(table, game->movetext, memory))) {
        return GN_PGN_NO_MEMORY;
    }
    ((int64_t *)table->offsets.bytes)[table->rows++] = offset;
    return GN_PGN_OK;
}

/* Finishing */

/* Moves each cell to its row, from the last, and makes the other rows null. */
static bool spread(const gn_pgn_table *table, gn_tag_column *column)
{
    gn_output *output = &column->output;
    if (!gn_output_reserve(output, table->rows, false, table->platform)) {
        return false;
    }
    const int64_t *rows = (const int64_t *)column->rows.bytes;
    bool has_ends =
        output->form == GN_FORM_OFFSETS; /* a null then ends where the cell before does */
    for (int64_t row = table->rows - 1, cell = column->count - 1; row > cell; row--) {
        bool is_null = cell < 0 || rows[cell] != row;
        void *item = gn_output_row(output, row + has_ends);
        if (is_null && !has_ends) {
            memset(item, 0, output->size);
        } else {
            memcpy(item, gn_output_row(output, cell + has_ends), output->size);
        }
        if (is_null) {
            gn_put_null(output, row);
        }
        cell -= !is_null;
    }
    table->platform->release(column->rows.bytes);
    column->rows = (gn_buffer){0};
    column->count = table->rows;
    return true;
}

gn_pgn_fault gn_finish_table(gn_pgn_table *table)
{
    bool has_memory = spread(table, &table->movetext);
    for (int i = 0; i < table->column_count && has_memory; i++) {
        gn_tag_column *column = &table->columns[i];
        if (i < ALWAYS_SPREAD || column->holds_numbers || column->count >= table->rows / RARE) {
            has_memory = spread(table, column);
        }
    }
    return has_memory ? GN_PGN_OK : GN_PGN_NO_MEMORY;
}

static void release_column(gn_tag_column *column, const gn_platform *platform)
{
    platform->release(column->name.bytes);
    platform->release(column->rows.bytes);
    gn_output_release(&column->output, platform);
    *column = (gn_tag_column){.count = 0};
}

void gn_clear_table(gn_pgn_table *table)
{
    while (table->column_count > 0) {
        release_column(&table->columns[--table->column_count], table->platform);
    }
    release_column(&table->movetext, table->platform);
    table->platform->release(table->offsets.bytes);
    table->platform->release(table->unescaped.bytes);
    table->offsets = table->unescaped = (gn_buffer){0};
    table->rows = 0;
    memset(table->slots, 0, sizeof table->slots);
}
