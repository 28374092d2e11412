/* A table of games: a column for each tag, and one for the movetext.
 *
 * A column holds only the cells that are there, with the row of each, so a rare tag takes little
 * time and memory. When the table is finished, most columns are spread out over all the rows. */
#ifndef GN_GAME_TABLE_H
#define GN_GAME_TABLE_H

#include "splitter.h"

#include "core/columns/output.h"

enum {
    GN_NAME_SLOTS = 4096, /* a power of two, well above GN_TAG_NAMES_MAX */
};

typedef struct {
    gn_buffer name;
    size_t name_size;
    bool holds_numbers;
    gn_output output;
    gn_buffer rows; /* an int64 for each cell; it is released once the column is spread out */
    int64_t count;
    int64_t capacity;
    gn_text value; /* in the game that is being added, or at NULL */
} gn_tag_column;

typedef struct {
    /* The caller sets these three, and clears the rest. */
    const gn_platform *platform;
    gn_library library;
    bool takes_any_tag; /* a tag that has no column gets one, where it would be ignored */

    int64_t rows;
    gn_tag_column movetext;
    gn_buffer offsets; /* an int64 for each row: where in its file the game starts */
    gn_buffer unescaped;
    int column_count;
    gn_tag_column columns[GN_TAG_NAMES_MAX];
    uint16_t slots[GN_NAME_SLOTS]; /* a hash table of the names: a column's number, from 1 */
} gn_pgn_table;

/* Each of these returns GN_PGN_OK, or a fault that ends the reading. */

gn_pgn_fault gn_open_table(gn_pgn_table *table);

/* No column may have the name already, in any letter case. */
gn_pgn_fault gn_add_column(gn_pgn_table *table, gn_text name);

/* A damaged game gets no movetext. GN_TEXT_PADDING bytes after the game's text must be readable.
 *
 * Unless it is NULL, `memory` holds that text. The table then takes it over to store the movetext
 * in, which spares a copy. */
gn_pgn_fault gn_add_game(gn_pgn_table *table, const gn_pgn_game *game, int64_t offset,
                         gn_buffer *memory);

/* Spreads out the columns, except for rare ones in a table of many. */
gn_pgn_fault gn_finish_table(gn_pgn_table *table);

/* Leaves the table as its caller first set it. */
void gn_clear_table(gn_pgn_table *table);

#endif
