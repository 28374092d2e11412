/* PGN files. The games and the faults must be the same wherever the chunks end, and the scan for
 * marks must find what a loop over single bytes finds. */
#include "harness.h"
#include "platform.h"

#include "core/pgn/marks.h"
#include "core/pgn/pgn_reader.h"

static void check_marks(gn_text text)
{
    gn_marks marks = gn_start_marks(text);
    for (const char *at = text.at; at < text.end; at++) {
        if (gn_is_mark((uint8_t)*at, (uint8_t)(at + 1 < text.end ? at[1] : 0))) {
            CHECK(gn_take_mark(&marks) == at);
        }
    }
    CHECK(gn_take_mark(&marks) == NULL);
}

static bool same_game(const gn_pgn_game *a, const gn_pgn_game *b, const char *file,
                      const char *copy)
{
    return a->tag_count == b->tag_count && a->end == b->end && a->start - file == b->start - copy &&
           gn_same_text(a->movetext, b->movetext);
}

/* Given any prefix of the file, the splitter either asks for more, or gives the final answer. */
static void check_prefixes(gn_text text)
{
    static gn_pgn_game whole;
    static gn_pgn_game part;
    gn_text rest = text;
    gn_pgn_status status = gn_split_game(&rest, true, true, &whole);
    CHECK(status != GN_PGN_NEEDS_MORE && (status != GN_PGN_GAME || rest.at > text.at));
    for (size_t size = 0; size <= gn_size(text); size += 1 + size / 40) {
        char *copy = exact_copy(text.at, size);
        gn_text prefix = gn_text_of(copy, size);
        gn_pgn_status early = gn_split_game(&prefix, false, true, &part);
        CHECK(early == GN_PGN_NEEDS_MORE || early == status);
        CHECK(early != GN_PGN_GAME ||
              (prefix.at - copy == rest.at - text.at && same_game(&whole, &part, text.at, copy)));
        free(copy);
    }
}

static gn_pgn_status read_in_chunks(gn_pgn_reader *reader, gn_text text, size_t chunk_size)
{
    CHECK(gn_open_table(&reader->table) == GN_PGN_GAME);
    gn_pgn_status status = GN_PGN_NEEDS_MORE;
    while (status == GN_PGN_NEEDS_MORE) {
        gn_text chunk = gn_text_of(text.at, GN_MIN(gn_size(text), chunk_size));
        text.at = chunk.end;
        CHECK(gn_feed_pgn(reader, chunk));
        status = gn_read_pgn(reader, gn_size(chunk) == 0, INT64_MAX);
    }
    return status;
}

static bool same_bytes(const gn_buffer *a, const gn_buffer *b, size_t size)
{
    return size == 0 || memcmp(a->bytes, b->bytes, size) == 0;
}

static void check_same_column(const gn_output *a, const gn_output *b, int64_t rows)
{
    CHECK(a->text_size == b->text_size && same_bytes(&a->text, &b->text, a->text_size));
    CHECK(same_bytes(&a->items, &b->items, gn_items_size(a, rows)));
    CHECK(same_bytes(&a->nulls, &b->nulls, gn_nulls_size(a, rows)));
}

static void check_chunks(gn_text text)
{
    gn_pgn_reader *readers = calloc(2, sizeof *readers);
    CHECK(readers != NULL);
    for (int i = 0; i < 2; i++) {
        readers[i].table.platform = &turn_taking;
        readers[i].table.library = gn_size(text) % 2 ? GN_FOR_ARROW : GN_FOR_POLARS;
        readers[i].table.takes_any_tag = true;
    }
    CHECK(read_in_chunks(&readers[0], text, SIZE_MAX) ==
          read_in_chunks(&readers[1], text, 1 + gn_size(text) % 13));
    const gn_pgn_table *a = &readers[0].table;
    const gn_pgn_table *b = &readers[1].table;
    CHECK(readers[0].progress.lines == readers[1].progress.lines);
    CHECK(readers[0].progress.last_line == readers[1].progress.last_line);
    CHECK(a->rows == b->rows && a->column_count == b->column_count);
    check_same_column(&a->movetext, &b->movetext, a->rows);
    for (int i = 0; i < a->column_count; i++) {
        check_same_column(&a->columns[i].output, &b->columns[i].output, a->rows);
    }
    gn_release_pgn_reader(&readers[0]);
    gn_release_pgn_reader(&readers[1]);
    free(readers);
}

static void fuzz(gn_text input)
{
    check_marks(input);
    check_prefixes(input);
    check_chunks(input);
}
