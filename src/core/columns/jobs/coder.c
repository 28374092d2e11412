#include "coder.h"

#include "memo_lookup.h"

enum {
    KERNEL_PAUSE = 32, /* ranges */
};

/* One cell */

static int code_text(gn_coder *coder, const gn_cell *cell)
{
    if (gn_size(cell->text) > GN_MEMO_KEY) {
        return coder->parser->read(coder->parser, cell);
    }
    gn_memo_entry *entry = gn_memo_entry_for(&coder->memo, cell->text);
    if (entry->code == GN_UNREAD) {
        entry->code =
            coder->parser->read(coder->parser, &(gn_cell){GN_CELL_TEXT, gn_entry_text(entry), 0});
    }
    return (int)entry->code;
}

static int16_t code_cell(gn_coder *coder, const gn_cell *cell)
{
    if (cell->type == GN_CELL_MISSING || cell->type == GN_CELL_MALFORMED) {
        return cell->type == GN_CELL_MISSING ? GN_MISSING : GN_MALFORMED;
    }
    if (cell->type == GN_CELL_TEXT) {
        return (int16_t)code_text(coder, cell);
    }
    bool is_kept = cell->type == GN_CELL_NUMBER && (uint64_t)cell->number < GN_NUMBERS_KEPT;
    int16_t unkept = GN_UNREAD;
    int16_t *code = is_kept ? &coder->numbers[cell->number] : &unkept;
    if (*code == GN_UNREAD) {
        *code = (int16_t)coder->parser->read(coder->parser, cell);
    }
    return *code;
}

void gn_coder_init(gn_coder *coder, const gn_cell_parser *parser)
{
    coder->parser = parser;
    coder->kernel_pause = 0;
    coder->entries_of = -1;
    gn_mark_unread(coder->numbers, GN_NUMBERS_KEPT);
    gn_memo_init(&coder->memo);
    code_text(coder, &(gn_cell){GN_CELL_TEXT, gn_text_of("", 0), 0}); /* as null slots mostly are */
}

/* Missing rows */

static void mark_nulls(gn_validity valid, int64_t start, int count, int16_t *codes)
{
    for (int i = 0; valid.bits && i < count;) {
        int64_t bit = valid.offset + start + i;
        if (bit % 8 != 0 || count - i < 64) {
            codes[i] = gn_is_valid(valid, start + i) ? codes[i] : GN_MISSING;
            i++;
            continue;
        }
        uint64_t present = 0;
        for (int byte = 0; byte < 8; byte++) {
            present |= (uint64_t)valid.bits[bit / 8 + byte] << 8 * byte;
        }
        for (uint64_t nulls = ~present; nulls; nulls &= nulls - 1) {
            codes[i + gn_lowest_bit(nulls)] = GN_MISSING;
        }
        i += 64;
    }
}

/* The least of the codes, or 0 if none is negative. */
static int16_t least_of(const int16_t *codes, int count)
{
    int16_t least = 0;
    int16_t lanes[32] = {0}; /* several vectors, so that no step waits for the one before */
    int whole = count / 32 * 32;
    for (int i = 0; i < whole; i += 32) {
        for (int k = 0; k < 32; k++) {
            lanes[k] = GN_MIN(lanes[k], codes[i + k]);
        }
    }
    for (int k = 0; k < 32; k++) {
        least = GN_MIN(least, lanes[k]);
    }
    for (int i = whole; i < count; i++) {
        least = GN_MIN(least, codes[i]);
    }
    return least;
}

typedef struct {
    int pending; /* the number of rows that are unread or bad */
    bool any_negative;
} code_summary;

static code_summary apply_validity(gn_range range, int16_t *codes)
{
    const gn_column *column = range.column;
    mark_nulls(column->valid, range.start, range.count, codes);
    mark_nulls(column->outer_valid, range.start, range.count, codes);
    for (int i = 0; column->mask && i < range.count; i++) {
        int masked = -(column->mask[(range.start + i) * column->mask_stride] != 0);
        codes[i] = (int16_t)(codes[i] | masked);
    }
    int16_t least = least_of(codes, range.count);
    int16_t pending = 0; /* as narrow as the codes, which makes the vector loop simplest */
    for (int i = 0; least < GN_MISSING && i < range.count; i++) {
        pending = (int16_t)(pending + (codes[i] < GN_MISSING));
    }
    return (code_summary){pending, least < 0};
}

/* First passes, which leave what they do not know unread */

static code_summary pass_over_text(gn_coder *coder, gn_worker *worker, gn_range range,
                                   int16_t *codes)
{
    const gn_cell_parser *parser = coder->parser;
    bool has_kernel = parser->exact && parser->kernel->read_tokens &&
                      gn_is_arrow_text(range.column) && range.count >= GN_KERNEL_ROWS_MIN;
    if (has_kernel && coder->kernel_pause == 0) {
        parser->kernel->read_tokens(parser->exact, range.column, range.start, range.count, codes);
        code_summary found = apply_validity(range, codes);
        if (found.pending <= GN_BLOCK / 32) {
            return found;
        }
        coder->kernel_pause = KERNEL_PAUSE; /* not the exact notation: the memo does better */
    } else if (has_kernel) {
        coder->kernel_pause--;
    }
    worker->memo_rows += range.count;
    gn_memo_lookup_rows(&coder->memo, range.column, range.start, range.count, codes);
    return apply_validity(range, codes);
}

