/* Runs a job over columns that arrive in groups.
 *
 * Work goes in rounds. A round cuts the rows ahead into tasks, which threads take in order and
 * always finish, so whenever it stops, the finished rows are a prefix and no thread is left.
 * Between rounds the caller may do anything: raise, run a signal handler, or fork. */
#ifndef GN_DRIVER_H
#define GN_DRIVER_H

#include "job.h"

typedef struct {
    const gn_column *column;
    int64_t row; /* the outputs' row for its first; set by gn_feed */
} gn_segment;

/* Set the first three fields, and leave the others zero. */
typedef struct {
    gn_job *job;
    const gn_platform *platform;
    int threads; /* the most to use; may be raised between rounds */

    int64_t rows; /* finished */
    int64_t end;  /* of the rows that were fed */
    int64_t capacity;
    int threads_used; /* the most in any round */

    const gn_segment *segments;
    int segment_count;
    int64_t serial; /* of the first segment */
    int64_t row_cost;
    size_t utf8_size;
    gn_worker *workers[GN_THREADS_MAX];
    size_t faults_taken[GN_THREADS_MAX];
    int worker_count;
} gn_driver;

/* Functions that return bool give false if memory runs out. The driver can then only be closed. */

/* Makes room in the outputs for this many rows in all. Feeding does so too, a little at a time. */
GN_MUST_CHECK bool gn_reserve_rows(gn_driver *driver, int64_t rows);

/* Appends columns, once all earlier rows are finished. They must last until theirs are too. */
GN_MUST_CHECK bool gn_feed(gn_driver *driver, gn_segment *segments, int count);

/* Roughly, the nanoseconds that one thread would take for the rows that are not finished. */
static inline int64_t gn_work_left(const gn_driver *driver)
{
    return GN_MIN(driver->end - driver->rows, INT32_MAX) * driver->row_cost;
}

enum {
    GN_THREAD_WORK = 200000, /* nanoseconds of work that pay for starting a thread */
};

/* Finishes at least one task, and stops early for faults or soon after the platform's clock passes
 * `deadline`. All faults must have been taken. */
GN_MUST_CHECK bool gn_run_round(gn_driver *driver, int64_t deadline);

/* Takes the fault with the lowest row, if there is one. Unless faults are listed, it is the only
 * one that counts. */
bool gn_take_fault(gn_driver *driver, gn_fault *out);

bool gn_has_faults(const gn_driver *driver);

/* The segment with a row that was fed last. */
const gn_segment *gn_segment_of(const gn_driver *driver, int64_t row);

/* Completes the outputs, also of a column without rows. */
GN_MUST_CHECK bool gn_finish(gn_driver *driver);

/* Frees everything but the outputs, which are the job's. */
void gn_close_driver(gn_driver *driver);

#endif
