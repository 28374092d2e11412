/* Finds where each game of a PGN file starts and ends, from the lexer's tokens. It plays no move,
 * so it suits any variant. Every line must end with a newline, which a carriage return may precede.
 */
#ifndef GN_SPLITTER_H
#define GN_SPLITTER_H

#include "core/lexer/lexer.h"

enum {
    GN_TAG_NAMES_MAX = 1000,                 /* in one table */
    GN_GAME_TAGS_MAX = 2 * GN_TAG_NAMES_MAX, /* in one game, where a tag may be repeated */
    GN_PGN_LOOKAHEAD = 256, /* the bytes after a game that may bear on where it ends */
};

typedef enum {
    GN_PGN_OK,
    /* These damage one game. */
    GN_PGN_BROKEN_TAG,
    GN_PGN_UNCLOSED_COMMENT,
    GN_PGN_NUL_BYTES,
    GN_PGN_TOO_LONG,
    GN_PGN_CUT_IN_TAG,
    GN_PGN_CUT_IN_CHARACTER,
    GN_PGN_CUT_BEFORE_RESULT,
    /* These end the reading. */
    GN_PGN_NOT_PGN,
    GN_PGN_NOT_UTF8,
    GN_PGN_WIDE_ENCODING,
    GN_PGN_TOO_MANY_TAGS,
    GN_PGN_TAG_NAMED_MOVETEXT,
    GN_PGN_NO_MEMORY,
} gn_pgn_fault;

static inline bool gn_is_damage(gn_pgn_fault fault)
{
    return fault != GN_PGN_OK && fault < GN_PGN_NOT_PGN;
}

typedef enum {
    GN_ENDS_WITH_RESULT,
    GN_ENDS_AT_NEXT_GAME,
    GN_ENDS_WITH_TEXT,  /* the text ran out */
    GN_ENDS_IN_COMMENT, /* `whole` then ends just after the {, and the next game must be sought */
} gn_game_end;

typedef struct {
    gn_text whole;
    gn_text movetext;
    gn_game_end end;
    bool met_end;       /* whether the game might be another if the text went on */
    gn_pgn_fault fault; /* the first */
    const char *fault_at;
    int tag_count;
    gn_tag tags[GN_GAME_TAGS_MAX];
} gn_pgn_game;

/* Passes over white space and comments. Unless `is_all` says that the text ends with the file, it
 * stops before any that might go on. */
void gn_skip_to_game(gn_text *text, bool is_all);

/* Describes the game at the front of a text. `kernel` may be NULL. */
void gn_split_game(gn_text text, const gn_lexer_kernel *kernel, gn_pgn_game *game);

/* The value of a game's Result tag, which is empty if it has none. */
gn_text gn_result_tag_of(const gn_pgn_game *game);

/* What the main line of a game has. */
typedef struct {
    bool has_moves;
    bool has_result; /* as its last word, or else as the first or last word of a closing comment */
} gn_closing;

gn_closing gn_closing_of(const gn_pgn_game *game, const gn_lexer_kernel *kernel);

#endif
