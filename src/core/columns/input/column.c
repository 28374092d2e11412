#include "column.h"

#include <float.h>
#include <math.h>

#include "core/base/compiler.h"

/* Text */

static gn_cell plain_cell(gn_cell_type type)
{
    return (gn_cell){.type = type};
}

static gn_cell text_cell(const char *bytes, size_t size)
{
    return (gn_cell){.type = GN_CELL_TEXT, .text = gn_text_of(size ? bytes : "", size)};
}

static gn_cell checked_text_cell(gn_text text)
{
    return text.at ? gn_text_cell(text) : plain_cell(GN_CELL_MALFORMED);
}

static gn_cell padded_cell(const char *item, size_t size)
{
    while (size >= 8 && gn_load(item + size - 8, 8) == 0) {
        size -= 8;
    }
    while (size > 0 && item[size - 1] == '\0') {
        size--;
    }
    return text_cell(item, size);
}

static gn_cell ucs4_cell(const gn_column *column, const char *item, char *utf8)
{
    size_t width = column->width;
    while (width > 0 && gn_load(item + width - 4, 4) == 0) {
        width -= 4;
    }
    size_t size = 0;
    for (size_t i = 0; i < width; i += 4) {
        size += gn_put_character((uint32_t)gn_load(item + i, 4), utf8 + size);
    }
    return text_cell(utf8, size);
}

/* Each layout has a loop of its own, and the nulls are cleared afterwards. */
void gn_texts_at(const gn_column *column, int64_t start, int count, gn_text *restrict texts)
{
    if (!gn_is_arrow_text(column)) {
        for (int i = 0; i < count; i++) {
            texts[i] = gn_text_at(column, start + i);
        }
        return;
    }
    const char *items = gn_item(column, start);
    if (column->layout == GN_LAYOUT_VIEWS) {
        for (int i = 0; i < count; i++) {
            texts[i] = gn_view_text(column, items + (size_t)i * GN_VIEW_SIZE);
        }
    } else {
        for (int i = 0; i < count; i++) {
            texts[i] = gn_offsets_text(column, items + (size_t)i * column->width);
        }
    }
    for (int i = 0; (column->valid.bits || column->outer_valid.bits) && i < count; i++) {
        if (!gn_is_present(column, start + i)) {
            texts[i] = (gn_text){0};
        }
    }
}

/* Numbers */

static gn_cell number_cell(int64_t number)
{
    return (gn_cell){.type = GN_CELL_NUMBER, .number = number};
}

gn_cell gn_real_cell(double real)
{
    if (real > -1e18 && real < 1e18) {
        return real == (double)(int64_t)real ? number_cell((int64_t)real)
                                             : plain_cell(GN_CELL_OTHER);
    }
    if (real >= -DBL_MAX && real <= DBL_MAX) {
        return number_cell(real < 0 ? INT64_MIN : INT64_MAX);
    }
    return plain_cell(real < 0 || real > 0 ? GN_CELL_OTHER : GN_CELL_MISSING);
}

static double half_to_double(unsigned half)
{
    unsigned exponent = half >> 10 & 31;
    unsigned fraction = half & 1023;
    if (exponent == 31) {
        return fraction ? NAN : INFINITY;
    }
    double magnitude =
        exponent ? (double)(1024 + fraction) * (double)(1U << (exponent - 1)) : fraction;
    return (half >> 15 ? -magnitude : magnitude) / (1 << 24);
}

static double load_real(const char *item, size_t width)
{
    float single;
    double twice;
    switch (width) {
    case 2:
        return half_to_double((unsigned)gn_load(item, 2));
    case 4:
        memcpy(&single, item, sizeof single);
        return single;
    default:
        memcpy(&twice, item, sizeof twice);
        return twice;
    }
}

/* An integer of up to 256 bits, in the machine's byte order, times ten to the power of -scale. */
static gn_cell decimal_cell(const gn_column *column, const char *item)
{
    uint8_t bytes[32] = {0}; /* most significant first */

    for (size_t i = 0; i < column->width; i++) {
        bytes[i] = (uint8_t)item[gn_is_little_endian() ? column->width - 1 - i : i];
    }
    if (bytes[0] & 0x80) {
        return number_cell(-1); /* no numbering tells one negative number from another */
    }
    for (int digit = 0; digit < column->scale; digit++) {
        unsigned rest = 0;
        for (size_t i = 0; i < column->width; i++) {
            rest = rest << 8 | bytes[i];
            bytes[i] = (uint8_t)(rest / 10);
            rest %= 10;
        }
        if (rest) {
            return plain_cell(GN_CELL_OTHER);
        }
    }
    double whole = 0;
    for (size_t i = 0; i < column->width; i++) {
        whole = whole * 256 + bytes[i];
    }
    for (int digit = column->scale; digit < 0 && whole < 1e18; digit++) {
        whole *= 10;
    }
    return gn_real_cell(whole);
}

