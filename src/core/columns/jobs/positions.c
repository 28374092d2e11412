#include "positions.h"

static void prepare(const gn_job *job, void *scratch)
{
    (void)job;
    gn_open_room(scratch)->fields = GN_NO_FIELDS;
}

void gn_start_position_job(gn_position_job *job,
                           void (*read)(const gn_job *, gn_worker *, gn_range), int output_count)
{
    size_t row_size = output_count && job->outputs->form == GN_FORM_ITEMS ? job->outputs->size : 0;
    int cost = 40 + output_count + (int)(row_size / 16);
    job->job =
        (gn_job){read, prepare, sizeof(gn_room), cost, job->job.errors, job->outputs, output_count};
    job->reading.expected = job->shape.dimensions ? &job->shape : NULL;
}
