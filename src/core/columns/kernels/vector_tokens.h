/* Tokens in vectors, for every instruction set that has them: byte shuffles spread short texts over
 * 32-bit lanes, and arithmetic decodes them there. Gathers from a table are no faster than the
 * memo.
 *
 * A kernel's file defines, before it includes this:
 *   STEP, ENTRY         how to declare a function for its instruction set: inline, and not
 *   LANES, lanes, unsigned_lanes
 *                       vectors whose operators work lane by lane; a comparison gives -1 or 0
 *   tokens              the lanes `size` and, lowest byte first, `head`, `middle` and `tail`.
 *                       Bytes past the size are garbage. The size is 0 if a text was not loaded.
 *   load_offsets, load_short_tokens, load_rows, store_codes, unsigned_max, pick_byte, pick_word */
#ifndef GN_VECTOR_TOKENS_H
#define GN_VECTOR_TOKENS_H

#include "kernels.h"

#include "core/tokens/coord.h"
#include "core/tokens/pin.h"
#include "core/tokens/status.h"
#include "core/tokens/tile.h"

STEP lanes choose(lanes condition, lanes yes, lanes no)
{
    return (condition & yes) | (~condition & no);
}

STEP lanes byte_of(lanes word, int place)
{
    return word >> (8 * place) & 0xFF;
}

/* Differences of garbage may overflow, which only unsigned lanes are allowed to. */
STEP lanes minus(lanes a, lanes b)
{
    return (lanes)((unsigned_lanes)a - (unsigned_lanes)b);
}

STEP lanes at_most(lanes a, uint32_t most)
{
    return (unsigned_lanes)a <= most;
}

/* Loading */

/* Each row has a load of its own: they may be up to 12 bytes long. */
STEP tokens load_long_tokens(const gn_column *column, const char *offsets, size_t width)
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
    lanes size = minus(load_offsets(offsets + width, width), load_offsets(offsets, width));
    return (tokens){size, words[0], words[1], words[2]};
}

STEP tokens load_views(const char *views)
{
    const char *rows[LANES];
    for (size_t i = 0; i < LANES; i++) {
        rows[i] = views + i * GN_VIEW_SIZE;
    }
    lanes words[4];
    load_rows(rows, words);
    return (tokens){words[0], words[1], words[2], words[3]};
}

/* Decoding: an index in each lane, or GN_UNREAD */

STEP lanes unless_unread(lanes valid, lanes index)
{
    return choose(valid, index, (lanes){0} + GN_UNREAD);
}

STEP lanes decode_pins(tokens t)
{
    lanes enhanced = byte_of(t.head, 0) == '+';
    lanes diminished = byte_of(t.head, 0) == '-';
    lanes prefixed = enhanced | diminished;
    lanes rest = t.head >> (prefixed & 8);
    lanes size = minus(t.size, -prefixed);
    lanes type = (byte_of(rest, 0) | 0x20) - 'a';
    lanes terminal = (size == 2) & (byte_of(rest, 1) == '^');
    lanes index = GN_PIN_INDEX(type, rest >> 5 & 1, GN_NORMAL - enhanced + diminished, -terminal);
    return unless_unread(at_most(type, GN_PIN_TYPES - 1) & ((size == 1) | terminal), index);
}

STEP lanes decode_tiles(tokens t)
{
    /* By low face: gn_tile_index less the high one. */
    static const uint8_t starts[16] = {0, 6, 11, 15, 18, 20, 21};
    lanes a = byte_of(t.head, 0) - '0';
    lanes b = byte_of(t.head, 2) - '0';
    lanes high = unsigned_max(a, b);
    return unless_unread((t.size == 3) & (byte_of(t.head, 1) == '-') & at_most(high, GN_FACE_MAX),
                         pick_byte(starts, a ^ b ^ high) + high);
}

STEP lanes decode_coords(tokens t)
{
    const int ten = '1' | '0' << 8;
    lanes row_is_ten = (t.head & 0xFFFF) == ten;
    /* Past the '1' of a 10, the space is byte 1 in every lane. */
    lanes rest = choose(
        row_is_ten, (lanes)((unsigned_lanes)t.head >> 8 | (unsigned_lanes)t.middle << 24), t.head);
    lanes size = minus(t.size, -row_is_ten);
    lanes col_is_ten = (size == 4) & (rest >> 16 == ten);
    lanes row = byte_of(rest, 0) - '1';
    lanes col = byte_of(rest, 2) - '1';
    lanes valid = (byte_of(rest, 1) == ' ') & (row_is_ten | at_most(row, 8)) &
                  (col_is_ten | ((size == 3) & at_most(col, 8)));
    return unless_unread(valid, (row + (row_is_ten & 10)) * GN_BOARD_SIDE + col + (col_is_ten & 9));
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

STEP void fill_status_table(status_table *table)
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

STEP lanes decode_statuses(tokens t, const status_table *table)
{
    lanes slot = (lanes)STATUS_SLOT((unsigned_lanes)t.head, (unsigned_lanes)t.size);
    lanes differs =
        (t.size ^ pick_byte(table->sizes, slot)) | (t.head ^ pick_word(table->words[0], slot)) |
        ((t.middle ^ pick_word(table->words[1], slot)) & pick_word(table->masks[1], slot)) |
        ((t.tail ^ pick_word(table->words[2], slot)) & pick_word(table->masks[2], slot));
    return unless_unread((differs == 0) & (t.size != 0), pick_byte(table->indices, slot));
}

/* Running */

typedef enum {
    PINS,
    TILES,
    COORDS,
    STATUSES,
} decoder;

/* `width` and `which` are constants in each caller, so each pair becomes a loop of its own. */
STEP void run_width(const gn_column *given, size_t width, decoder which, int64_t start, int count,
                    int16_t *codes)
{
    const gn_column column = *given; /* so that writing codes cannot seem to change it */
    status_table statuses;
    if (which == STATUSES) {
        fill_status_table(&statuses);
    }
    const char *items = gn_item(&column, start);
    int i = 0;
    for (; i + LANES <= count; i += LANES, items += LANES * width) {
        for (size_t line = 0; line < LANES * width; line += 64) {
            gn_prefetch_ahead(items + line);
        }
        tokens t = width == GN_VIEW_SIZE ? load_views(items)
                   : which == STATUSES   ? load_long_tokens(&column, items, width)
                                         : load_short_tokens(&column, items, width);
        store_codes(codes + i, which == PINS     ? decode_pins(t)
                               : which == TILES  ? decode_tiles(t)
                               : which == COORDS ? decode_coords(t)
                                                 : decode_statuses(t, &statuses));
    }
    gn_mark_unread(codes + i, count - i);
}

STEP void run(const gn_column *column, decoder which, int64_t start, int count, int16_t *codes)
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

ENTRY void read_tokens(const gn_vocabulary *vocabulary, const gn_column *column, int64_t start,
                       int count, int16_t *codes)
{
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
