/* The kernels against the scalar parser, on the input's lines; then the input as raw buffers. */
#include "harness.h"

#include "core/columns/input/arrow.h"
#include "core/columns/jobs/encoder.h"

enum {
    ROWS_MAX = 200,
    BYTES_MAX = 4096
};

static gn_encoder encoder;

static int expected_code(const gn_vocabulary *vocabulary, gn_text cell)
{
    return gn_size(gn_trim(cell)) ? gn_read(vocabulary, cell, &(gn_options){0}) : GN_MISSING;
}

/* Reads the buffers with and without the wide kernel. `cells` is NULL if they are only noise. */
static void check_array(const char *format, ArrowArray *array, const gn_text *cells,
                        const gn_vocabulary *vocabulary)
{
    gn_arrow arrow;
    CHECK(gn_arrow_describe(&arrow, &(ArrowSchema){.format = format}) == GN_ARROW_OK);
    CHECK(gn_arrow_attach(&arrow, array));
    int16_t codes[ROWS_MAX];
    gn_encoder_init(&encoder, vocabulary, &(gn_options){0}, false);
    for (int pass = 0; pass < 2; pass++) {
        gn_encode(&encoder, &arrow.column, 0, array->length, codes);
        encoder.wide = NULL; /* and now the memo is warm, so the portable kernel has its turn */
        for (int64_t i = 0; i < array->length; i++) {
            CHECK(codes[i] != GN_UNREAD && codes[i] < vocabulary->count);
            CHECK(!cells || codes[i] == (gn_is_present(&arrow.column, i)
                                             ? expected_code(vocabulary, cells[array->offset + i])
                                             : GN_MISSING));
        }
    }
}

static void put(char *at, uint64_t number, size_t width)
{
    uint32_t narrow = (uint32_t)number;
    memcpy(at, width == 4 ? (const void *)&narrow : (const void *)&number, width);
}

static void check_lines(const gn_text *cells, size_t rows, size_t width, gn_text input,
                        const gn_vocabulary *vocabulary)
{
    static char items[(ROWS_MAX + 1) * GN_VIEW_SIZE];
    static char data[BYTES_MAX];
    bool is_views = width == GN_VIEW_SIZE;
    int64_t size = 0;
    memset(items, is_views ? 'K' : 0, sizeof items); /* padding that must not be read as text */
    for (size_t i = 0; i < rows; i++) {
        size_t length = gn_size(cells[i]);
        char *item = items + i * width;
        memcpy(data + size, cells[i].at, length);
        if (is_views) {
            put(item, length, 4);
            put(item + 8, 0, 4);
            put(item + 12, (uint64_t)size, 4);
            memcpy(item + 4, cells[i].at, length <= GN_VIEW_INLINE_MAX ? length : 4);
        } else {
            put(item + width, (uint64_t)size + length, width);
        }
        size += (int64_t)length;
    }
    uint8_t validity[ROWS_MAX / 8];
    memset(validity, input.end[-1] | 0x5B, sizeof validity);
    void *copies[] = {exact_copy(validity, (rows + 7) / 8),
                      exact_copy(items, (rows + !is_views) * width),
                      exact_copy(data, (size_t)size)};
    const void *buffers[] = {copies[0], copies[1], copies[2], &size};
    int64_t offset = (int64_t)(gn_size(input) % 3 % rows);
    ArrowArray array = {.length = (int64_t)rows - offset,
                        .null_count = -1,
                        .offset = offset,
                        .n_buffers = 3 + is_views,
                        .buffers = buffers};
    const char *format = is_views ? "vu" : width == 4 ? "u" : "U";
    check_array(format, &array, cells, vocabulary);

    /* The same with the items spoiled, all but the last offset, which is the only word on the
     * data's size. */
    memcpy(copies[1], input.at, gn_size(input) < rows * width ? gn_size(input) : rows * width);
    check_array(format, &array, NULL, vocabulary);
    for (size_t i = 0; i < COUNT(copies); i++) {
        free(copies[i]);
    }
}

static void check_noise(gn_text input, const gn_vocabulary *vocabulary)
{
    static const char *const formats[] = {
        "c", "S", "i", "L", "e", "f", "g", "w:3", "d:38,18", "d:9,-2,32", "numpy:S5", "numpy:U12"};
    char scratch[12];
    gn_column column = {.values = input.at, .scratch = scratch};
    CHECK(gn_column_describe(&column, formats[gn_size(input) / 4 % COUNT(formats)]));
    size_t rows = gn_size(input) / column.width;
    column.length = rows < ROWS_MAX ? (int64_t)rows : ROWS_MAX;
    gn_encoder_init(&encoder, vocabulary, &(gn_options){.numbers = vocabulary->numberings}, false);
    int16_t codes[ROWS_MAX];
    gn_encode(&encoder, &column, 0, column.length, codes);
    for (int64_t i = 0; i < column.length; i++) {
        gn_cell cell = gn_cell_at(&column, i);
        CHECK(codes[i] == gn_encode_cell(&encoder, &cell));
    }
}

static void fuzz(gn_text input)
{
    if (gn_size(input) == 0 || gn_size(input) > BYTES_MAX) {
        return;
    }
    gn_text cells[ROWS_MAX];
    size_t rows = 0;
    for (const char *at = input.at; at < input.end && rows < ROWS_MAX; rows++) {
        const char *end = memchr(at, '\n', (size_t)(input.end - at));
        cells[rows] = (gn_text){at, end ? end : input.end};
        at = end ? end + 1 : input.end;
    }
    const gn_vocabulary *vocabulary = vocabularies[gn_size(input) % COUNT(vocabularies)];
    for (size_t width = 4; width <= GN_VIEW_SIZE; width *= 2) {
        check_lines(cells, rows, width, input, vocabulary);
    }
    check_noise(input, vocabulary);
}
