#include "arrow.h"

#include "format.h"

/* Schemas */

static gn_text take_sized(const char **at)
{
    gn_text text = gn_text_of(*at + 4, (size_t)gn_load(*at, 4));
    *at = text.end;
    return text;
}

/* Empty for a plain type. Metadata is a count, and then keys and values, each after its size. */
static gn_text extension_of(const ArrowSchema *schema)
{
    const char *at = schema->metadata ? schema->metadata + 4 : NULL;
    for (int32_t left = at ? (int32_t)gn_load(schema->metadata, 4) : 0; left > 0; left--) {
        gn_text key = take_sized(&at);
        gn_text value = take_sized(&at);
        if (gn_is_word(key, "ARROW:extension:name")) {
            return value;
        }
    }
    return gn_text_of("", 0);
}

/* Text means what it says, whatever its type is called. Numbers and bytes need not: these are
 * known to stand for something else, so their cells are bad rows like any date or boolean. */
static const struct {
    const char *name;
    const char *format;
    gn_layout layout;
} disguises[] = {
    {"pandas.period", "<a period>", GN_LAYOUT_TIME},
    {"pandas.interval", "<an interval>", GN_LAYOUT_OPAQUE},
    {"arrow.bool8", "b", GN_LAYOUT_OPAQUE},
    {"arrow.uuid", "<a UUID>", GN_LAYOUT_OPAQUE},
};

static bool is_text(const ArrowSchema *schema)
{
    const char *format = schema->dictionary ? schema->dictionary->format : schema->format;
    return strcmp(format, "u") == 0 || strcmp(format, "U") == 0 || strcmp(format, "vu") == 0;
}

static gn_arrow_status describe(gn_arrow *arrow, gn_column *column, const ArrowSchema *schema)
{
    arrow->culprit = extension_of(schema);
    if (gn_size(arrow->culprit) > 0 && !is_text(schema)) {
        for (size_t i = 0; i < GN_COUNT_OF(disguises) && !schema->dictionary; i++) {
            if (gn_is_word(arrow->culprit, disguises[i].name)) {
                *column = (gn_column){.format = disguises[i].format, .layout = disguises[i].layout};
                return GN_ARROW_OK;
            }
        }
        return GN_ARROW_UNKNOWN_EXTENSION;
    }
    arrow->culprit = gn_text_of(schema->format, strlen(schema->format));
    bool known = !gn_starts_with(arrow->culprit, "numpy:") &&
                 gn_column_describe(column, schema->format) &&
                 (!schema->dictionary || gn_is_integers(column));
    return known ? GN_ARROW_OK : GN_ARROW_UNKNOWN_FORMAT;
}

gn_arrow_status gn_arrow_describe(gn_arrow *arrow, const ArrowSchema *schema)
{
    *arrow =
        (gn_arrow){.is_table = strcmp(schema->format, "+s") == 0 && !gn_size(extension_of(schema))};
    if (arrow->is_table) {
        if (schema->n_children != 1) {
            return GN_ARROW_NOT_ONE_COLUMN;
        }
        schema = schema->children[0];
    }
    gn_column *ends = &arrow->blank.run_ends;
    while (schema && arrow->depth < GN_ARROW_DEPTH) {
        gn_column *column = &arrow->blank.columns[arrow->depth++];
        gn_arrow_status status = describe(arrow, column, schema);
        if (status != GN_ARROW_OK) {
            return status;
        }
        bool has_runs = column->layout == GN_LAYOUT_RUNS;
        if (has_runs &&
            (ends->format || schema->n_children != 2 ||
             !gn_column_describe(ends, schema->children[0]->format) || !gn_is_integers(ends))) {
            return GN_ARROW_UNKNOWN_FORMAT;
        }
        schema = has_runs ? schema->children[1] : schema->dictionary;
    }
    return schema ? GN_ARROW_UNKNOWN_FORMAT : GN_ARROW_OK;
}

/* Arrays */

static gn_validity validity_of(const ArrowArray *array, int64_t offset)
{
    bool may_have_nulls = array->null_count != 0 && array->n_buffers > 0;
    return (gn_validity){may_have_nulls ? array->buffers[0] : NULL, offset};
}

/* Points the column at `length` rows of the array, after its first `skipped`. */
static bool attach(gn_column *column, const ArrowArray *array, int64_t skipped, int64_t length)
{
    if (!array || array->offset < 0 || skipped < 0 || length < 0 ||
        array->length - length < skipped) {
        return false;
    }
    int64_t offset = array->offset + skipped;
    column->length = length;
    column->valid = validity_of(array, offset);
    column->first_row = offset;
    column->values = "";
    if (length == 0 || column->width == 0) {
        return true; /* there is nothing to read, and the buffers may be NULL */
    }
    bool has_data = gn_is_arrow_text(column);
    if (array->n_buffers < 2 + has_data || !array->buffers[1]) {
        return false;
    }
    column->values = (const char *)array->buffers[1] + (size_t)offset * column->width;
    if (column->layout == GN_LAYOUT_OFFSETS) {
        /* The interface gives no size for the data, but the last offset must lie within it. */
        uint64_t last = gn_load(gn_item(column, length), column->width);
        column->data = array->buffers[2];
        column->data_size = column->data ? last : 0;
        return last >> (8 * column->width - 1) == 0;
    }
    if (column->layout == GN_LAYOUT_VIEWS) {
        /* After the validity and the views come the data buffers, and last their sizes. */
        column->buffers = array->buffers + 2;
        column->buffer_count = array->n_buffers - 3;
        column->buffer_sizes = array->buffers[array->n_buffers - 1];
        return column->buffer_count == 0 || column->buffer_sizes;
    }
    return true;
}

static bool attach_whole(gn_column *column, const ArrowArray *array)
{
    return array && attach(column, array, 0, array->length);
}

bool gn_arrow_attach(const gn_arrow *arrow, const ArrowArray *array, gn_batch *out)
{
    *out = arrow->blank;
    gn_column *column = out->columns;
    int64_t length = array->length;
    int64_t skipped = 0;
    if (arrow->is_table) {
        if (array->n_children != 1) {
            return false;
        }
        skipped = array->offset; /* it applies to the child, on top of the child's own */
        column->outer_valid = validity_of(array, array->offset);
        array = array->children[0];
    }
    bool has_memory = attach(column, array, skipped, length);
    for (; has_memory && column + 1 < out->columns + arrow->depth; column++) {
        bool has_runs = column->layout == GN_LAYOUT_RUNS;
        if (has_runs &&
            (array->n_children != 2 || !attach_whole(&out->run_ends, array->children[0]))) {
            return false;
        }
        array = has_runs ? array->children[1] : array->dictionary;
        column->run_ends = &out->run_ends;
        column->entries = column + 1;
        has_memory = attach_whole(column + 1, array);
    }
    return has_memory;
}
