/* The jobs that make an array of each position. */
#include "positions.h"

#include "core/positions/flip.h"
#include "core/positions/key.h"

static GN_ALWAYS_INLINE int write_board(const gn_position_job *job, gn_worker *worker,
                                        const gn_position *position, int64_t row)
{
    (void)worker;
    int16_t *squares = gn_output_row(job->outputs, row);
    if (!position) {
        for (int square = 0; square < job->square_count; square++) {
            squares[square] = -2;
        }
    } else {
        memset(squares, 0xFF, (size_t)job->square_count * sizeof *squares);
        gn_scatter(position, squares);
    }
    return 0;
}

static void read_boards(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_board);
}

void gn_boards_job(gn_position_job *job)
{
    job->reading.depth = GN_READ_PIECES;
    job->outputs[0] = gn_array_output((size_t)job->square_count * sizeof(int16_t));
    gn_start_position_job(job, read_boards, 1);
}

/* Planes. Their items are bytes or floats: `size` is a constant in each caller. */

static GN_ALWAYS_INLINE void set_item(char *planes, size_t size, size_t index, int32_t number)
{
    if (size == 1) {
        ((uint8_t *)planes)[index] = (uint8_t)number;
    } else {
        ((float *)planes)[index] = (float)number;
    }
}

/* Returns the next plane. */
static GN_ALWAYS_INLINE char *fill_plane(char *plane, size_t size, size_t squares, int32_t number)
{
    if (size == 1 && squares == 64) {
        memset(plane, number, 64); /* without a call */
    } else {
        for (size_t i = 0; i < squares; i++) {
            set_item(plane, size, i, number);
        }
    }
    return plane + squares * size;
}

/* What the extras say of the fields, which is learnt before any flip. */
typedef struct {
    int turn;
    unsigned castling;
    int passed_count;
    uint16_t passed[GN_POSITION_BYTES_MAX / 2];
} facts;

static GN_ALWAYS_INLINE void learn_facts(const gn_position_job *job, const gn_position *position,
                                         facts *out)
{
    out->turn = position->turn;
    out->castling = 0;
    out->passed_count = 0;
    if (job->reading.depth == GN_READ_PIECES) {
        return;
    }
    out->castling = gn_castling_rights(position) & 15;
    out->passed_count =
        gn_size(position->fields.en_passant) ? gn_en_passant_squares(position, out->passed) : 0;
    if (gn_must_flip(job, position)) {
        out->castling = (out->castling >> 2 | out->castling << 2) & 15;
        for (int i = 0; i < out->passed_count; i++) {
            out->passed[i] = (uint16_t)gn_flipped_square(position, out->passed[i]);
        }
    }
}

static GN_ALWAYS_INLINE int put_hands(const gn_position_job *job, const gn_position *position,
                                      char *plane, size_t size)
{
    static const int32_t most[] = {
        [GN_PLANES_BOOL] = 1, [GN_PLANES_UINT8] = UINT8_MAX, [GN_PLANES_FLOAT32] = 1 << 24};
    int32_t counts[GN_PIN_COUNT + 1];
    memset(counts, 0, (size_t)(job->piece_count + 1) * sizeof *counts);
    int32_t largest = gn_count_listed_held(job, position, counts);
    for (int i = 1; i <= job->piece_count; i++) {
        if (counts[i]) {
            fill_plane(plane + (size_t)(i - 1) * (size_t)job->square_count * size, size,
                       (size_t)job->square_count, counts[i]);
        }
    }
    return counts[0] ? GN_UNLISTED_PIECE : largest > most[job->plane_type] ? GN_INEXPRESSIBLE : 0;
}

static GN_ALWAYS_INLINE int put_extras(const gn_position_job *job, const gn_position *position,
                                       const facts *known, char *plane, size_t size)
{
    size_t squares = (size_t)job->square_count;
    int reason = 0;
    for (int i = 0; i < job->extra_count; i++) {
        if (job->extras[i] == GN_EXTRA_TURN) {
            plane = fill_plane(plane, size, squares, known->turn == GN_FIRST);
        } else if (job->extras[i] == GN_EXTRA_CASTLING) {
            for (int right = 0; right < 4; right++) {
                plane = fill_plane(plane, size, squares, (known->castling >> right & 1) != 0);
            }
        } else if (job->extras[i] == GN_EXTRA_EN_PASSANT) {
            for (int k = 0; k < known->passed_count; k++) {
                set_item(plane, size, known->passed[k], 1);
            }
            plane += squares * size;
        } else {
            reason = put_hands(job, position, plane, size);
            plane += (size_t)job->piece_count * squares * size;
        }
    }
    return reason;
}

static GN_ALWAYS_INLINE int write_planes(const gn_position_job *job, gn_worker *worker,
                                         const gn_position *position, int64_t row, size_t size)
{
    char *planes = memset(gn_output_row(job->outputs, row), 0, job->outputs->size);
    if (!position) {
        return 0;
    }
    facts known;
    learn_facts(job, position, &known);
    if (gn_must_flip(job, position)) {
        gn_position *own = &gn_own_position(worker, position, row)->position;
        gn_flip_pieces(own);
        position = own;
    }
    size_t squares = (size_t)job->square_count;
    const gn_placed *pieces = position->pieces;
    for (int i = 0, count = position->piece_count; i < count; i++) {
        size_t place = (size_t)job->place_of[pieces[i].code];
        if (place == 0) {
            return GN_UNLISTED_PIECE;
        }
        set_item(planes, size, (place - 1) * squares + pieces[i].square, 1);
    }
    return put_extras(job, position, &known, planes + (size_t)job->piece_count * squares * size,
                      size);
}

static GN_ALWAYS_INLINE int write_bytes(const gn_position_job *job, gn_worker *worker,
                                        const gn_position *position, int64_t row)
{
    return write_planes(job, worker, position, row, 1);
}

static GN_ALWAYS_INLINE int write_floats(const gn_position_job *job, gn_worker *worker,
                                         const gn_position *position, int64_t row)
{
    return write_planes(job, worker, position, row, sizeof(float));
}

static void read_bytes(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_bytes);
}

static void read_floats(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_floats);
}

void gn_planes_job(gn_position_job *job)
{
    job->plane_count = job->piece_count;
    job->reading.depth = GN_READ_PIECES;
    job->needs_turn_or_hands = job->extra_count > 0;
    for (int i = 0; i < job->extra_count; i++) {
        gn_extra extra = job->extras[i];
        job->plane_count += extra == GN_EXTRA_CASTLING ? 4
                            : extra == GN_EXTRA_HANDS  ? job->piece_count
                                                       : 1;
        if (extra == GN_EXTRA_CASTLING || extra == GN_EXTRA_EN_PASSANT) {
            job->reading.depth = GN_READ_KEYED;
        }
    }
    size_t size = job->plane_type == GN_PLANES_FLOAT32 ? sizeof(float) : 1;
    job->outputs[0] = gn_array_output((size_t)job->plane_count * (size_t)job->square_count * size);
    gn_start_position_job(job, size == 1 ? read_bytes : read_floats, 1);
}
