/* Byte shuffles spread eight short tokens over the 32-bit lanes of a vector, and arithmetic
 * decodes them there. Gathers from a table are no faster than the portable kernel. */
#include "kernels.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

#include "core/base/compiler.h"
#include "core/tokens/coord.h"
#include "core/tokens/pin.h"
#include "core/tokens/tile.h"

#define AVX2 __attribute__((target("avx2")))
#define STEP static GN_ALWAYS_INLINE AVX2

enum {
    LANES = 8,
    WINDOW = 16, /* bytes in one load, which four tokens must share */
};

/* The + - & | ^ << >> == and > of these types work lane by lane; a comparison gives -1 or 0. */
typedef int32_t lanes __attribute__((vector_size(32)));
typedef uint32_t unsigned_lanes __attribute__((vector_size(32)));

typedef struct {
    lanes size; /* 0 for a token that could not be loaded */
    lanes head; /* bytes 0 to 3, lowest first; past `size` they are garbage */
    lanes tail; /* bytes 4 to 7 */
} tokens;

STEP lanes load(const char *at)
{
    return (lanes)_mm256_loadu_si256((const __m256i *)at);
}

STEP lanes load_halves(const char *low, const char *high)
{
    __m256i vector = _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)low));
    return (lanes)_mm256_inserti128_si256(vector, _mm_loadu_si128((const __m128i *)high), 1);
}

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

/* Eight offsets. Of large ones, the low halves: a block never spans more than that. */
STEP lanes load_offsets(const char *at, size_t width)
{
    if (width == 4) {
        return load(at);
    }
    __m256 low_halves = _mm256_shuffle_ps((__m256)load(at), (__m256)load(at + 32), 0x88);
    return (lanes)_mm256_permute4x64_epi64((__m256i)low_halves, 0xD8);
}

STEP tokens load_between_offsets(const gn_column *column, const char *offsets, size_t width)
{
    uint64_t first = gn_load(offsets, width);
    uint64_t fifth = gn_load(offsets + 4 * width, width);
    uint64_t last_window = column->data_size - WINDOW;
    if (first > last_window || fifth > last_window) {
        return (tokens){.size = {0}};
    }
    gn_prefetch_ahead(column->data + first);
    __m256i windows = (__m256i)load_halves(column->data + first, column->data + fifth);
    lanes begins = load_offsets(offsets, width);
    lanes bases = (lanes)_mm256_shuffle_epi32((__m256i)begins, 0);
    lanes begin = minus(begins, bases);
    lanes end = minus(load_offsets(offsets + width, width), bases);
    const lanes low_bytes = {0, 0x04040404, 0x08080808, 0x0C0C0C0C,
                             0, 0x04040404, 0x08080808, 0x0C0C0C0C};
    unsigned_lanes picks = (unsigned_lanes)_mm256_shuffle_epi8((__m256i)begin, (__m256i)low_bytes);
    return (tokens){
        .size = minus(end, begin) & at_most(end, WINDOW) & at_most(begin, WINDOW),
        .head = (lanes)_mm256_shuffle_epi8(windows, (__m256i)(picks + 0x03020100)),
        .tail = (lanes)_mm256_shuffle_epi8(windows, (__m256i)(picks + 0x07060504)),
    };
}

/* A transposition: each view is a size, a head, a tail and four bytes that no token needs. */
STEP tokens load_views(const char *views)
{
    __m256i a = (__m256i)load_halves(views, views + 64);
    __m256i b = (__m256i)load_halves(views + 16, views + 80);
    __m256i c = (__m256i)load_halves(views + 32, views + 96);
    __m256i d = (__m256i)load_halves(views + 48, views + 112);
    __m256i ab = _mm256_unpacklo_epi32(a, b);
    __m256i cd = _mm256_unpacklo_epi32(c, d);
    return (tokens){
        .size = (lanes)_mm256_unpacklo_epi64(ab, cd),
        .head = (lanes)_mm256_unpackhi_epi64(ab, cd),
        .tail =
            (lanes)_mm256_unpacklo_epi64(_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)),
    };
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
    __m256i a = (__m256i)(byte_of(t.head, 0) - '0');
    __m256i b = (__m256i)(byte_of(t.head, 2) - '0');
    lanes high = (lanes)_mm256_max_epu32(a, b);
    const lanes starts = {0,  6,  11, 15,
                          18, 20, 21}; /* by low face: gn_tile_index less the high one */
    lanes index =
        (lanes)_mm256_permutevar8x32_epi32((__m256i)starts, _mm256_min_epu32(a, b)) + high;
    return unless_unread((t.size == 3) & (byte_of(t.head, 1) == '-') & at_most(high, GN_FACE_MAX),
                         index);
}

