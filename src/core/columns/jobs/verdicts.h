/* The job behind columns.endings. A job reads one column, so the columns beside the words are first
 * turned into codes, by the codes job with a parser of facts. */
#ifndef GN_ENDINGS_JOB_H
#define GN_ENDINGS_JOB_H

#include "coder.h"

#include "core/endings/verdict.h"

typedef enum {
    GN_OPPONENT,
    GN_RESULT,
    GN_MOVES,
    GN_FACT_COUNT,
    GN_WORD = GN_FACT_COUNT,
} gn_fact;

/* Its codes are a word's place in its source, what gn_read_result returns, or what gn_encode_moves
 * does. Unless the first bad cell ends the job, a bad one has the code `count`. */
typedef struct {
    gn_cell_parser base;
    const gn_ending *source;
    gn_fact fact;
    int count;
    bool coerce;
} gn_fact_parser;

void gn_fact_parser_init(gn_fact_parser *parser, const gn_ending *source, gn_fact fact,
                         gn_errors errors, const gn_kernel *kernel);

enum {
    GN_VERDICT_FIELDS = 3
};

typedef struct {
    gn_job job;
    gn_fact_parser words;
    const char *codes[GN_FACT_COUNT]; /* an int16 for each of `rows`, or NULL */
    int64_t rows;
    unsigned counts[GN_FACT_COUNT]; /* of the values of each, with missing and bad */
    int cache_size;                 /* a power of two */
    gn_output outputs[GN_VERDICT_FIELDS];
} gn_endings_job;

/* Completes a job whose `words`, `codes` and `rows` are set. */
void gn_endings_job_init(gn_endings_job *job, gn_library library, gn_errors errors);

#endif
