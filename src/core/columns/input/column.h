/* A column in memory, as Arrow or NumPy lays it out, and how to get at one cell of it.
 * Nothing here assumes alignment, and no offset or index in a buffer is trusted. */
#ifndef GN_COLUMN_H
#define GN_COLUMN_H

#include "core/base/compiler.h"
#include "core/base/text.h"

typedef enum {
    GN_LAYOUT_NULL,
    GN_LAYOUT_CELLS,       /* gn_cells, made from a list */
    GN_LAYOUT_OFFSETS,     /* text between two offsets into `data` */
    GN_LAYOUT_VIEWS,       /* 16 bytes: a size, then up to 12 bytes of text or where to find more */
    GN_LAYOUT_FIXED,       /* text of exactly `width` bytes */
    GN_LAYOUT_PADDED,      /* NumPy's S: bytes, padded with NULs */
    GN_LAYOUT_PADDED_UCS4, /* NumPy's U */
    GN_LAYOUT_SIGNED,
    GN_LAYOUT_UNSIGNED,
    GN_LAYOUT_FLOAT,
    GN_LAYOUT_DECIMAL,
    GN_LAYOUT_RUNS,   /* each of `entries` lasts until its row in `run_ends` */
    GN_LAYOUT_TIME,   /* a date, a time or a duration */
    GN_LAYOUT_OPAQUE, /* anything that cannot be a token: booleans, lists, structs */
} gn_layout;

enum {
    GN_VIEW_SIZE = 16,
    GN_VIEW_INLINE_MAX = 12,
    GN_CELL_REACH = 16, /* in GN_LAYOUT_CELLS, this many bytes up to a text's end are readable */
};

/* Row i is present if bit `offset + i` is set. With no bits, every row is. */
typedef struct {
    const uint8_t *bits;
    int64_t offset;
} gn_validity;

typedef struct gn_column {
    const char *format; /* as in Arrow's C data interface, or "numpy:S" or "numpy:U" and a size */
    gn_layout layout;
    int scale;        /* of a decimal */
    size_t width;     /* of an item */
    ptrdiff_t stride; /* from one item to the next: `width`, except in NumPy; 0 for a constant */

    int64_t length;
    const char *values; /* row 0's item, offset or view */
    gn_validity valid;
    gn_validity outer_valid; /* of the one-column table around this column */
    const char *mask;        /* NumPy's: a byte for each row, which is set if it is missing */
    ptrdiff_t mask_stride;

    const int16_t *codes; /* for cells, or NULL: a row with a good code here has no cell */

    const char *data; /* for offsets */
    uint64_t data_size;
    const void *const *buffers; /* for views */
    const char *buffer_sizes;   /* an int64 for each */
    int64_t buffer_count;

    const struct gn_column *entries;  /* of runs; or a dictionary, which `values` index */
    const struct gn_column *run_ends; /* they count from `first_row` rows before row 0 */
    int64_t first_row;
} gn_column;

typedef enum {
    GN_CELL_MISSING,
    GN_CELL_TEXT,
    GN_CELL_NUMBER, /* whole, and clamped to 64 bits */
    GN_CELL_VALUE,  /* already what the job reads a text into: an index, a set or a position */
    GN_CELL_TIME,
    GN_CELL_OTHER,
    GN_CELL_MALFORMED,
} gn_cell_type;

/* No union, which compilers would copy through memory. A value is at `text.at`. */
typedef struct {
    gn_cell_type type;
    gn_text text;
    int64_t number;
} gn_cell;

static inline gn_cell gn_text_cell(gn_text text)
{
    return (gn_cell){GN_CELL_TEXT, text, 0};
}

/* The bytes of a text, and 0 for any other cell. */
static inline size_t gn_cell_size(const gn_cell *cell)
{
    return cell->type == GN_CELL_TEXT ? gn_size(cell->text) : 0;
}

static inline const void *gn_cell_value(const gn_cell *cell)
{
    return cell->text.at;
}

/* Text of any length, which lies in other buffers than `values`. */
static inline bool gn_is_arrow_text(const gn_column *column)
{
    return column->layout == GN_LAYOUT_OFFSETS || column->layout == GN_LAYOUT_VIEWS;
}

static inline bool gn_is_integers(const gn_column *column)
{
    return column->layout == GN_LAYOUT_SIGNED || column->layout == GN_LAYOUT_UNSIGNED;
}

static inline bool gn_is_valid(gn_validity valid, int64_t row)
{
    int64_t bit = valid.offset + row;
    return !valid.bits || (valid.bits[bit >> 3] >> (bit & 7) & 1);
}

