/* Usage: check_driver NAME
 * Checks what Python cannot reach without a real clock or a gigabyte of text.
 * tests/columns/test_driver.py builds and runs it. */
#include "added_rows.h"
#include "check.h"
#include "platform.h"

#include "core/columns/driver.h"
#include "core/columns/jobs/coder.h"

enum {
    ROWS = 5000,
    FIRST_LONG = 1001, /* no sample of the rows meets the long ones */
    LONG_COUNT = 40,
    LONG_SIZE = 300000,
    BAD_ROW = FIRST_LONG - 1,
};

/* Every text is a run of spaces in here. */
static char spaces[LONG_COUNT * LONG_SIZE + 20 * ROWS];

static size_t size_of_row(int64_t row)
{
    return row >= FIRST_LONG && row < FIRST_LONG + LONG_COUNT ? LONG_SIZE : 20;
}

static gn_column offsets_column(void)
{
    static int64_t offsets[ROWS + 1];
    for (int row = 0; row < ROWS; row++) {
        offsets[row + 1] = offsets[row] + (int64_t)size_of_row(row);
    }
    return (gn_column){.layout = GN_LAYOUT_OFFSETS,
                       .width = 8,
                       .stride = 8,
                       .length = ROWS,
                       .values = (const char *)offsets,
                       .data = spaces,
                       .data_size = sizeof spaces};
}

static gn_column views_column(void)
{
    static uint32_t views[ROWS][4];
    static const void *const buffers[] = {spaces};
    static const int64_t sizes[] = {sizeof spaces};
    for (int row = 0; row < ROWS; row++) {
        views[row][0] = (uint32_t)size_of_row(row);
    }
    return (gn_column){.layout = GN_LAYOUT_VIEWS,
                       .width = GN_VIEW_SIZE,
                       .stride = GN_VIEW_SIZE,
                       .length = ROWS,
                       .values = (const char *)views,
                       .buffers = buffers,
                       .buffer_sizes = (const char *)sizes,
                       .buffer_count = 1};
}

static gn_column dictionary_column(const gn_column *entries)
{
    static int16_t indices[ROWS];
    for (int row = 0; row < ROWS; row++) {
        indices[row] = (int16_t)row;
    }
    return (gn_column){.layout = GN_LAYOUT_SIGNED,
                       .width = 2,
                       .stride = 2,
                       .length = ROWS,
                       .values = (const char *)indices,
                       .entries = entries};
}

/* What the jobs below have read in this round. */
static int rows_read;
static int long_cells_read;

/* Copies each cell to a text output, and reports one row. */
static void copy_cells(const gn_job *job, gn_worker *worker, gn_range range)
{
    for (int i = 0; i < range.count; i++) {
        gn_text text = gn_range_cell(worker, range, i).text;
        memcpy(gn_open_text(worker, 0, gn_size(text)), text.at, gn_size(text));
        gn_close_text(worker, 0, job->outputs, range.row + i, gn_size(text));
        if (range.row + i == BAD_ROW) {
            gn_report(worker, BAD_ROW, GN_INVALID_POSITION);
        }
        rows_read++;
        long_cells_read += gn_size(text) == LONG_SIZE;
    }
}

static int count_long_cells(const gn_cell_parser *parser, const gn_cell *cell)
{
    (void)parser;
    long_cells_read += gn_cell_size(cell) == LONG_SIZE;
    return (int)(gn_cell_size(cell) % 7);
}

/* Runs a job with a deadline that has always passed. Returns the number of faults. */
static int run_late(gn_job *job, const gn_column *column, int most_rows, int most_long_cells)
{
    gn_driver driver = {.job = job, .platform = &turn_taking, .threads = 3};
    gn_segment segment = {.column = column};
    CHECK(gn_feed(&driver, 0, &segment, 1));
    int fault_count = 0;
    while (driver.rows < driver.end) {
        rows_read = long_cells_read = 0;
        CHECK(gn_run_round(&driver, 0));
        CHECK(rows_read <= most_rows && long_cells_read <= most_long_cells);
        for (gn_fault fault; gn_take_fault(&driver, &fault); fault_count++) {
            CHECK(fault.row == BAD_ROW && fault.row < driver.rows);
        }
    }
    CHECK(gn_finish(&driver));
    gn_close_driver(&driver);
    return fault_count;
}

