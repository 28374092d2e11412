/* The job behind columns.endings. Its inputs are those of a job on games. */
#ifndef GN_ENDINGS_JOB_H
#define GN_ENDINGS_JOB_H

#include "coder.h"
#include "game_job.h"

#include "core/endings/finish.h"
#include "core/endings/verdict.h"

/* The inputs that have few distinct cells, and so are read by coders. */
enum {
    GN_WORD_FACT,
    GN_OPPONENT_FACT,
    GN_RESULT_FACT,
    GN_FACT_COUNT,
};

enum {
    GN_VERDICT_FIELDS = 3
};

/* Its code is a word's place in its source, or a gn_result. A bad cell has the code `count`. */
typedef struct {
    gn_cell_parser base;
    const gn_ending *source;
    int count;
} gn_fact_parser;

typedef struct {
    gn_game_job base;

    /* The options. With no source, the words are those of PGN's Termination tag, which a game's own
     * tags may give, and an unknown one counts as none. */
    const gn_ending *source;
    gn_replay_choice replay;
    bool has_moves;
    bool has_opponents;

    gn_ending pgn_words[GN_PGN_WORDS_MAX + 1];
    gn_fact_parser parsers[GN_FACT_COUNT];
    gn_output outputs[GN_VERDICT_FIELDS];
} gn_endings_job;

/* Completes a job whose options are set. */
void gn_init_endings_job(gn_endings_job *job, gn_library library, gn_errors errors,
                         const gn_kernel *kernel);

#endif
