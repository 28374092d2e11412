/* What the threads do in one round: take tasks in order, read their rows, and stop in time. */
#ifndef GN_ROUND_H
#define GN_ROUND_H

#include "tasks.h"

typedef struct {
    const gn_column *column;
    int64_t row; /* the row of the outputs for the column's first row; set by gn_feed */
} gn_segment;

/* The columns that one input was last fed, which are read one after the other. */
typedef struct {
    bool is_given; /* an input that is never fed has only missing cells */
    const gn_segment *segments;
    int count;
    int64_t serial;   /* of the first segment */
    int64_t end;      /* the rows that it was fed in all */
    int64_t row_cost; /* roughly, the nanoseconds that the size of its cells adds to a row */
} gn_input;

const gn_segment *gn_segment_of(const gn_input *input, int64_t row);

/* A worker, and how far it has got in the round. */
typedef struct {
    gn_worker worker;
    long task;
    int64_t row; /* the task's next row, which is `end` once the task is finished */
    int64_t end;
    gn_cursor cursor;
    size_t faults_taken;
} gn_worker_state;

typedef struct {
    const gn_job *job;
    const gn_platform *platform;
    const gn_input *inputs;
    int input_count;
    int64_t row_cost; /* roughly, the nanoseconds for one row */
    gn_worker_state *const *workers;
    int worker_count;
    int64_t deadline;
    gn_tasks tasks;
    int range_rows;
    uint8_t paused[GN_THREADS_MAX]; /* the workers that met the deadline in the middle of a task */
    int paused_count;

    /* The threads change these. */
    volatile long next_task;
    volatile long fault_count;
    volatile long is_stopping;
} gn_round;

/* Runs the workers on the tasks that were planned. Returns the number of threads that ran. */
int gn_start_round(gn_round *round);

/* Lets the paused workers go on with their tasks. Returns the number of threads that ran. */
int gn_resume_round(gn_round *round);

/* Whether the round stopped so that its many faults could be taken. */
bool gn_is_full_of_faults(const gn_round *round);

#endif
