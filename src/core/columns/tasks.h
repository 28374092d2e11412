/* The rows of one round, cut into tasks, and the way in which their texts reach the outputs.
 *
 * The place of a task's text depends on the sizes of all earlier tasks. So a worker stages its text
 * and publishes the size when the task is finished. Each worker adds up the published sizes with a
 * cursor of its own, and copies a task of its own as soon as the cursor reaches it. */
#ifndef GN_TASKS_H
#define GN_TASKS_H

#include "job.h"

enum {
    GN_TASK_ALIGNMENT = 8, /* tasks meet at multiples of this row, so none shares a byte of bits */
};

typedef struct {
    int64_t start; /* the first row */
    int64_t end;   /* no task goes past this row */
    int64_t task_rows;
    long count;

    gn_output *texts[GN_TEXTS_MAX]; /* the job's text outputs */
    int text_count;
    gn_buffer published; /* a record for each task, if there are text outputs */
} gn_tasks;

/* How far one worker has added up the published sizes. */
typedef struct {
    long task;
    size_t offsets[GN_TEXTS_MAX]; /* where that task's texts begin in the outputs */
    int staged_tasks;             /* the worker's finished tasks that are not copied yet */
} gn_text_cursor;

/* Cuts the rows that `tasks` names into at most `most` tasks. False if memory runs out. */
GN_MUST_CHECK bool gn_plan_tasks(gn_tasks *tasks, const gn_job *job, long most,
                                 const gn_platform *platform);

/* The first row of a task, which is also the end of the task before it. */
static inline int64_t gn_task_start(const gn_tasks *tasks, long task)
{
    int64_t row = tasks->start - tasks->start % GN_TASK_ALIGNMENT + task * tasks->task_rows;
    return GN_MIN(GN_MAX(row, tasks->start), tasks->end);
}

/* A cursor at the first task. */
gn_text_cursor gn_first_cursor(const gn_tasks *tasks);

/* Tells the other workers the sizes of a finished task's texts. */
void gn_publish_task(const gn_tasks *tasks, long task, gn_worker *worker, gn_text_cursor *cursor);

/* Copies each staged task whose predecessors are all finished. False if an output is too small. */
bool gn_flush_texts(const gn_tasks *tasks, gn_worker *worker, gn_text_cursor *cursor);

/* With no thread running, makes the outputs large enough for the first `finished` tasks, and sets
 * their sizes. The column is expected to have `total_rows`. False if memory runs out. */
GN_MUST_CHECK bool gn_reserve_texts(const gn_tasks *tasks, long finished, int64_t total_rows,
                                    const gn_platform *platform);

#endif
