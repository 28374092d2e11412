/* The job that writes a network's input. Its items are bytes or floats. Their `size` is a constant
 * in each writer, so each gets its own copy of the functions that take it. */
#include "position_jobs.h"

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
    if (size == 1 && squares == GN_CHESS_SQUARES) {
        gn_prefetch_ahead(plane);
        memset(plane, number, GN_CHESS_SQUARES); /* a constant size needs no call */
    } else {
        for (size_t i = 0; i < squares; i++) {
            set_item(plane, size, i, number);
        }
    }
    return plane + squares * size;
}

/* The extra planes */

/* What they show, whichever reader read the row. */
typedef struct {
    bool first_moves; /* before any flip */
    unsigned rights;
    const uint16_t *en_passant;
    int en_passant_count;
    const gn_position *hands; /* NULL if both are empty */
} extra_facts;

static GN_ALWAYS_INLINE int put_hands(const gn_planes_job *job, const gn_position *position,
                                      char *plane, size_t size)
{
    static const int32_t most[] = {
        [GN_PLANES_BOOL] = 1, [GN_PLANES_UINT8] = UINT8_MAX, [GN_PLANES_FLOAT32] = 1 << 24};
    int32_t counts[GN_PIN_COUNT + 1];
    memset(counts, 0, (size_t)(job->pieces.count + 1) * sizeof *counts);
    int32_t largest = position ? gn_count_listed_held(&job->pieces, position, counts) : 0;
    memset(plane, 0, (size_t)job->pieces.count * job->square_count * size);
    for (int i = 0; i < job->pieces.count; i++, plane += job->square_count * size) {
        if (counts[i + 1]) {
            fill_plane(plane, size, job->square_count, counts[i + 1]);
        }
    }
    if (counts[0]) {
        return GN_UNLISTED_PIECE;
    }
    return largest > most[job->type] ? GN_INEXPRESSIBLE : 0;
}

static GN_ALWAYS_INLINE int put_extras(const gn_planes_job *job, extra_facts facts, char *plane,
                                       size_t size, size_t squares)
{
    int reason = 0;
    for (int i = 0; i < job->extra_count; i++) {
        if (job->extras[i] == GN_EXTRA_TURN) {
            plane = fill_plane(plane, size, squares, facts.first_moves);
        } else if (job->extras[i] == GN_EXTRA_CASTLING) {
            for (int right = 0; right < 4; right++) {
                plane = fill_plane(plane, size, squares, (facts.rights >> right & 1) != 0);
            }
        } else if (job->extras[i] == GN_EXTRA_EN_PASSANT) {
            char *next = fill_plane(plane, size, squares, 0);
            for (int k = 0; k < facts.en_passant_count; k++) {
                set_item(plane, size, facts.en_passant[k], 1);
            }
            plane = next;
        } else {
            reason = put_hands(job, facts.hands, plane, size);
            plane += (size_t)job->pieces.count * squares * size;
        }
    }
    return reason;
}

/* Any position */

static GN_ALWAYS_INLINE int write_any(const gn_position_job *base, gn_position_row row, size_t size)
{
    const gn_planes_job *job = (const gn_planes_job *)base;
    const gn_position *position = row.position;
    size_t squares = job->square_count;
    size_t pieces_size = (size_t)job->pieces.count * squares * size;
    char *planes = gn_output_row(&job->output, row.index);
    memset(planes, 0, position ? pieces_size : job->output.size);
    if (!position) {
        return 0;
    }
    const gn_placed *pieces = position->pieces;
    for (int i = 0, count = position->piece_count; i < count; i++) {
        size_t place = (size_t)job->pieces.place_of[pieces[i].code];
        if (place == 0) {
            return GN_UNLISTED_PIECE;
        }
        set_item(planes, size, (place - 1) * squares + pieces[i].square, 1);
    }
    extra_facts facts = {.first_moves = position->turn == GN_FIRST && !row.is_flipped,
                         .hands = position};
    if (base->plan.usage >= GN_USES_RIGHTS) {
        facts.rights = gn_castling_of(position).rights;
        facts.en_passant = position->en_passant;
        facts.en_passant_count = gn_counted_en_passant(position);
    }
    return put_extras(job, facts, planes + pieces_size, size, squares);
}

static GN_ALWAYS_INLINE int write_bytes(const gn_position_job *job, gn_worker *worker,
                                        gn_position_row row)
{
    (void)worker;
    return write_any(job, row, 1);
}

static GN_ALWAYS_INLINE int write_floats(const gn_position_job *job, gn_worker *worker,
                                         gn_position_row row)
{
    (void)worker;
    return write_any(job, row, sizeof(float));
}

