/* PGN files. The games and the faults must be the same with every kernel and wherever the chunks
 * end, and a movetext that the writer accepts must be read back as one game. */
#include "harness.h"
#include "platform.h"

#include "core/kernels/table.h"
#include "core/pgn/pgn_reader.h"
#include "core/pgn/pgn_writer.h"

static bool same_place(gn_text a, gn_text b)
{
    return a.at == b.at && a.end == b.end;
}

static void check_splitter(gn_text text, const gn_lexer_kernel *kernel)
{
    static gn_pgn_game plain;
    static gn_pgn_game quick;
    gn_split_game(text, NULL, &plain);
    gn_split_game(text, kernel, &quick);
    CHECK(plain.end == quick.end && plain.fault == quick.fault);
    CHECK(same_place(plain.whole, quick.whole) && same_place(plain.movetext, quick.movetext));
    CHECK(plain.tag_count == quick.tag_count);
    for (int i = 0; i < plain.tag_count; i++) {
        CHECK(same_place(plain.tags[i].name, quick.tags[i].name));
        CHECK(same_place(plain.tags[i].value, quick.tags[i].value));
    }
}

static gn_pgn_reader *read_in_chunks(gn_text text, const gn_lexer_kernel *kernel, size_t chunk_size,
                                     bool keeps_damaged_games)
{
    gn_pgn_reader *reader = calloc(1, sizeof *reader);
    CHECK(reader != NULL);
    reader->kernel = kernel;
    reader->keeps_damaged_games = keeps_damaged_games;
    reader->table.platform = &turn_taking;
    reader->table.library = GN_FOR_ARROW;
    reader->table.takes_any_tag = true;
    CHECK(gn_open_table(&reader->table) == GN_PGN_OK);
    for (size_t size = 1; size > 0; text.at += size) {
        size = GN_MIN(gn_size(text), chunk_size);
        if (size > 0) {
            char *space = gn_open_chunk(&reader->file.text, size, &turn_taking);
            CHECK(space != NULL);
            memcpy(space, text.at, size);
            gn_add_chunk(&reader->file.text, size);
        }
        gn_sequel sequel = size > 0 ? GN_MORE_FOLLOWS : GN_FILE_ENDS;
        if (gn_read_pgn(reader, sequel, INT64_MAX, INT64_MAX) == GN_READ_FAULT) {
            return reader;
        }
    }
    reader->fault = gn_finish_table(&reader->table);
    return reader;
}

static void release_reader(gn_pgn_reader *reader)
{
    gn_clear_table(&reader->table);
    turn_taking.release(reader->file.text.memory.bytes);
    free(reader);
}

static bool same_bytes(const gn_buffer *a, const gn_buffer *b, size_t size)
{
    return size == 0 || memcmp(a->bytes, b->bytes, size) == 0;
}

static void check_same_column(const gn_tag_column *first, const gn_tag_column *second)
{
    const gn_output *a = &first->output;
    const gn_output *b = &second->output;
    CHECK(first->count == second->count && a->text_size == b->text_size);
    CHECK(same_bytes(&a->text, &b->text, a->text_size));
    CHECK(first->count == 0 || same_bytes(&a->items, &b->items, gn_items_size(a, first->count)));
}

static void check_same_reading(const gn_pgn_reader *a, const gn_pgn_reader *b)
{
    CHECK(a->fault == b->fault && a->table.rows == b->table.rows);
    CHECK(gn_current_line(&a->file.text) == gn_current_line(&b->file.text));
    CHECK(a->table.column_count == b->table.column_count);
    CHECK(
        same_bytes(&a->table.offsets, &b->table.offsets, (size_t)a->table.rows * sizeof(int64_t)));
    check_same_column(&a->table.movetext, &b->table.movetext);
    for (int i = 0; i < a->table.column_count; i++) {
        check_same_column(&a->table.columns[i], &b->table.columns[i]);
    }
}

static void check_file(gn_text text, bool keeps_damaged_games)
{
    gn_pgn_reader *whole =
        read_in_chunks(text, gn_portable_kernel.lexer, SIZE_MAX, keeps_damaged_games);
    CHECK(!keeps_damaged_games || !gn_is_damage(whole->fault));
    const gn_kernel *kernels[GN_KERNELS_MAX];
    for (int k = gn_list_kernels(kernels) - 1; k >= 0; k--) {
        check_splitter(text, kernels[k]->lexer);
        size_t chunk_size = k % 2 ? 1 + gn_size(text) % 13 : 64 + gn_size(text) % 200;
        gn_pgn_reader *parts =
            read_in_chunks(text, kernels[k]->lexer, chunk_size, keeps_damaged_games);
        check_same_reading(whole, parts);
        release_reader(parts);
    }
    release_reader(whole);
}

/* Returns a new text, with a tag before `text` and whole games after it. */
static gn_text among_games(gn_text text)
{
    static const char tag[] = "[Event \"A\"]\n\n";
    static const char game[] = "\n\n[Event \"B\"]\n\n1. e4 { good } *\n";
    enum {
        GAMES = 10
    };
    size_t size = strlen(tag) + gn_size(text) + GAMES * strlen(game);
    char *file = malloc(size);
    CHECK(file != NULL);
    char *at = file;
    for (int i = -2; i < GAMES; i++) {
        gn_text piece = i == -2   ? gn_text_of(tag, strlen(tag))
                        : i == -1 ? text
                                  : gn_text_of(game, strlen(game));
        memcpy(at, piece.at, gn_size(piece));
        at += gn_size(piece);
    }
    return gn_text_of(file, size);
}

static void check_writer(gn_text movetext)
{
    static gn_pgn_game game;
    if (memchr(movetext.at, '\r', gn_size(movetext))) {
        return;
    }
    gn_text result = gn_text_of("1-0", 3);
    char *out = malloc(gn_written_size_max(movetext, result));
    CHECK(out != NULL);
    gn_text written;
    if (gn_write_movetext(movetext, result, &game, out, &written) == GN_FITS) {
        gn_text file = among_games(written);
        gn_split_game(file, NULL, &game);
        CHECK(game.fault == GN_PGN_OK && game.tag_count == 1);
        gn_text rest = {game.whole.end, file.end};
        gn_skip_to_game(&rest, true);
        CHECK(gn_starts_with(rest, "[Event \"B\"]\n\n1. e4 { good }"));
        free((char *)file.at);
    }
    free(out);
}

static void fuzz(gn_text input)
{
    bool keeps_damaged_games = gn_size(input) % 3 != 0;
    check_file(input, keeps_damaged_games);
    gn_text file = among_games(input);
    check_file(file, keeps_damaged_games);
    free((char *)file.at);
    check_writer(input);
}
