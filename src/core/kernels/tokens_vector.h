/* Tokens in vectors, for every instruction set that has them. Byte shuffles spread short texts over
 * 32-bit lanes. Four such vectors are transposed into planes, each with the same byte of every
 * text, and arithmetic decodes them there. Gathers from a table are no faster than the memo.
 *
 * A file includes its instruction set's header, then this one, and defines the functions that are
 * only declared here. */
#ifndef GN_TOKENS_VECTOR_H
#define GN_TOKENS_VECTOR_H

#include "kernels.h"

#include "core/tokens/coord.h"
#include "core/tokens/pin.h"
#include "core/tokens/status.h"
#include "core/tokens/tile.h"

enum {
    STEP_ROWS = 4 * LANES
};

typedef struct {
    lanes size, head, middle, tail;
} tokens;

VECTOR_INLINE lanes load_offsets(const char *at, size_t width);
VECTOR_INLINE tokens load_short_tokens(const gn_column *column, const char *offsets, size_t width);
VECTOR_INLINE void load_rows(const char *const rows[LANES], lanes words[4]);
VECTOR_INLINE void store_codes(int16_t *out, lanes codes);
VECTOR_INLINE void to_planes(const lanes words[4], bytes out[4]);
VECTOR_INLINE void store_planes(int16_t *out, bytes low, bytes high);
VECTOR_INLINE bytes larger(bytes a, bytes b);
VECTOR_INLINE lanes clamp_size(lanes size);
VECTOR_INLINE bytes pick_bytes(const uint8_t table[16], bytes index);
VECTOR_INLINE lanes pick_word(const int32_t table[16], lanes index);

/* Loading */

/* Each row has a load of its own: they may be up to 12 bytes long. */
VECTOR_INLINE tokens load_long_tokens(const gn_column *column, const char *offsets, size_t width)
{
    enum {
        SPREAD = 256
    };
    uint64_t first = gn_load(offsets, width);
    uint64_t spread = gn_load(offsets + LANES * width, width) - first;
    uint64_t steps[LANES];
    for (size_t i = 0; i < LANES; i++) {
        steps[i] = gn_load(offsets + i * width, width) - first;
        spread |= steps[i];
    }
    if (spread >= SPREAD || first > column->data_size || column->data_size - first < SPREAD + 16) {
        return (tokens){.size = {0}};
    }
    const char *rows[LANES];
    for (size_t i = 0; i < LANES; i++) {
        rows[i] = column->data + first + steps[i];
    }
    gn_prefetch_ahead(rows[0]);
    gn_prefetch_ahead(rows[0] + 64);
    lanes words[4];
    load_rows(rows, words);
    lanes size = (lanes)((unsigned_lanes)load_offsets(offsets + width, width) -
                         (unsigned_lanes)load_offsets(offsets, width));
    return (tokens){size, words[0], words[1], words[2]};
}

VECTOR_INLINE tokens load_views(const char *views)
{
    const char *rows[LANES];
    for (size_t i = 0; i < LANES; i++) {
        rows[i] = views + i * GN_VIEW_SIZE;
    }
    lanes words[4];
    load_rows(rows, words);
    return (tokens){words[0], words[1], words[2], words[3]};
}

/* A plane of sizes, and one for each of the first five bytes. */
typedef struct {
    bytes size;
    bytes at[5];
} planes;

VECTOR_INLINE planes load_planes(const gn_column *column, const char *items, size_t width,
                                 bool needs_five)
{
    lanes heads[4];
    lanes rests[4];
    for (size_t i = 0; i < 4; i++, items += LANES * width) {
        tokens t =
            width == GN_VIEW_SIZE ? load_views(items) : load_short_tokens(column, items, width);
        lanes size = width == GN_VIEW_SIZE ? clamp_size(t.size) : t.size;
        heads[i] = (lanes)((unsigned_lanes)t.head << 8) | size;
        rests[i] = (lanes)((unsigned_lanes)t.head >> 24 | (unsigned_lanes)t.middle << 8);
    }
    bytes first[4];
    bytes second[4] = {{0}};
    to_planes(heads, first);
    if (needs_five) {
        to_planes(rests, second);
    }
    return (planes){first[0], {first[1], first[2], first[3], second[0], second[1]}};
}

