/* Tokens with AVX2 and NEON. Byte shuffles spread short texts over 32-bit lanes, one text to a
 * lane. Four such vectors are transposed into planes. A plane holds the same byte of every text,
 * so arithmetic on planes decodes many texts at once. For the Pins "K", "+p" and "r^":
 *
 *     size     1  2  2
 *     at[0]    K  +  r
 *     at[1]    ?  p  ^    a byte past the size may be anything
 *
 * Gathering the answers from a table would be no faster than the memo.
 *
 * A file includes its instruction set's header, then this one, and defines the functions that
 * are only declared here. */
#ifndef GN_TOKENS_VECTOR_H
#define GN_TOKENS_VECTOR_H

#include "kernels.h"

#include "core/tokens/coord.h"
#include "core/tokens/pin.h"
#include "core/tokens/status.h"
#include "core/tokens/tile.h"

enum {
    STEP_ROWS = 4 * LANES, /* a plane has a byte for each of this many rows */
    WINDOW_SIZE = 16,      /* the bytes of text that one shuffle can reach */
    PAST_WINDOW = WINDOW_SIZE + 1,
    CACHE_LINE_SIZE = 64,
    UNREAD_HIGH_BYTE = (uint16_t)GN_UNREAD >> 8, /* its low byte is 0 */

    /* Added to four copies of the place where a text begins, these make the shuffles that fetch its
     * head and its middle. For place 5, 0x05050505 + HEAD_BYTES picks bytes 5, 6, 7 and 8. */
    HEAD_BYTES = 0x03020100,
    MIDDLE_BYTES = 0x07060504,
};

/* One text in each lane: `head` has its bytes 0 to 3, lowest first, `middle` 4 to 7, and `tail`
 * 8 to 11. Bytes past the size may be anything. The size is 0 if the text was not loaded. */
typedef struct {
    lanes size, head, middle, tail;
} tokens;

/* Loads an Arrow offset of `width` bytes for each lane. Of a 64-bit offset it keeps the low
 * half. */
VECTOR_INLINE lanes load_offsets(const char *at, size_t width);

/* Loads the texts at these offsets, without their tails. Every four rows share one load of 16
 * bytes, and a row that ends past those gets the size 0. */
VECTOR_INLINE tokens load_short_tokens(const gn_column *column, const char *offsets, size_t width);

/* Loads 16 bytes at each row, and gives words[i] the 32-bit word i of every row. */
VECTOR_INLINE void load_rows(const char *const rows[LANES], lanes words[4]);

/* Stores each lane as a 16-bit code. */
VECTOR_INLINE void store_codes(int16_t *out, lanes codes);

/* Gives out[i] byte i of every lane, in an order that store_planes undoes. */
VECTOR_INLINE void to_planes(const lanes words[4], bytes out[4]);

/* Stores 16-bit codes from a plane of their low bytes and a plane of their high bytes. */
VECTOR_INLINE void store_planes(int16_t *out, bytes low, bytes high);

/* Limits each size to PAST_WINDOW, so that it fits a byte. */
VECTOR_INLINE lanes clamp_size(lanes size);

/* Gives table[index] for each byte. An index past 15 may give anything. */
VECTOR_INLINE bytes look_up_bytes(const uint8_t table[16], bytes index);

/* Gives table[index] for each lane. */
VECTOR_INLINE lanes look_up_words(const int32_t table[16], lanes index);

/* Loading */

/* Loads texts of up to 12 bytes, each with a load of its own. It loads none unless all the rows
 * begin close together and well before the end of the data. ORing the distances tests them all
 * at once, since SPREAD is a power of two. */
