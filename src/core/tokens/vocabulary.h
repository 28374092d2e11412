/* A vocabulary is a finite notation: `count` values, each with an index and a canonical text.
 * Values, sets and columns all read through this one descriptor. */
#ifndef GN_VOCABULARY_H
#define GN_VOCABULARY_H

#include "core/base/reason.h"
#include "core/base/text.h"

enum {
    GN_TOKEN_MAX = 16, /* enough bytes for any canonical text */
    GN_NUMBERINGS_MAX = 2,
};

/* Which coordinate the letter of a label such as "B9" names. */
typedef enum {
    GN_LETTER_UNKNOWN,
    GN_LETTER_ROW,
    GN_LETTER_COL,
} gn_letter;

/* One way of writing values as whole numbers. */
typedef struct {
    const char *name; /* as given to numbers= */
    int (*index_of)(int64_t number);
    const char *expected;
} gn_numbering;

typedef struct gn_vocabulary {
    /* What messages call one value, such as "tile". */
    const char *noun;
    int count;
    gn_reason invalid;
    const char *expected; /* completes "expected ..." in a message */
    /* For JSON schemas: a regular expression for the exact notation, and one text in it. */
    const char *pattern;
    const char *example;

    /* Reads the exact notation. Returns an index, or `invalid`. */
    int (*parse)(gn_text text);
    /* Writes the canonical text, without a NUL, and returns its size. */
    size_t (*format)(int index, char *out);
    /* Consumes one value, in any spelling that people type, from the front of a folded text (see
     * lenient.h). Returns an index or a reason. */
    int (*scan)(gn_text *folded, gn_letter letter);

    /* The remaining fields may be NULL. `parse_label` reads an exact label such as "B9". */
    int (*parse_label)(gn_text text, gn_letter letter);
    const gn_numbering *numberings;    /* ends with a NULL name */
    const char *number_meanings;       /* says why a number alone is ambiguous */
    const char *separator;             /* between the members of a set; NULL if it has no sets */
    const struct gn_vocabulary *wider; /* has all of these values and more; messages suggest it */
} gn_vocabulary;

typedef struct {
    bool strict;
    gn_letter letter;
    const gn_numbering *numbers; /* one of the vocabulary's, or NULL */
} gn_options;

/* Returns the index of the value that the text names, or the reason why it names none. */
int gn_read(const gn_vocabulary *vocabulary, gn_text text, const gn_options *options);

/* The same for a number, which has a meaning only if the options give a numbering. */
int gn_read_number(const gn_vocabulary *vocabulary, int64_t number, const gn_options *options);

#endif
