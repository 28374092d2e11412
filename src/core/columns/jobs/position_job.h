/* What the jobs on columns of positions share: the common options, and the loops that read each row
 * once and hand it to the job.
 *
 * A job has two writers. One takes any position from the general reader. The other takes a run of
 * ordinary chess FENs, which a kernel has read into plain boards. Both give the same answers. */
#ifndef GN_POSITION_JOB_H
#define GN_POSITION_JOB_H

#include "core/columns/job.h"
#include "core/kernels/kernels.h"
#include "core/positions/doubts.h"
#include "core/positions/flip.h"

typedef struct {
    const gn_dialect *dialect;
    gn_shape shape;   /* that every row must have; with no dimensions, any will do */
    bool is_relative; /* a row in which the second player moves is flipped */
    gn_errors errors;
    gn_library library;
    const gn_kernel *kernel;
} gn_position_options;

/* The pieces that a user has asked for, in their order. It starts as zeros. */
typedef struct {
    int count;
    int16_t pins[GN_PIN_COUNT];
    int16_t place_of[GN_PIN_COUNT]; /* of each Pin among them: from 1, and 0 if it is not one */
} gn_piece_list;

/* Returns false if the list has this Pin already. */
bool gn_add_piece(gn_piece_list *list, int pin);

/* Adds the pieces in both hands to `counts`, by their places. Returns the largest count of a piece
 * that is in the list. */
int32_t gn_count_listed_held(const gn_piece_list *list, const gn_position *position,
                             int32_t *counts);

/* A row for the first writer. The position is NULL if the row is missing or bad. */
typedef struct {
    const gn_position *position;
    int64_t index;
    bool is_flipped;
} gn_position_row;

/* Rows for the second writer. Only the fields that the job uses are set. A kernel may read a whole
 * group of boards from any of them on. */
typedef struct {
    const gn_chess_board *boards;
    const gn_chess_fields *fields;
    const bool *is_flipped;
    int count;
    int64_t index; /* of the first */
} gn_chess_rows;

/* Each job embeds this as its first member. */
typedef struct gn_position_job gn_position_job;

/* What a job must say about itself. */
typedef struct {
    gn_usage usage; /* it decides how much is read, and which doubtful texts are bad rows */
    /* Calls gn_each_position with the job's first writer, so that the writer is inlined. */
    void (*read_any)(const gn_position_job *job, gn_worker *worker, gn_range range);
    /* The second writer. It may be NULL. It reports any bad rows itself. */
    void (*write_chess)(const gn_position_job *job, gn_worker *worker, gn_chess_rows rows);
    /* Called after each range. It may be NULL. */
    void (*end_range)(const gn_position_job *job, gn_worker *worker);
    size_t scratch_size; /* for gn_own_scratch, which starts as zeros */
    gn_output *outputs;
    int output_count;
} gn_position_plan;

struct gn_position_job {
    gn_job job;
    gn_position_options options;
    gn_position_plan plan;
    gn_reading reading;
    unsigned bad_doubts;
};

/* The job refers to itself from now on, so it must not be moved. */
void gn_init_position_job(gn_position_job *job, const gn_position_options *options,
                          gn_position_plan plan);

static inline int gn_square_count(const gn_shape *shape)
{
    return shape->sizes[0] * GN_MAX(shape->sizes[1], 1) * GN_MAX(shape->sizes[2], 1);
}

/* The loops */

/* A worker's scratch. The job's own part follows it. */
typedef struct {
    gn_chess_board boards[GN_CHESS_BLOCK + GN_CHESS_GROUP];
    gn_position_buffer buffers[2]; /* consecutive rows use them in turn */
} gn_position_scratch;

static inline void *gn_own_scratch(const gn_worker *worker)
{
    return (char *)worker->scratch + (sizeof(gn_position_scratch) + 63) / 64 * 64;
}

/* A row as it was read: a position, or else GN_MISSING or a fault. */
typedef struct {
    const gn_position *position;
    int reason;
} gn_read_row;

static GN_ALWAYS_INLINE gn_read_row gn_read_text_row(const gn_position_job *job, gn_text text,
                                                     gn_position *position)
{
    gn_prefetch_ahead(text.at);
    if (!gn_read_position(&job->reading, text, position)) {
        return (gn_read_row){NULL, gn_is_blank(text) ? GN_MISSING : GN_INVALID_POSITION};
    }
    return (gn_read_row){position, 0};
}

gn_read_row gn_read_cell_row(const gn_position_job *job, gn_worker *worker, const gn_column *column,
                             int64_t row, gn_position *position);

/* Flips a position in the buffer, which it copies there first if it lies elsewhere. */
const gn_position *gn_flip_row(const gn_position_job *job, const gn_position *position,
                               gn_position_buffer *buffer);

/* Writes a row, and returns 0. Or it returns a fault, and is called again without a position. */
typedef int (*gn_position_writer)(const gn_position_job *job, gn_worker *worker,
                                  gn_position_row row);

static GN_ALWAYS_INLINE gn_position_buffer *gn_buffer_of_row(const gn_worker *worker, int64_t index)
{
    return &((gn_position_scratch *)worker->scratch)->buffers[index & 1];
}

static GN_ALWAYS_INLINE int gn_write_good_row(const gn_position_job *job, gn_worker *worker,
                                              gn_position_row row, gn_position_writer write)
{
    const gn_position_options *options = &job->options;
    if (row.position->doubts & job->bad_doubts) {
        return GN_AMBIGUOUS_POSITION;
    }
    if (options->shape.dimensions && !gn_same_shape(&options->shape, &row.position->shape)) {
        return GN_INVALID_POSITION;
    }
    if (options->is_relative && row.position->turn == GN_ABSENT) {
        return GN_NO_TURN;
    }
    if (options->is_relative && row.position->turn == GN_SECOND) {
        row.position = gn_flip_row(job, row.position, gn_buffer_of_row(worker, row.index));
        row.is_flipped = true;
    }
    return write(job, worker, row);
}

static GN_ALWAYS_INLINE void gn_write_row(const gn_position_job *job, gn_worker *worker,
                                          gn_read_row read, int64_t index, gn_position_writer write)
{
    gn_position_row row = {read.position, index, false};
    int reason = read.position ? gn_write_good_row(job, worker, row, write) : read.reason;
    if (!GN_LIKELY(reason == 0)) {
        write(job, worker, (gn_position_row){NULL, index, false});
        if (gn_is_fault(reason)) {
            gn_report(worker, index, reason);
        }
    }
}

/* Reading a board is one long chain of steps, and a writer's loops end unpredictably. So each row
 * is written only after the next one is read, which lets the processor do the two at once. */
static GN_ALWAYS_INLINE void gn_each_position(const gn_position_job *job, gn_worker *worker,
                                              gn_range range, gn_position_writer write)
{
    gn_read_row previous = {NULL, GN_MISSING};
    for (int i = 0; i <= range.count; i++) {
        gn_position *position = &gn_buffer_of_row(worker, range.row + i)->position;
        gn_text text = i < range.count ? gn_text_at(range.column, range.start + i) : (gn_text){0};
        gn_read_row next = GN_LIKELY(text.at) ? gn_read_text_row(job, text, position) : previous;
        if (GN_LIKELY(i > 0)) {
            gn_write_row(job, worker, previous, range.row + i - 1, write);
        }
        /* A cell that is not plain text may be copied into the worker's one buffer, which the
         * previous row may still point into. So it is read only after that row has been written. */
        previous = text.at || i == range.count
                       ? next
                       : gn_read_cell_row(job, worker, range.column, range.start + i, position);
    }
}

#endif
