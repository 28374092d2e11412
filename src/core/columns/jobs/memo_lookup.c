#include "memo_lookup.h"

/* A key is loaded backwards from the end of its text, so no load passes the end of a buffer.
 * The few rows too near its beginning stay unread. */
static GN_ALWAYS_INLINE void read_offsets(const gn_memo *memo, const gn_column *column,
                                          size_t width, int64_t start, int count, int16_t *codes)
{
    if (column->data_size < GN_MEMO_KEY) {
        gn_mark_unread(codes, count);
        return;
    }
    const char *offsets = gn_item(column, start);
    const char *data = column->data;
    uint64_t reach = column->data_size - GN_MEMO_KEY;
    uint64_t begin = gn_load(offsets, width);
    for (int i = 0; i < count; i++) {
        uint64_t end = gn_load(offsets + (size_t)(i + 1) * width, width);
        /* Only those first rows and corrupt ones fail this, so it is as good as no branch. */
        if (GN_LIKELY(end - GN_MEMO_KEY <= reach)) {
            gn_prefetch_ahead(offsets + (size_t)i * width);
            gn_prefetch_ahead(data + end);
            codes[i] = gn_memo_lookup(memo, data + end, end - begin);
        } else {
            codes[i] = GN_UNREAD;
        }
        begin = end;
    }
}

static void read_views(const gn_memo *memo, const gn_column *column, int64_t start, int count,
                       int16_t *codes)
{
    const char *views = gn_item(column, start);
    codes[0] = GN_UNREAD; /* a key reaches back into the view before, and row 0 has none */
    for (int i = start == 0; i < count; i++) {
        const char *view = views + (size_t)i * GN_VIEW_SIZE;
        uint64_t size = gn_load(view, 4);
        gn_prefetch_ahead(view);
        bool is_inline = GN_LIKELY(size <= GN_VIEW_INLINE_MAX);
        codes[i] = is_inline ? gn_memo_lookup(memo, view + 4 + size, size) : GN_UNREAD;
    }
}

/* One byte for a character. What is not ASCII becomes 0xFF, which no UTF-8 in the memo has. */
static inline char narrowed(uint64_t character)
{
    return (char)(character < 0x80 ? character : 0xFF);
}

/* Of 16 bytes, how many there are up to the last that is not NUL. */
static inline size_t unpadded_size(gn_key bytes)
{
    size_t size = 0;
    for (size_t i = 0; i < 2; i++) {
        /* The top bit of each byte that is set or comes before one that is; then their sum. */
        uint64_t word = bytes.words[i];
        uint64_t set =
            (((word & 0x7F7F7F7F7F7F7F7FU) + 0x7F7F7F7F7F7F7F7FU) | word) & 0x8080808080808080U;
        for (int shift = 8; shift < 64; shift *= 2) {
            set |= gn_is_little_endian() ? set >> shift : set << shift;
        }
        size_t used = (size_t)((set >> 7) * 0x0101010101010101U >> 56);
        size = used ? 8 * i + used : size;
    }
    return size;
}

/* NumPy's text is first copied, a byte for a character, to where a key can reach around it. */
static GN_ALWAYS_INLINE void read_padded(const gn_memo *memo, const gn_column *column, size_t unit,
                                         int64_t start, int count, int16_t *codes)
{
    enum {
        ROWS = 128
    };
    char copies[(ROWS + 2) * GN_MEMO_KEY] = {0};
    char *texts = copies + GN_MEMO_KEY;
    size_t length = column->width / unit;
    gn_key keep;
    memset(&keep, 0, sizeof keep);
    memset(&keep, 0xFF, length);
    for (int done = 0; done < count; done += ROWS) {
        size_t rows = (size_t)GN_MIN(count - done, ROWS);
        /* Adjacent items are one long run of characters, which compilers turn into vector code. */
        size_t run = column->stride == (ptrdiff_t)column->width ? rows : 1;
        for (size_t row = 0; row < rows; row += run) {
            const char *items = gn_item(column, start + done + (int64_t)row);
            for (size_t i = 0; i < run * length; i++) {
                texts[row * length + i] =
                    unit == 1 ? items[i] : narrowed(gn_load(items + 4 * i, 4));
            }
        }
        for (size_t row = 0; row < rows; row++) {
            gn_key bytes;
            memcpy(&bytes, texts + row * length, sizeof bytes);
            size_t size = unpadded_size(
                (gn_key){{bytes.words[0] & keep.words[0], bytes.words[1] & keep.words[1]}});
            codes[(size_t)done + row] = gn_memo_lookup(memo, texts + row * length + size, size);
        }
    }
}

void gn_memo_lookup_rows(const gn_memo *memo, const gn_column *column, int64_t start, int count,
                         int16_t *codes)
{
    if (column->layout == GN_LAYOUT_VIEWS) {
        read_views(memo, column, start, count, codes);
    } else if (column->layout == GN_LAYOUT_OFFSETS && column->width == 4) {
        read_offsets(memo, column, 4, start, count, codes);
    } else if (column->layout == GN_LAYOUT_OFFSETS) {
        read_offsets(memo, column, 8, start, count, codes);
    } else if (column->layout == GN_LAYOUT_PADDED && column->width <= GN_MEMO_KEY) {
        read_padded(memo, column, 1, start, count, codes);
    } else if (column->layout == GN_LAYOUT_PADDED_UCS4 && column->width / 4 <= GN_MEMO_KEY) {
        read_padded(memo, column, 4, start, count, codes);
    } else {
        gn_mark_unread(codes, count);
    }
}
