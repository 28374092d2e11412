#include "driver.h"

#include <assert.h>

enum {
    TASKS_MAX = 4096,      /* in a gn_round */
    TASK_WORK = 50000,     /* nanoseconds */
    TASK_GRAIN = 64,       /* tasks meet at multiples of this, so none shares a byte of bits */
    BACKLOG_MAX = 1 << 20, /* bytes of faults and texts at which a round stops to hand them on */
};

/* Memory */

bool gn_reserve_rows(gn_driver *driver, int64_t rows)
{
    for (int i = 0; i < driver->job->output_count; i++) {
        if (!gn_output_reserve(&driver->job->outputs[i], rows, driver->platform)) {
            return false;
        }
    }
    driver->capacity = GN_MAX(driver->capacity, rows);
    return true;
}

/* Small steps keep the peak near the result. Large blocks grow without being copied. */
static size_t with_spare(size_t size)
{
    return size + size / 256;
}

static size_t sums_size(const gn_job *job)
{
    bool has_sums = job->output_count > 0 && job->outputs->form == GN_FORM_SUMS;
    return has_sums ? gn_items_size(job->outputs, 0) : 0;
}

/* One block, with a cache line between its neighbours: the worker, its scratch and its sums. The
 * first worker adds straight to the output. */
static bool hire(gn_driver *driver)
{
    const gn_job *job = driver->job;
    size_t head = (sizeof(gn_worker) + 63) / 64 * 64;
    size_t scratch = (job->scratch_size + 63) / 64 * 64;
    size_t sums = driver->worker_count > 0 ? sums_size(job) : 0;
    char *block = driver->platform->reallocate(NULL, head + scratch + sums + 64);
    if (!block) {
        return false;
    }
    gn_worker *worker = driver->workers[driver->worker_count++] = (gn_worker *)block;
    *worker =
        (gn_worker){.scratch = block + head, .platform = driver->platform, .errors = job->errors};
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
        gn_worker *worker = driver->workers[--driver->worker_count];
        for (int i = 0; i < GN_TEXTS_MAX; i++) {
            driver->platform->release(worker->texts[i].bytes);
        }
        driver->platform->release(worker->faults.bytes);
        driver->platform->release(worker->utf8.bytes);
        driver->platform->release(worker);
    }
}

/* Feeding */

bool gn_feed(gn_driver *driver, gn_segment *segments, int count)
{
    assert(driver->rows == driver->end);
    driver->serial += driver->segment_count;
    driver->segments = segments;
    driver->segment_count = count;
    size_t row_bytes = 0;
    for (int i = 0; i < count; i++) {
        const gn_column *column = segments[i].column;
        if (column->length > INT64_MAX / 2 - driver->end) {
            return false;
        }
        segments[i].row = driver->end;
        driver->end += column->length;
        size_t bytes = column->layout == GN_LAYOUT_CELLS ? 0 : gn_row_bytes(column);
        row_bytes = GN_MAX(row_bytes, bytes);
        if (column->layout == GN_LAYOUT_PADDED_UCS4) {
            driver->utf8_size = GN_MAX(driver->utf8_size, column->width);
        }
    }
    /* Long cells take long even if they are only white space. */
    driver->row_cost = driver->job->cost + (int64_t)GN_MIN(row_bytes / 64, 1 << 20) * 16;
    int64_t spare = GN_MIN((int64_t)with_spare((size_t)driver->rows), INT64_MAX / 2);
    return driver->end <= driver->capacity || gn_reserve_rows(driver, GN_MAX(driver->end, spare));
}

const gn_segment *gn_segment_of(const gn_driver *driver, int64_t row)
{
    const gn_segment *first = driver->segments;
    for (int count = driver->segment_count; count > 1; count -= count / 2) {
        first += first[count / 2].row <= row ? count / 2 : 0;
    }
    return first;
}

/* A gn_round */

typedef struct {
    const gn_driver *driver;
    int64_t deadline;
    int64_t task_rows;
    long task_count;
    size_t backlog_max;
    volatile long next_task;
    uint8_t *owners; /* of each task: the worker's number plus one, or 0 if nobody took it */
} gn_round;

static int64_t task_start(const gn_round *r, long task)
{
    int64_t row = r->driver->rows / TASK_GRAIN * TASK_GRAIN + task * r->task_rows;
    return GN_MIN(GN_MAX(row, r->driver->rows), r->driver->end);
}

static void read_rows(const gn_driver *driver, gn_worker *worker, int64_t row, int64_t end)
{
    for (const gn_segment *segment = gn_segment_of(driver, row); row < end; segment++) {
        int64_t stop = GN_MIN(end, segment->row + segment->column->length);
        while (row < stop) {
            int count = (int)GN_MIN(stop - row, GN_BLOCK);
            int64_t serial = driver->serial + (segment - driver->segments);
            driver->job->read(driver->job, worker,
                              (gn_range){segment->column, serial, row - segment->row, count, row});
            row += count;
        }
    }
}

static bool must_stop(const gn_round *r, const gn_worker *worker)
{
    size_t backlog = worker->fault_count * sizeof(gn_fault);
    for (int i = 0; i < GN_TEXTS_MAX; i++) {
        backlog += worker->text_sizes[i];
    }
    return worker->is_starved || backlog > r->backlog_max ||
           (worker->fault_count > 0 && worker->errors != GN_ERRORS_LIST) ||
           r->driver->platform->now() > r->deadline;
}

