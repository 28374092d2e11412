/* The job that writes a row for each move. A game is replayed a batch of moves at a time, and then
 * each column that is wanted is filled by a loop of its own. */
#include "game_job.h"

static void add_batch(const gn_plies_job *job, gn_worker *worker, gn_ply_batch *b)
{
    gn_ply_output out = {.worker = worker};
    for (int i = 0; i < job->column_count; i++) {
        out.items = gn_new_items(&job->base.job, worker, i, b->count);
        if (!out.items) {
            return;
        }
        job->columns[i]->write(b, out);
        out.text += job->columns[i]->type == GN_PLY_TEXT;
    }
    gn_add_rows(worker, worker->is_out_of_memory ? 0 : b->count);
}

/* Chess.com's daily games have the TimeControl 1/N, and there %clk is seldom the time left. */
static bool is_daily(gn_text time_control)
{
    time_control = gn_trim(time_control);
    return gn_take_prefix(&time_control, "1/") && gn_take_digits(&time_control) >= 0 &&
           gn_size(time_control) == 0;
}

/* Adds the moves of row `i` of the range. Returns 0, GN_MISSING, or the reason why it is bad. */
static int add_game(const gn_plies_job *job, gn_worker *worker, gn_range range, int i)
{
    gn_game game;
    gn_game_source source;
    int reason = gn_game_source_at(&job->base, worker, i, &source);
    reason = reason ? reason : gn_open_game(&game, &source, worker->scratch);
    if (reason) {
        return reason;
    }
    gn_cell number = gn_input_cell(worker, GN_NUMBER_INPUT, i);
    gn_ply_batch b;
    b.row = range.row + i;
    b.game = number.type == GN_CELL_NUMBER ? number.number : b.row;
    b.has_clocks = !is_daily(source.time_control);
    b.is_relative = job->is_relative;
    b.move_indices = job->move_indices;
    b.has_bad_text = false;
    b.comments[0] = GN_NO_COMMENTS;
    if (job->needs & GN_NEEDS_LINE) {
        b.line = game.line;
        b.line.wants_comments = true;
    }
    gn_move_comments *comments = job->needs & GN_NEEDS_COMMENTS ? &b.comments[1] : NULL;
    for (;;) {
        b.first_number = game.plies + 1;
        b.before = game.position;
        int32_t most = GN_MIN(job->most - game.plies, GN_PLY_BATCH_MAX);
        int32_t count = gn_play_moves(&game, most, b.plies, comments);
        if (count <= 0) {
            return count;
        }
        b.count = (size_t)count;
        add_batch(job, worker, &b);
        if (b.has_bad_text || count < GN_PLY_BATCH_MAX || worker->is_out_of_memory) {
            return b.has_bad_text ? GN_INVALID_MOVES : 0;
        }
        b.comments[0] = comments ? b.comments[count] : GN_NO_COMMENTS;
    }
}

static void read_range(const gn_job *base, gn_worker *worker, gn_range range)
{
    for (int i = 0; i < range.count; i++) {
        gn_extent mark = gn_mark_rows(worker);
        int reason = add_game((const gn_plies_job *)base, worker, range, i);
        if (gn_is_fault(reason)) {
            gn_roll_back(worker, mark);
            gn_report(worker, range.row + i, reason);
        }
    }
}

void gn_init_plies_job(gn_plies_job *job, gn_library library, gn_errors errors,
                       const gn_kernel *kernel)
{
    job->base = gn_new_game_job(read_range, errors, kernel);
    job->base.job.adds_rows = true;
    job->base.job.outputs = job->outputs;
    job->base.job.output_count = job->column_count;
    job->needs = 0;
    for (int i = 0; i < job->column_count; i++) {
        job->outputs[i] = gn_ply_output_for(job->columns[i]->type, library);
        job->needs |= job->columns[i]->needs;
    }
}
