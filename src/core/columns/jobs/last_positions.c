#include "last_positions.h"

#include "core/endings/last_move.h"
#include "core/endings/last_position.h"

static int read_row(const gn_job *job, gn_worker *worker, gn_range range, int i)
{
    gn_cell cell = gn_range_cell(worker, range, i);
    gn_game_source source;
    int reason = gn_game_source_of(job, &cell, range.row + i, &source);
    if (reason == GN_MISSING) {
        return gn_encode_moves((gn_moves_summary){GN_NO_MOVES_PLAYED, GN_NO_RESULT, 0});
    }
    int code = reason ? reason : gn_read_last_position(source, worker->scratch);
    return code == GN_UNSUPPORTED_VARIANT ? gn_read_last_move(cell.text) : code;
}

static void read_range(const gn_job *job, gn_worker *worker, gn_range range)
{
    int16_t *codes = gn_output_row(job->outputs, range.row);
    for (int i = 0; i < range.count; i++) {
        int code = read_row(job, worker, range, i);
        if (gn_is_fault(code)) {
            gn_report(worker, range.row + i, code);
            code = GN_MOVES_CODES;
        }
        codes[i] = (int16_t)code;
    }
}

void gn_init_last_positions_job(gn_last_positions_job *job, gn_errors errors)
{
    job->output = gn_array_output(sizeof(int16_t));
    job->job = gn_game_job(read_range, errors);
    job->job.outputs = &job->output;
    job->job.output_count = 1;
}
