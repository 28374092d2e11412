/* Other programs' and sites' words for how a game ended, and what each can mean in CGSN. */
#ifndef GN_ENDINGS_H
#define GN_ENDINGS_H

#include "core/tokens/status.h"

enum {
    GN_NOT_IN_CGSN = GN_STATUS_COUNT, /* an ending that CGSN has no word for */
    GN_SOURCES_MAX = 32,
};

typedef enum {
    GN_FIRST_WON,
    GN_SECOND_WON,
    GN_DRAWN,
    GN_NO_RESULT,
    GN_RESULT_COUNT
} gn_result;

/* What an ending is called where no one status is left. They are numbered after the statuses. */
typedef enum {
    GN_ABANDONED = GN_STATUS_COUNT,
    GN_UNFINISHED,
    GN_WIN,
    GN_DRAW,
    GN_OTHER,
    GN_LABEL_COUNT,
    GN_BY_RESULT = GN_LABEL_COUNT, /* in the table: GN_WIN or GN_DRAW, if the result says which */
} gn_label;

typedef struct gn_ending {
    const char *source;
    const char *word; /* "{player}" stands for any name */
    size_t size;
    unsigned candidates; /* a bit for each status that it can mean, and one for GN_NOT_IN_CGSN */
    unsigned results; /* a bit for each that it allows; a player's own code is the first player's */
    gn_label label;
} gn_ending;

/* A source's rows are adjacent, and the source is known by the first. The table ends with NULL. */
extern const gn_ending gn_endings[];

typedef struct {
    int count;
    const char *names[GN_SOURCES_MAX + 1]; /* ends with NULL */
    const gn_ending *firsts[GN_SOURCES_MAX];
} gn_sources;

void gn_list_sources(gn_sources *out);

int gn_count_words(const gn_ending *source);

bool gn_equal_ignoring_case(gn_text a, gn_text b);

/* The row of a word, whatever its case, and the white space, PGN tag or CSA statements around it.
 * NULL if the source lacks it. */
const gn_ending *gn_find_ending(const gn_ending *source, gn_text word);

/* What such a word can mean, or 0. */
unsigned gn_candidates(const gn_ending *source, gn_text word);

/* The one status among the candidates, or the reason why there is not exactly one. */
int gn_only_status(unsigned candidates);

/* The same for a cell of a column, which unless `strict` may be spelled as people type. */
int gn_read_ending(const gn_ending *source, gn_text word, bool strict);

#endif
