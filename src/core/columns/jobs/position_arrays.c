/* The jobs that make an array of each position. */
#include "positions.h"

static GN_ALWAYS_INLINE int write_board(const gn_position_job *job, gn_worker *worker,
                                        const gn_position *position, int64_t row)
{
    (void)worker;
    int16_t *squares = gn_output_row(job->outputs, row);
    if (position) {
        gn_lay_out(position, squares);
    }
    for (int square = 0; !position && square < job->square_count; square++) {
        squares[square] = -2;
    }
    return 0;
}

static void read_boards(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_board);
}

void gn_boards_job(gn_position_job *job)
{
    job->reading.skips_fields = true;
    job->outputs[0] = gn_array_output((size_t)job->square_count * sizeof(int16_t));
    gn_start_position_job(job, read_boards, 1);
}
