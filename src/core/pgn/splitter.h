/* Finds where each game of a PGN file starts and ends. It plays no move, so it suits any variant.
 *
 * A caller that has only part of the file is told when the answer could depend on the rest. So the
 * games are the same wherever a chunk ends. Lines must end with \n. */
#ifndef GN_SPLITTER_H
#define GN_SPLITTER_H

#include "core/base/text.h"

enum {
    GN_TAG_NAMES_MAX = 1000,                 /* in one table */
    GN_GAME_TAGS_MAX = 2 * GN_TAG_NAMES_MAX, /* in one game, where a tag may be repeated */
};

typedef enum {
    GN_PGN_GAME,
    GN_PGN_NEEDS_MORE,
    GN_PGN_END,
    /* The rest are faults. */
    GN_PGN_NOT_PGN,
    GN_PGN_BROKEN_TAG,
    GN_PGN_UNCLOSED_COMMENT,
    GN_PGN_TOO_LONG,
    GN_PGN_TOO_MANY_TAGS,
    GN_PGN_TAG_NAMED_MOVETEXT,
    GN_PGN_NO_MEMORY,
} gn_pgn_status;

typedef enum {
    GN_ENDS_WITH_RESULT,
    GN_ENDS_WITHOUT_RESULT,
    GN_ENDS_INSIDE_TAG, /* only the last game of a file can end in this way or the next */
    GN_ENDS_INSIDE_COMMENT,
} gn_game_end;

typedef struct {
    gn_text name;
    gn_text value; /* with its backslashes */
} gn_pgn_tag;

typedef struct {
    gn_text movetext;
    gn_game_end end;
    const char *start; /* of the game; or of its fault, or of the tag or comment that it ends in */
    int tag_count;
    gn_pgn_tag tags[GN_GAME_TAGS_MAX];
} gn_pgn_game;

/* Takes the next game from the front of `text`. `is_all` says that the text reaches the end of the
 * file, and `is_first` that no game came before it. With GN_PGN_NEEDS_MORE, it has taken only what
 * lies between games, and must be called again with a longer text. */
gn_pgn_status gn_split_game(gn_text *text, bool is_all, bool is_first, gn_pgn_game *game);

#endif
