/* The jobs on columns of positions. */
#ifndef GN_POSITIONS_JOB_H
#define GN_POSITIONS_JOB_H

#include "core/columns/job.h"
#include "core/positions/skim.h"

/* The value in a GN_CELL_VALUE. */
typedef struct {
    gn_shape shape;
    int square_count;
    const int16_t *squares;
} gn_board;

typedef struct {
    gn_job job;
    gn_dialect dialect;
    gn_shape shape;
    int square_count;
    int piece_count;
    int16_t place_of[GN_PIN_COUNT]; /* among the pieces asked for: from 1, and 0 if not one */
    gn_weights weights;
    gn_output outputs[GN_PIN_COUNT];
} gn_position_job;

/* Each completes a job whose options are set. */
void gn_boards_job(gn_position_job *job, gn_library library);
void gn_piece_counts_job(gn_position_job *job, gn_library library);

#endif
