#include "tasks.h"

typedef struct {
    volatile long is_finished; /* no other field may be read before this is set */
    const gn_worker *worker;
    size_t sizes[GN_TEXTS_MAX];
} task_record;

static task_record *record_of(const gn_tasks *tasks, long task)
{
    return (task_record *)tasks->published.bytes + task;
}

bool gn_plan_tasks(gn_tasks *tasks, const gn_job *job, long most, const gn_platform *platform)
{
    tasks->text_count = 0;
    for (int i = 0; i < job->output_count; i++) {
        if (gn_is_text_output(&job->outputs[i])) {
            tasks->texts[tasks->text_count++] = &job->outputs[i];
        }
    }
    int64_t rows = tasks->end - tasks->start + tasks->start % GN_TASK_ALIGNMENT;
    tasks->count = (long)GN_MIN((rows - 1) / tasks->task_rows + 1, most);
    if (tasks->text_count == 0) {
        return true;
    }
    if (tasks->start == 0) {
        tasks->count = 1; /* its texts show how large the outputs should be */
    }
    size_t size = (size_t)tasks->count * sizeof(task_record);
    if (!gn_buffer_reserve(&tasks->published, size, platform)) {
        return false;
    }
    memset(tasks->published.bytes, 0, size);
    return true;
}

gn_text_cursor gn_first_cursor(const gn_tasks *tasks)
{
    gn_text_cursor cursor = {0};
    for (int i = 0; i < tasks->text_count; i++) {
        cursor.offsets[i] = tasks->texts[i]->text_size;
    }
    return cursor;
}

void gn_publish_task(const gn_tasks *tasks, long task, gn_worker *worker, gn_text_cursor *cursor)
{
    if (tasks->text_count == 0) {
        return;
    }
    task_record *record = record_of(tasks, task);
    int64_t row = gn_task_start(tasks, task);
    for (int i = 0; i < tasks->text_count; i++) {
        /* Copying reads past the last text, even if every row was missing. */
        if (!gn_open_text(worker, i, 0)) {
            return;
        }
        record->sizes[i] =
            gn_text_bytes(tasks->texts[i], row, gn_task_start(tasks, task + 1) - row);
    }
    record->worker = worker;
    gn_store_release(&record->is_finished, true);
    cursor->staged_tasks++;
}

static bool fits(const gn_tasks *tasks, const gn_text_cursor *cursor)
{
    for (int i = 0; i < tasks->text_count; i++) {
        size_t end = cursor->offsets[i] + record_of(tasks, cursor->task)->sizes[i];
        if (end > tasks->texts[i]->text.capacity) {
            return false;
        }
    }
    return true;
}

/* Copies the task at the cursor, whose texts follow the `copied` bytes of the worker's buffers. */
static void copy_task(const gn_tasks *tasks, const gn_worker *worker, const gn_text_cursor *cursor,
                      size_t *copied)
{
    int64_t row = gn_task_start(tasks, cursor->task);
    int64_t count = gn_task_start(tasks, cursor->task + 1) - row;
    for (int i = 0; i < tasks->text_count; i++) {
        const char *staged = worker->texts[i].bytes;
        const char *end =
            gn_copy_texts(tasks->texts[i], row, count, staged + copied[i], cursor->offsets[i]);
        copied[i] = (size_t)(end - staged);
    }
}

bool gn_flush_texts(const gn_tasks *tasks, gn_worker *worker, gn_text_cursor *cursor)
{
    size_t copied[GN_TEXTS_MAX] = {0};
    bool has_space = true;
    for (; cursor->staged_tasks > 0; cursor->task++) {
        task_record *record = record_of(tasks, cursor->task);
        if (!gn_load_acquire(&record->is_finished)) {
            break;
        }
        has_space = fits(tasks, cursor);
        if (!has_space) {
            break;
        }
        if (record->worker == worker) {
            copy_task(tasks, worker, cursor, copied);
            cursor->staged_tasks--;
        }
        for (int i = 0; i < tasks->text_count; i++) {
            cursor->offsets[i] += record->sizes[i];
        }
    }
    for (int i = 0; i < tasks->text_count; i++) {
        if (copied[i] > 0) {
            char *staged = worker->texts[i].bytes;
            worker->text_sizes[i] -= copied[i];
            memmove(staged, staged + copied[i], worker->text_sizes[i]);
        }
    }
    return has_space;
}

/* A full output ends a round, so this asks for all that is `expected` and a sixteenth more. Memory
 * that is never written is never resident, and is given back when the output is handed over. */
static bool grow_text(gn_output *output, double expected, const gn_platform *platform)
{
    double wanted = expected + expected / 16;
    if (wanted < (double)(SIZE_MAX / 4) &&
        gn_buffer_reserve(&output->text, (size_t)wanted, platform)) {
        return true;
    }
    return gn_buffer_reserve(&output->text, output->text_size + output->text_size / 16, platform);
}

bool gn_reserve_texts(const gn_tasks *tasks, long finished, int64_t total_rows,
                      const gn_platform *platform)
{
    int64_t end = gn_task_start(tasks, finished);
    for (int i = 0; i < tasks->text_count; i++) {
        gn_output *output = tasks->texts[i];
        size_t added = 0;
        for (long task = 0; task < finished; task++) {
            added += record_of(tasks, task)->sizes[i];
        }
        output->text_size += added;
        double row_size = (double)added / (double)(end - tasks->start);
        double expected = (double)output->text_size + row_size * (double)(total_rows - end);
        if (output->text_size > output->text.capacity && !grow_text(output, expected, platform)) {
            return false;
        }
    }
    return true;
}
