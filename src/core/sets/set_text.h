/* A set as text: its members' texts, joined by the vocabulary's separator. */
#ifndef GN_SET_TEXT_H
#define GN_SET_TEXT_H

#include "core/base/bits.h"
#include "core/tokens/vocabulary.h"

enum {
    GN_SET_TEXT_MAX = 2048, /* bytes that hold any set, in its longest folded spelling */
};

typedef struct {
    gn_bits bits;
    gn_text bad_part; /* after a failure, the part at fault: within the text, or within `buffer` */
    char buffer[GN_SET_TEXT_MAX];
} gn_set_reading;

/* 0, or the reason why the text is no set. */
int gn_read_set(const gn_vocabulary *vocabulary, gn_text text, const gn_options *options,
                gn_set_reading *out);

/* Writes the members in ascending order, without a NUL, and returns the size. With a letter,
 * they are squares and are written as labels. */
size_t gn_format_set(const gn_vocabulary *vocabulary, gn_bits bits, gn_letter letter,
                     char out[GN_SET_TEXT_MAX]);

#endif
