/* The job that writes the position at the end of each game, or only finds the bad games. */
#include "game_job.h"

#include "core/chess/fen_writer.h"

static void put_fen(const gn_output *output, gn_worker *worker, int64_t row,
                    const gn_chess_position *position)
{
    char *out = position ? gn_open_text(worker, 0, GN_FEN_MAX) : NULL;
    gn_close_text(worker, 0, output, row, out ? gn_write_fen(position, out) : 0);
    if (!position) {
        gn_put_null(output, row);
    }
}

static void read_range(const gn_job *base, gn_worker *worker, gn_range range)
{
    const gn_replay_job *job = (const gn_replay_job *)base;
    for (int i = 0; i < range.count; i++) {
        gn_game game;
        gn_game_source source;
        int status = gn_game_source_at(&job->base, worker, i, &source);
        if (status == 0) {
            status = gn_open_game(&game, &source, worker->scratch);
        }
        if (status == 0) {
            status = gn_play_moves(&game, job->most, NULL, NULL);
        }
        if (gn_is_fault(status)) {
            gn_report(worker, range.row + i, status);
        }
        if (base->output_count > 0) {
            put_fen(&job->output, worker, range.row + i, status >= 0 ? &game.position : NULL);
        }
    }
}

void gn_init_replay_job(gn_replay_job *job, int32_t most, gn_library library, gn_errors errors,
                        const gn_kernel *kernel)
{
    *job = (gn_replay_job){gn_new_game_job(read_range, errors, kernel), most,
                           gn_texts_output(library)};
    job->base.job.outputs = &job->output;
    job->base.job.output_count = errors != GN_ERRORS_LIST;
}
