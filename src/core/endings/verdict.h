/* What the facts in one row of a table of games say together. */
#ifndef GN_VERDICT_H
#define GN_VERDICT_H

#include "endings.h"
#include "movetext.h"

extern const char *const gn_label_names[GN_LABEL_COUNT - GN_STATUS_COUNT];

/* In shogi, black moves first and no move is marked as a mate. */
bool gn_is_shogi_source(const gn_ending *source);

bool gn_has_code_for_each_player(const gn_ending *source);

/* A gn_result, or GN_INVALID_RESULT. */
int gn_read_result(gn_text text, bool is_shogi);

/* Each is NULL or GN_MISSING if it is not known. */
typedef struct {
    const gn_ending *word;
    const gn_ending *opponent;
    int result;
    int mate;
} gn_facts;

/* Each is GN_MISSING if nothing says. */
typedef struct {
    int8_t status;
    int8_t ending; /* the status, or a gn_label */
    int8_t winner; /* a gn_result, but never GN_NO_RESULT */
} gn_verdict;

/* 0, or the reason why the facts conflict. */
int gn_judge(gn_facts facts, gn_verdict *out);

#endif
