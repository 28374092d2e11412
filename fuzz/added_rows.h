/* A part of check_driver.c: a toy job that adds rows, with an output of every kind. */
#ifndef ADDED_ROWS_H
#define ADDED_ROWS_H

#include <math.h>
#include <pthread.h>
#include <sched.h>

#include "check.h"
#include "platform.h"

#include "core/columns/driver.h"

enum {
    SOURCE,
    LONG_TEXT,
    SHORT_TEXT,
    NARROW_CATEGORY,
    WIDE_CATEGORY,
    BOOLEAN,
    INTEGER_32,
    INTEGER_64,
    SIGNED_16,
    SIGNED_64,
    REAL,
    KIND_COUNT,
    MISSING = -1000, /* as a value of the toy job */
    BATCH = 100,
    LETTERS_MAX = 40,
};

static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

static uint32_t mix(int64_t row, int item, int kind)
{
    uint64_t word = ((uint64_t)row << 24 | (uint64_t)item << 8 | (uint64_t)kind) + 1;
    word *= 0x9E3779B97F4A7C15U;
    return (uint32_t)((word ^ word >> 29) * 0xBF58476D1CE4E5B9U >> 40);
}

/* Some stretches of rows add nothing, some add a few rows each, and some add many. */
static int rows_added_by(int64_t row)
{
    static const uint32_t limits[] = {1, 2, 4, 30, 3, 1, 700};
    return (int)(mix(row, 0, KIND_COUNT) % limits[(row + 100) / 50 % GN_COUNT_OF(limits)]);
}

static bool turns_out_bad(int64_t row)
{
    return mix(row, 1, KIND_COUNT) % 9 == 0;
}

/* For a text, the value is its size. */
static int value_of(int64_t row, int item, int kind)
{
    static const int limits[KIND_COUNT] = {1, LETTERS_MAX, 6, 100, 300, 2, 999, 999, 99, 99, 99};
    uint32_t bits = mix(row, item, kind);
    if (kind == SOURCE) {
        return (int)row;
    }
    return bits % 4 == 0 ? MISSING : (int)(bits / 4) % limits[kind] - (kind >= SIGNED_16 ? 50 : 0);
}

static void stage_value(void *items, int i, int kind, int value)
{
    bool is_missing = value == MISSING;
    if (kind == REAL) {
        ((double *)items)[i] = is_missing ? NAN : (double)value;
    } else if (kind == SIGNED_64 || kind == INTEGER_64 || kind == SOURCE) {
        ((int64_t *)items)[i] = !is_missing ? value : kind == SIGNED_64 ? INT64_MIN : -1;
    } else if (kind == LONG_TEXT || kind == SHORT_TEXT || kind == INTEGER_32) {
        ((int32_t *)items)[i] = is_missing ? -1 : value;
    } else {
        ((int16_t *)items)[i] = (int16_t)(!is_missing ? value : kind == SIGNED_16 ? INT16_MIN : -1);
    }
}

static bool add_batch(const gn_job *job, gn_worker *worker, int64_t row, int first, int count)
{
    for (int kind = 0; kind < job->output_count; kind++) {
        void *items = gn_new_items(job, worker, kind, (size_t)count);
        if (!items) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            int value = value_of(row, first + i, kind);
            stage_value(items, i, kind, value);
            if (gn_is_text_output(&job->outputs[kind]) && value != MISSING) {
                char *text = gn_open_text(worker, kind - LONG_TEXT, (size_t)value);
                if (!text) {
                    return false;
                }
                memcpy(text, letters + (row + first + i) % 20, (size_t)value);
                gn_add_text(worker, kind - LONG_TEXT, (size_t)value);
            }
        }
    }
    gn_add_rows(worker, (size_t)count);
    return true;
}

static void expand_rows(const gn_job *job, gn_worker *worker, gn_range range)
{
    for (int64_t row = range.row; row < range.row + range.count; row++) {
        gn_extent mark = gn_mark_rows(worker);
        for (int first = 0; first < rows_added_by(row); first += BATCH) {
            if (!add_batch(job, worker, row, first, GN_MIN(rows_added_by(row) - first, BATCH))) {
                return;
            }
        }
        if (turns_out_bad(row)) {
            gn_roll_back(worker, mark);
            gn_report(worker, row, GN_INVALID_POSITION);
        }
    }
}

