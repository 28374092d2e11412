#include "codes.h"

typedef struct {
    gn_coder coder;
    int16_t codes[GN_BLOCK];
    int16_t mapped[GN_BLOCK];
} job_scratch;

static void prepare(const gn_job *job, void *scratch)
{
    gn_coder_init(&((job_scratch *)scratch)->coder, ((const gn_codes_job *)job)->parser);
}

static void read_range(const gn_job *base, gn_worker *worker, gn_range range)
{
    const gn_codes_job *job = (const gn_codes_job *)base;
    job_scratch *scratch = worker->scratch;
    if (base->output_count == 1 && !base->outputs->format) { /* a plain array needs no copy */
        gn_code_range(&scratch->coder, worker, &range, gn_output_row(base->outputs, range.row));
        return;
    }
    bool any_missing = gn_code_range(&scratch->coder, worker, &range, scratch->codes);
    for (int field = 0; field < base->output_count; field++) {
        for (int i = 0; job->is_mapped[field] && i < range.count; i++) {
            scratch->mapped[i] = job->maps[field][scratch->codes[i] + 1];
        }
        gn_put_numbers(&job->outputs[field], range.row,
                       job->is_mapped[field] ? scratch->mapped : scratch->codes, range.count,
                       any_missing);
    }
}

void gn_codes_job_init(gn_codes_job *job, const gn_cell_parser *parser, gn_errors errors)
{
    job->job = (gn_job){.read = read_range,
                        .prepare = prepare,
                        .scratch_size = sizeof(job_scratch),
                        .cost = 1,
                        .errors = errors,
                        .outputs = job->outputs,
                        .limits_own_ranges = true};
    job->parser = parser;
}

void gn_add_field(gn_codes_job *job, gn_output output, const int16_t *map, int count)
{
    int field = job->job.output_count++;
    assert(field < GN_FIELDS_MAX && count <= GN_CODES_MAX);
    job->outputs[field] = output;
    job->is_mapped[field] = map != NULL;
    if (map) {
        job->maps[field][0] = GN_MISSING;
        memcpy(&job->maps[field][1], map, (size_t)count * sizeof *map);
    }
}

/* Tokens */

static int read_token(const gn_token_parser *parser, const gn_cell *cell)
{
    if (cell->type == GN_CELL_TEXT) {
        int code = parser->source
                       ? gn_read_ending(parser->source, cell->text, parser->options.strict)
                       : gn_read(parser->vocabulary, cell->text, &parser->options);
        return code < 0 && gn_is_blank(cell->text) ? GN_MISSING : code;
    }
    if (cell->type == GN_CELL_NUMBER) {
        return gn_read_number(parser->vocabulary, cell->number, &parser->options);
    }
    return cell->type == GN_CELL_TIME ? GN_SPREADSHEET_DATE : parser->vocabulary->invalid;
}

/* Coercing here and not afterwards keeps a common bad word, such as "draw", on the fast path. */
static int read_cell(const gn_cell_parser *base, const gn_cell *cell)
{
    const gn_token_parser *parser = (const gn_token_parser *)base;
    int code = read_token(parser, cell);
    if (code < 0 && parser->coerce) {
        return GN_MISSING;
    }
    return code == GN_INVALID_STATUS && parser->source ? GN_UNKNOWN_ENDING : code;
}

void gn_token_parser_init(gn_token_parser *parser, const gn_kernel *kernel)
{
    parser->base = (gn_cell_parser){read_cell, parser->source ? NULL : parser->vocabulary, kernel};
}
