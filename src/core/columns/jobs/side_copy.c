#include "side_copy.h"

enum {
    TYPES,
    TEXTS,
};

static void copy_cell(const gn_job *job, gn_worker *worker, int64_t row, gn_cell cell)
{
    uint8_t *type = gn_output_row(&job->outputs[TYPES], row);
    if (cell.type == GN_CELL_MALFORMED) {
        gn_report(worker, row, GN_MALFORMED);
    }
    if (cell.type != GN_CELL_TEXT || gn_size(cell.text) > INT32_MAX) {
        *type = cell.type == GN_CELL_MISSING ? GN_CELL_MISSING : GN_CELL_OTHER;
        return;
    }
    char *text = gn_open_text(worker, 0, gn_size(cell.text));
    if (text) {
        *type = GN_CELL_TEXT;
        memcpy(text, cell.text.at, gn_size(cell.text));
        gn_close_text(worker, 0, &job->outputs[TEXTS], row, gn_size(cell.text));
    }
}

/* Most cells are usually missing, so all are first written as that. */
static void copy_range(const gn_job *job, gn_worker *worker, gn_range range)
{
    size_t count = (size_t)range.count;
    memset(gn_output_row(&job->outputs[TYPES], range.row), GN_CELL_MISSING, count);
    memset(gn_text_size_at(&job->outputs[TEXTS], range.row), 0, count * sizeof(int64_t));
    const gn_column column = *range.column;
    for (int i = 0; column.layout != GN_LAYOUT_NULL && i < range.count; i++) {
        if (gn_is_present(&column, range.start + i)) {
            copy_cell(job, worker, range.row + i, gn_range_cell(worker, range, i));
        }
    }
}

void gn_init_side_copy_job(gn_side_copy_job *job)
{
    job->outputs[TYPES] = gn_array_output(1);
    job->outputs[TEXTS] = gn_texts_output(GN_FOR_NUMPY);
    job->job = (gn_job){.read = copy_range,
                        .cost = 3,
                        .errors = GN_ERRORS_COERCE,
                        .outputs = job->outputs,
                        .output_count = (int)GN_COUNT_OF(job->outputs)};
}
