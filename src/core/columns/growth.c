#include "growth.h"

enum {
    SAMPLES = 128,
    LEAST_STEP = 1 << 20, /* bytes by which the outputs of a job that adds rows grow together */
};

/* The bytes of one row in the items of all outputs. */
static size_t row_size(const gn_job *job)
{
    size_t size = 0;
    for (int i = 0; i < job->output_count; i++) {
        size += job->outputs[i].size;
    }
    return size;
}

bool gn_reserve_outputs(const gn_job *job, int64_t rows, const gn_platform *platform)
{
    size_t total = row_size(job);
    for (int i = 0; i < job->output_count; i++) {
        gn_output *output = &job->outputs[i];
        output->items.grows_quickly = output->size > total / 3;
        if (!gn_output_reserve(output, rows, job->adds_rows, platform)) {
            return false;
        }
    }
    return true;
}

/* The mean bytes of text in a sample of the rows from `start` to `end`, and one more. */
static double mean_text_size(const gn_input *input, int64_t start, int64_t end)
{
    int64_t count = GN_MIN(end - start, SAMPLES);
    double total = 0;
    for (int64_t i = 0; i < count; i++) {
        int64_t row = start + (int64_t)((double)(end - start) * ((double)i + 0.5) / (double)count);
        const gn_segment *segment = gn_segment_of(input, row);
        total += (double)gn_text_size(segment->column, row - segment->row);
    }
    return total / (double)count + 1;
}

/* How much more the outputs should be able to take, as a multiple of what the round has `added` for
 * its rows up to `end`. The number of added rows is hard to foresee, so it is approached from
 * below.
 */
static double multiple_to_come(const gn_round *round, const gn_extent *added, int64_t end,
                               int64_t total_rows)
{
    const gn_tasks *tasks = &round->tasks;
    double multiple = (double)(total_rows - end) / (double)(end - tasks->start);
    if (!round->job->adds_rows) {
        return multiple + multiple / 16;
    }
    double bytes = (double)added->rows * (double)row_size(round->job) + 1;
    for (int i = 0; i < GN_TEXTS_MAX; i++) {
        bytes += (double)added->text_sizes[i];
    }
    double least = GN_MIN((double)LEAST_STEP / bytes, 2 * multiple);
    /* The first task is too small a sample, and nothing is known of rows that were not fed yet. */
    if (tasks->start == 0 || end == tasks->end) {
        return least;
    }
    /* Rows with less text will probably give less. */
    double ratio = mean_text_size(round->input, end, tasks->end) /
                   mean_text_size(round->input, tasks->start, end);
    multiple = (double)(tasks->end - end) / (double)(end - tasks->start) * GN_MIN(ratio, 1);
    return GN_MAX(multiple * 3 / 4, least);
}

/* Memory that is never written is given back when the output is handed over. */
static bool grow_text(gn_output *output, double spare, const gn_platform *platform)
{
    double wanted = (double)output->text_size + spare;
    output->text.grows_quickly = true;
    if (wanted < (double)(SIZE_MAX / 4) &&
        gn_buffer_reserve(&output->text, (size_t)wanted, platform)) {
        return true;
    }
    return gn_buffer_reserve(&output->text, output->text_size + output->text_size / 16, platform);
}

static bool grow_rows(gn_round *round, double spare)
{
    gn_tasks *tasks = &round->tasks;
    int64_t rows = tasks->added_rows + (int64_t)GN_MIN(spare, (double)INT32_MAX);
    if (rows <= tasks->row_capacity) {
        return true;
    }
    if (!gn_reserve_outputs(round->job, rows, round->platform)) {
        rows = tasks->added_rows;
        if (!gn_reserve_outputs(round->job, rows, round->platform)) {
            return false;
        }
    }
    tasks->row_capacity = rows;
    return true;
}

bool gn_reserve_staged(gn_round *round, long finished, int64_t total_rows)
{
    gn_tasks *tasks = &round->tasks;
    gn_extent added = gn_extent_of_tasks(tasks, finished);
    tasks->added_rows += added.rows;
    bool is_full = tasks->added_rows > tasks->row_capacity;
    for (int i = 0; i < tasks->text_count; i++) {
        tasks->texts[i]->text_size += added.text_sizes[i];
        is_full |= tasks->texts[i]->text_size > tasks->texts[i]->text.capacity;
    }
    if (!is_full) {
        return true;
    }
    /* All outputs grow together, or else each would end a round of its own. */
    double multiple = multiple_to_come(round, &added, gn_task_start(tasks, finished), total_rows);
    /* A stream does not tell what is to come, so the outputs also grow by a part of their size. */
    double part = round->job->adds_rows ? 1.0 / 256 : 1.0 / 16;
    for (int i = 0; i < tasks->text_count; i++) {
        gn_output *output = tasks->texts[i];
        double spare = multiple * (double)added.text_sizes[i] + part * (double)output->text_size;
        if (!grow_text(output, spare, round->platform)) {
            return false;
        }
    }
    return grow_rows(round, multiple * (double)added.rows + part * (double)tasks->added_rows);
}