/* Decoding: an index for each row, or GN_UNREAD */

VECTOR_INLINE void store_valid(int16_t *codes, bytes valid, bytes low, bytes high)
{
    store_planes(codes, valid & low, choose(valid, high, (bytes){0} + 0x80));
}

VECTOR_INLINE void decode_pins(planes p, int16_t *codes)
{
    bytes enhanced = is(p.at[0], '+');
    bytes diminished = is(p.at[0], '-');
    bytes prefixed = enhanced | diminished;
    bytes letter = choose(prefixed, p.at[1], p.at[0]);
    bytes size = p.size + prefixed;
    bytes type = (letter | 0x20) - 'a';
    bytes terminal = is(size, 2) & is(choose(prefixed, p.at[2], p.at[1]), '^');
    /* An index may need nine bits, but half of one fits a byte. */
    bytes thrice = type + type + type;
    bytes half =
        thrice + thrice + (is(letter & 0x20, 0x20) & 3) + GN_NORMAL - enhanced + diminished;
    store_valid(codes, at_most(type, GN_PIN_TYPES - 1) & (is(size, 1) | terminal),
                half + half - terminal, ~at_most(half, 127) & 1);
}

VECTOR_INLINE void decode_tiles(planes p, int16_t *codes)
{
    /* By low face: gn_tile_index less the high one. */
    static const uint8_t starts[16] = {0, 6, 11, 15, 18, 20, 21};
    bytes a = p.at[0] - '0';
    bytes b = p.at[2] - '0';
    bytes high = larger(a, b);
    store_valid(codes, is(p.size, 3) & is(p.at[1], '-') & at_most(high, GN_FACE_MAX),
                pick_bytes(starts, a ^ b ^ high) + high, (bytes){0});
}

VECTOR_INLINE void decode_coords(planes p, int16_t *codes)
{
    static const uint8_t tens[16] = {0, 10, 20, 30, 40, 50, 60, 70, 80};
    bytes row_is_ten = is(p.at[0], '1') & is(p.at[1], '0');
    bytes size = p.size + row_is_ten;
    bytes row = p.at[0] - '1';
    bytes col = choose(row_is_ten, p.at[3], p.at[2]) - '1';
    bytes col_is_ten = is(size, 4) & is(col, 0) & is(choose(row_is_ten, p.at[4], p.at[3]), '0');
    bytes valid = is(choose(row_is_ten, p.at[2], p.at[1]), ' ') & at_most(larger(row, col), 8) &
                  (col_is_ten | is(size, 3));
    store_valid(codes, valid, pick_bytes(tens, row) + (row_is_ten & 90) + col + (col_is_ten & 9),
                (bytes){0});
}

/* The statuses by a hash of their size and first four bytes. A free slot has the size 0.
 * Any multiplier gives right answers; with this one, no two statuses share a slot. */
#define STATUS_SLOT(head, size) (((head) + (size)) * 0xBB22FA31U >> 28)

typedef struct {
    int32_t words[3][16];
    int32_t masks[3][16];
    uint8_t sizes[16];
    uint8_t indices[16];
} status_table;

VECTOR_INLINE void fill_status_table(status_table *table)
{
    *table = (status_table){.words = {{0}}};
    for (int index = 0; index < GN_STATUS_COUNT; index++) {
        char word[GN_TOKEN_MAX] = {0};
        char mask[GN_TOKEN_MAX] = {0};
        size_t size = gn_statuses.format(index, word);
        memset(mask, 0xFF, size);
        uint32_t slot = STATUS_SLOT((uint32_t)gn_load(word, 4), (uint32_t)size);
        for (size_t i = 0; i < 3; i++) {
            table->words[i][slot] = (int32_t)gn_load(word + 4 * i, 4);
            table->masks[i][slot] = (int32_t)gn_load(mask + 4 * i, 4);
        }
        table->sizes[slot] = (uint8_t)size;
        table->indices[slot] = (uint8_t)index;
    }
}

