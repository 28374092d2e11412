/* The rows of one round, cut into tasks, and the way in which staged output reaches its place.
 *
 * The place of a task's text, and of the rows that it adds, depends on the sizes of all earlier
 * tasks. So a worker stages them, and publishes their extent when the task is finished. Each worker
 * adds up the published extents with a cursor of its own, and copies a task of its own as soon as
 * the cursor reaches it. */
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

    const gn_job *job;
    gn_output *texts[GN_TEXTS_MAX]; /* the job's text outputs */
    int text_count;
    gn_buffer published; /* a record for each task, if the job stages anything */

    /* If the job adds rows: how many earlier rounds added, and how many the outputs can hold. */
    int64_t added_rows;
    int64_t row_capacity;
} gn_tasks;

/* How far one worker has added up the published extents. */
typedef struct {
    long task;
    gn_extent place;        /* where that task begins in the outputs */
    int staged_tasks;       /* the worker's finished tasks that are not copied yet */
    int64_t published_rows; /* the rows that those tasks added */
} gn_cursor;

static inline bool gn_is_staging(const gn_tasks *tasks)
{
    return tasks->text_count > 0 || tasks->job->adds_rows;
}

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
gn_cursor gn_first_cursor(const gn_tasks *tasks);

/* Tells the other workers the extent of a finished task. */
void gn_publish_task(const gn_tasks *tasks, long task, gn_worker *worker, gn_cursor *cursor);

/* Copies each staged task whose predecessors are all finished. False if an output is too small. */
bool gn_flush_tasks(const gn_tasks *tasks, gn_worker *worker, gn_cursor *cursor);

/* The bytes that a worker has staged. */
size_t gn_staged_bytes(const gn_tasks *tasks, const gn_worker *worker);

/* What the first `finished` tasks add to the outputs. No thread may be running. */
gn_extent gn_extent_of_tasks(const gn_tasks *tasks, long finished);

#endif
