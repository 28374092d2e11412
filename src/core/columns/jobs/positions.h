/* What the jobs on columns of positions share: their options, and the loop that reads each row once
 * and hands it to the job's writer. */
#ifndef GN_POSITION_JOBS_H
#define GN_POSITION_JOBS_H

#include "core/columns/job.h"
#include "core/kernels/kernels.h"
#include "core/positions/squares.h"

typedef enum {
    GN_EXTRA_TURN,
    GN_EXTRA_CASTLING,
    GN_EXTRA_EN_PASSANT,
    GN_EXTRA_HANDS,
    GN_EXTRA_COUNT,
} gn_extra;

typedef enum {
    GN_PLANES_BOOL,
    GN_PLANES_UINT8,
    GN_PLANES_FLOAT32,
} gn_plane_type;

/* What may stand on one square of a pattern. */
typedef struct {
    char name[GN_SQUARE_NAME_MAX]; /* resolved for each shape that a row has */
    size_t name_size;
    bool allows[1 + GN_PIN_COUNT]; /* by the index of a Pin plus one; first, an empty square */
} gn_condition;

typedef struct {
    gn_job job;

    /* The options. A shape or a list that was not given is empty. */
    gn_library library;
    const gn_kernel *kernel;
    gn_reading reading;
    gn_shape shape;
    int square_count;
    int piece_count;
    int16_t place_of[GN_PIN_COUNT]; /* among the pieces asked for: from 1, and 0 if not one */
    bool is_relative;
    bool counts_hands;
    const gn_condition *conditions;
    size_t condition_count;
    gn_plane_type plane_type;
    gn_extra extras[GN_EXTRA_COUNT];
    int extra_count;

    bool needs_turn_or_hands; /* which are wrong if "fairy" reads an SFEN */
    int plane_count;
    gn_output outputs[GN_PIN_COUNT];
} gn_position_job;

/* Each completes a job whose options are set. */
void gn_problems_job(gn_position_job *job);
void gn_fields_job(gn_position_job *job);
void gn_keys_job(gn_position_job *job);
void gn_matches_job(gn_position_job *job);
void gn_material_job(gn_position_job *job);
void gn_piece_counts_job(gn_position_job *job);
void gn_square_counts_job(gn_position_job *job);
void gn_boards_job(gn_position_job *job);
void gn_planes_job(gn_position_job *job);

/* The start of a worker's scratch. Rows take turns at the two. */
typedef struct {
    gn_room rooms[2];
} gn_rooms;

static inline gn_room *gn_room_for(const gn_worker *worker, int64_t row)
{
    return &((gn_rooms *)worker->scratch)->rooms[row & 1];
}

/* A row as it was read: a position, or else GN_MISSING or a fault. */
typedef struct {
    const gn_position *position;
    int reason;
} gn_row;

static GN_ALWAYS_INLINE gn_row gn_row_of_text(const gn_position_job *job, gn_text text,
                                              gn_position *position)
{
    gn_prefetch_ahead(text.at);
    if (!gn_read_position(&job->reading, text, position)) {
        return (gn_row){NULL, gn_is_blank(text) ? GN_MISSING : GN_INVALID_POSITION};
    }
    bool is_doubtful =
        position->doubt && (position->doubt != GN_DOUBT_SFEN || job->needs_turn_or_hands);
    return is_doubtful ? (gn_row){NULL, GN_AMBIGUOUS_POSITION} : (gn_row){position, 0};
}

gn_row gn_row_of_cell(const gn_position_job *job, gn_worker *worker, const gn_column *column,
                      int64_t row, gn_position *position);

/* Writes a row, and returns 0; or returns a fault, and the row will be written again as missing. A
 * missing row has no position. */
typedef int (*gn_row_writer)(const gn_position_job *job, gn_worker *worker,
                             const gn_position *position, int64_t row);

static GN_ALWAYS_INLINE void gn_write_row(const gn_position_job *job, gn_worker *worker,
                                          gn_row read, int64_t row, gn_row_writer write)
{
    int reason = !read.position ? read.reason
                 : job->shape.dimensions && !gn_same_shape(&job->shape, &read.position->shape)
                     ? GN_INVALID_POSITION
                 : job->is_relative && read.position->turn == GN_ABSENT
                     ? GN_NO_TURN
                     : write(job, worker, read.position, row);
    if (!GN_LIKELY(reason == 0)) {
        write(job, worker, NULL, row);
        if (gn_is_fault(reason)) {
            gn_report(worker, row, reason);
        }
    }
}

/* A kernel's steps are one long chain, and a writer's loops end unpredictably. So each row is
 * written only after the next is read, and the processor does the two at once. */
static GN_ALWAYS_INLINE void gn_each_position(const gn_job *base, gn_worker *worker, gn_range range,
                                              gn_row_writer write)
{
    const gn_position_job *job = (const gn_position_job *)base;
    gn_row before = {NULL, GN_MISSING};
    for (int i = 0; i <= range.count; i++) {
        gn_position *room = &gn_room_for(worker, range.row + i)->position;
        gn_text text = i < range.count ? gn_text_at(range.column, range.start + i) : (gn_text){0};
        gn_row next = GN_LIKELY(text.at) ? gn_row_of_text(job, text, room) : before;
        if (GN_LIKELY(i > 0)) {
            gn_write_row(job, worker, before, range.row + i - 1, write);
        }
        /* Any other cell may lie where the last did, so it waits its turn. */
        before = text.at || i == range.count
                     ? next
                     : gn_row_of_cell(job, worker, range.column, range.start + i, room);
    }
}

/* The row's room, with its position in it, for a writer that flips. */
static inline gn_room *gn_own_position(gn_worker *worker, const gn_position *position, int64_t row)
{
    gn_room *room = gn_room_for(worker, row);
    if (position != &room->position) {
        gn_unpack_position(position, room);
    }
    return room;
}

/* Who moves cannot be predicted, but the flip costs more than the branch. */
static inline bool gn_must_flip(const gn_position_job *job, const gn_position *position)
{
    return job->is_relative && position->turn == GN_SECOND;
}

/* Adds the pieces in both hands to `counts`, by their places; and returns the largest count of one
 * that was asked for. */
int32_t gn_count_listed_held(const gn_position_job *job, const gn_position *position,
                             int32_t *counts);

/* Sets the fields of `job->job` that all these jobs have alike. */
void gn_start_position_job(gn_position_job *job,
                           void (*read)(const gn_job *, gn_worker *, gn_range), int output_count);

#endif
