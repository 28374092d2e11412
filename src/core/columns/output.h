/* What a job writes: each output is laid out as its library wants it, so nothing is copied later.
 */
#ifndef GN_OUTPUT_H
#define GN_OUTPUT_H

#include <string.h>

#include "core/base/compiler.h"
#include "core/base/platform.h"
#include "core/base/text.h"

typedef enum {
    GN_FOR_NUMPY, /* and pandas */
    GN_FOR_ARROW,
    GN_FOR_POLARS,
} gn_library;

typedef enum {
    GN_FORM_ITEMS,   /* `size` bytes for each row */
    GN_FORM_BITS,    /* a bit for each row */
    GN_FORM_OFFSETS, /* text, as Arrow's large_utf8 */
    GN_FORM_VIEWS,   /* text, as Arrow's string_view */
    GN_FORM_SUMS,    /* `size` int64s for the whole column */
} gn_form;

typedef enum {
    GN_NULLS_NONE, /* a missing row shows in its item */
    GN_NULLS_BITS, /* a set bit for each missing row */
    GN_NULLS_BYTES,
} gn_nulls;

/* Which items mean a missing row, where a job adds rows. */
typedef enum {
    GN_MISSING_IF_NEGATIVE,
    GN_MISSING_IF_LOWEST, /* INT16_MIN, INT32_MIN or INT64_MIN */
    GN_MISSING_IF_NAN,
} gn_missing;

enum {
    GN_VIEW_WINDOW_BITS = 30, /* a view's offset has 31, so text is exported in windows of 1 GB */
};

typedef struct {
    gn_form form;
    gn_nulls null_form;
    gn_missing missing;
    bool is_lent; /* `items` is the user's: it never grows and is not freed */
    size_t size;
    const char *format; /* Arrow's name for the type; NULL for an array */

    gn_buffer items;
    gn_buffer nulls;
    gn_buffer text;
    size_t text_size;
} gn_output;

/* The outputs that a job can declare. */
gn_output gn_array_output(size_t row_size);
gn_output gn_sums_output(size_t count);
gn_output gn_integers_output(gn_library library, size_t size); /* of 2, 4 or 8 bytes */
gn_output gn_signed_output(gn_library library, size_t size);   /* only for a job that adds rows */
gn_output gn_floats_output(gn_library library); /* doubles; only for a job that adds rows */
gn_output gn_keys_output(gn_library library);
gn_output gn_categories_output(gn_library library, int count);
gn_output gn_booleans_output(gn_library library);
gn_output gn_texts_output(gn_library library);

/* The same output for a column that has no nulls, and so needs no way to mark them. */
gn_output gn_never_null(gn_output output);

static inline bool gn_is_text_output(const gn_output *output)
{
    return output->form == GN_FORM_OFFSETS || output->form == GN_FORM_VIEWS;
}

/* The bytes that this many rows take in `items`, and in `nulls`. SIZE_MAX if too many. */
size_t gn_items_size(const gn_output *output, int64_t rows);
size_t gn_nulls_size(const gn_output *output, int64_t rows);

/* `is_staged` promises that all rows will come from gn_copy_items, so that less must be cleared. */
GN_MUST_CHECK bool gn_output_reserve(gn_output *output, int64_t rows, bool is_staged,
                                     const gn_platform *platform);
void gn_output_release(gn_output *output, const gn_platform *platform);

/* Writing. Threads may write at once as long as they share no group of 8 rows. */

static inline void *gn_output_row(const gn_output *output, int64_t row)
{
    return output->items.bytes + (size_t)row * output->size;
}

static inline void gn_set_bit(char *bits, int64_t row, bool bit)
{
    bits[row >> 3] = (char)(bits[row >> 3] | bit << (row & 7));
}

static inline void gn_put_null(const gn_output *output, int64_t row)
{
    if (output->null_form == GN_NULLS_BITS) {
        gn_set_bit(output->nulls.bytes, row, true);
    } else if (output->null_form == GN_NULLS_BYTES) {
        output->nulls.bytes[row] = 1;
    }
}

/* An integer of up to 32 bits, a category or a boolean. A negative one is missing. */
static inline void gn_put_number(const gn_output *output, int64_t row, int32_t number)
{
    char *items = output->items.bytes;
    if (output->form == GN_FORM_BITS) {
        gn_set_bit(items, row, number > 0);
    } else if (output->size == 2) {
        ((int16_t *)items)[row] = (int16_t)number;
    } else if (output->size == 4) {
        ((int32_t *)items)[row] = number;
    } else {
        items[row] = (char)(output->format[0] == 'b' ? number > 0 : number);
    }
    if (number < 0) {
        gn_put_null(output, row);
    }
}

/* The same for `count` rows from `row`, of which some may be -1 if `any_missing`. */
void gn_put_numbers(const gn_output *output, int64_t row, const int16_t *numbers, int count,
                    bool any_missing);

/* Text is written in two steps, since a row's place depends on the rows before it. A worker notes
 * each row's size and stages its text. It copies the text once its place is known. */
static inline char *gn_text_size_at(const gn_output *output, int64_t row)
{
    return gn_output_row(output, row + (output->form == GN_FORM_OFFSETS));
}

static inline void gn_put_text_size(const gn_output *output, int64_t row, size_t size)
{
    uint32_t narrow = (uint32_t)size;
    memcpy(gn_text_size_at(output, row), &narrow, sizeof narrow);
}

/* The bytes of `output->text` that `count` rows will take. Their sizes are int32s that lie `stride`
 * bytes apart, and a negative one is a missing row. */
size_t gn_text_bytes(const gn_output *output, const char *sizes, size_t stride, int64_t count);

/* Copies the staged texts of these rows to `output->text` from byte `start` on, and completes their
 * offsets or views. Returns the end of what it has read of `staged`. */
const char *gn_copy_texts(const gn_output *output, int64_t row, int64_t count, const char *staged,
                          size_t start);

/* Both steps at once, for a writer that has the output to itself and takes the rows in order. The
 * output must have room for the row and its text, and GN_VIEW_INLINE_MAX bytes from the start of
 * the text must be readable. */
void gn_append_text(gn_output *output, int64_t row, const char *text, size_t size);

/* The same for a text that the caller has written at the end of `output->text`. */
static inline void gn_append_written_text(gn_output *output, int64_t row, size_t size)
{
    gn_append_text(output, row, output->text.bytes + output->text_size, size);
}

#endif
