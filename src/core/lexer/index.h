/* The part of the lexer that reads 64 bytes at a time. Each kernel has these functions, which
 * kernels/lexer_vector.h describes. They take only ordinary text, and leave the rest to lexer.c.
 *
 * Ordinary text has words, move numbers, annotations and comments in braces. It has no tag, no
 * variation and no other kind of comment. */
#ifndef GN_INDEX_H
#define GN_INDEX_H

#include "core/base/text.h"

enum {
    GN_LEXER_BLOCK = 64,
    GN_INDEX_FULL = 384, /* no block is begun with this many places listed */
};

/* Places in a text, as bytes from its start. */
typedef struct {
    int count;
    uint16_t places[GN_INDEX_FULL + GN_LEXER_BLOCK + 8];
} gn_index;

/* A run of ordinary text at the front of a text. */
typedef struct {
    size_t size; /* it ends between two tokens, and may be empty */
    size_t seen; /* no longer run was found up to here, so it is no use to look again before */
} gn_run;

typedef struct {
    /* This run also ends before anything that may be a result, a ) or a blank line. */
    gn_run (*skip_moves)(gn_text text);

    /* This one also ends before a number that is no move number, and before the 1. of a
     * first move. It lists each place where something follows white space, a comment or a move
     * number, and on request the two braces of each comment. */
    gn_run (*index_moves)(gn_text text, bool lists_comments, gn_index *out);

    /* Lists the brackets, quotes, backslashes and newlines of some whole blocks at the front of a
     * text. It stops after a block that has a blank line. */
    void (*index_tags)(gn_text text, gn_index *out);

    /* Returns the size of some whole blocks at the front of a text that are ASCII, and have no NUL
     * and no carriage return without its newline. Their newlines are added to `lines`. */
    size_t (*skip_plain_text)(gn_text text, int64_t *lines);
} gn_lexer_kernel;

#endif
