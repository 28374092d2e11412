/* The job that copies any column into the form of a gn_side. */
#ifndef GN_SIDE_COPY_H
#define GN_SIDE_COPY_H

#include "core/columns/job.h"

typedef struct {
    gn_job job;
    gn_output outputs[2]; /* the types, and the texts with their offsets */
} gn_side_copy_job;

void gn_init_side_copy_job(gn_side_copy_job *job);

#endif