static void check_copies(const gn_column *column, int cost, int most_rows)
{
    gn_output output = gn_texts_output(GN_FOR_ARROW);
    gn_job job = {.read = copy_cells,
                  .cost = cost,
                  .errors = GN_ERRORS_LIST,
                  .outputs = &output,
                  .output_count = 1};
    CHECK(run_late(&job, column, most_rows, 1) == 1);
    const int64_t *offsets = gn_output_row(&output, 0);
    for (int row = 0; row < ROWS; row++) {
        CHECK(offsets[row + 1] - offsets[row] == (int64_t)size_of_row(row));
    }
    CHECK(output.text_size == (size_t)offsets[ROWS]);
    CHECK(memcmp(output.text.bytes, spaces, output.text_size) == 0);
    gn_output_release(&output, &turn_taking);
}

static void prepare_coder(const gn_job *job, void *scratch)
{
    (void)job;
    static const gn_cell_parser parser = {.read = count_long_cells};
    gn_coder_init(scratch, &parser);
}

static void code_cells(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_code_range(worker->scratch, worker, &range, gn_output_row(job->outputs, range.row));
}

static void check_codes(const gn_column *column)
{
    gn_output output = gn_array_output(sizeof(int16_t));
    gn_job job = {.read = code_cells,
                  .prepare = prepare_coder,
                  .scratch_size = sizeof(gn_coder),
                  .cost = 1,
                  .outputs = &output,
                  .output_count = 1,
                  .limits_own_ranges = true};
    /* A worker reads some of a dictionary's entries ahead of its rows. */
    CHECK(run_late(&job, column, ROWS, column->entries ? 2 : 1) == 0);
    for (int row = 0; row < ROWS; row++) {
        CHECK(*(int16_t *)gn_output_row(&output, row) == (int16_t)(size_of_row(row) % 7));
    }
    gn_output_release(&output, &turn_taking);
}

static void check_long_cells(void)
{
    gn_column offsets = offsets_column();
    gn_column columns[] = {offsets, views_column(), dictionary_column(&offsets)};
    for (size_t i = 0; i < GN_COUNT_OF(columns); i++) {
        check_copies(&columns[i], 30, ROWS);
        check_codes(&columns[i]);
    }
}

static void check_slow_rows(void)
{
    gn_column column = offsets_column();
    check_copies(&column, 5 * GN_RANGE_WORK, 1);
}

/* The first gigabyte of the text is never written, and so takes no memory. */
static void check_view_windows(void)
{
    static const char staged[] = "the first text, the second text";
    size_t start = ((size_t)1 << GN_VIEW_WINDOW_BITS) - 6;
    gn_output output = gn_texts_output(GN_FOR_POLARS);
    CHECK(gn_output_reserve(&output, 2, false, &turn_taking));
    CHECK(gn_buffer_reserve(&output.text, start + sizeof staged, &turn_taking));
    gn_put_text_size(&output, 0, 16);
    gn_put_text_size(&output, 1, 15);
    CHECK(gn_copy_texts(&output, 0, 2, staged, start) == staged + 31);
    const uint32_t *views = gn_output_row(&output, 0);
    CHECK(views[2] == 0 && views[3] == start);
    CHECK(views[6] == 1 && views[7] == 10);
    CHECK(memcmp(output.text.bytes + start, staged, 31) == 0);
    gn_output_release(&output, &turn_taking);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } checks[] = {{"long_cells", check_long_cells},
                  {"slow_rows", check_slow_rows},
                  {"view_windows", check_view_windows},
                  {"added_rows", check_added_rows},
                  {"added_rows_on_threads", check_added_rows_on_threads},
                  {"added_rows_without_memory", check_added_rows_without_memory}};
    memset(spaces, ' ', sizeof spaces);
    for (size_t i = 0; argc == 2 && i < GN_COUNT_OF(checks); i++) {
        if (strcmp(argv[1], checks[i].name) == 0) {
            checks[i].run();
            return 0;
        }
    }
    return 2;
}
