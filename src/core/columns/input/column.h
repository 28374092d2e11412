/* A column in memory, as Arrow or NumPy lays it out, and how to get at one cell of it.
 * Nothing here assumes alignment, and no offset or index in a buffer is trusted. */
#ifndef GN_COLUMN_H
#define GN_COLUMN_H

#include "core/base/text.h"

typedef enum {
    GN_LAYOUT_NULL,
    GN_LAYOUT_OFFSETS,     /* text between two offsets into `data` */
    GN_LAYOUT_VIEWS,       /* 16 bytes: a size, then up to 12 bytes of text or where to find more */
    GN_LAYOUT_FIXED,       /* text of exactly `width` bytes */
    GN_LAYOUT_PADDED,      /* NumPy's S: bytes, padded with NULs */
    GN_LAYOUT_PADDED_UCS4, /* NumPy's U */
    GN_LAYOUT_SIGNED,
    GN_LAYOUT_UNSIGNED,
    GN_LAYOUT_FLOAT,
    GN_LAYOUT_DECIMAL,
    GN_LAYOUT_TIME,   /* a date, a time or a duration */
    GN_LAYOUT_OPAQUE, /* anything that cannot be a token: booleans, lists, structs */
} gn_layout;

enum {
    GN_VIEW_SIZE = 16,
    GN_VIEW_INLINE_MAX = 12,
};

/* Row i is present if bit `offset + i` is set. With no bits, every row is. */
typedef struct {
    const uint8_t *bits;
    int64_t offset;
} gn_validity;

typedef struct gn_column {
    const char *format; /* as in Arrow's C data interface, or "numpy:S" or "numpy:U" and a size */
    gn_layout layout;
    size_t width; /* bytes from one of `values` to the next */
    int scale;    /* of a decimal */

    int64_t length;
    const char *values; /* row 0's item, offset or view */
    gn_validity valid;
    gn_validity outer_valid; /* of the one-column table around this column */

    const char *data; /* for offsets */
    uint64_t data_size;
    const void *const *buffers; /* for views */
    const char *buffer_sizes;   /* an int64 for each */
    int64_t buffer_count;

    const struct gn_column *dictionary; /* if set, `values` are indices into it */
    char *scratch;                      /* `width` bytes in which a UCS-4 cell becomes UTF-8 */
} gn_column;

typedef enum {
    GN_CELL_MISSING,
    GN_CELL_TEXT,
    GN_CELL_NUMBER, /* whole, and clamped to 64 bits */
    GN_CELL_TIME,
    GN_CELL_OTHER,
    GN_CELL_MALFORMED,
} gn_cell_type;

typedef struct {
    gn_cell_type type;
    gn_text text;
    int64_t number;
} gn_cell;

/* Sets `format`, `layout`, `width` and `scale`. False for a format that this cannot walk. */
bool gn_column_describe(gn_column *column, const char *format);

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
    return gn_is_valid(column->valid, row) && gn_is_valid(column->outer_valid, row);
}

static inline const char *gn_item(const gn_column *column, int64_t row)
{
    return column->values + (size_t)row * column->width;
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

/* A text cell lasts until the next call. */
gn_cell gn_cell_at(const gn_column *column, int64_t row);

#endif
