/* The job that counts each position's legal moves, or marks them in a mask. */
#include "position_jobs.h"

#include "core/chess/legal_moves.h"
#include "core/chess/setup.h"
#include "core/chess/start.h"

typedef struct {
    const gn_move_indices *indices;
    uint8_t flip;
    char *marks;
} mask;

static GN_ALWAYS_INLINE void mark_move(void *context, gn_move move)
{
    const mask *row = context;
    move.from ^= row->flip;
    move.to ^= row->flip;
    row->marks[gn_move_index(row->indices, move)] = 1;
}

/* The position is NULL for a missing or a bad row. */
static void write_row(const gn_legal_moves_job *job, int64_t index,
                      const gn_chess_position *position)
{
    gn_legal_moves moves;
    if (position) {
        gn_find_legal_moves(position, &moves);
    }
    if (!job->move_indices) {
        gn_put_number(&job->output, index, position ? gn_count_legal_moves(&moves) : GN_MISSING);
        return;
    }
    mask row = {job->move_indices, 0, gn_output_row(&job->output, index)};
    memset(row.marks, 0, job->output.size);
    if (position) {
        row.flip = (uint8_t)((job->is_relative & (position->turn == GN_SECOND)) * GN_RANK_FLIP);
        gn_each_legal_move(&moves, mark_move, &row);
    }
}

static GN_ALWAYS_INLINE int write_any(const gn_position_job *base, gn_worker *worker,
                                      gn_position_row row)
{
    (void)worker;
    gn_chess_position position;
    const char *why;
    int reason = row.position ? gn_check_position(row.position, &position, &why) : 0;
    if (reason == 0) {
        write_row((const gn_legal_moves_job *)base, row.index, row.position ? &position : NULL);
    }
    return reason;
}

static void read_any(const gn_position_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_any);
}

static void write_chess(const gn_position_job *base, gn_worker *worker, gn_chess_rows rows)
{
    for (int i = 0; i < rows.count; i++) {
        gn_chess_position position;
        gn_set_up_board(&rows.boards[i], &rows.fields[i], &position);
        bool is_bad = gn_check_board(&position) != NULL;
        write_row((const gn_legal_moves_job *)base, rows.index + i, is_bad ? NULL : &position);
        if (is_bad) {
            gn_report(worker, rows.index + i, GN_INVALID_POSITION);
        }
    }
}

void gn_init_legal_moves_job(gn_legal_moves_job *job, const gn_position_options *options)
{
    /* It is quicker to flip the moves than the position. */
    gn_position_options unflipped = *options;
    unflipped.is_relative = false;
    job->is_relative = options->is_relative;
    job->output = job->move_indices ? gn_array_output(GN_MOVE_INDEX_COUNT)
                                    : gn_integers_output(options->library, sizeof(int16_t));
    bool is_fen = options->dialect == &gn_dialects[GN_FEN];
    gn_init_position_job(&job->base, &unflipped,
                         (gn_position_plan){.usage = GN_USES_CLOCKS,
                                            .read_any = read_any,
                                            .write_chess = is_fen ? write_chess : NULL,
                                            .outputs = &job->output,
                                            .output_count = 1});
    job->base.job.cost += 80;
}
