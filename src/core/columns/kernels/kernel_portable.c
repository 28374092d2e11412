#include "kernels.h"

#include "core/base/compiler.h"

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
            codes[i] = gn_memo_glance(memo, data + end, end - begin);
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
        codes[i] = is_inline ? gn_memo_glance(memo, view + 4 + size, size) : GN_UNREAD;
    }
}

void gn_portable_kernel(const gn_memo *memo, const gn_column *column, int64_t start, int count,
                        int16_t *codes)
{
    if (column->layout == GN_LAYOUT_VIEWS) {
        read_views(memo, column, start, count, codes);
    } else if (column->width == 4) {
        read_offsets(memo, column, 4, start, count, codes);
    } else {
        read_offsets(memo, column, 8, start, count, codes);
    }
}
