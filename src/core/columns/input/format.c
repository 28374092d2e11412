/* From the name of a format to a layout. */
#include "format.h"

static bool set_layout(gn_column *column, gn_layout layout, int width)
{
    column->layout = layout;
    column->width = (size_t)width;
    column->stride = width;
    return width >= 0 && width < GN_NUMBER_MAX;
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
    {"+r", GN_LAYOUT_RUNS, 0},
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
    if (gn_take_prefix(&text, "numpy:S")) {
        return set_layout(column, GN_LAYOUT_PADDED, gn_take_digits(&text));
    }
    if (gn_take_prefix(&text, "numpy:U")) {
        return set_layout(column, GN_LAYOUT_PADDED_UCS4, gn_take_digits(&text)) &&
               column->width % 4 == 0;
    }
    if (gn_take_prefix(&text, "w:")) {
        return set_layout(column, GN_LAYOUT_FIXED, gn_take_digits(&text));
    }
    if (gn_take_prefix(&text, "d:")) {
        return describe_decimal(column, text);
    }
    for (size_t i = 0; i < GN_COUNT_OF(formats); i++) {
        if (gn_starts_with(text, formats[i].prefix)) {
            return set_layout(column, formats[i].layout, formats[i].width);
        }
    }
    return false;
}
