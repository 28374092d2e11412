/* The job that turns sets, or their texts, into a byte for each member. */
#ifndef GN_MASKS_JOB_H
#define GN_MASKS_JOB_H

#include "core/columns/job.h"
#include "core/tokens/vocabulary.h"

/* A value in its cells is a gn_bits. */
typedef struct {
    gn_job job;
    const gn_vocabulary *vocabulary;
    gn_options options;
    gn_output output;
} gn_masks_job;

/* Completes a job whose vocabulary and options are set. */
void gn_masks_job_init(gn_masks_job *job, gn_errors errors);

#endif
