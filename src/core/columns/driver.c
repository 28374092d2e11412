#include "driver.h"

#include <assert.h>

#include "growth.h"

enum {
    TASKS_MAX = 1 << 14, /* in one round */
    TASK_WORK = 50000,   /* nanoseconds */
    SUMS_MAX = 4 << 20,  /* bytes that the workers' own copies of a sum may take together */
};

/* Memory */

bool gn_reserve_rows(gn_driver *driver, int64_t rows)
{
    if (!driver->job->adds_rows && !gn_reserve_outputs(driver->job, rows, driver->platform)) {
        return false;
    }
    driver->capacity = GN_MAX(driver->capacity, rows);
    return true;
}

static size_t sums_size(const gn_job *job)
{
    bool has_sums = job->output_count > 0 && job->outputs->form == GN_FORM_SUMS;
    return has_sums ? gn_items_size(job->outputs, 0) : 0;
}

/* One block, with a cache line between its neighbours: the worker, its scratch and its sums. The
 * first worker adds straight to the output. */
static bool add_worker(gn_driver *driver)
{
    const gn_job *job = driver->job;
    size_t head = (sizeof(gn_worker_state) + 63) / 64 * 64;
    size_t scratch = (job->scratch_size + 63) / 64 * 64;
    size_t sums = driver->worker_count > 0 ? sums_size(job) : 0;
    char *block = gn_allocate(head + scratch + sums + 64, driver->platform);
    if (!block) {
        return false;
    }
    gn_worker_state *state = driver->workers[driver->worker_count++] = (gn_worker_state *)block;
    *state = (gn_worker_state){
        .worker = {.scratch = block + head, .platform = driver->platform, .errors = job->errors}};
    gn_worker *worker = &state->worker;
    if (sums_size(job)) {
        worker->sums =
            sums ? memset(block + head + scratch, 0, sums) : gn_output_row(job->outputs, 0);
    }
    if (job->prepare) {
        job->prepare(job, worker->scratch);
    }
    return true;
}

void gn_close_driver(gn_driver *driver)
{
    while (driver->worker_count > 0) {
        gn_worker *worker = &driver->workers[--driver->worker_count]->worker;
        for (int i = 0; i < GN_TEXTS_MAX; i++) {
            driver->platform->release(worker->texts[i].bytes);
        }
        for (int i = 0; i < GN_STAGED_OUTPUTS_MAX; i++) {
            driver->platform->release(worker->items[i].bytes);
        }
        for (int i = 0; i < GN_INPUTS_MAX; i++) {
            driver->platform->release(worker->utf8[i].bytes);
        }
        driver->platform->release(worker->faults.bytes);
        driver->platform->release(worker);
    }
    driver->platform->release(driver->round.tasks.published.bytes);
}

/* Feeding */

static bool append_segments(gn_driver *driver, int which, gn_segment *segments, int count)
{
    gn_input *input = &driver->inputs[which];
    input->is_given = true;
    input->serial += input->count;
    input->segments = segments;
    input->count = count;
    size_t row_bytes = 0;
    for (int i = 0; i < count; i++) {
        const gn_column *column = segments[i].column;
        if (column->length > GN_ENDLESS - input->end) {
            return false;
        }
        segments[i].row = input->end;
        input->end += column->length;
        size_t bytes = gn_row_bytes(column);
        row_bytes = GN_MAX(row_bytes, bytes);
        if (column->layout == GN_LAYOUT_PADDED_UCS4) {
            driver->utf8_sizes[which] = GN_MAX(driver->utf8_sizes[which], column->width);
        }
    }
    /* Long cells take long even if they are only white space. */
    int64_t bytes = (int64_t)GN_MIN(row_bytes, 1 << 26);
    input->row_cost = bytes * driver->job->byte_cost + bytes / 64 * 16;
    return true;
}

bool gn_feed(gn_driver *driver, int which, gn_segment *segments, int count)
{
    if (!append_segments(driver, which, segments, count)) {
        return false;
    }
    driver->end = GN_ENDLESS;
    driver->row_cost = driver->job->cost;
    for (const gn_input *input = driver->inputs; input < driver->inputs + GN_INPUTS_MAX; input++) {
        driver->end = input->is_given ? GN_MIN(driver->end, input->end) : driver->end;
        driver->row_cost += input->row_cost;
    }
    return driver->end <= driver->capacity ||
           gn_reserve_rows(driver, GN_MAX(driver->end, 2 * driver->rows));
}

/* Rounds */

/* The nanoseconds of work that the next round is likely to do. If the last one filled up with
 * faults, the next will probably get no further. */
static int64_t expected_work(const gn_driver *driver)
{
    int64_t work = gn_work_left(driver);
    if (gn_is_full_of_faults(&driver->round)) {
        int64_t rows = driver->rows - driver->round.tasks.start;
        return GN_MIN(work, rows * driver->row_cost);
    }
    return work;
}

