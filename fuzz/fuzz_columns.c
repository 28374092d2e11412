/* Every kernel against the scalar parser. The input's lines become Arrow arrays: plain, behind a
 * dictionary and in runs, whole and spoiled. A model of its own says what each row of them holds.
 * Then the input is read as raw buffers. */
#include "jobs.h"

#include "core/columns/input/arrow.h"
#include "core/columns/input/format.h"
#include "core/columns/jobs/codes.h"

enum {
    BYTES_MAX = 4096,
    COPIES = 3, /* of the lines, so that a few make an array that is long enough for a kernel */
};

typedef struct {
    const gn_vocabulary *vocabulary;
    size_t width; /* of an offset or a view */
    size_t rows;
    uint8_t *validity;
    char *items;
    char *data;
    int64_t size;
} texts;

static int scalar_code(const gn_vocabulary *vocabulary, gn_text cell, const gn_options *options)
{
    return gn_is_blank(cell) ? GN_MISSING : gn_read(vocabulary, cell, options);
}

static int model_code(const texts *t, int64_t row)
{
    if (!(t->validity[row / 8] >> row % 8 & 1)) {
        return GN_MISSING;
    }
    const char *item = t->items + (size_t)row * t->width;
    bool is_view = t->width == GN_VIEW_SIZE;
    if (is_view && gn_load(item, 4) <= GN_VIEW_INLINE_MAX) {
        return scalar_code(t->vocabulary, gn_text_of(item + 4, gn_load(item, 4)), &(gn_options){0});
    }
    uint64_t start = is_view ? gn_load(item + 12, 4) : gn_load(item, t->width);
    uint64_t end = is_view ? start + gn_load(item, 4) : gn_load(item + t->width, t->width);
    if (start > end || end > (uint64_t)t->size || (is_view && gn_load(item + 8, 4) != 0)) {
        return GN_MALFORMED;
    }
    return scalar_code(t->vocabulary, (gn_text){t->data + start, t->data + end}, &(gn_options){0});
}

static void check_column(const gn_column *column, gn_token_parser parser, const int *expected)
{
    const gn_kernel *kernels[GN_KERNELS_MAX];
    for (int k = gn_list_kernels(kernels) - 1; k >= 0; k--) {
        static gn_codes_job job;
        gn_token_parser_init(&parser, kernels[k]);
        gn_codes_job_init(&job, &parser.base, GN_ERRORS_LIST);
        gn_add_field(&job, gn_integers_output(GN_FOR_ARROW, 2), NULL, 0);
        int reasons[ROWS_MAX];
        run_job(&job.job, column, reasons);
        for (int64_t i = 0; i < column->length; i++) {
            int16_t code = *(int16_t *)gn_output_row(job.outputs, i);
            CHECK((reasons[i] ? reasons[i] : code) == expected[i] && code >= GN_MISSING);
            CHECK((job.outputs->nulls.bytes[i / 8] >> i % 8 & 1) == (expected[i] < 0));
        }
        release_job(&job.job);
    }
}

static void check_array(const ArrowSchema *schema, const ArrowArray *array,
                        const gn_vocabulary *vocabulary, const int *expected)
{
    gn_arrow arrow;
    gn_batch batch;
    CHECK(gn_arrow_describe(&arrow, schema) == GN_ARROW_OK);
    CHECK(gn_arrow_attach(&arrow, array, &batch));
    check_column(batch.columns, (gn_token_parser){.vocabulary = vocabulary}, expected);
}

/* The input's bytes are the indices, some just outside the dictionary; and the runs' lengths. */
static void check_indirect(const texts *t, gn_text input, ArrowSchema *schema, ArrowArray *entries)
{
    int expected[ROWS_MAX];
    int16_t numbers[ROWS_MAX];
    int64_t rows = (int64_t)GN_MIN(gn_size(input), ROWS_MAX);
    for (int64_t i = 0; i < rows; i++) {
        numbers[i] = (int16_t)((uint8_t)input.at[i] % (entries->length + 2) - 1);
        bool is_inside = numbers[i] >= 0 && numbers[i] < entries->length;
        expected[i] = is_inside ? model_code(t, entries->offset + numbers[i]) : GN_MALFORMED;
    }
    const void *buffers[] = {NULL, numbers};
    ArrowArray array = {.length = rows, .n_buffers = 2, .buffers = buffers, .dictionary = entries};
    check_array(&(ArrowSchema){.format = "s", .dictionary = schema}, &array, t->vocabulary,
                expected);

    int row = -1; /* the array starts at the second row of its runs, and outlasts them by one */
    for (array.length = 0; array.length < GN_MIN(entries->length, 40); array.length++) {
        for (int left = 1 + (input.at[array.length % rows] & 3); left > 0; left--, row++) {
            expected[GN_MAX(row, 0)] = model_code(t, entries->offset + array.length);
        }
        numbers[array.length] = (int16_t)(row + 1);
    }
    expected[row] = GN_MALFORMED;
    ArrowSchema *types[] = {&(ArrowSchema){.format = "s"}, schema};
    ArrowArray *children[] = {&array, entries};
    check_array(
        &(ArrowSchema){.format = "+r", .n_children = 2, .children = types},
        &(ArrowArray){.length = row + 1, .offset = 1, .n_children = 2, .children = children},
        t->vocabulary, expected);
}