static void read_any(const gn_position_job *job, gn_worker *worker, gn_range range)
{
    if (((const gn_planes_job *)job)->type == GN_PLANES_FLOAT32) {
        gn_each_position(job, worker, range, write_floats);
    } else {
        gn_each_position(job, worker, range, write_bytes);
    }
}

/* Ordinary chess */

/* Floats are mostly zeros and take four times the space, so they are cleared and then set. */
static void put_float_pieces(const gn_planes_job *job, const gn_chess_board *board, float *planes)
{
    memset(planes, 0, (size_t)job->pieces.count * GN_CHESS_SQUARES * sizeof *planes);
    for (int rank = 0; rank < GN_CHESS_SQUARES; rank += 8) {
        uint64_t codes = gn_load_little_endian(board->squares + rank);
        uint64_t occupied = gn_find_in_rank(codes, GN_EMPTY) ^ gn_find_in_rank(0, GN_EMPTY);
        for (; occupied; occupied &= occupied - 1) {
            int square = rank + gn_lowest_bit(occupied) / 8;
            int place = job->pieces.place_of[gn_chess_pins[board->squares[square]]];
            planes[(place - 1) * GN_CHESS_SQUARES + square] = 1;
        }
    }
}

static GN_ALWAYS_INLINE void write_chess_as(const gn_planes_job *job, gn_chess_rows rows,
                                            size_t size)
{
    for (int i = 0; i < rows.count; i++) {
        const gn_chess_board *board = &rows.boards[i];
        const gn_chess_fields *fields = &rows.fields[i];
        void *planes = gn_output_row(&job->output, rows.index + i);
        if (size == 1) {
            job->base.options.kernel->chess->write_planes(board, job->chess_codes,
                                                          job->pieces.count, planes);
        } else {
            put_float_pieces(job, board, planes);
        }
        uint16_t en_passant = (uint16_t)fields->en_passant;
        extra_facts facts = {.first_moves = (fields->turn == GN_FIRST) & !rows.is_flipped[i],
                             .en_passant = &en_passant};
        if (job->base.plan.usage >= GN_USES_RIGHTS) {
            facts.rights = gn_counted_chess_rights(board, fields);
            facts.en_passant_count = gn_has_counted_en_passant(board, fields);
        }
        put_extras(job, facts, (char *)planes + (size_t)job->pieces.count * GN_CHESS_SQUARES * size,
                   size, GN_CHESS_SQUARES);
    }
}

static void write_chess(const gn_position_job *base, gn_worker *worker, gn_chess_rows rows)
{
    (void)worker;
    const gn_planes_job *job = (const gn_planes_job *)base;
    if (job->type == GN_PLANES_FLOAT32) {
        write_chess_as(job, rows, sizeof(float));
    } else {
        write_chess_as(job, rows, 1);
    }
}

/* Sets the job's chess codes, and returns whether every chess piece has a plane. */
static bool lists_all_chess_pieces(gn_planes_job *job)
{
    int listed = 0;
    for (int i = 0; i < job->pieces.count; i++) {
        uint8_t code = gn_chess_code_of_pin(job->pieces.pins[i]);
        job->chess_codes[i] =
            code == GN_EMPTY ? GN_CHESS_CODES : code; /* no square has that code */
        listed += code != GN_EMPTY;
    }
    return listed == GN_CHESS_PIECES;
}

void gn_init_planes_job(gn_planes_job *job, const gn_position_options *options)
{
    gn_usage usage = job->extra_count > 0 ? GN_USES_TURN_AND_HANDS : GN_USES_BOARD;
    const int planes_of[GN_EXTRA_COUNT] = {[GN_EXTRA_TURN] = 1,
                                           [GN_EXTRA_CASTLING] = 4,
                                           [GN_EXTRA_EN_PASSANT] = 1,
                                           [GN_EXTRA_HANDS] = job->pieces.count};
    job->plane_count = job->pieces.count;
    for (int i = 0; i < job->extra_count; i++) {
        job->plane_count += planes_of[job->extras[i]];
        if (job->extras[i] == GN_EXTRA_CASTLING || job->extras[i] == GN_EXTRA_EN_PASSANT) {
            usage = GN_USES_RIGHTS;
        }
    }
    job->square_count = (size_t)gn_square_count(&options->shape);
    size_t size = job->type == GN_PLANES_FLOAT32 ? sizeof(float) : 1;
    job->output = gn_array_output((size_t)job->plane_count * job->square_count * size);
    gn_init_position_job(
        &job->base, options,
        (gn_position_plan){.usage = usage,
                           .read_any = read_any,
                           .write_chess = lists_all_chess_pieces(job) ? write_chess : NULL,
                           .outputs = &job->output,
                           .output_count = 1});
}
