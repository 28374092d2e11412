/* The two jobs that count pieces: in each row, and on each square. */
#include "position_jobs.h"

/* piece_counts */

static GN_ALWAYS_INLINE int write_counts(const gn_position_job *base, gn_worker *worker,
                                         gn_position_row row)
{
    (void)worker;
    const gn_piece_counts_job *job = (const gn_piece_counts_job *)base;
    const gn_position *position = row.position;
    int32_t counts[GN_PIN_COUNT + 1]; /* by place, so the first is for the pieces not listed */
    int count = job->pieces.count;
    memset(counts, position ? 0 : 0xFF, (size_t)(count + 1) * sizeof *counts);
    if (position && job->counts_hands) {
        if (gn_count_listed_held(&job->pieces, position, counts) > INT16_MAX) {
            return GN_INEXPRESSIBLE;
        }
    } else if (position) {
        for (int i = 0; i < position->piece_count; i++) {
            counts[job->pieces.place_of[position->pieces[i].code]]++;
        }
    }
    for (int i = 0; i < count; i++) {
        ((int16_t *)job->outputs[i].items.bytes)[row.index] = (int16_t)counts[i + 1];
    }
    for (int i = 0; !position && i < count; i++) {
        gn_put_null(&job->outputs[i], row.index);
    }
    return 0;
}

static void read_counts(const gn_position_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_counts);
}

static void write_chess_counts(const gn_position_job *base, gn_worker *worker, gn_chess_rows rows)
{
    (void)worker;
    const gn_piece_counts_job *job = (const gn_piece_counts_job *)base;
    for (int first = 0; first < rows.count; first += GN_CHESS_GROUP) {
        static const uint8_t zeros[GN_CHESS_GROUP] = {0};
        uint8_t counts[GN_CHESS_PIECES][GN_CHESS_GROUP];
        base->options.kernel->chess->count_pieces(rows.boards + first, counts);
        for (int piece = 0; piece < job->pieces.count; piece++) {
            int place = job->chess_places[piece];
            const uint8_t *found = place < 0 ? zeros : counts[place];
            int16_t wide[GN_CHESS_GROUP];
            for (int i = 0; i < GN_CHESS_GROUP; i++) {
                wide[i] = found[i];
            }
            gn_put_numbers(&job->outputs[piece], rows.index + first, wide,
                           GN_MIN(rows.count - first, GN_CHESS_GROUP), false);
        }
    }
}

void gn_init_piece_counts_job(gn_piece_counts_job *job, const gn_position_options *options)
{
    for (int i = 0; i < job->pieces.count; i++) {
        job->outputs[i] = gn_integers_output(options->library, sizeof(int16_t));
        job->chess_places[i] = -1;
    }
    /* An ordinary FEN has nothing in hand. */
    for (int n = 0; n < GN_CHESS_PIECES && !job->counts_hands; n++) {
        int place = job->pieces.place_of[gn_chess_pins[gn_nth_chess_code(n)]];
        if (place > 0) {
            job->chess_places[place - 1] = (int16_t)n;
        }
    }
    gn_init_position_job(
        &job->base, options,
        (gn_position_plan){.usage = job->counts_hands ? GN_USES_TURN_AND_HANDS : GN_USES_BOARD,
                           .read_any = read_counts,
                           .write_chess = write_chess_counts,
                           .outputs = job->outputs,
                           .output_count = job->pieces.count});
}

/* square_counts */

static GN_ALWAYS_INLINE int add_squares(const gn_position_job *base, gn_worker *worker,
                                        gn_position_row row)
{
    if (!row.position) {
        return 0;
    }
    const int16_t *place_of = ((const gn_square_counts_job *)base)->pieces.place_of;
    int64_t *sums = worker->sums;
    int squares = row.position->square_count;
    const gn_placed *pieces = row.position->pieces;
    for (int i = 0, count = row.position->piece_count; i < count; i++) {
        int place = place_of[pieces[i].code];
        int is_listed = place > 0; /* if it is not, 0 is added to the first piece's count */
        sums[(place - is_listed) * squares + pieces[i].square] += is_listed;
    }
    return 0;
}

static void read_squares(const gn_position_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, add_squares);
}

/* Chess boards are counted in bytes, which are added to the sums before they can overflow. */
typedef struct {
    uint8_t counts[GN_CHESS_PIECES][GN_CHESS_SQUARES];
    int rows;
} byte_counts;

static void flush_byte_counts(const gn_position_job *base, gn_worker *worker)
{
    const int16_t *place_of = ((const gn_square_counts_job *)base)->pieces.place_of;
    byte_counts *own = gn_own_scratch(worker);
    if (own->rows == 0) {
        return;
    }
    for (int n = 0; n < GN_CHESS_PIECES; n++) {
        ptrdiff_t place = place_of[gn_chess_pins[gn_nth_chess_code(n)]];
        if (place > 0) {
            int64_t *restrict sums = worker->sums + (place - 1) * GN_CHESS_SQUARES;
            const uint8_t *restrict counts = own->counts[n];
            for (int square = 0; square < GN_CHESS_SQUARES; square++) {
                sums[square] += counts[square];
            }
        }
    }
    memset(own, 0, sizeof *own);
}

static void add_chess_squares(const gn_position_job *job, gn_worker *worker, gn_chess_rows rows)
{
    byte_counts *own = gn_own_scratch(worker);
    if (own->rows + rows.count > UINT8_MAX) {
        flush_byte_counts(job, worker);
    }
    job->options.kernel->chess->count_squares(rows.boards, rows.count, own->counts);
    own->rows += rows.count;
}

void gn_init_square_counts_job(gn_square_counts_job *job, const gn_position_options *options)
{
    job->output =
        gn_sums_output((size_t)job->pieces.count * (size_t)gn_square_count(&options->shape));
    gn_init_position_job(&job->base, options,
                         (gn_position_plan){.usage = GN_USES_BOARD,
                                            .read_any = read_squares,
                                            .write_chess = add_chess_squares,
                                            .end_range = flush_byte_counts,
                                            .scratch_size = sizeof(byte_counts),
                                            .outputs = &job->output,
                                            .output_count = 1});
}
