#include "positions.h"

static void prepare(const gn_job *job, void *scratch)
{
    (void)job;
    for (int i = 0; i < 2; i++) {
        gn_open_room(&((gn_rooms *)scratch)->rooms[i])->fields = GN_NO_FIELDS;
    }
}

void gn_start_position_job(gn_position_job *job,
                           void (*read)(const gn_job *, gn_worker *, gn_range), int output_count)
{
    size_t row_size = output_count && job->outputs->form == GN_FORM_ITEMS ? job->outputs->size : 0;
    int cost = 30 + output_count + (int)(row_size / 16);
    job->job = (gn_job){.read = read,
                        .prepare = prepare,
                        .scratch_size = sizeof(gn_rooms),
                        .cost = cost,
                        .errors = job->job.errors,
                        .outputs = job->outputs,
                        .output_count = output_count};
    job->needs_turn_or_hands |= job->is_relative;
    job->reading.read_plain_board = job->kernel->read_plain_board;
    job->reading.expected = job->shape.dimensions ? &job->shape : NULL;
}

int32_t gn_count_listed_held(const gn_position_job *job, const gn_position *position,
                             int32_t *counts)
{
    int32_t largest = 0;
    for (int i = 0; i < position->held_count; i++) {
        int place = job->place_of[position->held[i].pin];
        counts[place] += position->held[i].count;
        largest = GN_MAX(largest, place ? counts[place] : 0);
    }
    return largest;
}

gn_row gn_row_of_cell(const gn_position_job *job, gn_worker *worker, const gn_column *column,
                      int64_t row, gn_position *position)
{
    gn_cell cell = gn_cell_at(column, row, worker->utf8.bytes);
    if (cell.type == GN_CELL_TEXT) {
        return gn_row_of_text(job, cell.text, position);
    }
    if (cell.type == GN_CELL_VALUE) {
        return (gn_row){gn_cell_value(&cell), 0}; /* whoever made it has been warned of any doubt */
    }
    return (gn_row){NULL, cell.type == GN_CELL_MISSING     ? GN_MISSING
                          : cell.type == GN_CELL_MALFORMED ? GN_MALFORMED
                                                           : GN_INVALID_POSITION};
}