static inline bool gn_is_present(const gn_column *column, int64_t row)
{
    return gn_is_valid(column->valid, row) && gn_is_valid(column->outer_valid, row) &&
           !(column->mask && column->mask[row * column->mask_stride]);
}

static inline const char *gn_item(const gn_column *column, int64_t row)
{
    return column->values + row * column->stride;
}

/* An integer of 1, 2, 4 or 8 bytes, zero-extended. */
static inline uint64_t gn_load(const char *at, size_t width)
{
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    switch (width) {
    case 1:
        return (unsigned char)*at;
    case 2:
        memcpy(&two, at, sizeof two);
        return two;
    case 4:
        memcpy(&four, at, sizeof four);
        return four;
    default:
        memcpy(&eight, at, sizeof eight);
        return eight;
    }
}

/* The item of a signed or an unsigned column. */
static inline int64_t gn_integer_at(const gn_column *column, int64_t row)
{
    uint64_t raw = gn_load(gn_item(column, row), column->width);
    if (column->layout == GN_LAYOUT_UNSIGNED) {
        return raw > INT64_MAX ? INT64_MAX : (int64_t)raw;
    }
    uint64_t sign = (uint64_t)1 << (8 * column->width - 1);
    return (int64_t)((raw ^ sign) - sign);
}

/* NaN is missing, and a fraction or an infinity is no number. */
gn_cell gn_real_cell(double real);

/* Where a row's item really is, past dictionaries and runs. No column if an index is out of range.
 */
typedef struct {
    const gn_column *column;
    int64_t row;
} gn_place;

gn_place gn_locate(const gn_column *column, int64_t row);

/* Each of these gives a text at NULL for a cell that points outside its buffers. */

static GN_ALWAYS_INLINE gn_text gn_slice(const char *data, uint64_t size, uint64_t start,
                                         uint64_t end)
{
    if (start > end || end > size) {
        return (gn_text){0};
    }
    return GN_LIKELY(data) ? (gn_text){data + start, data + end} : gn_text_of("", 0);
}

static GN_ALWAYS_INLINE gn_text gn_offsets_text(const gn_column *column, const char *item)
{
    return column->width == 4
               ? gn_slice(column->data, column->data_size, gn_load(item, 4), gn_load(item + 4, 4))
               : gn_slice(column->data, column->data_size, gn_load(item, 8), gn_load(item + 8, 8));
}

static GN_ALWAYS_INLINE gn_text gn_view_text(const gn_column *column, const char *view)
{
    uint64_t size = gn_load(view, 4);
    if (size <= GN_VIEW_INLINE_MAX) {
        return gn_text_of(view + 4, (size_t)size);
    }
    uint64_t buffer = gn_load(view + 8, 4);
    uint64_t start = gn_load(view + 12, 4);
    if (buffer >= (uint64_t)column->buffer_count) {
        return (gn_text){0};
    }
    return gn_slice(column->buffers[buffer], gn_load(column->buffer_sizes + 8 * buffer, 8), start,
                    start + size);
}

/* A UCS-4 cell becomes UTF-8 in `utf8`, which has `width` bytes, and lasts until the next call. */
gn_cell gn_cell_at(const gn_column *column, int64_t row, char *utf8);

/* The same for a row that is text, in the layouts of long texts; for any other, a text at NULL. It
 * stays in registers, where a cell would be copied through memory and stall the loop. */
static GN_ALWAYS_INLINE gn_text gn_text_at(const gn_column *column, int64_t row)
{
    if (column->layout == GN_LAYOUT_CELLS) {
        const gn_cell *cell = (const gn_cell *)gn_item(column, row);
        return cell->type == GN_CELL_TEXT ? cell->text : (gn_text){0};
    }
    if (!gn_is_arrow_text(column) || !gn_is_valid(column->valid, row) ||
        !gn_is_valid(column->outer_valid, row)) {
        return (gn_text){0};
    }
    return column->layout == GN_LAYOUT_VIEWS ? gn_view_text(column, gn_item(column, row))
                                             : gn_offsets_text(column, gn_item(column, row));
}

/* gn_text_at for each of `count` rows from `start`. */
void gn_texts_at(const gn_column *column, int64_t start, int count, gn_text *texts);

/* The size of a row's text in one of Arrow's layouts or from a list, and 0 for any other row. */
size_t gn_text_size(const gn_column *column, int64_t row);

/* Estimates the bytes in one row from a sample of the rows. */
size_t gn_row_bytes(const gn_column *column);

/* Of `count` rows from `start`, how many to read so as to stop once their texts pass `bytes`. It is
 * at least one. Texts of one width are not measured. */
int gn_rows_within(const gn_column *column, int64_t start, int count, size_t bytes);

#endif