STEP lanes decode_coords(tokens t)
{
    const int ten = '1' | '0' << 8;
    lanes row_is_ten = (t.head & 0xFFFF) == ten;
    /* Past the '1' of a 10, the space is byte 1 in every lane. */
    lanes rest = choose(
        row_is_ten, (lanes)((unsigned_lanes)t.head >> 8 | (unsigned_lanes)t.tail << 24), t.head);
    lanes size = minus(t.size, -row_is_ten);
    lanes col_is_ten = (size == 4) & (rest >> 16 == ten);
    lanes row = byte_of(rest, 0) - '1';
    lanes col = byte_of(rest, 2) - '1';
    lanes valid = (byte_of(rest, 1) == ' ') & (row_is_ten | at_most(row, 8)) &
                  (col_is_ten | ((size == 3) & at_most(col, 8)));
    return unless_unread(valid, (row + (row_is_ten & 10)) * GN_BOARD_SIDE + col + (col_is_ten & 9));
}

/* Running */

typedef enum {
    PINS,
    TILES,
    COORDS
} decoder;

/* `width` and `which` are constants in each caller, so each pair becomes a loop of its own. */
STEP void run_width(const gn_column *given, size_t width, decoder which, int64_t start, int count,
                    int16_t *codes)
{
    const gn_column column = *given; /* so that writing codes cannot seem to change it */
    const char *items = gn_item(&column, start);
    int i = 0;
    for (; i + LANES <= count; i += LANES, items += LANES * width) {
        for (size_t line = 0; line < LANES * width; line += 64) {
            gn_prefetch_ahead(items + line);
        }
        tokens t =
            width == GN_VIEW_SIZE ? load_views(items) : load_between_offsets(&column, items, width);
        __m256i indices = (__m256i)(which == PINS    ? decode_pins(t)
                                    : which == TILES ? decode_tiles(t)
                                                     : decode_coords(t));
        __m128i narrow =
            _mm_packs_epi32(_mm256_castsi256_si128(indices), _mm256_extracti128_si256(indices, 1));
        _mm_storeu_si128((__m128i *)(codes + i), narrow);
    }
    gn_mark_unread(codes + i, count - i);
}

STEP void run(const gn_column *column, decoder which, int64_t start, int count, int16_t *codes)
{
    if (column->layout == GN_LAYOUT_VIEWS) {
        run_width(column, GN_VIEW_SIZE, which, start, count, codes);
    } else if (column->data_size < WINDOW) {
        gn_mark_unread(codes, count);
    } else if (column->width == 4) {
        run_width(column, 4, which, start, count, codes);
    } else {
        run_width(column, 8, which, start, count, codes);
    }
}

static AVX2 void read_pins(const gn_column *column, int64_t start, int count, int16_t *codes)
{
    run(column, PINS, start, count, codes);
}

static AVX2 void read_tiles(const gn_column *column, int64_t start, int count, int16_t *codes)
{
    run(column, TILES, start, count, codes);
}

static AVX2 void read_coords(const gn_column *column, int64_t start, int count, int16_t *codes)
{
    run(column, COORDS, start, count, codes);
}

gn_wide_kernel gn_avx2_kernel(const gn_vocabulary *vocabulary)
{
    if (!__builtin_cpu_supports("avx2")) {
        return NULL;
    }
    if (vocabulary == &gn_pins) {
        return read_pins;
    }
    if (vocabulary == &gn_tiles) {
        return read_tiles;
    }
    return vocabulary == &gn_coords ? read_coords : NULL;
}

#else

gn_wide_kernel gn_avx2_kernel(const gn_vocabulary *vocabulary)
{
    (void)vocabulary;
    return NULL;
}

#endif