static code_summary pass_over_cells(const gn_coder *coder, gn_range range, int16_t *codes)
{
    if (range.column->codes) {
        memcpy(codes, range.column->codes + range.start, (size_t)range.count * sizeof *codes);
    } else {
        gn_mark_unread(codes, range.count);
    }
    code_summary found = apply_validity(range, codes);
    for (int i = 0; found.pending > 0 && i < range.count; i++) {
        if (codes[i] == GN_UNREAD) {
            codes[i] =
                gn_known_code(coder, (const gn_cell *)gn_item(range.column, range.start + i));
        }
    }
    return found.pending > 0 ? apply_validity(range, codes) : found;
}

/* Reading a bad entry does no harm: its reason comes to light only if a row uses it. */
static void learn_entries(gn_coder *coder, gn_worker *worker, gn_range range)
{
    const gn_column *column = range.column;
    int64_t limit = GN_MIN(column->entries->length, GN_ENTRIES_KEPT);
    limit = GN_MIN(limit, column->length); /* never more work than the rows themselves */
    if (column->width == 1 && column->layout == GN_LAYOUT_SIGNED) {
        limit = GN_MIN(limit, INT8_MAX + 1); /* the rest are negative */
    }
    int64_t count = 0;
    for (size_t bytes = 0; count < limit && bytes < GN_RANGE_BYTES; count++) {
        gn_cell cell = gn_cell_at(column->entries, count, worker->utf8[range.input].bytes);
        coder->entries[count] = code_cell(coder, &cell);
        bytes += gn_cell_size(&cell);
    }
    coder->entry_count = (uint64_t)count;
    coder->entries_of = range.serial;
}

static GN_ALWAYS_INLINE void look_up(const int16_t *known, uint64_t limit, gn_range range,
                                     size_t width, int16_t *codes)
{
    const char *items = gn_item(range.column, range.start);
    ptrdiff_t stride = range.column->stride;
    for (int i = 0; i < range.count; i++) {
        uint64_t integer = gn_load(items + i * stride, width);
        codes[i] = integer < limit ? known[integer] : GN_UNREAD;
    }
}

/* Integers stand for the entries of a dictionary or else for themselves. Either way there are few.
 */
static code_summary pass_over_integers(gn_coder *coder, gn_worker *worker, gn_range range,
                                       int16_t *codes)
{
    if (range.column->entries && coder->entries_of != range.serial) {
        learn_entries(coder, worker, range);
    }
    const int16_t *known = range.column->entries ? coder->entries : coder->numbers;
    uint64_t limit = range.column->entries ? coder->entry_count : GN_NUMBERS_KEPT;
    switch (range.column->width) {
    case 1:
        look_up(known, limit, range, 1, codes);
        break;
    case 2:
        look_up(known, limit, range, 2, codes);
        break;
    case 4:
        look_up(known, limit, range, 4, codes);
        break;
    default:
        look_up(known, limit, range, 8, codes);
    }
    return apply_validity(range, codes);
}

/* Gives the unread rows to the parser, and reports the bad rows. Only here is a long cell read, so
 * this stops after GN_RANGE_BYTES. Returns the number of rows that are done. */
static int read_pending(gn_coder *coder, gn_worker *worker, gn_range range, int16_t *codes)
{
    size_t bytes = 0;
    for (int i = 0; i < range.count; i++) {
        if (GN_LIKELY(codes[i] >= GN_MISSING)) {
            continue;
        }
        if (bytes >= GN_RANGE_BYTES) {
            return i;
        }
        if (codes[i] == GN_UNREAD) {
            gn_cell cell = gn_range_cell(worker, range, i);
            codes[i] = code_cell(coder, &cell);
            bytes += gn_cell_size(&cell);
            worker->slow_rows++;
        }
        if (gn_is_fault(codes[i])) {
            gn_report_fault(worker, (gn_fault){range.row + i, codes[i], range.input});
            codes[i] = GN_MISSING;
        }
    }
    return range.count;
}

static code_summary first_pass(gn_coder *coder, gn_worker *worker, gn_range range, int16_t *codes)
{
    if (range.column->layout == GN_LAYOUT_CELLS) {
        return pass_over_cells(coder, range, codes);
    }
    if (gn_is_integers(range.column)) {
        return pass_over_integers(coder, worker, range, codes);
    }
    return pass_over_text(coder, worker, range, codes);
}

bool gn_code_range(gn_coder *coder, gn_worker *worker, gn_range *range, int16_t *codes)
{
    code_summary found = first_pass(coder, worker, *range, codes);
    if (found.pending > 0) {
        int done = read_pending(coder, worker, *range, codes);
        worker->rows_put_back += range->count - done;
        range->count = done;
    }
    return found.any_negative;
}
