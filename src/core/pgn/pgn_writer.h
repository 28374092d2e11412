/* Prepares a movetext to be written into a PGN file, so that it is read back as it is meant. */
#ifndef GN_PGN_WRITER_H
#define GN_PGN_WRITER_H

#include "splitter.h"

typedef enum {
    GN_FITS,
    GN_ENDS_EARLY, /* it has a tag or a result inside, or its numbers start again */
    GN_NEVER_ENDS, /* a comment or a variation is not closed */
    GN_TOO_LONG_TO_WRITE,
} gn_movetext_fit;

/* The most bytes that gn_write_movetext writes. */
static inline size_t gn_written_size_max(gn_text movetext, gn_text result)
{
    return gn_size(movetext) + gn_size(result) + 64;
}

/* Writes a movetext without the blank lines between its tokens, which end a game for some readers.
 * If no result closes it, it gets `result` if that is one, or else *. Its lines must end with
 * newlines. `scratch` is overwritten. */
gn_movetext_fit gn_write_movetext(gn_text movetext, gn_text result, gn_pgn_game *scratch, char *out,
                                  gn_text *written);

#endif
