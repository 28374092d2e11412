/* Usage: instructions KERNEL JOB ROWS
 * Runs a job on ROWS rows of a large_utf8 array that is always made whole, so that the difference
 * between two runs is the job's own work. */
#include <stdlib.h>

#include "../fuzz/platform.h"

#include "core/columns/driver.h"
#include "core/columns/jobs/codes.h"
#include "core/columns/jobs/position_jobs.h"
#include "core/kernels/table.h"
#include "core/tokens/vocabularies.h"

enum {
    ROWS = 16384
};

static bool run(gn_job *job, const gn_column *column)
{
    gn_driver driver = {.job = job, .platform = &turn_taking, .threads = 1};
    gn_segment segment = {column, 0};
    bool is_ok = gn_feed(&driver, 0, &segment, 1);
    while (is_ok && driver.rows < driver.end) {
        is_ok = gn_run_round(&driver, INT64_MAX) && !gn_has_faults(&driver);
    }
    return is_ok;
}

static int64_t offsets[ROWS + 1];
static char data[ROWS * 80];

static bool run_tokens(const gn_kernel *kernel, const gn_vocabulary *vocabulary,
                       const gn_column *column)
{
    for (int row = 0; row < ROWS; row++) {
        int index = row * 11 % vocabulary->count;
        offsets[row + 1] = offsets[row] + (int64_t)vocabulary->format(index, data + offsets[row]);
    }
    static gn_codes_job job;
    gn_token_parser parser = {.vocabulary = vocabulary};
    gn_token_parser_init(&parser, kernel);
    gn_codes_job_init(&job, &parser.base, GN_ERRORS_RAISE);
    gn_add_field(&job, gn_array_output(sizeof(int16_t)), NULL, 0);
    return run(&job.job, column);
}

static bool run_boards(const gn_kernel *kernel, const gn_column *column)
{
    static const char fen[] = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R w KQ - 3 9";
    for (int row = 0; row < ROWS; row++) {
        memcpy(data + offsets[row], fen, sizeof fen - 1);
        offsets[row + 1] = offsets[row] + (int64_t)sizeof fen - 1;
    }
    gn_simple_position_job job;
    gn_position_options options = {
        .dialect = &gn_dialects[GN_FEN], .shape = GN_CHESS_SHAPE, .kernel = kernel};
    gn_init_boards_job(&job, &options);
    return run(&job.base.job, column);
}

int main(int argc, char **argv)
{
    const gn_kernel *kernels[GN_KERNELS_MAX];
    const gn_kernel *kernel = NULL;
    for (int i = gn_list_kernels(kernels) - 1; argc == 4 && i >= 0; i--) {
        kernel = strcmp(kernels[i]->name, argv[1]) == 0 ? kernels[i] : kernel;
    }
    if (!kernel) {
        return 2;
    }
    gn_column column = {.layout = GN_LAYOUT_OFFSETS,
                        .width = 8,
                        .stride = 8,
                        .length = GN_MIN(atoi(argv[3]), ROWS),
                        .values = (const char *)offsets,
                        .data = data,
                        .data_size = sizeof data};
    for (size_t i = 0; i < GN_COUNT_OF(gn_vocabularies); i++) {
        if (strcmp(gn_vocabularies[i]->noun, argv[2]) == 0) {
            return !run_tokens(kernel, gn_vocabularies[i], &column);
        }
    }
    return strcmp(argv[2], "boards") != 0 || !run_boards(kernel, &column);
}
