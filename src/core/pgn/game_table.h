/* A table of games: a column of text for each tag, and one for the movetext. */
#ifndef GN_GAME_TABLE_H
#define GN_GAME_TABLE_H

#include "splitter.h"

#include "core/columns/output.h"

typedef struct {
    gn_buffer name;
    size_t name_size;
    gn_output output;
} gn_tag_column;

typedef struct {
    /* The caller sets these three, and clears the rest. */
    const gn_platform *platform;
    gn_library library;
    bool takes_any_tag; /* a tag that has no column gets one, where it would be ignored */

    int64_t rows;
    int64_t capacity; /* in rows */
    int column_count;
    gn_output movetext;
    gn_buffer unescaped;
    gn_tag_column columns[GN_TAG_NAMES_MAX];
    gn_text values[GN_TAG_NAMES_MAX]; /* of the game that is being added; NULL if it has none */
    /* The column of the first tag of the game before, of its second, and so on. */
    uint16_t guesses[GN_GAME_TAGS_MAX];
} gn_pgn_table;

/* Each of these returns GN_PGN_GAME, or a fault. */
gn_pgn_status gn_open_table(gn_pgn_table *table);
gn_pgn_status gn_add_column(gn_pgn_table *table, gn_text name);

/* GN_VIEW_INLINE_MAX bytes after the game's text must be readable. */
gn_pgn_status gn_add_game(gn_pgn_table *table, const gn_pgn_game *game);

void gn_release_table(gn_pgn_table *table);

#endif
