/* The text of a set, which is its members' texts joined by the vocabulary's separator. */
#ifndef GN_SET_TEXT_H
#define GN_SET_TEXT_H

#include "core/base/bits.h"
#include "core/tokens/vocabulary.h"

enum {
    GN_SET_TEXT_MAX = 2048, /* enough bytes for the longest folded spelling of any set */
};

typedef struct {
    gn_bits bits;
    /* After a failure, this is the part that was refused. It points into the text or into
     * `buffer`. */
    gn_text bad_part;
    char buffer[GN_SET_TEXT_MAX];
} gn_set_reading;

/* Reads a set into `out->bits`. Returns 0, or the reason why the text is not a set. */
int gn_read_set(const gn_vocabulary *vocabulary, gn_text text, const gn_options *options,
                gn_set_reading *out);

/* Writes the members in ascending order, without a NUL, and returns the size. Unless `letter` is
 * GN_LETTER_UNKNOWN, the members must be squares, and are written as labels such as "B9". */
size_t gn_format_set(const gn_vocabulary *vocabulary, gn_bits bits, gn_letter letter,
                     char out[GN_SET_TEXT_MAX]);

#endif
