/* The job that writes the index of the Pin on each square. */
#include "position_jobs.h"

enum {
    IN_A_MISSING_ROW = -2
};

static GN_ALWAYS_INLINE int write_any(const gn_position_job *job, gn_worker *worker,
                                      gn_position_row row)
{
    (void)worker;
    const gn_output *output = job->job.outputs;
    int16_t *squares = gn_output_row(output, row.index);
    if (row.position) {
        memset(squares, 0xFF, output->size); /* -1 */
        gn_scatter_pieces(row.position, squares);
        return 0;
    }
    for (size_t square = 0; square < output->size / sizeof *squares; square++) {
        squares[square] = IN_A_MISSING_ROW;
    }
    return 0;
}

static void read_any(const gn_position_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_any);
}

static void write_chess(const gn_position_job *job, gn_worker *worker, gn_chess_rows rows)
{
    (void)worker;
    job->options.kernel->chess->write_indices(rows.boards, rows.count,
                                              gn_output_row(job->job.outputs, rows.index));
}

void gn_init_boards_job(gn_simple_position_job *job, const gn_position_options *options)
{
    job->output = gn_array_output((size_t)gn_square_count(&options->shape) * sizeof(int16_t));
    gn_init_position_job(&job->base, options,
                         (gn_position_plan){.usage = GN_USES_BOARD,
                                            .read_any = read_any,
                                            .write_chess = write_chess,
                                            .outputs = &job->output,
                                            .output_count = 1});
}
