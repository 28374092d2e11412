/* The jobs that count pieces. */
#include "positions.h"

static GN_ALWAYS_INLINE int write_counts(const gn_position_job *job, gn_worker *worker,
                                         const gn_position *position, int64_t row)
{
    (void)worker;
    int16_t counts[GN_PIN_COUNT + 1];
    memset(counts, position ? 0 : 0xFF, (size_t)(job->piece_count + 1) * sizeof *counts);
    for (int i = 0; position && i < position->piece_count; i++) {
        counts[job->place_of[position->pieces[i].code]]++;
    }
    for (int i = 0; i < job->piece_count; i++) {
        gn_put_number(&job->outputs[i], row, counts[i + 1]);
    }
    return 0;
}

static void read_counts(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_counts);
}

void gn_piece_counts_job(gn_position_job *job)
{
    job->reading.skips_fields = true;
    for (int i = 0; i < job->piece_count; i++) {
        job->outputs[i] = gn_integers_output(job->library, sizeof(int16_t));
    }
    gn_start_position_job(job, read_counts, job->piece_count);
}
