/* What the jobs on columns of positions share: their options, and the loop that reads each row once
 * and hands it to the job's writer. */
#ifndef GN_POSITION_JOBS_H
#define GN_POSITION_JOBS_H

#include "core/columns/job.h"
#include "core/columns/kernels/kernels.h"

typedef struct {
    gn_job job;

    /* The options. A list that was not given is empty. */
    gn_library library;
    gn_reading reading;
    gn_shape shape;
    int square_count;
    int piece_count;
    int16_t place_of[GN_PIN_COUNT]; /* among the pieces asked for: from 1, and 0 if not one */

    bool needs_turn_or_hands; /* which are wrong if "fairy" reads an SFEN */
    gn_output outputs[GN_PIN_COUNT];
} gn_position_job;

/* Each completes a job whose options are set. */
void gn_boards_job(gn_position_job *job);
void gn_piece_counts_job(gn_position_job *job);

/* The position of a cell, which is the room's or the cell's own; or NULL with GN_MISSING or a fault
 * in `reason`. */
static GN_ALWAYS_INLINE const gn_position *gn_position_in(const gn_position_job *job, gn_cell cell,
                                                          gn_room *room, int *reason)
{
    const gn_position *position = &room->position;
    *reason = GN_INVALID_POSITION;
    if (GN_LIKELY(cell.type == GN_CELL_TEXT)) {
        gn_prefetch_ahead(cell.text.at);
        if (!gn_read_position(&job->reading, cell.text, &room->position)) {
            *reason = gn_is_blank(cell.text) ? GN_MISSING : GN_INVALID_POSITION;
            return NULL;
        }
        if (position->doubt && (position->doubt != GN_DOUBT_SFEN || job->needs_turn_or_hands)) {
            *reason = GN_AMBIGUOUS_POSITION;
            return NULL;
        }
    } else if (cell.type == GN_CELL_VALUE) {
        position = gn_cell_value(&cell); /* whoever made it has been warned of any doubt */
    } else {
        *reason = cell.type == GN_CELL_MISSING     ? GN_MISSING
                  : cell.type == GN_CELL_MALFORMED ? GN_MALFORMED
                                                   : GN_INVALID_POSITION;
        return NULL;
    }
    return !job->shape.dimensions || gn_same_shape(&job->shape, &position->shape) ? position : NULL;
}

/* Writes a row, and returns 0; or returns a fault, and the row will be written again as missing. A
 * missing row has no position. */
typedef int (*gn_row_writer)(const gn_position_job *job, gn_worker *worker,
                             const gn_position *position, int64_t row);

static GN_ALWAYS_INLINE void gn_each_position(const gn_job *base, gn_worker *worker, gn_range range,
                                              gn_row_writer write)
{
    const gn_position_job *job = (const gn_position_job *)base;
    for (int i = 0; i < range.count; i++) {
        int reason;
        const gn_position *position =
            gn_position_in(job, gn_range_cell(worker, range, i), worker->scratch, &reason);
        reason = position ? write(job, worker, position, range.row + i) : reason;
        if (!GN_LIKELY(reason == 0)) {
            write(job, worker, NULL, range.row + i);
            if (gn_is_fault(reason)) {
                gn_report(worker, range.row + i, reason);
            }
        }
    }
}

/* Sets the fields of `job->job` that all these jobs have alike. */
void gn_start_position_job(gn_position_job *job,
                           void (*read)(const gn_job *, gn_worker *, gn_range), int output_count);

#endif
