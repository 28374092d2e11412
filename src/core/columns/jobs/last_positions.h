/* The job that replays the games for columns.endings. Its codes are those that the verdicts job
 * takes for GN_MOVES. */
#ifndef GN_LAST_POSITIONS_JOB_H
#define GN_LAST_POSITIONS_JOB_H

#include "game_job.h"

typedef struct {
    gn_job job;
    gn_output output; /* a plain array of int16, in which a bad row is GN_MOVES_CODES */
} gn_last_positions_job;

void gn_init_last_positions_job(gn_last_positions_job *job, gn_errors errors);

#endif
