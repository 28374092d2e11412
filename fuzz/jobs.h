/* Runs a job through the real driver, on a platform that takes turns where it would have threads.
 */
#ifndef JOBS_H
#define JOBS_H

#include "harness.h"
#include "platform.h"

#include "core/columns/driver.h"
#include "core/kernels/table.h"

enum {
    ROWS_MAX = 200
};

/* Leaves the outputs in the job, and in `reasons` each row's fault or 0. Returns the outputs' rows.
 * An input whose column is NULL is not given. The first must be. */
static inline int64_t run_inputs(gn_job *job, const gn_column *const columns[GN_INPUTS_MAX],
                                 int reasons[ROWS_MAX])
{
    const gn_column *column = columns[0];
    job->cost = GN_THREAD_WORK / 16;
    gn_driver driver = {.job = job, .platform = &turn_taking, .threads = 3};
    gn_segment segments[GN_INPUTS_MAX];
    memset(reasons, 0, ROWS_MAX * sizeof *reasons);
    for (int i = 0; i < GN_INPUTS_MAX; i++) {
        segments[i].column = columns[i];
        CHECK(!columns[i] ||
              (columns[i]->length <= ROWS_MAX && gn_feed(&driver, i, &segments[i], 1)));
    }
    int64_t last = -1;
    while (driver.rows < driver.end) {
        CHECK(gn_run_round(&driver, column->length % 2));
        for (gn_fault fault; gn_take_fault(&driver, &fault); last = fault.row) {
            CHECK(last < fault.row && fault.row < driver.rows && gn_is_fault(fault.reason));
            reasons[fault.row] = fault.reason;
        }
    }
    CHECK(gn_finish(&driver));
    int64_t rows = gn_output_rows(&driver);
    gn_close_driver(&driver);
    return rows;
}

static inline int64_t run_job(gn_job *job, const gn_column *column, int reasons[ROWS_MAX])
{
    return run_inputs(job, (const gn_column *[GN_INPUTS_MAX]){column}, reasons);
}

static inline void release_job(gn_job *job)
{
    for (int i = 0; i < job->output_count; i++) {
        gn_output_release(&job->outputs[i], &turn_taking);
    }
}

/* The input's lines, as many as fit. */
static inline size_t split_lines(gn_text input, gn_text lines[ROWS_MAX])
{
    size_t rows = 0;
    for (const char *at = input.at; at < input.end && rows < ROWS_MAX; rows++) {
        const char *end = memchr(at, '\n', (size_t)(input.end - at));
        lines[rows] = (gn_text){at, end ? end : input.end};
        at = end ? end + 1 : input.end;
    }
    return rows;
}

#endif