/* Reading the outputs as their libraries would */

static bool bit_at(const char *bits, int64_t row)
{
    return bits[row / 8] >> row % 8 & 1;
}

static gn_text text_in(const gn_output *output, int64_t row)
{
    if (output->form == GN_FORM_OFFSETS) {
        const int64_t *offsets = gn_output_row(output, row);
        CHECK(offsets[0] <= offsets[1] && (size_t)offsets[1] <= output->text_size);
        size_t size = (size_t)(offsets[1] - offsets[0]);
        return gn_text_of(size ? output->text.bytes + offsets[0] : "", size);
    }
    const uint32_t *view = gn_output_row(output, row);
    bool is_inline = view[0] <= GN_VIEW_INLINE_MAX;
    CHECK(is_inline || view[3] + view[0] <= output->text_size);
    return gn_text_of(is_inline ? (const char *)&view[1] : output->text.bytes + view[3], view[0]);
}

static int64_t value_in(const gn_output *output, int64_t row)
{
    if ((output->null_form == GN_NULLS_BITS && bit_at(output->nulls.bytes, row)) ||
        (output->null_form == GN_NULLS_BYTES && output->nulls.bytes[row])) {
        return MISSING;
    }
    if (gn_is_text_output(output)) {
        return (int64_t)gn_size(text_in(output, row));
    }
    if (output->form == GN_FORM_BITS) {
        return bit_at(output->items.bytes, row);
    }
    if (output->format[0] == 'g') {
        return (int64_t)((const double *)output->items.bytes)[row];
    }
    gn_column item = {
        .layout = GN_LAYOUT_SIGNED, .width = output->size, .values = gn_output_row(output, row)};
    int64_t value = gn_integer_at(&item, 0);
    return output->null_form == GN_NULLS_NONE && value == -1 ? MISSING : value;
}

static void check_outputs(const gn_job *job, int64_t input_rows, int64_t output_rows)
{
    int64_t at = 0;
    for (int64_t row = 0; row < input_rows; row++) {
        for (int item = 0; !turns_out_bad(row) && item < rows_added_by(row); item++, at++) {
            CHECK(at < output_rows);
            for (int kind = 0; kind < job->output_count; kind++) {
                const gn_output *output = &job->outputs[kind];
                int value = value_of(row, item, kind);
                CHECK(value_in(output, at) == value);
                if (gn_is_text_output(output) && value != MISSING) {
                    const char *expected = letters + (row + item) % 20;
                    CHECK(memcmp(text_in(output, at).at, expected, (size_t)value) == 0);
                }
            }
        }
    }
    CHECK(at == output_rows);
}

/* Running */

typedef struct {
    const gn_platform *platform;
    gn_library library;
    int output_count;
    int cost;
    int64_t rows;
    int64_t feed_rows;
    int64_t deadline;
} expansion;

static bool feed_all(gn_driver *driver, const expansion *plan)
{
    int64_t next_row = 0;
    while (driver->rows < plan->rows) {
        gn_column column = {.length = GN_MIN(plan->feed_rows, plan->rows - driver->rows)};
        gn_segment segment = {.column = &column};
        CHECK(gn_feed(driver, 0, &segment, 1));
        while (driver->rows < driver->end) {
            if (!gn_run_round(driver, plan->deadline)) {
                return false;
            }
            for (gn_fault fault; next_row < driver->rows; next_row++) {
                CHECK(!turns_out_bad(next_row) ||
                      (gn_take_fault(driver, &fault) && fault.row == next_row));
            }
        }
    }
    return gn_finish(driver);
}