/* Rows */

/* The first run that ends after the row. In ends that are out of order it finds some run. */
static int64_t run_of(const gn_column *column, int64_t row)
{
    int64_t low = 0;
    for (int64_t high = column->run_ends->length; low < high;) {
        int64_t middle = low + (high - low) / 2;
        bool is_past = gn_integer_at(column->run_ends, middle) > column->first_row + row;
        low = is_past ? low : middle + 1;
        high = is_past ? middle : high;
    }
    return low < column->run_ends->length ? low : -1;
}

gn_place gn_locate(const gn_column *column, int64_t row)
{
    while (column->entries && gn_is_present(column, row)) {
        row = column->layout == GN_LAYOUT_RUNS ? run_of(column, row) : gn_integer_at(column, row);
        column = column->entries;
        if (row < 0 || row >= column->length) {
            return (gn_place){NULL, 0};
        }
    }
    return (gn_place){column, row};
}

gn_cell gn_cell_at(const gn_column *column, int64_t row, char *utf8)
{
    gn_place place = gn_locate(column, row);
    column = place.column;
    if (!column) {
        return plain_cell(GN_CELL_MALFORMED);
    }
    if (column->layout == GN_LAYOUT_NULL || column->entries || !gn_is_present(column, place.row)) {
        return plain_cell(GN_CELL_MISSING);
    }
    const char *item = gn_item(column, place.row);
    switch (column->layout) {
    case GN_LAYOUT_CELLS:
        return *(const gn_cell *)item;
    case GN_LAYOUT_OFFSETS:
        return checked_text_cell(gn_offsets_text(column, item));
    case GN_LAYOUT_VIEWS:
        return checked_text_cell(gn_view_text(column, item));
    case GN_LAYOUT_FIXED:
        return text_cell(item, column->width);
    case GN_LAYOUT_PADDED:
        return padded_cell(item, column->width);
    case GN_LAYOUT_PADDED_UCS4:
        return ucs4_cell(column, item, utf8);
    case GN_LAYOUT_SIGNED:
    case GN_LAYOUT_UNSIGNED:
        return number_cell(gn_integer_at(column, place.row));
    case GN_LAYOUT_FLOAT:
        return gn_real_cell(load_real(item, column->width));
    case GN_LAYOUT_DECIMAL:
        return decimal_cell(column, item);
    case GN_LAYOUT_TIME:
        return plain_cell(GN_CELL_TIME);
    default:
        return plain_cell(GN_CELL_OTHER);
    }
}

/* The column that holds the items, past dictionaries and runs. */
static const gn_column *innermost(const gn_column *column)
{
    while (column->entries) {
        column = column->entries;
    }
    return column;
}

size_t gn_text_size(const gn_column *column, int64_t row)
{
    gn_place place = gn_locate(column, row);
    gn_text text = place.column ? gn_text_at(place.column, place.row) : (gn_text){0};
    return text.at ? gn_size(text) : 0;
}

/* Whether the sizes of the rows' texts vary, and may be asked for. */
static bool has_varying_texts(const gn_column *column)
{
    return gn_is_arrow_text(innermost(column)) ||
           (column->layout == GN_LAYOUT_CELLS && !column->codes);
}

size_t gn_row_bytes(const gn_column *column)
{
    enum {
        SAMPLES = 8
    };
    const gn_column *items = innermost(column);
    size_t text = 0;
    for (int64_t i = 0; has_varying_texts(column) && i < SAMPLES && column->length > 0; i++) {
        text += gn_text_size(column, column->length / SAMPLES * i);
    }
    return items->width + text / SAMPLES;
}

/* Whether a quick sum shows that the rows have no more than `bytes` of text. */
static bool is_surely_within(const gn_column *column, int64_t start, int count, size_t bytes)
{
    const char *first = gn_item(column, start);
    if (column->layout == GN_LAYOUT_OFFSETS) {
        const char *last = gn_item(column, start + count);
        return gn_load(last, column->width) - gn_load(first, column->width) <= bytes;
    }
    if (column->layout == GN_LAYOUT_VIEWS) {
        uint64_t total = 0;
        for (size_t i = 0; i < (size_t)count; i++) {
            total += gn_load(first + i * GN_VIEW_SIZE, 4);
        }
        return total <= bytes;
    }
    return !has_varying_texts(column);
}

int gn_rows_within(const gn_column *column, int64_t start, int count, size_t bytes)
{
    if (is_surely_within(column, start, count, bytes)) {
        return count;
    }
    int rows = 0;
    for (size_t total = 0; rows < count && total <= bytes; rows++) {
        total += gn_text_size(column, start + rows);
    }
    return rows;
}