VECTOR_INLINE tokens load_long_tokens(const gn_column *column, const char *offsets, size_t width)
{
    enum {
        SPREAD = 256
    };
    uint64_t first = gn_load(offsets, width);
    uint64_t spread = gn_load(offsets + LANES * width, width) - first;
    uint64_t distances[LANES];
    for (size_t i = 0; i < LANES; i++) {
        distances[i] = gn_load(offsets + i * width, width) - first;
        spread |= distances[i];
    }
    if (spread >= SPREAD || first > column->data_size ||
        column->data_size - first < SPREAD + WINDOW_SIZE) {
        return (tokens){.size = zeros()};
    }
    const char *rows[LANES];
    for (size_t i = 0; i < LANES; i++) {
        rows[i] = column->data + first + distances[i];
    }
    gn_prefetch_ahead(rows[0]);
    gn_prefetch_ahead(rows[0] + CACHE_LINE_SIZE);
    lanes words[4];
    load_rows(rows, words);
    lanes size = subtract_lanes(load_offsets(offsets + width, width), load_offsets(offsets, width));
    return (tokens){size, words[0], words[1], words[2]};
}

/* An Arrow view is a 32-bit size and then, for a short text, the text itself. */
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

/* The size takes the lowest byte of a lane, so the text moves up by one. The lanes for "10 10"
 * are 5, '1', '0', ' ' in `heads`, and begin with '1', '0' in `rests`. */
VECTOR_INLINE planes load_planes(const gn_column *column, const char *items, size_t width,
                                 bool needs_five)
{
    lanes heads[4];
    lanes rests[4];
    for (size_t i = 0; i < 4; i++, items += LANES * width) {
        tokens t =
            width == GN_VIEW_SIZE ? load_views(items) : load_short_tokens(column, items, width);
        lanes size = width == GN_VIEW_SIZE ? clamp_size(t.size) : t.size;
        heads[i] = bit_or(shift_lanes_left(t.head, 8), size);
        rests[i] = bit_or(shift_lanes_right(t.head, 24), shift_lanes_left(t.middle, 8));
    }
    bytes first[4];
    bytes second[4] = {zeros(), zeros()};
    to_planes(heads, first);
    if (needs_five) {
        to_planes(rests, second);
    }
    return (planes){first[0], {first[1], first[2], first[3], second[0], second[1]}};
}

/* Decoding: an index for each row, or GN_UNREAD */

/* Stores the codes where `valid` is set, and GN_UNREAD elsewhere. */
VECTOR_INLINE void store_valid(int16_t *codes, bytes valid, bytes low, bytes high)
{
    store_planes(codes, bit_and(valid, low), blend(valid, high, same_bytes(UNREAD_HIGH_BYTE)));
}

/* A mask is -1, so adding `prefixed` takes the prefix off the size: "+k^" is judged as "k^". The
 * index is twice the half, plus 1 for a ^. Its ninth bit is the top bit of the half. */
VECTOR_INLINE void decode_pins(planes p, int16_t *codes)
{
    bytes enhanced = is_equal(p.at[0], '+');
    bytes diminished = is_equal(p.at[0], '-');
    bytes prefixed = bit_or(enhanced, diminished);
    bytes letter = blend(prefixed, p.at[1], p.at[0]);
    bytes size = add_bytes(p.size, prefixed);
    bytes is_letter = is_at_most(piece_types(letter), GN_PIN_TYPES - 1);
    bytes terminal = bit_and(is_equal(size, 2), is_equal(blend(prefixed, p.at[2], p.at[1]), '^'));
    bytes half = add_bytes(subtract_bytes(half_pin_indices(letter), enhanced), diminished);
    bytes low = subtract_bytes(add_bytes(half, half), terminal);
    bytes high = bit_and_not(same_bytes(1), is_at_most(half, 127));
    store_valid(codes, bit_and(is_letter, bit_or(is_equal(size, 1), terminal)), low, high);
}

/* "5-2" has the index starts[2] + 5 = 16. */
VECTOR_INLINE void decode_tiles(planes p, int16_t *codes)
{
    /* For each low face, this is a tile's index less its high face. */
    static const uint8_t starts[16] = {0, 6, 11, 15, 18, 20, 21};
    bytes a = minus(p.at[0], '0');
    bytes b = minus(p.at[2], '0');
    bytes high = max_bytes(a, b);
    bytes valid =
        bit_and3(is_equal(p.size, 3), is_equal(p.at[1], '-'), is_at_most(high, GN_DOUBLE_SIX));
    store_valid(codes, valid, add_bytes(look_up_bytes(starts, min_bytes(a, b)), high), zeros());
}

