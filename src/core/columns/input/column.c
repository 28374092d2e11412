#include "column.h"

#include <float.h>
#include <math.h>

#include "core/base/compiler.h"

/* Formats */

static bool set_layout(gn_column *column, gn_layout layout, int width)
{
    column->layout = layout;
    column->width = (size_t)width;
    return width >= 0 && width < GN_NUMBER_MAX;
}

static bool take_prefix(gn_text *text, const char *prefix)
{
    bool found = gn_starts_with(*text, prefix);
    text->at += found ? strlen(prefix) : 0;
    return found;
}

/* "precision,scale" and, unless it is 128, ",bits" */
static bool describe_decimal(gn_column *column, gn_text text)
{
    gn_take_digits(&text);
    gn_take(&text, ',');
    bool negative = gn_take(&text, '-');
    int scale = gn_take_digits(&text);
    int bits = gn_take(&text, ',') ? gn_take_digits(&text) : 128;
    column->scale = negative ? -scale : scale;
    return scale >= 0 && scale < 256 && (bits == 32 || bits == 64 || bits == 128 || bits == 256) &&
           set_layout(column, GN_LAYOUT_DECIMAL, bits / 8);
}

/* A format is known by the first of these that it starts with. */
static const struct {
    const char *prefix;
    gn_layout layout;
    int width;
} formats[] = {
    {"n", GN_LAYOUT_NULL, 0},
    {"u", GN_LAYOUT_OFFSETS, 4},
    {"z", GN_LAYOUT_OFFSETS, 4},
    {"U", GN_LAYOUT_OFFSETS, 8},
    {"Z", GN_LAYOUT_OFFSETS, 8},
    {"vu", GN_LAYOUT_VIEWS, GN_VIEW_SIZE},
    {"vz", GN_LAYOUT_VIEWS, GN_VIEW_SIZE},
    {"c", GN_LAYOUT_SIGNED, 1},
    {"s", GN_LAYOUT_SIGNED, 2},
    {"i", GN_LAYOUT_SIGNED, 4},
    {"l", GN_LAYOUT_SIGNED, 8},
    {"C", GN_LAYOUT_UNSIGNED, 1},
    {"S", GN_LAYOUT_UNSIGNED, 2},
    {"I", GN_LAYOUT_UNSIGNED, 4},
    {"L", GN_LAYOUT_UNSIGNED, 8},
    {"e", GN_LAYOUT_FLOAT, 2},
    {"f", GN_LAYOUT_FLOAT, 4},
    {"g", GN_LAYOUT_FLOAT, 8},
    {"tdD", GN_LAYOUT_TIME, 4},
    {"tts", GN_LAYOUT_TIME, 4},
    {"ttm", GN_LAYOUT_TIME, 4},
    {"ti", GN_LAYOUT_OPAQUE, 0},
    {"t", GN_LAYOUT_TIME, 8},
    {"b", GN_LAYOUT_OPAQUE, 0},
    {"+l", GN_LAYOUT_OPAQUE, 0},
    {"+L", GN_LAYOUT_OPAQUE, 0},
    {"+v", GN_LAYOUT_OPAQUE, 0},
    {"+w", GN_LAYOUT_OPAQUE, 0},
    {"+s", GN_LAYOUT_OPAQUE, 0},
    {"+m", GN_LAYOUT_OPAQUE, 0},
};

bool gn_column_describe(gn_column *column, const char *format)
{
    gn_text text = gn_text_of(format, strlen(format));
    column->format = format;
    if (take_prefix(&text, "numpy:S")) {
        return set_layout(column, GN_LAYOUT_PADDED, gn_take_digits(&text));
    }
    if (take_prefix(&text, "numpy:U")) {
        return set_layout(column, GN_LAYOUT_PADDED_UCS4, gn_take_digits(&text)) &&
               column->width % 4 == 0;
    }
    if (take_prefix(&text, "w:")) {
        return set_layout(column, GN_LAYOUT_FIXED, gn_take_digits(&text));
    }
    if (take_prefix(&text, "d:")) {
        return describe_decimal(column, text);
    }
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (gn_starts_with(text, formats[i].prefix)) {
            return set_layout(column, formats[i].layout, formats[i].width);
        }
    }
    return false;
}

/* Text */

static gn_cell plain_cell(gn_cell_type type)
{
    return (gn_cell){.type = type};
}

static gn_cell text_cell(const char *bytes, size_t size)
{
    return (gn_cell){.type = GN_CELL_TEXT, .text = gn_text_of(size ? bytes : "", size)};
}

static gn_cell slice_cell(const char *data, uint64_t data_size, uint64_t start, uint64_t end)
{
    if (start > end || end > data_size) {
        return plain_cell(GN_CELL_MALFORMED);
    }
    return start == end ? text_cell("", 0) : text_cell(data + start, (size_t)(end - start));
}

static gn_cell view_cell(const gn_column *column, const char *view)
{
    uint64_t size = gn_load(view, 4);
    if (size <= GN_VIEW_INLINE_MAX) {
        return text_cell(view + 4, (size_t)size);
    }
    uint64_t buffer = gn_load(view + 8, 4);
    uint64_t start = gn_load(view + 12, 4);
    if (buffer >= (uint64_t)column->buffer_count) {
        return plain_cell(GN_CELL_MALFORMED);
    }
    return slice_cell(column->buffers[buffer], gn_load(column->buffer_sizes + 8 * buffer, 8), start,
                      start + size);
}

static gn_cell padded_cell(const char *item, size_t size)
{
    while (size > 0 && item[size - 1] == '\0') {
        size--;
    }
    return text_cell(item, size);
}

static gn_cell ucs4_cell(const gn_column *column, const char *item)
{
    size_t width = column->width;
    while (width > 0 && gn_load(item + width - 4, 4) == 0) {
        width -= 4;
    }
    size_t size = 0;
    for (size_t i = 0; i < width; i += 4) {
        size += gn_put_character((uint32_t)gn_load(item + i, 4), column->scratch + size);
    }
    return text_cell(column->scratch, size);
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

gn_cell gn_cell_at(const gn_column *column, int64_t row)
{
    if (column->dictionary && gn_is_present(column, row)) {
        row = gn_integer_at(column, row);
        column = column->dictionary;
        if (row < 0 || row >= column->length) {
            return plain_cell(GN_CELL_MALFORMED);
        }
    }
    if (column->layout == GN_LAYOUT_NULL || !gn_is_present(column, row)) {
        return plain_cell(GN_CELL_MISSING);
    }
    const char *item = gn_item(column, row);
    size_t width = column->width;
    switch (column->layout) {
    case GN_LAYOUT_OFFSETS:
        return slice_cell(column->data, column->data_size, gn_load(item, width),
                          gn_load(item + width, width));
    case GN_LAYOUT_VIEWS:
        return view_cell(column, item);
    case GN_LAYOUT_FIXED:
        return text_cell(item, width);
    case GN_LAYOUT_PADDED:
        return padded_cell(item, width);
    case GN_LAYOUT_PADDED_UCS4:
        return ucs4_cell(column, item);
    case GN_LAYOUT_SIGNED:
    case GN_LAYOUT_UNSIGNED:
        return number_cell(gn_integer_at(column, row));
    case GN_LAYOUT_FLOAT:
        return gn_real_cell(load_real(item, width));
    case GN_LAYOUT_DECIMAL:
        return decimal_cell(column, item);
    case GN_LAYOUT_TIME:
        return plain_cell(GN_CELL_TIME);
    default:
        return plain_cell(GN_CELL_OTHER);
    }
}
