/* PGN's tags, such as [Site "Oslo"]. */
#ifndef GN_TAGS_H
#define GN_TAGS_H

#include "index.h"

typedef struct {
    gn_text name;
    gn_text value; /* with its backslashes */
} gn_tag;

/* What was found at the front of a text. */
enum {
    GN_IS_TAG = 1,
    GN_IS_UNQUOTED = 2,
    GN_MET_END = 4, /* if the text went on, the answer might differ */
};

/* Takes a tag from the front of a text, if there is one. Its value must be on one line. Returns
 * some of the bits above. */
unsigned gn_take_tag(gn_text *text, gn_tag *out);

/* Whether a text starts with a whole tag whose value has its quotes. */
static inline bool gn_starts_with_tag(gn_text text)
{
    return (gn_take_tag(&text, &(gn_tag){.name = {0}}) & (GN_IS_TAG | GN_IS_UNQUOTED)) == GN_IS_TAG;
}

/* Whether a text starts with `[Event "`, in any letter case. That is where a game usually starts.
 */
bool gn_starts_with_event(gn_text text);

/* Takes up to `most` tags that each fill a line and have no backslash, with the newlines between
 * them. gn_take_tag would read them alike. Returns how many it took. */
int gn_take_ordinary_tags(const gn_lexer_kernel *kernel, gn_text *text, gn_tag *out, int most);

#endif
