#include "arrow.h"

gn_arrow_status gn_arrow_describe(gn_arrow *arrow, const ArrowSchema *schema)
{
    *arrow = (gn_arrow){.is_table = strcmp(schema->format, "+s") == 0};
    if (arrow->is_table) {
        if (schema->n_children != 1) {
            return GN_ARROW_NOT_ONE_COLUMN;
        }
        schema = schema->children[0];
    }
    gn_column *column = &arrow->column;
    bool known =
        gn_column_describe(column, schema->format) && column->layout != GN_LAYOUT_PADDED_UCS4;
    if (known && schema->dictionary) {
        column->dictionary = &arrow->dictionary;
        known = gn_is_integers(column) && !schema->dictionary->dictionary &&
                gn_column_describe(&arrow->dictionary, schema->dictionary->format) &&
                arrow->dictionary.layout != GN_LAYOUT_PADDED_UCS4;
    }
    return known ? GN_ARROW_OK : GN_ARROW_UNSUPPORTED;
}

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
    column->values = "";
    if (length == 0 || column->width == 0) {
        return true; /* there is nothing to read, and the buffers may be NULL */
    }
    bool is_text = gn_is_arrow_text(column);
    if (array->n_buffers < 2 + is_text || !array->buffers[1]) {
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

bool gn_arrow_attach(gn_arrow *arrow, const ArrowArray *batch)
{
    const ArrowArray *array = batch;
    int64_t skipped = 0;
    if (arrow->is_table) {
        if (batch->n_children != 1) {
            return false;
        }
        array = batch->children[0];
        skipped =
            batch->offset; /* a struct's offset applies to its children, on top of their own */
        arrow->column.outer_valid = validity_of(batch, batch->offset);
    }
    if (!attach(&arrow->column, array, skipped, batch->length)) {
        return false;
    }
    const ArrowArray *entries = array->dictionary;
    return !arrow->column.dictionary ||
           (entries && attach(&arrow->dictionary, entries, 0, entries->length));
}