/* A face has two digits if it is a 1 before a 0, a 1 or a 2. After such a first face, the rest of
 * the text lies one byte further on. "12-9" has the index starts[12] + 9 = 87. */
VECTOR_INLINE void decode_large_tiles(planes p, int16_t *codes)
{
    /* For each high face, this is a tile's index less its low face. */
    static const uint8_t starts[16] = {0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78};
    bytes a = minus(p.at[0], '0');
    bytes a_units = minus(p.at[1], '0');
    bytes a_is_long = bit_and(is_equal(a, 1), is_at_most(a_units, 2));
    bytes size = add_bytes(p.size, a_is_long);
    bytes b = minus(blend(a_is_long, p.at[3], p.at[2]), '0');
    bytes b_units = minus(blend(a_is_long, p.at[4], p.at[3]), '0');
    bytes b_is_long = bit_and3(is_equal(size, 4), is_equal(b, 1), is_at_most(b_units, 2));
    bytes valid = bit_and3(is_equal(blend(a_is_long, p.at[2], p.at[1]), '-'),
                           is_at_most(max_bytes(a, b), 9), bit_or(b_is_long, is_equal(size, 3)));
    a = blend(a_is_long, plus(a_units, 10), a);
    b = blend(b_is_long, plus(b_units, 10), b);
    bytes index = add_bytes(look_up_bytes(starts, max_bytes(a, b)), min_bytes(a, b));
    store_valid(codes, valid, index, zeros());
}

/* A text is a row and a column from 1 to 10. A 10 is first read as the 1 that it begins with,
 * and then 9 rows or 9 columns are added. So "10 3" has the index 0 + 90 + 2. */
VECTOR_INLINE void decode_coords(planes p, int16_t *codes)
{
    static const uint8_t tens[16] = {0, 10, 20, 30, 40, 50, 60, 70, 80};
    bytes row_is_ten = bit_and(is_equal(p.at[0], '1'), is_equal(p.at[1], '0'));
    bytes size = add_bytes(p.size, row_is_ten);
    bytes row = minus(p.at[0], '1');
    bytes col = minus(blend(row_is_ten, p.at[3], p.at[2]), '1');
    bytes col_is_ten = bit_and3(is_equal(size, 4), is_equal(col, 0),
                                is_equal(blend(row_is_ten, p.at[4], p.at[3]), '0'));
    bytes valid =
        bit_and3(is_equal(blend(row_is_ten, p.at[2], p.at[1]), ' '),
                 is_at_most(max_bytes(row, col), 8), bit_or(col_is_ten, is_equal(size, 3)));
    bytes row_start = add_bytes(look_up_bytes(tens, row), only_bits(row_is_ten, 90));
    store_valid(codes, valid, add_bytes(row_start, add_bytes(col, only_bits(col_is_ten, 9))),
                zeros());
}

/* A status is found by a hash of its size and first four bytes: the top four bits of a product
 * are its slot. A free slot has the size 0.
 * Any multiplier gives right answers; with this one, no two statuses share a slot. */
#define STATUS_MULTIPLIER 0xBB22FA31U
#define STATUS_SHIFT 28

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
        uint32_t slot = (uint32_t)(gn_load(word, 4) + size) * STATUS_MULTIPLIER >> STATUS_SHIFT;
        for (size_t i = 0; i < 3; i++) {
            table->words[i][slot] = (int32_t)gn_load(word + 4 * i, 4);
            table->masks[i][slot] = (int32_t)gn_load(mask + 4 * i, 4);
        }
        table->sizes[slot] = (uint8_t)size;
        table->indices[slot] = (uint8_t)index;
    }
}

/* Gives table[index] for each lane, from a table of bytes. */
VECTOR_INLINE lanes look_up_byte_in_lanes(const uint8_t table[16], lanes index)
{
    return bit_and(look_up_bytes(table, index), same_lanes(0xFF));
}

