#include "encoder.h"

#include "core/base/compiler.h"
#include "core/endings/endings.h"

enum {
    BLOCK = 2048,    /* rows whose codes stay in the cache through the passes over them */
    WIDE_PAUSE = 32, /* blocks */
};

/* Coercing here and not afterwards keeps a common bad word, such as "draw", on the fast path. */
static int verdict(const gn_encoder *encoder, int code)
{
    if (code < 0 && encoder->coerce) {
        return GN_MISSING;
    }
    return code == GN_INVALID_STATUS && encoder->options.source ? GN_UNKNOWN_ENDING : code;
}

static int read_text(const gn_encoder *encoder, gn_text text)
{
    const gn_options *options = &encoder->options;
    int code = options->source ? gn_read_ending(options->source, text, options->strict)
                               : gn_read(encoder->vocabulary, text, options);
    return code < 0 && gn_is_blank(text) ? GN_MISSING : verdict(encoder, code);
}

static int read_number(const gn_encoder *encoder, int64_t number)
{
    return verdict(encoder, gn_read_number(encoder->vocabulary, number, &encoder->options));
}

static int encode_text(gn_encoder *encoder, gn_text text)
{
    gn_memo_entry *entry = gn_memo_entry_for(&encoder->memo, text);
    if (!entry) {
        return read_text(encoder, text);
    }
    if (entry->code == GN_UNREAD) {
        entry->code = read_text(encoder, text);
    }
    return (int)entry->code;
}

void gn_encoder_init(gn_encoder *encoder, const gn_vocabulary *vocabulary,
                     const gn_options *options, bool coerce)
{
    encoder->vocabulary = vocabulary;
    encoder->coerce = coerce;
    encoder->options = *options;
    encoder->wide = gn_avx2_kernel(vocabulary);
    encoder->wide_pause = 0;
    gn_memo_init(&encoder->memo);
    encode_text(encoder, gn_text_of("", 0)); /* what a null slot mostly holds */
}

int gn_encode_cell(gn_encoder *encoder, const gn_cell *cell)
{
    switch (cell->type) {
    case GN_CELL_MISSING:
        return GN_MISSING;
    case GN_CELL_TEXT:
        return encode_text(encoder, cell->text);
    case GN_CELL_NUMBER:
        return read_number(encoder, cell->number);
    case GN_CELL_TIME:
        return verdict(encoder, GN_SPREADSHEET_DATE);
    case GN_CELL_MALFORMED:
        return GN_MALFORMED;
    default:
        return verdict(encoder, encoder->vocabulary->invalid);
    }
}

static int16_t encode_row(gn_encoder *encoder, const gn_column *column, int64_t row)
{
    gn_cell cell = gn_cell_at(column, row);
    return (int16_t)gn_encode_cell(encoder, &cell);
}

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

/* Unread rows and faults. */
static int count_unsettled(const int16_t *codes, int count)
{
    int16_t unsettled = 0; /* as narrow as the codes, which makes the vector loop simplest */
    for (int i = 0; i < count; i++) {
        unsettled = (int16_t)(unsettled + (codes[i] < GN_MISSING));
    }
    return unsettled;
}

static int apply_validity(const gn_column *column, int64_t start, int count, int16_t *codes)
{
    mark_nulls(column->valid, start, count, codes);
    mark_nulls(column->outer_valid, start, count, codes);
    return count_unsettled(codes, count);
}

/* Each of these first passes returns how many rows it left unsettled. */

static int pass_over_text(gn_encoder *encoder, const gn_column *column, int64_t start, int count,
                          int16_t *codes)
{
    if (encoder->wide && encoder->wide_pause == 0) {
        encoder->wide(column, start, count, codes);
        int unsettled = apply_validity(column, start, count, codes);
        if (unsettled <= BLOCK / 32) {
            return unsettled;
        }
        encoder->wide_pause = WIDE_PAUSE; /* this is not the exact notation: the memo does better */
    } else if (encoder->wide_pause > 0) {
        encoder->wide_pause--;
    }
    gn_portable_kernel(&encoder->memo, column, start, count, codes);
    return apply_validity(column, start, count, codes);
}

