#include "growth.h"

#define MULTIPLE_MAX 32.0

bool gn_reserve_outputs(const gn_job *job, int64_t rows, const gn_platform *platform)
{
    for (int i = 0; i < job->output_count; i++) {
        if (!gn_output_reserve(&job->outputs[i], rows, job->adds_rows, platform)) {
            return false;
        }
    }
    return true;
}

/* A full output ends a round, so all of them grow together, to a multiple of what they hold. */
static bool grow_outputs(gn_tasks *tasks, double multiple, const gn_platform *platform)
{
    for (int i = 0; i < tasks->text_count; i++) {
        gn_output *output = tasks->texts[i];
        double size = multiple * (double)output->text_size;
        if (size > (double)(PTRDIFF_MAX / 2) ||
            !gn_buffer_reserve(&output->text, (size_t)size, platform)) {
            return false;
        }
    }
    tasks->row_capacity = (int64_t)(multiple * (double)tasks->added_rows);
    return gn_reserve_outputs(tasks->job, tasks->row_capacity, platform);
}

/* Doubling alone makes plies a third slower, since each step may copy. So the share of the rows
 * that is done is taken to be like the rest. A few rows may be unlike them, so no step is larger
 * than MULTIPLE_MAX. The last step is the largest, which leaves the least to copy. */
static double multiple_for(double share)
{
    double multiple = 1.25 / share;
    while (multiple > MULTIPLE_MAX) {
        multiple /= MULTIPLE_MAX;
    }
    return GN_MAX(multiple, 2);
}

bool gn_reserve_staged(gn_tasks *tasks, long finished, int64_t total_rows,
                       const gn_platform *platform)
{
    gn_extent added = gn_extent_of_tasks(tasks, finished);
    tasks->added_rows += added.rows;
    bool is_full = tasks->added_rows > tasks->row_capacity;
    for (int i = 0; i < tasks->text_count; i++) {
        tasks->texts[i]->text_size += added.text_sizes[i];
        is_full |= tasks->texts[i]->text_size > tasks->texts[i]->text.capacity;
    }
    double share = (double)gn_task_start(tasks, finished) / (double)total_rows;
    return !is_full || grow_outputs(tasks, multiple_for(share), platform) ||
           grow_outputs(tasks, 1.125, platform);
}
