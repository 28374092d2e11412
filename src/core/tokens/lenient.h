/* Helpers for lenient reading (strict=False), which accepts the spellings that people type.
 *
 * A text is first folded: full-width characters and dashes become ASCII, and white space is
 * collapsed. A vocabulary's `scan` then reads the folded text. */
#ifndef GN_LENIENT_H
#define GN_LENIENT_H

#include "core/base/text.h"

/* Returns the ASCII equivalent of a full-width character, a dash or a minus sign. Any other
 * character is returned unchanged. */
uint32_t gn_fold_character(uint32_t character);

/* Removes white space around the text, and the quoting that stops a spreadsheet from converting it,
 * as in '6-4 or ="6-4". */
gn_text gn_unquote(gn_text text);

/* Unquotes `text` and copies it to `buffer` with each character folded. A run of white space
 * becomes one '\n' if it contains a line break, and otherwise one ' '. Returns false if the buffer
 * was too small, in which case `folded` is the part that fitted. */
bool gn_fold(gn_text text, char *buffer, size_t capacity, gn_text *folded);

/* The scanners below work on folded text. */

static inline bool gn_take_space(gn_text *text)
{
    return gn_take_one_of(text, " \n");
}

/* Consumes white space, or one of `marks` with any white space around it. Returns whether it
 * consumed anything. */
bool gn_take_separator(gn_text *text, const char *marks);

/* Consumes '[' or '(' if one comes next, and returns the matching closing bracket, or else 0. Pass
 * the result to gn_take_closing, which returns false if that bracket is missing. */
char gn_take_opening(gn_text *text);
bool gn_take_closing(gn_text *text, char closing);

#endif