/* Integers stand for the entries of a dictionary or else for themselves. Either way there are few.
 */
static GN_ALWAYS_INLINE void look_up_width(const int16_t *known, uint64_t limit, const char *items,
                                           size_t width, int count, int16_t *codes)
{
    for (int i = 0; i < count; i++) {
        uint64_t integer = gn_load(items + (size_t)i * width, width);
        codes[i] = integer < limit ? known[integer] : GN_UNREAD;
    }
}

static int pass_over_integers(gn_encoder *encoder, const gn_column *column, uint64_t limit,
                              int64_t start, int count, int16_t *codes)
{
    const char *items = gn_item(column, start);
    switch (column->width) {
    case 1:
        look_up_width(encoder->integer_codes, limit, items, 1, count, codes);
        break;
    case 2:
        look_up_width(encoder->integer_codes, limit, items, 2, count, codes);
        break;
    case 4:
        look_up_width(encoder->integer_codes, limit, items, 4, count, codes);
        break;
    default:
        look_up_width(encoder->integer_codes, limit, items, 8, count, codes);
    }
    return apply_validity(column, start, count, codes);
}

/* Fills `integer_codes` for the integers below the limit that it returns. Reading a bad entry of a
 * dictionary does no harm: its reason comes to light only if a row uses it. */
static uint64_t learn_integers(gn_encoder *encoder, const gn_column *column, int64_t count)
{
    int64_t limit = column->dictionary ? column->dictionary->length : INT8_MAX + 1;
    limit = limit < GN_INTEGERS_KEPT ? limit : GN_INTEGERS_KEPT;
    limit = limit < count ? limit : count; /* never more work than the rows themselves */
    if (column->width == 1 && column->layout == GN_LAYOUT_SIGNED && limit > INT8_MAX) {
        limit = INT8_MAX + 1; /* the rest are negative */
    }
    for (int64_t i = 0; i < limit; i++) {
        encoder->integer_codes[i] = column->dictionary ? encode_row(encoder, column->dictionary, i)
                                                       : (int16_t)read_number(encoder, i);
    }
    return (uint64_t)limit;
}

/* Gives the unread rows to the full parser, and tells whether any row is a fault. */
static bool settle(gn_encoder *encoder, const gn_column *column, int64_t start, int count,
                   int16_t *codes)
{
    bool any_fault = false;
    for (int i = 0; i < count; i++) {
        if (GN_LIKELY(codes[i] >= GN_MISSING)) {
            continue;
        }
        if (codes[i] == GN_UNREAD) {
            codes[i] = encode_row(encoder, column, start + i);
        }
        any_fault |= gn_is_fault(codes[i]);
    }
    return any_fault;
}

bool gn_encode(gn_encoder *encoder, const gn_column *column, int64_t start, int64_t count,
               int16_t *codes)
{
    bool is_text = gn_is_arrow_text(column);
    bool is_integers = gn_is_integers(column);
    uint64_t limit = is_integers ? learn_integers(encoder, column, count) : 0;
    bool any_fault = false;
    for (int64_t done = 0; done < count; done += BLOCK) {
        int rows = count - done < BLOCK ? (int)(count - done) : BLOCK;
        int unsettled = rows;
        if (is_text) {
            unsettled = pass_over_text(encoder, column, start + done, rows, codes + done);
        } else if (is_integers) {
            unsettled =
                pass_over_integers(encoder, column, limit, start + done, rows, codes + done);
        } else {
            gn_mark_unread(codes + done, rows);
        }
        any_fault |= unsettled > 0 && settle(encoder, column, start + done, rows, codes + done);
    }
    return any_fault;
}