VECTOR_INLINE lanes pick_byte(const uint8_t table[16], lanes index)
{
    return (lanes)pick_bytes(table, (bytes)index) & 0xFF;
}

VECTOR_INLINE lanes decode_statuses(tokens t, const status_table *table)
{
    lanes slot = (lanes)STATUS_SLOT((unsigned_lanes)t.head, (unsigned_lanes)t.size);
    lanes differs =
        (t.size ^ pick_byte(table->sizes, slot)) | (t.head ^ pick_word(table->words[0], slot)) |
        ((t.middle ^ pick_word(table->words[1], slot)) & pick_word(table->masks[1], slot)) |
        ((t.tail ^ pick_word(table->words[2], slot)) & pick_word(table->masks[2], slot));
    lanes valid = (differs == 0) & (t.size != 0);
    return (valid & pick_byte(table->indices, slot)) | (~valid & GN_UNREAD);
}

/* Running */

typedef enum {
    PINS,
    TILES,
    COORDS,
    STATUSES,
} decoder;

/* `width` and `which` are constants in each caller, so each pair becomes a loop of its own. */
VECTOR_INLINE void run_width(const gn_column *given, size_t width, decoder which, int64_t start,
                             int count, int16_t *codes)
{
    const gn_column column = *given; /* so that writing codes cannot seem to change it */
    status_table statuses;
    if (which == STATUSES) {
        fill_status_table(&statuses);
    }
    for (int done = 0; done < count; done += STEP_ROWS) {
        int row = GN_MIN(done, count - STEP_ROWS); /* the last step may go over old ground */
        const char *items = column.values + (size_t)(start + row) * width;
        for (size_t line = 0; line < STEP_ROWS * width; line += 64) {
            gn_prefetch_ahead(items + line);
        }
        if (which != STATUSES) {
            planes p = load_planes(&column, items, width, which == COORDS);
            if (which == PINS) {
                decode_pins(p, codes + row);
            } else if (which == TILES) {
                decode_tiles(p, codes + row);
            } else {
                decode_coords(p, codes + row);
            }
        }
        for (int i = 0; which == STATUSES && i < STEP_ROWS; i += LANES, items += LANES * width) {
            tokens t =
                width == GN_VIEW_SIZE ? load_views(items) : load_long_tokens(&column, items, width);
            store_codes(codes + row + i, decode_statuses(t, &statuses));
        }
    }
}

VECTOR_INLINE void run(const gn_column *column, decoder which, int64_t start, int count,
                       int16_t *codes)
{
    if (column->layout == GN_LAYOUT_VIEWS) {
        run_width(column, GN_VIEW_SIZE, which, start, count, codes);
    } else if (column->data_size < 16) {
        gn_mark_unread(codes, count);
    } else if (column->width == 4) {
        run_width(column, 4, which, start, count, codes);
    } else {
        run_width(column, 8, which, start, count, codes);
    }
}

VECTOR_INLINE void read_tokens(const gn_vocabulary *vocabulary, const gn_column *column,
                               int64_t start, int count, int16_t *codes)
{
    static_assert(GN_KERNEL_ROWS_MIN - STEP_ROWS >= 0, "a step must fit the shortest range");
    if (vocabulary == &gn_pins) {
        run(column, PINS, start, count, codes);
    } else if (vocabulary == &gn_tiles) {
        run(column, TILES, start, count, codes);
    } else if (vocabulary == &gn_coords) {
        run(column, COORDS, start, count, codes);
    } else if (vocabulary == &gn_statuses) {
        run(column, STATUSES, start, count, codes);
    } else {
        gn_mark_unread(codes, count);
    }
}

#endif
