/* The words that other programs and sites use for how a game ended, and what each can mean in CGSN.
 * Such a program or site is called a source. The statuses that a word can mean are its
 * candidates. */
#ifndef GN_ENDINGS_H
#define GN_ENDINGS_H

#include "core/lexer/results.h"
#include "core/tokens/status.h"

enum {
    GN_NOT_IN_CGSN = GN_STATUS_COUNT, /* an ending that CGSN has no word for */
    GN_SOURCES_MAX = 32,
};

/* The labels for endings that cannot be narrowed to one status. They are numbered after the
 * statuses. */
typedef enum {
    GN_ABANDONED = GN_STATUS_COUNT,
    GN_UNFINISHED,
    GN_WIN,
    GN_DRAW,
    GN_OTHER,
    GN_LABEL_COUNT,

    /* These are used only in the table. */
    GN_BY_RESULT = GN_LABEL_COUNT, /* the game's result chooses the label */
    GN_OF_VARIANT,                 /* GN_OTHER, for a word that names a variant's own ending */
} gn_label;

typedef struct gn_ending {
    const char *source;
    const char *word; /* "{player}" stands for any name */
    size_t size;
    unsigned candidates; /* a bit for each possible status, and for GN_NOT_IN_CGSN */
    /* A bit for each gn_result that the word allows. Where each player has a code of their own, the
     * results are those for the first player's code. */
    unsigned results;
    gn_label label;
} gn_ending;

/* The table of all words. A source's rows are adjacent, and a pointer to its first row stands for
 * the source. The table ends with a row whose source is NULL. */
extern const gn_ending gn_endings[];

typedef struct {
    int count;
    const char *names[GN_SOURCES_MAX + 1]; /* ends with NULL */
    const gn_ending *first_rows[GN_SOURCES_MAX];
} gn_sources;

void gn_list_sources(gn_sources *out);

int gn_count_words(const gn_ending *source);

bool gn_equal_ignoring_case(gn_text a, gn_text b);

/* Returns the row for a word, or NULL if the source has no such word. Case is ignored, and so are
 * white space, a PGN tag and CSA statements around the word. */
const gn_ending *gn_find_ending(const gn_ending *source, gn_text word);

enum {
    GN_PGN_WORDS_MAX = 80
};

/* Writes a source that has the words of all three sources for PGN's Termination tag. A word that
 * two of them know may mean what it means in either. */
void gn_merge_pgn_sources(gn_ending out[GN_PGN_WORDS_MAX + 1]);

/* Returns the word's candidates, or 0 if the source has no such word. */
unsigned gn_candidates(const gn_ending *source, gn_text word);

/* Returns the only status among the candidates, or the reason why there is not exactly one. */
int gn_only_status(unsigned candidates);

/* Returns the only status that a word can mean, or a reason. Unless `strict` is set, a word that is
 * not found is folded and tried again. */
int gn_read_ending(const gn_ending *source, gn_text word, bool strict);

#endif