static void work(void *context, int number)
{
    gn_round *r = context;
    gn_worker *worker = r->driver->workers[number];
    for (long task; (task = gn_fetch_add(&r->next_task, 1)) < r->task_count;) {
        read_rows(r->driver, worker, task_start(r, task), task_start(r, task + 1));
        r->owners[task] = (uint8_t)(number + 1);
        if (task + 1 < r->task_count && must_stop(r, worker)) {
            gn_fetch_add(&r->next_task, TASKS_MAX);
        }
    }
}

/* To grow is often to copy, which doubles the peak. So this first asks for what all the rows that
 * have been fed will need, if they are like the first `rows`, which need `size` bytes. */
static bool grow_text(const gn_driver *driver, gn_output *output, size_t size, int64_t rows)
{
    double expected = (double)size * (double)driver->end / (double)GN_MAX(rows, 1);
    return (expected > (double)size && expected < (double)(SIZE_MAX / 4) &&
            gn_buffer_reserve(&output->text, with_spare((size_t)expected), driver->platform)) ||
           gn_buffer_reserve(&output->text, with_spare(size), driver->platform);
}

/* Moves the workers' texts into an output, in the order of the tasks. */
static bool commit(gn_driver *driver, const gn_round *r, long tasks, gn_output *output, int which)
{
    const char *texts[GN_THREADS_MAX];
    size_t size = output->text_size + 1;
    for (int i = 0; i < driver->worker_count; i++) {
        gn_worker *worker = driver->workers[i];
        if (!gn_open_text(worker, which, 0)) {
            return false;
        }
        texts[i] = worker->texts[which].bytes;
        size += worker->text_sizes[which];
        worker->text_sizes[which] = 0;
    }
    if (size > output->text.capacity && !grow_text(driver, output, size, task_start(r, tasks))) {
        return false;
    }
    for (long task = 0; task < tasks; task++) {
        int64_t row = task_start(r, task);
        gn_commit_texts(output, row, task_start(r, task + 1) - row, &texts[r->owners[task] - 1]);
    }
    return true;
}

/* How many workers are ready for this round. Memory for any but the first may be lacking. */
static int muster(gn_driver *driver, long tasks)
{
    int64_t wanted = GN_MIN(gn_work_left(driver) / GN_THREAD_WORK, GN_MIN(driver->threads, tasks));
    wanted = GN_MIN(wanted, INT64_C(4) * BACKLOG_MAX / (int64_t)(sums_size(driver->job) + 1) + 1);
    int ready = 0;
    while (ready < GN_MAX(wanted, 1) && (ready < driver->worker_count || hire(driver)) &&
           gn_buffer_reserve(&driver->workers[ready]->utf8, driver->utf8_size, driver->platform)) {
        ready++;
    }
    return ready;
}

bool gn_run_round(gn_driver *driver, int64_t deadline)
{
    assert(driver->rows < driver->end && !gn_has_faults(driver));
    uint8_t owners[TASKS_MAX + 1];
    gn_round r = {driver, deadline, .owners = owners};
    int64_t task_rows = GN_MIN(TASK_WORK / driver->row_cost, INT64_C(8) * GN_BLOCK);
    r.task_rows = GN_MAX(task_rows / TASK_GRAIN, 1) * TASK_GRAIN;
    int64_t rows = driver->end - driver->rows + driver->rows % TASK_GRAIN;
    r.task_count = (long)GN_MIN((rows - 1) / r.task_rows + 1, TASKS_MAX);
    memset(owners, 0, (size_t)r.task_count + 1);
    int ready = muster(driver, r.task_count);
    if (ready == 0) {
        return false;
    }
    r.backlog_max = BACKLOG_MAX / (size_t)ready;
    for (int i = 0; i < driver->worker_count; i++) {
        driver->workers[i]->fault_count = driver->faults_taken[i] = 0;
    }
    int used = driver->platform->in_parallel(work, &r, ready);
    driver->threads_used = GN_MAX(driver->threads_used, used);

    bool is_sound = true;
    for (int i = 0; i < ready; i++) {
        is_sound = is_sound && !driver->workers[i]->is_starved;
    }
    long tasks = (long)strlen((const char *)owners);
    for (int i = 0, which = 0; is_sound && i < driver->job->output_count; i++) {
        gn_output *output = &driver->job->outputs[i];
        is_sound = !gn_is_text_output(output) || commit(driver, &r, tasks, output, which++);
    }
    driver->rows = task_start(&r, tasks);
    return is_sound;
}

/* After a gn_round */

static const gn_fault *next_fault(const gn_driver *driver, int number)
{
    const gn_worker *worker = driver->workers[number];
    size_t taken = driver->faults_taken[number];
    return taken < worker->fault_count ? (const gn_fault *)worker->faults.bytes + taken : NULL;
}

/* The worker whose next fault has the lowest row, or -1. Each has its own in order. */
static int first_at_fault(const gn_driver *driver)
{
    int first = -1;
    int64_t row = INT64_MAX;
    for (int i = 0; i < driver->worker_count; i++) {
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
    return first_at_fault(driver) >= 0;
}

bool gn_take_fault(gn_driver *driver, gn_fault *out)
{
    int first = first_at_fault(driver);
    if (first >= 0) {
        *out =
            ((const gn_fault *)driver->workers[first]->faults.bytes)[driver->faults_taken[first]++];
    }
    return first >= 0;
}

bool gn_finish(gn_driver *driver)
{
    size_t count = sums_size(driver->job) / sizeof(int64_t);
    for (int i = 1; i < driver->worker_count; i++) {
        for (size_t k = 0; k < count; k++) {
            driver->workers[0]->sums[k] += driver->workers[i]->sums[k];
        }
    }
    return gn_reserve_rows(driver, driver->rows);
}