static void check_texts(const texts *t, gn_text input)
{
    bool is_views = t->width == GN_VIEW_SIZE;
    const void *buffers[] = {t->validity, t->items, t->data, &t->size};
    int64_t offset = (int64_t)(gn_size(input) % 3 % t->rows);
    ArrowSchema schema = {.format = is_views ? "vu" : t->width == 4 ? "u" : "U"};
    ArrowArray array = {(int64_t)t->rows - offset, -1, offset, 3 + is_views, .buffers = buffers};
    int expected[ROWS_MAX];
    for (int64_t i = 0; i < array.length; i++) {
        expected[i] = model_code(t, offset + i);
    }
    check_array(&schema, &array, t->vocabulary, expected);
    check_indirect(t, input, &schema, &array);
}

static void put(char *at, uint64_t number, size_t width)
{
    uint32_t narrow = (uint32_t)number;
    memcpy(at, width == 4 ? (const void *)&narrow : (const void *)&number, width);
}

static void check_lines(const gn_text *lines, size_t line_count, gn_text input, texts t)
{
    static char items[(ROWS_MAX + 1) * GN_VIEW_SIZE];
    static char data[COPIES * BYTES_MAX];
    bool is_views = t.width == GN_VIEW_SIZE;
    memset(items, is_views ? 'K' : 0, sizeof items); /* padding that must not be read as text */
    for (t.rows = 0; t.rows < GN_MIN(COPIES * line_count, ROWS_MAX); t.rows++) {
        gn_text line = lines[t.rows % line_count];
        size_t length = gn_size(line);
        char *item = items + t.rows * t.width;
        memcpy(data + t.size, line.at, length);
        if (is_views) {
            put(item, length, 4);
            put(item + 8, 0, 4);
            put(item + 12, (uint64_t)t.size, 4);
            memcpy(item + 4, line.at, length <= GN_VIEW_INLINE_MAX ? length : 4);
        } else {
            put(item + t.width, (uint64_t)t.size + length, t.width);
        }
        t.size += (int64_t)length;
    }
    uint8_t validity[ROWS_MAX / 8];
    memset(validity, input.end[-1] | 0x5B, sizeof validity);
    t.validity = (uint8_t *)exact_copy(validity, (t.rows + 7) / 8);
    t.items = exact_copy(items, (t.rows + !is_views) * t.width);
    t.data = exact_copy(data, (size_t)t.size);
    check_texts(&t, input);

    /* Spoil a bit of one item, and then all of them; but not the last offset, which is the only
     * word on the data's size. */
    size_t spoilable = t.rows * t.width;
    size_t bit = (uint8_t)input.at[0] * 256U + (uint8_t)input.at[gn_size(input) / 2];
    t.items[bit / 8 % spoilable] ^= (char)(1 << bit % 8);
    check_texts(&t, input);
    memcpy(t.items, input.at, GN_MIN(gn_size(input), spoilable));
    check_texts(&t, input);
    free(t.validity);
    free(t.items);
    free(t.data);
}

static void check_noise(gn_text input, const gn_vocabulary *vocabulary)
{
    static const char *const formats[] = {
        "c",   "S",       "i",         "L",        "e",         "f",        "g",
        "w:3", "d:38,18", "d:9,-2,32", "numpy:S3", "numpy:S16", "numpy:U12"};
    gn_column column = {.values = input.at};
    CHECK(gn_column_describe(&column, formats[gn_size(input) / 4 % GN_COUNT_OF(formats)]));
    column.length = (int64_t)GN_MIN(gn_size(input) / column.width, ROWS_MAX);
    gn_token_parser parser = {.vocabulary = vocabulary, .options.numbers = vocabulary->numberings};
    gn_token_parser_init(&parser, NULL);
    int expected[ROWS_MAX];
    for (int64_t i = 0; i < column.length; i++) {
        char utf8[12];
        gn_cell cell = gn_cell_at(&column, i, utf8);
        expected[i] =
            cell.type == GN_CELL_MISSING ? GN_MISSING : parser.base.read(&parser.base, &cell);
    }
    check_column(&column, parser, expected);
}

static void fuzz(gn_text input)
{
    if (gn_size(input) == 0 || gn_size(input) > BYTES_MAX) {
        return;
    }
    gn_text lines[ROWS_MAX];
    size_t count = split_lines(input, lines);
    const gn_vocabulary *vocabulary =
        gn_vocabularies[gn_size(input) % GN_COUNT_OF(gn_vocabularies)];
    size_t width = (size_t)4 << gn_size(input) / 4 % 3;
    check_lines(lines, count, input, (texts){.vocabulary = vocabulary, .width = width});
    check_noise(input, vocabulary);
}
