#include "masks.h"

#include "core/sets/set_text.h"

/* 0, with the set in `reading`; or a fault. */
static int read_cell(const gn_masks_job *job, gn_cell cell, gn_set_reading *reading)
{
    reading->bits =
        cell.type == GN_CELL_VALUE ? *(const gn_bits *)gn_cell_value(&cell) : (gn_bits){0};
    switch (cell.type) {
    case GN_CELL_MISSING:
    case GN_CELL_VALUE:
        return 0;
    case GN_CELL_TEXT:
        return gn_is_blank(cell.text)
                   ? 0
                   : gn_read_set(job->vocabulary, cell.text, &job->options, reading);
    case GN_CELL_NUMBER:
        return GN_AMBIGUOUS_NUMBER;
    case GN_CELL_TIME:
        return GN_SPREADSHEET_DATE;
    case GN_CELL_MALFORMED:
        return GN_MALFORMED;
    default:
        return job->vocabulary->invalid;
    }
}

static void read_range(const gn_job *base, gn_worker *worker, gn_range range)
{
    const gn_masks_job *job = (const gn_masks_job *)base;
    gn_set_reading *reading = worker->scratch;
    for (int i = 0; i < range.count; i++) {
        int reason = read_cell(job, gn_range_cell(worker, range, i), reading);
        if (reason) {
            gn_report(worker, range.row + i, reason);
        }
        if (base->output_count > 0) {
            gn_write_mask(reason ? (gn_bits){0} : reading->bits, job->vocabulary->count,
                          gn_output_row(&job->output, range.row + i));
        }
    }
}

void gn_masks_job_init(gn_masks_job *job, gn_errors errors)
{
    job->output = gn_array_output((size_t)job->vocabulary->count);
    job->job = (gn_job){.read = read_range,
                        .scratch_size = sizeof(gn_set_reading),
                        .cost = 100,
                        .errors = errors,
                        .outputs = &job->output,
                        .output_count = errors != GN_ERRORS_LIST};
}
