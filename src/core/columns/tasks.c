#include "tasks.h"

typedef struct {
    volatile long is_finished; /* no other field may be read before this is set */
    const gn_worker *worker;
    gn_extent extent; /* in the outputs, where a short view takes no text */
} task_record;

static task_record *record_of(const gn_tasks *tasks, long task)
{
    return (task_record *)tasks->published.bytes + task;
}

bool gn_plan_tasks(gn_tasks *tasks, const gn_job *job, long most, const gn_platform *platform)
{
    tasks->job = job;
    tasks->text_count = 0;
    for (int i = 0; i < job->output_count; i++) {
        if (gn_is_text_output(&job->outputs[i])) {
            tasks->texts[tasks->text_count++] = &job->outputs[i];
        }
    }
    int64_t rows = tasks->end - tasks->start + tasks->start % GN_TASK_ALIGNMENT;
    tasks->count = (long)GN_MIN((rows - 1) / tasks->task_rows + 1, most);
    if (!gn_is_staging(tasks)) {
        return true;
    }
    size_t size = (size_t)tasks->count * sizeof(task_record);
    if (!gn_buffer_reserve(&tasks->published, size, platform)) {
        return false;
    }
    memset(tasks->published.bytes, 0, size);
    return true;
}

gn_cursor gn_first_cursor(const gn_tasks *tasks)
{
    gn_cursor cursor = {.place.rows = tasks->added_rows};
    for (int i = 0; i < tasks->text_count; i++) {
        cursor.place.text_sizes[i] = tasks->texts[i]->text_size;
    }
    return cursor;
}

static void add_extent(gn_extent *total, const gn_extent *part)
{
    total->rows += part->rows;
    for (int i = 0; i < GN_TEXTS_MAX; i++) {
        total->text_sizes[i] += part->text_sizes[i];
    }
}

static char *staged_item(const gn_job *job, const gn_worker *worker, int index, int64_t row)
{
    return worker->items[index].bytes + (size_t)row * gn_staged_size(&job->outputs[index]);
}

/* The bytes that a task's text will take in an output. Its sizes are staged if its rows are. */
static size_t text_bytes(const gn_tasks *tasks, long task, const gn_worker *worker,
                         const gn_cursor *cursor, const gn_output *output)
{
    const gn_job *job = tasks->job;
    if (!job->adds_rows) {
        int64_t row = gn_task_start(tasks, task);
        return gn_text_bytes(output, gn_text_size_at(output, row), output->size,
                             gn_task_start(tasks, task + 1) - row);
    }
    int64_t count = worker->staged.rows - cursor->published_rows;
    if (count == 0) {
        return 0;
    }
    int index = (int)(output - job->outputs);
    return gn_text_bytes(output, staged_item(job, worker, index, cursor->published_rows),
                         sizeof(int32_t), count);
}

void gn_publish_task(const gn_tasks *tasks, long task, gn_worker *worker, gn_cursor *cursor)
{
    if (!gn_is_staging(tasks) || worker->is_out_of_memory) {
        return;
    }
    task_record *record = record_of(tasks, task);
    for (int i = 0; i < tasks->text_count; i++) {
        /* Copying reads past the last text, even if every row was missing. */
        if (!gn_open_text(worker, i, 0)) {
            return;
        }
        record->extent.text_sizes[i] = text_bytes(tasks, task, worker, cursor, tasks->texts[i]);
    }
    record->extent.rows = worker->staged.rows - cursor->published_rows;
    record->worker = worker;
    gn_store_release(&record->is_finished, true);
    cursor->published_rows = worker->staged.rows;
    cursor->staged_tasks++;
}

/* Whether the outputs reach as far as `end`. */
static bool fits(const gn_tasks *tasks, const gn_extent *end)
{
    for (int i = 0; i < tasks->text_count; i++) {
        if (end->text_sizes[i] > tasks->texts[i]->text.capacity) {
            return false;
        }
    }
    return end->rows <= tasks->row_capacity;
}

/* Copies the task at the cursor, which follows what was `copied` of the worker's buffers. */
static void copy_task(const gn_tasks *tasks, const gn_worker *worker, const gn_cursor *cursor,
                      gn_extent *copied)
{
    const gn_job *job = tasks->job;
    int64_t row = gn_task_start(tasks, cursor->task);
    int64_t count = gn_task_start(tasks, cursor->task + 1) - row;
    if (job->adds_rows) {
        row = cursor->place.rows;
        count = record_of(tasks, cursor->task)->extent.rows;
        if (count == 0) {
            return;
        }
        for (int i = 0; i < job->output_count; i++) {
            gn_copy_items(&job->outputs[i], row, count, staged_item(job, worker, i, copied->rows));
        }
        copied->rows += count;
    }
    for (int i = 0; i < tasks->text_count; i++) {
        const char *staged = worker->texts[i].bytes;
        const char *end = gn_copy_texts(tasks->texts[i], row, count, staged + copied->text_sizes[i],
                                        cursor->place.text_sizes[i]);
        copied->text_sizes[i] = (size_t)(end - staged);
    }
}

/* Moves what is still staged to the start of the worker's buffers. */
static void drop_copied(const gn_tasks *tasks, gn_worker *worker, const gn_extent *copied)
{
    const gn_job *job = tasks->job;
    gn_extent *staged = &worker->staged;
    staged->rows -= copied->rows;
    for (int i = 0; copied->rows > 0 && i < job->output_count; i++) {
        memmove(worker->items[i].bytes, staged_item(job, worker, i, copied->rows),
                (size_t)staged->rows * gn_staged_size(&job->outputs[i]));
    }
    for (int i = 0; i < tasks->text_count; i++) {
        if (copied->text_sizes[i] > 0) {
            char *text = worker->texts[i].bytes;
            staged->text_sizes[i] -= copied->text_sizes[i];
            memmove(text, text + copied->text_sizes[i], staged->text_sizes[i]);
        }
    }
}

bool gn_flush_tasks(const gn_tasks *tasks, gn_worker *worker, gn_cursor *cursor)
{
    gn_extent copied = {0};
    bool has_space = true;
    for (; cursor->staged_tasks > 0; cursor->task++) {
        task_record *record = record_of(tasks, cursor->task);
        if (!gn_load_acquire(&record->is_finished)) {
            break;
        }
        gn_extent end = cursor->place;
        add_extent(&end, &record->extent);
        has_space = fits(tasks, &end);
        if (!has_space) {
            break;
        }
        if (record->worker == worker) {
            copy_task(tasks, worker, cursor, &copied);
            cursor->staged_tasks--;
        }
        cursor->place = end;
    }
    drop_copied(tasks, worker, &copied);
    cursor->published_rows -= copied.rows;
    return has_space;
}

size_t gn_staged_bytes(const gn_tasks *tasks, const gn_worker *worker)
{
    size_t size = 0;
    for (int i = 0; i < tasks->text_count; i++) {
        size += worker->staged.text_sizes[i];
    }
    for (int i = 0; worker->staged.rows > 0 && i < tasks->job->output_count; i++) {
        size += (size_t)worker->staged.rows * gn_staged_size(&tasks->job->outputs[i]);
    }
    return size;
}

gn_extent gn_extent_of_tasks(const gn_tasks *tasks, long finished)
{
    gn_extent total = {0};
    for (long task = 0; gn_is_staging(tasks) && task < finished; task++) {
        add_extent(&total, &record_of(tasks, task)->extent);
    }
    return total;
}
