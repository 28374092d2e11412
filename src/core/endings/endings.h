/* Other programs' and sites' words for how a game ended, and what each can mean in CGSN. */
#ifndef GN_ENDINGS_H
#define GN_ENDINGS_H

#include "core/tokens/status.h"

enum {
    GN_UNNAMED = GN_STATUS_COUNT, /* an ending that CGSN has no word for */
    GN_SOURCES_MAX = 32,
};

typedef struct gn_ending {
    const char *source;
    const char *word; /* a leading "{player}" stands for any name */
    size_t size;
    unsigned candidates; /* a bit for each status that it can mean, and one for GN_UNNAMED */
} gn_ending;

/* A source's rows are adjacent, and the source is known by the first. The table ends with NULL. */
extern const gn_ending gn_endings[];

typedef struct {
    int count;
    const char *names[GN_SOURCES_MAX + 1]; /* ends with NULL */
    const gn_ending *firsts[GN_SOURCES_MAX];
} gn_sources;

void gn_list_sources(gn_sources *out);

/* What a word can mean, whatever its case and the white space around it; 0 if the source lacks it.
 */
unsigned gn_candidates(const gn_ending *source, gn_text word);

/* The one status among the candidates, or the reason why there is not exactly one. */
int gn_only_status(unsigned candidates);

/* The same for a cell of a column, which unless `strict` may be spelled as people type. */
int gn_read_ending(const gn_ending *source, gn_text word, bool strict);

#endif