/* Runs the job and checks all that it gave. Returns the most threads used, or 0 without memory. */
static int expand(const expansion *plan)
{
    gn_library library = plan->library;
    gn_output outputs[KIND_COUNT] = {[SOURCE] = gn_never_null(gn_integers_output(library, 8)),
                                     [LONG_TEXT] = gn_texts_output(library),
                                     [SHORT_TEXT] = gn_texts_output(library),
                                     [NARROW_CATEGORY] = gn_categories_output(library, 100),
                                     [WIDE_CATEGORY] = gn_categories_output(library, 300),
                                     [BOOLEAN] = gn_booleans_output(library),
                                     [INTEGER_32] = gn_integers_output(library, 4),
                                     [INTEGER_64] = gn_integers_output(library, 8),
                                     [SIGNED_16] = gn_signed_output(library, 2),
                                     [SIGNED_64] = gn_signed_output(library, 8),
                                     [REAL] = gn_floats_output(library)};
    gn_job job = {.read = expand_rows,
                  .cost = plan->cost,
                  .errors = GN_ERRORS_LIST,
                  .outputs = outputs,
                  .output_count = plan->output_count,
                  .adds_rows = true};
    gn_driver driver = {.job = &job, .platform = plan->platform, .threads = 4};
    bool has_memory = feed_all(&driver, plan);
    gn_close_driver(&driver);
    if (has_memory) {
        check_outputs(&job, plan->rows, gn_output_rows(&driver));
    }
    for (int i = 0; i < KIND_COUNT; i++) {
        gn_output_release(&outputs[i], plan->platform);
    }
    return has_memory ? GN_MAX(driver.threads_used, 1) : 0;
}

static void check_added_rows(void)
{
    static const int64_t rows[] = {0, 1, 777};
    static const int64_t feeds[] = {1, 61, 777};
    static const int costs[] = {10, 5000, 2 * GN_RANGE_WORK};
    static const int output_counts[] = {0, 1, KIND_COUNT};
    for (int i = 0; i < 2 * 3 * 3 * 3 * 3 * 3; i++) {
        CHECK(expand(&(expansion){.platform = &turn_taking,
                                  .library = (gn_library)(i % 3),
                                  .output_count = output_counts[i / 3 % 3],
                                  .cost = costs[i / 9 % 3],
                                  .rows = rows[i / 27 % 3],
                                  .feed_rows = feeds[i / 81 % 3],
                                  .deadline = i / 243}));
    }
}

typedef struct {
    void (*work)(void *, int);
    void *context;
    int number;
    pthread_t handle;
} toy_thread;

static void *run_toy_thread(void *argument)
{
    const toy_thread *thread = argument;
    thread->work(thread->context, thread->number);
    return NULL;
}

static int on_threads(void (*work)(void *, int), void *context, int count)
{
    toy_thread threads[GN_THREADS_MAX];
    for (int i = 0; i < count; i++) {
        threads[i] = (toy_thread){.work = work, .context = context, .number = i};
        CHECK(pthread_create(&threads[i].handle, NULL, run_toy_thread, &threads[i]) == 0);
    }
    for (int i = 0; i < count; i++) {
        pthread_join(threads[i].handle, NULL);
    }
    return count;
}

static void yield_processor(int nanoseconds)
{
    (void)nanoseconds;
    sched_yield();
}

static void check_added_rows_on_threads(void)
{
    gn_platform platform = turn_taking;
    platform.in_parallel = on_threads;
    platform.sleep = yield_processor;
    for (int i = 0; i < 6; i++) {
        CHECK(expand(&(expansion){.platform = &platform,
                                  .library = (gn_library)(i % 3),
                                  .output_count = KIND_COUNT,
                                  .cost = i < 3 ? 5000 : 2 * GN_RANGE_WORK,
                                  .rows = 4000,
                                  .feed_rows = 1500,
                                  .deadline = i != 5}) == 4);
    }
}

static int allocations_before_failure;

static bool resize_or_fail(gn_buffer *buffer, size_t size)
{
    return allocations_before_failure-- != 0 && resize_with_realloc(buffer, size);
}

/* Each allocation fails in turn. The job must then either say so, or give the right rows. */
static void check_added_rows_without_memory(void)
{
    gn_platform platform = turn_taking;
    platform.resize = resize_or_fail;
    int failures = 0;
    for (int i = 0; allocations_before_failure <= 0; i++) {
        allocations_before_failure = i;
        failures += !expand(&(expansion){.platform = &platform,
                                         .library = (gn_library)(i % 3),
                                         .output_count = KIND_COUNT,
                                         .cost = 5000,
                                         .rows = 210,
                                         .feed_rows = 210,
                                         .deadline = 1});
    }
    CHECK(failures > 50);
}

#endif