static bool reserve_utf8(const gn_driver *driver, gn_worker *worker)
{
    for (int i = 0; i < driver->round.input_count; i++) {
        if (!gn_buffer_reserve(&worker->utf8[i], driver->utf8_sizes[i], driver->platform)) {
            return false;
        }
    }
    return true;
}

/* Returns how many workers are ready for a round. It is fewer than wanted if memory is short. */
static int prepare_workers(gn_driver *driver, int64_t work)
{
    int64_t wanted = GN_MIN(driver->threads, driver->round.tasks.count);
    wanted = GN_MIN(wanted, work / GN_THREAD_WORK);
    wanted = GN_MIN(wanted, SUMS_MAX / (int64_t)(sums_size(driver->job) + 1) + 1);
    int ready = 0;
    for (; ready < GN_MAX(wanted, 1); ready++) {
        if ((ready == driver->worker_count && !add_worker(driver)) ||
            !reserve_utf8(driver, &driver->workers[ready]->worker)) {
            break;
        }
    }
    return ready;
}

static bool plan_round(gn_driver *driver)
{
    gn_round *round = &driver->round;
    int64_t work = expected_work(driver);
    int64_t task_rows = GN_MIN(TASK_WORK / driver->row_cost, INT64_C(8) * GN_BLOCK);
    round->job = driver->job;
    round->platform = driver->platform;
    round->inputs = driver->inputs;
    round->input_count = gn_count_inputs(driver->job);
    round->row_cost = driver->row_cost;
    round->workers = driver->workers;
    round->tasks.start = driver->rows;
    round->tasks.end = driver->end;
    round->tasks.task_rows = GN_MAX(task_rows / GN_TASK_ALIGNMENT, 1) * GN_TASK_ALIGNMENT;
    if (!gn_plan_tasks(&round->tasks, driver->job, TASKS_MAX, driver->platform)) {
        return false;
    }
    round->worker_count = prepare_workers(driver, work);
    return round->worker_count > 0;
}

/* Once every task that was taken is finished, copies what is still staged. */
static bool complete_round(gn_driver *driver)
{
    gn_round *round = &driver->round;
    for (int i = 0; i < round->worker_count; i++) {
        if (driver->workers[i]->worker.is_out_of_memory) {
            return false;
        }
    }
    long finished = GN_MIN(round->next_task, round->tasks.count);
    if (!gn_reserve_staged(&round->tasks, finished, driver->capacity, driver->platform)) {
        return false;
    }
    for (int i = 0; i < round->worker_count; i++) {
        gn_flush_tasks(&round->tasks, &driver->workers[i]->worker, &driver->workers[i]->cursor);
    }
    driver->rows = gn_task_start(&round->tasks, finished);
    return true;
}

bool gn_run_round(gn_driver *driver, int64_t deadline)
{
    assert(driver->rows < driver->end && !gn_has_faults(driver));
    gn_round *round = &driver->round;
    bool is_paused = round->paused_count > 0;
    if (!is_paused && !plan_round(driver)) {
        return false;
    }
    round->deadline = deadline;
    int used = is_paused ? gn_resume_round(round) : gn_start_round(round);
    driver->threads_used = GN_MAX(driver->threads_used, used);
    driver->threads_started += used - 1;
    driver->rounds++;
    return round->paused_count > 0 || complete_round(driver);
}

/* After a round */

static const gn_fault *next_fault(const gn_driver *driver, int number)
{
    const gn_worker_state *state = driver->workers[number];
    if (state->faults_taken == state->worker.fault_count) {
        return NULL;
    }
    return (const gn_fault *)state->worker.faults.bytes + state->faults_taken;
}

/* The worker whose next fault has the lowest row, or -1. Each has its own in order. */
static int worker_with_first_fault(const gn_driver *driver)
{
    int first = -1;
    int64_t row = INT64_MAX;
    for (int i = 0; driver->round.paused_count == 0 && i < driver->round.worker_count; i++) {
        const gn_fault *fault = next_fault(driver, i);
        if (fault && fault->row < row) {
            first = i;
            row = fault->row;
        }
    }
    return first;
}

bool gn_has_faults(const gn_driver *driver)
{
    return worker_with_first_fault(driver) >= 0;
}

bool gn_take_fault(gn_driver *driver, gn_fault *out)
{
    int first = worker_with_first_fault(driver);
    if (first >= 0) {
        *out = *next_fault(driver, first);
        driver->workers[first]->faults_taken++;
    }
    return first >= 0;
}

bool gn_finish(gn_driver *driver)
{
    size_t count = sums_size(driver->job) / sizeof(int64_t);
    for (int i = 1; i < driver->worker_count; i++) {
        for (size_t k = 0; k < count; k++) {
            driver->workers[0]->worker.sums[k] += driver->workers[i]->worker.sums[k];
        }
    }
    return gn_reserve_outputs(driver->job, gn_output_rows(driver), driver->platform);
}
