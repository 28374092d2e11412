/* The one lexer of PGN. It knows what a tag, a comment, a variation and a result are, but no rule
 * of chess. It passes over white space, move numbers, annotations and escaped lines. It takes time
 * in proportion to the text, and no memory. */
#ifndef GN_LEXER_H
#define GN_LEXER_H

#include "results.h"
#include "tags.h"

enum {
    GN_GAME_BYTES_MAX = 16 << 20,
};

typedef enum {
    GN_TOKEN_WORD,      /* a move, or else text that the lexer does not know */
    GN_TOKEN_RESULT,    /* what gn_take_result takes, or the lexer's own `result` */
    GN_TOKEN_TAG,       /* its text is the whole tag, which gn_take_tag reads */
    GN_TOKEN_OPEN,      /* the ( of a variation */
    GN_TOKEN_CLOSE,     /* its ) */
    GN_TOKEN_UNMATCHED, /* its text starts at a bracket that is not closed, or was not opened */
    GN_TOKEN_END,
    /* The rest may stand between any two moves. */
    GN_TOKEN_COMMENT,    /* its text is what stands between the braces, or after the ; */
    GN_TOKEN_NUMBER_ONE, /* the 1. with which a game begins */
    GN_TOKEN_NOVELTY,    /* an N after a move, which might also be a knight apart from its square */
} gn_token_type;

typedef struct {
    gn_token_type type;
    gn_text text; /* a word ends before any +, #, ! or ?, which the next call passes over */
} gn_token;

static inline bool gn_is_aside(gn_token token)
{
    return token.type >= GN_TOKEN_COMMENT;
}

typedef struct {
    gn_text text;                  /* what is not read yet */
    const char *start;             /* of the whole text, which is the start of a line */
    const gn_lexer_kernel *kernel; /* with NULL, all text is read a character at a time */
    const char *seen;              /* how far the kernel has looked */
    gn_text result;    /* the game's Result, if known: as the last word, it is never a move */
    bool expects_tags; /* only then does a tag other than Event need no quotes */
    bool met_end;      /* whether a token might have been another if the text went on */
    int last_number;   /* the last move number that gn_lex passed over, or 0 */
} gn_lexer;

static inline gn_lexer gn_start_lexer(gn_text text, const gn_lexer_kernel *kernel)
{
    return (gn_lexer){.text = text, .start = text.at, .seen = text.at, .kernel = kernel};
}

/* Takes the next token, at any depth of variations. */
gn_token gn_lex(gn_lexer *lexer);

/* For a caller that has no use for ordinary text, as index.h describes it. */
static inline gn_token gn_lex_unusual(gn_lexer *lexer)
{
    if (lexer->kernel && lexer->text.at >= lexer->seen) {
        gn_run run = lexer->kernel->skip_moves(lexer->text);
        lexer->seen = lexer->text.at + run.seen;
        lexer->text.at += run.size;
    }
    return gn_lex(lexer);
}

/* Takes the comment at the front of a text that starts with {, ; or %. A comment that holds both
 * another { and the start of a game, such as a line of tags, has run into the next game. It is then
 * GN_TOKEN_UNMATCHED, as it is if the text ends first. */
gn_token gn_take_comment(gn_text *text);

/* Takes a result, unless it is part of a longer word, as in 1-0-0 or the drop P*5e. Returns its
 * gn_result, or -1. */
int gn_take_whole_result(gn_text *text);

enum {
    GN_GAME_SEAM_MAX = 64 /* the bytes that the next function looks at */
};

/* If a text starts with a space, a result, a blank line and the number 1, this is where that number
 * is. Otherwise it is NULL. */
const char *gn_next_game_without_tags(gn_text text);

/* For what follows a result. It passes over comments alone, and gives anything else as a word. */
gn_token gn_skip_comments(gn_lexer *lexer);

#endif
