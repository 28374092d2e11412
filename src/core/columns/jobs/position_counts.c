/* The jobs that count pieces: in each row, and on each square. */
#include "positions.h"

#include "core/positions/flip.h"

static GN_ALWAYS_INLINE int write_counts(const gn_position_job *job, gn_worker *worker,
                                         const gn_position *position, int64_t row)
{
    (void)worker;
    int32_t counts[GN_PIN_COUNT + 1];
    int count = job->piece_count;
    memset(counts, position ? 0 : 0xFF, (size_t)(count + 1) * sizeof *counts);
    if (position && job->counts_hands) {
        if (gn_count_listed_held(job, position, counts) > INT16_MAX) {
            return GN_INEXPRESSIBLE;
        }
    } else if (position) {
        for (int i = 0; i < position->piece_count; i++) {
            counts[job->place_of[position->pieces[i].code]]++;
        }
    }
    for (int i = 0; i < count; i++) {
        ((int16_t *)job->outputs[i].items.bytes)[row] = (int16_t)counts[i + 1];
    }
    for (int i = 0; !position && i < count; i++) {
        gn_put_null(&job->outputs[i], row);
    }
    return 0;
}

static void read_counts(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_counts);
}

void gn_piece_counts_job(gn_position_job *job)
{
    job->reading.depth = GN_READ_PIECES;
    job->needs_turn_or_hands = job->counts_hands;
    for (int i = 0; i < job->piece_count; i++) {
        job->outputs[i] = gn_integers_output(job->library, sizeof(int16_t));
    }
    gn_start_position_job(job, read_counts, job->piece_count);
}

static GN_ALWAYS_INLINE int add_squares(const gn_position_job *job, gn_worker *worker,
                                        const gn_position *position, int64_t row)
{
    if (!position) {
        return 0;
    }
    if (gn_must_flip(job, position)) {
        gn_position *own = &gn_own_position(worker, position, row)->position;
        gn_flip_pieces(own);
        position = own;
    }
    int64_t *sums = worker->sums;
    int squares = job->square_count;
    const gn_placed *pieces = position->pieces;
    for (int i = 0, count = position->piece_count; i < count; i++) {
        int place = job->place_of[pieces[i].code];
        int is_listed = place > 0; /* and if not, adds nothing to the first map */
        sums[(place - is_listed) * squares + pieces[i].square] += is_listed;
    }
    return 0;
}

static void read_square_counts(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, add_squares);
}

void gn_square_counts_job(gn_position_job *job)
{
    job->reading.depth = GN_READ_PIECES;
    job->outputs[0] = gn_sums_output((size_t)job->piece_count * (size_t)job->square_count);
    gn_start_position_job(job, read_square_counts, 1);
}