/* Each text is compared with the one status in its slot. XOR leaves 0 where they agree, and the
 * masks hide the bytes past the end of the status. Every status has at least four bytes. */
VECTOR_INLINE lanes decode_statuses(tokens t, const status_table *table)
{
    lanes product = multiply_lanes(add_lanes(t.head, t.size), same_lanes(STATUS_MULTIPLIER));
    lanes slot = shift_lanes_right(product, STATUS_SHIFT);
    lanes size = bit_xor(t.size, look_up_byte_in_lanes(table->sizes, slot));
    lanes head = bit_xor(t.head, look_up_words(table->words[0], slot));
    lanes middle = bit_xor(t.middle, look_up_words(table->words[1], slot));
    lanes tail = bit_xor(t.tail, look_up_words(table->words[2], slot));
    lanes differs =
        bit_or3(bit_or(size, head), bit_and(middle, look_up_words(table->masks[1], slot)),
                bit_and(tail, look_up_words(table->masks[2], slot)));
    lanes valid = bit_and_not(equal_lanes(differs, zeros()), equal_lanes(t.size, zeros()));
    return blend(valid, look_up_byte_in_lanes(table->indices, slot),
                 same_lanes((uint32_t)GN_UNREAD));
}

/* The loop over the rows */

typedef enum {
    PINS,
    TILES,
    LARGE_TILES,
    COORDS,
    STATUSES,
} decoder;

/* `width` and `which` are constants in each caller, so each pair of them becomes a loop of its
 * own. */
VECTOR_INLINE void decode_rows_of_width(const gn_column *given, size_t width, decoder which,
                                        int64_t start, int count, int16_t *codes)
{
    const gn_column column = *given; /* so that writing codes cannot seem to change it */
    status_table statuses;
    if (which == STATUSES) {
        fill_status_table(&statuses);
    }
    for (int done = 0; done < count; done += STEP_ROWS) {
        int row = GN_MIN(done, count - STEP_ROWS); /* the last step may repeat some rows */
        const char *items = column.values + (size_t)(start + row) * width;
        for (size_t line = 0; line < STEP_ROWS * width; line += CACHE_LINE_SIZE) {
            gn_prefetch_ahead(items + line);
        }
        if (which != STATUSES) {
            planes p = load_planes(&column, items, width, which == LARGE_TILES || which == COORDS);
            if (which == PINS) {
                decode_pins(p, codes + row);
            } else if (which == TILES) {
                decode_tiles(p, codes + row);
            } else if (which == LARGE_TILES) {
                decode_large_tiles(p, codes + row);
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

VECTOR_INLINE void decode_rows(const gn_column *column, decoder which, int64_t start, int count,
                               int16_t *codes)
{
    if (column->layout == GN_LAYOUT_VIEWS) {
        decode_rows_of_width(column, GN_VIEW_SIZE, which, start, count, codes);
    } else if (column->data_size < WINDOW_SIZE) {
        gn_mark_unread(codes, count);
    } else if (column->width == 4) {
        decode_rows_of_width(column, 4, which, start, count, codes);
    } else {
        decode_rows_of_width(column, 8, which, start, count, codes);
    }
}

VECTOR_INLINE void read_tokens(const gn_vocabulary *vocabulary, const gn_column *column,
                               int64_t start, int count, int16_t *codes)
{
    static_assert(GN_KERNEL_ROWS_MIN - STEP_ROWS >= 0, "a step must fit the shortest range");
    if (vocabulary == &gn_pins) {
        decode_rows(column, PINS, start, count, codes);
    } else if (vocabulary == &gn_tiles) {
        decode_rows(column, TILES, start, count, codes);
    } else if (vocabulary == &gn_large_tiles) {
        decode_rows(column, LARGE_TILES, start, count, codes);
    } else if (vocabulary == &gn_coords) {
        decode_rows(column, COORDS, start, count, codes);
    } else if (vocabulary == &gn_statuses) {
        decode_rows(column, STATUSES, start, count, codes);
    } else {
        gn_mark_unread(codes, count);
    }
}

#endif
