/* Combines the facts about one game (its word for the ending, its result and its moves) into a
 * verdict: how it ended and who won. */
#ifndef GN_VERDICT_H
#define GN_VERDICT_H

#include "endings.h"
#include "summary.h"

extern const char *const gn_label_names[GN_LABEL_COUNT - GN_STATUS_COUNT];

/* In shogi, black moves first and no move is marked as a mate. */
bool gn_is_shogi_source(const gn_ending *source);

bool gn_has_code_for_each_player(const gn_ending *source);

/* Reads a result such as "1-0" or "white". Returns a gn_result, GN_MISSING for a text that says
 * nothing, or GN_INVALID_RESULT. */
int gn_read_result(gn_text text, bool is_shogi);

/* The facts about one game. The first three are NULL or GN_MISSING if they are not known. */
typedef struct {
    const gn_ending *word;
    const gn_ending *opponent;
    int result;
    gn_moves_summary moves;
    bool is_whole_game; /* if so, a result gives it an ending even if it has no word */
} gn_facts;

/* Each field is GN_MISSING if the facts do not determine it. */
typedef struct {
    int8_t status;
    int8_t ending; /* the status, or a gn_label */
    int8_t winner; /* a gn_result, but never GN_NO_RESULT */
} gn_verdict;

/* Writes the verdict. Returns 0, or the reason why the facts conflict. */
int gn_judge(gn_facts facts, gn_verdict *out);

#endif
