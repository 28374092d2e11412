/* What people type: folding it towards ASCII, and the punctuation that the notations share. */
#ifndef GN_LENIENT_H
#define GN_LENIENT_H

#include "core/base/text.h"

/* The ASCII twin of a full-width character, dash or minus; any other character unchanged. */
uint32_t gn_fold_character(uint32_t character);

/* Drops white space around the text, and what keeps it text in a spreadsheet: '6-4 or ="6-4". */
gn_text gn_unquote(gn_text text);

/* Unquotes `text` and copies it to `buffer` with its characters folded and each run of white
 * space made one ' ', or one '\n' if it breaks the line. False if only a beginning fitted. */
bool gn_fold(gn_text text, char *buffer, size_t capacity, gn_text *folded);

/* The scanners below work on folded text. */

static inline bool gn_take_space(gn_text *text)
{
    return gn_take_one_of(text, " \n");
}

/* Takes white space, one of `marks`, or one with white space around it. */
bool gn_take_separator(gn_text *text, const char *marks);

/* Takes '[' or '(' if it comes next, and returns its partner or 0 for gn_take_closing. */
char gn_take_opening(gn_text *text);
bool gn_take_closing(gn_text *text, char closing);

#endif
