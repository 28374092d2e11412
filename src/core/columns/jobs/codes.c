#include "codes.h"

typedef struct {
    gn_coder coder;
    int16_t codes[GN_BLOCK];
    int16_t mapped[GN_BLOCK];
} workspace;

static void prepare(const gn_job *job, void *scratch)
{
    gn_coder_init(&((workspace *)scratch)->coder, ((const gn_codes_job *)job)->book);
}

static void read_range(const gn_job *base, gn_worker *worker, gn_range range)
{
    const gn_codes_job *job = (const gn_codes_job *)base;
    workspace *own = worker->scratch;
    if (base->output_count == 1 && !base->outputs->format) { /* a plain array needs no copy */
        gn_code_range(&own->coder, worker, range, gn_output_row(base->outputs, range.row));
        return;
    }
    bool any_missing = gn_code_range(&own->coder, worker, range, own->codes);
    for (int field = 0; field < base->output_count; field++) {
        for (int i = 0; job->is_mapped[field] && i < range.count; i++) {
            own->mapped[i] = job->maps[field][own->codes[i] + 1];
        }
        gn_put_numbers(&job->outputs[field], range.row,
                       job->is_mapped[field] ? own->mapped : own->codes, range.count, any_missing);
    }
}

void gn_codes_job_init(gn_codes_job *job, const gn_codebook *book, gn_errors errors)
{
    job->job = (gn_job){read_range, prepare, sizeof(workspace), 1, errors, job->outputs, 0};
    job->book = book;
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

static int read_token(const gn_token_book *book, const gn_cell *cell)
{
    if (cell->type == GN_CELL_TEXT) {
        int code = book->source ? gn_read_ending(book->source, cell->text, book->options.strict)
                                : gn_read(book->vocabulary, cell->text, &book->options);
        return code < 0 && gn_is_blank(cell->text) ? GN_MISSING : code;
    }
    if (cell->type == GN_CELL_NUMBER) {
        return gn_read_number(book->vocabulary, cell->number, &book->options);
    }
    return cell->type == GN_CELL_TIME ? GN_SPREADSHEET_DATE : book->vocabulary->invalid;
}

/* Coercing here and not afterwards keeps a common bad word, such as "draw", on the fast path. */
static int read_cell(const gn_codebook *base, const gn_cell *cell)
{
    const gn_token_book *book = (const gn_token_book *)base;
    int code = read_token(book, cell);
    if (code < 0 && book->coerce) {
        return GN_MISSING;
    }
    return code == GN_INVALID_STATUS && book->source ? GN_UNKNOWN_ENDING : code;
}

void gn_token_book_init(gn_token_book *book, const gn_kernel *kernel)
{
    book->book = (gn_codebook){read_cell, book->source ? NULL : book->vocabulary, kernel};
}
