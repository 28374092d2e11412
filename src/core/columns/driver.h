/* Runs a job over its inputs. The columns of each input arrive in groups, which need not end at the
 * same rows as those of the others.
 *
 * Work goes in rounds. A round cuts the rows ahead into tasks, which threads take in order. When it
 * ends, the finished rows are a prefix and no thread is left. Between calls the caller may do
 * anything: raise, run a signal handler, or fork. */
#ifndef GN_DRIVER_H
#define GN_DRIVER_H

#include "round.h"

/* Set the first three fields, and leave the others zero. */
typedef struct {
    gn_job *job;
    const gn_platform *platform;
    int threads; /* the most to use; it may change between rounds */

    int64_t rows;     /* the rows that are finished */
    int64_t end;      /* the rows that every input was fed */
    int64_t capacity; /* the rows of input that were reserved */

    /* Tests read these counts. */
    int threads_used; /* the most at one time, with the caller's own */
    int64_t threads_started;
    int64_t rounds; /* the calls of gn_run_round */

    gn_input inputs[GN_INPUTS_MAX];
    int64_t row_cost; /* roughly, the nanoseconds for one row */
    size_t utf8_sizes[GN_INPUTS_MAX];
    gn_round round;
    gn_worker_state *workers[GN_THREADS_MAX];
    int worker_count;
} gn_driver;

/* Functions that return bool give false if memory runs out. The driver can then only be closed. */

/* Makes the outputs large enough for this many rows in all. Feeding does so too, a little at a
 * time. For a job that adds rows, it only tells how many rows of input to expect. */
GN_MUST_CHECK bool gn_reserve_rows(gn_driver *driver, int64_t rows);

/* The length of a column that has the same cell in every row, however many there are. */
#define GN_ENDLESS (INT64_MAX / 2)

/* Appends columns to one of the job's inputs, once all its earlier rows are finished. They must
 * last until theirs are too. Each input that is given must be fed before the first round. */
GN_MUST_CHECK bool gn_feed(gn_driver *driver, int which, gn_segment *segments, int count);

/* The rows of the outputs so far. */
static inline int64_t gn_output_rows(const gn_driver *driver)
{
    return driver->job->adds_rows ? driver->round.tasks.added_rows : driver->rows;
}

/* Roughly, the nanoseconds that one thread would take for the rows that are not finished. */
static inline int64_t gn_work_left(const gn_driver *driver)
{
    return GN_MIN(driver->end - driver->rows, INT32_MAX) * driver->row_cost;
}

enum {
    GN_THREAD_WORK = 200000, /* nanoseconds of work that pay for starting a thread */
};

/* Reads at least one range, and stops early for faults, for an output that must grow, or soon
 * after the platform's clock passes `deadline`. If that interrupts a task, no rows are finished and
 * no faults show until a later call has completed the task. All faults must have been taken. */
GN_MUST_CHECK bool gn_run_round(gn_driver *driver, int64_t deadline);

/* Takes the fault with the lowest row, if there is one. Unless faults are listed, it is the only
 * one that counts. */
bool gn_take_fault(gn_driver *driver, gn_fault *out);

bool gn_has_faults(const gn_driver *driver);

/* Completes the outputs, also of a column without rows. */
GN_MUST_CHECK bool gn_finish(gn_driver *driver);

/* Frees everything but the outputs, which are the job's. */
void gn_close_driver(gn_driver *driver);

#endif
