/* The job behind encode, categorical, fields and problems: a code for each cell, and outputs that
 * are functions of the code. */
#ifndef GN_CODES_JOB_H
#define GN_CODES_JOB_H

#include "coder.h"

#include "core/endings/endings.h"
#include "core/tokens/pin.h"

enum {
    GN_FIELDS_MAX = 5,
    GN_CODES_MAX = GN_PIN_COUNT,
};

typedef struct {
    gn_job job;
    const gn_cell_parser *parser;
    gn_output outputs[GN_FIELDS_MAX];
    bool is_mapped[GN_FIELDS_MAX];
    int16_t maps[GN_FIELDS_MAX][1 + GN_CODES_MAX]; /* from a code plus one */
} gn_codes_job;

void gn_codes_job_init(gn_codes_job *job, const gn_cell_parser *parser, gn_errors errors);

/* Adds an output of `map[code]` for each of `count` codes, or with no map, of the code itself. */
void gn_add_field(gn_codes_job *job, gn_output output, const int16_t *map, int count);

/* Cells that are one vocabulary's tokens, or with a source, its words for statuses. */
typedef struct {
    gn_cell_parser base;
    const gn_vocabulary *vocabulary;
    gn_options options;
    const gn_ending *source;
    bool coerce;
} gn_token_parser;

/* Completes a parser whose other fields are set. */
void gn_token_parser_init(gn_token_parser *parser, const gn_kernel *kernel);

#endif
