#include "round.h"

enum {
    FAULTS_MAX = 1 << 16, /* listed faults at which a round stops */
    STAGED_MAX = 4 << 20, /* bytes that all workers together may stage before they wait */
    FIRST_SLEEP = 50000,  /* nanoseconds; each further sleep is twice as long */
    LONGEST_SLEEP = 3200000,
};

const gn_segment *gn_segment_of(const gn_input *input, int64_t row)
{
    const gn_segment *first = input->segments;
    for (int count = input->count; count > 1; count -= count / 2) {
        first += first[count / 2].row <= row ? count / 2 : 0;
    }
    return first;
}

static bool is_late(const gn_round *round)
{
    return round->platform->now() > round->deadline;
}

/* At most `count` rows of an input from `row` on, which lie in one of its columns. */
static gn_range range_at(const gn_round *round, int which, int64_t row, int count)
{
    static const gn_column only_missing = {.layout = GN_LAYOUT_NULL};
    const gn_input *input = &round->inputs[which];
    gn_range range = {.column = &only_missing, .count = count, .input = which, .row = row};
    if (!input->is_given) {
        return range;
    }
    const gn_segment *segment = gn_segment_of(input, row);
    range.column = segment->column;
    range.serial = input->serial + (segment - input->segments);
    range.start = row - segment->row;
    range.count = (int)GN_MIN(range.column->length - range.start, count);
    if (!round->job->limits_own_ranges) {
        range.count = gn_rows_within(range.column, range.start, range.count, GN_RANGE_BYTES);
    }
    return range;
}

/* Gives the job the next range of the worker's task. Returns whether the range was short,
 * which may mean that its rows are slow or long. After a full range the clock is not worth reading.
 */
static bool read_range(const gn_round *round, gn_worker_state *state)
{
    gn_range *ranges = state->worker.ranges;
    int count = (int)GN_MIN(state->end - state->row, round->range_rows);
    for (int i = 0; i < round->input_count; i++) {
        ranges[i] = range_at(round, i, state->row, count);
        count = ranges[i].count;
    }
    for (int i = 0; i < round->input_count; i++) {
        ranges[i].count = count;
    }
    state->worker.rows_put_back = 0;
    round->job->read(round->job, &state->worker, ranges[0]);
    count -= state->worker.rows_put_back;
    state->row += count;
    return count < GN_BLOCK;
}

/* Reads one range or more. Returns false if the deadline came before the end of the task. */
static bool finish_task(const gn_round *round, gn_worker_state *state)
{
    while (state->row < state->end) {
        bool is_short = read_range(round, state);
        if (is_short && state->row < state->end && is_late(round)) {
            return false;
        }
    }
    gn_publish_task(&round->tasks, state->task, &state->worker, &state->cursor);
    return true;
}

/* Copies what the worker has staged. If too much must wait for an earlier task, it sleeps,
 * which leaves the processor to the thread that has that task. False if the round must stop. */
static bool flush_or_wait(gn_round *round, gn_worker_state *state)
{
    for (int sleep = FIRST_SLEEP;; sleep = GN_MIN(2 * sleep, LONGEST_SLEEP)) {
        if (!gn_flush_tasks(&round->tasks, &state->worker, &state->cursor) || is_late(round) ||
            gn_load_acquire(&round->is_stopping)) {
            return false;
        }
        if (gn_staged_bytes(&round->tasks, &state->worker) <=
            (size_t)(STAGED_MAX / round->worker_count)) {
            return true;
        }
        round->platform->sleep(sleep);
    }
}

/* Adds a task's faults to the round's count. False if the round must stop for them. */
static bool count_faults(gn_round *round, size_t new_faults)
{
    if (new_faults == 0) {
        return true;
    }
    long total = gn_fetch_add(&round->fault_count, (long)new_faults) + (long)new_faults;
    return round->job->errors == GN_ERRORS_LIST && total < FAULTS_MAX;
}

bool gn_is_full_of_faults(const gn_round *round)
{
    return round->fault_count >= FAULTS_MAX;
}

static void take_tasks(void *context, int number)
{
    gn_round *round = context;
    gn_worker_state *state = round->workers[number];
    const gn_worker *worker = &state->worker;
    while (!gn_load_acquire(&round->is_stopping)) {
        long task = gn_fetch_add(&round->next_task, 1);
        if (task >= round->tasks.count) {
            return;
        }
        state->task = task;
        state->row = gn_task_start(&round->tasks, task);
        state->end = gn_task_start(&round->tasks, task + 1);
        size_t old_faults = worker->fault_count;
        bool may_go_on = finish_task(round, state) && !worker->is_out_of_memory &&
                         count_faults(round, worker->fault_count - old_faults) &&
                         task + 1 < round->tasks.count && flush_or_wait(round, state);
        if (!may_go_on) {
            gn_store_release(&round->is_stopping, true);
        }
    }
}

static void resume_task(void *context, int number)
{
    const gn_round *round = context;
    finish_task(round, round->workers[round->paused[number]]);
}

static int run_threads(gn_round *round, void (*work)(void *, int), int count)
{
    int used = round->platform->in_parallel(work, round, count);
    round->paused_count = 0;
    for (int i = 0; i < round->worker_count; i++) {
        if (round->workers[i]->row < round->workers[i]->end) {
            round->paused[round->paused_count++] = (uint8_t)i;
        }
    }
    return used;
}

int gn_start_round(gn_round *round)
{
    round->next_task = round->fault_count = round->is_stopping = 0;
    round->range_rows = gn_range_rows(round->row_cost);
    for (int i = 0; i < round->worker_count; i++) {
        gn_worker_state *state = round->workers[i];
        state->worker.fault_count = state->faults_taken = 0;
        state->cursor = gn_first_cursor(&round->tasks);
    }
    return run_threads(round, take_tasks, round->worker_count);
}

int gn_resume_round(gn_round *round)
{
    return run_threads(round, resume_task, round->paused_count);
}
