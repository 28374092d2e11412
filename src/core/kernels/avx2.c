#include "kernels.h"

#ifdef GN_HAS_AVX2

#include <immintrin.h>

#include "shuffles.h"

#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define STEP static GN_ALWAYS_INLINE TARGET
#define ENTRY static TARGET

/* Tokens */

enum {
    LANES = 8
};

typedef int32_t lanes __attribute__((vector_size(32)));
typedef uint32_t unsigned_lanes __attribute__((vector_size(32)));
typedef uint8_t bytes __attribute__((vector_size(32)));

typedef struct {
    lanes size, head, middle, tail;
} tokens;

STEP __m256i load(const void *at)
{
    return _mm256_loadu_si256((const __m256i *)at);
}

STEP __m256i load_halves(const void *low, const void *high)
{
    __m256i vector = _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)low));
    return _mm256_inserti128_si256(vector, _mm_loadu_si128((const __m128i *)high), 1);
}

/* Of large offsets, the low halves. */
STEP lanes load_offsets(const char *at, size_t width)
{
    if (width == 4) {
        return (lanes)load(at);
    }
    __m256 low_halves = _mm256_shuffle_ps((__m256)load(at), (__m256)load(at + 32), 0x88);
    return (lanes)_mm256_permute4x64_epi64((__m256i)low_halves, 0xD8);
}

/* The ends of eight rows, each four less the offset at which they begin. One that does not fit 32
 * bits becomes the largest. */
STEP __m256i load_ends(const char *offsets, size_t width)
{
    if (width == 4) {
        return _mm256_sub_epi32(load(offsets + 4), _mm256_shuffle_epi32(load(offsets), 0));
    }
    __m256i bases = _mm256_shuffle_epi32(load_halves(offsets, offsets + 32), 0x44);
    __m256 a = (__m256)_mm256_sub_epi64(load_halves(offsets + 8, offsets + 40), bases);
    __m256 b = (__m256)_mm256_sub_epi64(load_halves(offsets + 24, offsets + 56), bases);
    return (__m256i)((lanes)_mm256_shuffle_ps(a, b, 0x88) |
                     ((lanes)_mm256_shuffle_ps(a, b, 0xDD) != 0));
}

/* Four rows must share a load of 16 bytes. There is no tail. */
STEP tokens load_short_tokens(const gn_column *column, const char *offsets, size_t width)
{
    uint64_t first = gn_load(offsets, width);
    uint64_t fifth = gn_load(offsets + 4 * width, width);
    uint64_t last_window = column->data_size - 16;
    if (first > last_window || fifth > last_window) {
        return (tokens){.size = {0}};
    }
    gn_prefetch_ahead(column->data + first);
    __m256i windows = load_halves(column->data + first, column->data + fifth);
    /* 17 stands for anything past the window, so that no such row can seem short. */
    __m256i end = _mm256_min_epu32(load_ends(offsets, width), _mm256_set1_epi32(17));
    __m256i begin = _mm256_slli_si256(end, 4);
    const lanes low_bytes = {0, 0x04040404, 0x08080808, 0x0C0C0C0C,
                             0, 0x04040404, 0x08080808, 0x0C0C0C0C};
    lanes picks = (lanes)_mm256_shuffle_epi8(begin, (__m256i)low_bytes);
    return (tokens){
        .size = (lanes)_mm256_subs_epu16(end, begin) & ~((lanes)end == 17),
        .head = (lanes)_mm256_shuffle_epi8(windows, (__m256i)(picks + 0x03020100)),
        .middle = (lanes)_mm256_shuffle_epi8(windows, (__m256i)(picks + 0x07060504)),
    };
}

/* In each half, out[i] gets word i of a, b, c and d. */
STEP void transpose(__m256i a, __m256i b, __m256i c, __m256i d, __m256i out[4])
{
    __m256i low[] = {_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)};
    __m256i high[] = {_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)};
    out[0] = _mm256_unpacklo_epi64(low[0], low[1]);
    out[1] = _mm256_unpackhi_epi64(low[0], low[1]);
    out[2] = _mm256_unpacklo_epi64(high[0], high[1]);
    out[3] = _mm256_unpackhi_epi64(high[0], high[1]);
}

/* words[i] gets word i of the 16 bytes at each row. */
STEP void load_rows(const char *const rows[LANES], lanes words[4])
{
    __m256i out[4];
    transpose(load_halves(rows[0], rows[4]), load_halves(rows[1], rows[5]),
              load_halves(rows[2], rows[6]), load_halves(rows[3], rows[7]), out);
    for (size_t i = 0; i < 4; i++) {
        words[i] = (lanes)out[i];
    }
}

/* planes[i] gets byte i of every lane, in an order that store_planes undoes. */
STEP void to_planes(const lanes words[4], bytes planes[4])
{
    const __m256i by_byte = (__m256i)(lanes){0x0C080400, 0x0D090501, 0x0E0A0602, 0x0F0B0703,
                                             0x0C080400, 0x0D090501, 0x0E0A0602, 0x0F0B0703};
    __m256i out[4];
    transpose(_mm256_shuffle_epi8((__m256i)words[0], by_byte),
              _mm256_shuffle_epi8((__m256i)words[1], by_byte),
              _mm256_shuffle_epi8((__m256i)words[2], by_byte),
              _mm256_shuffle_epi8((__m256i)words[3], by_byte), out);
    for (size_t i = 0; i < 4; i++) {
        planes[i] = (bytes)out[i];
    }
}

STEP void store_planes(int16_t *out, bytes low, bytes high)
{
    const __m256i order = (__m256i)(lanes){0, 4, 2, 6, 1, 5, 3, 7};
    __m256i a = _mm256_permutevar8x32_epi32((__m256i)low, order);
    __m256i b = _mm256_permutevar8x32_epi32((__m256i)high, order);
    _mm256_storeu_si256((__m256i *)out, _mm256_unpacklo_epi8(a, b));
    _mm256_storeu_si256((__m256i *)(out + 16), _mm256_unpackhi_epi8(a, b));
}

STEP void store_codes(int16_t *out, lanes codes)
{
    _mm_storeu_si128((__m128i *)out, _mm_packs_epi32(_mm256_castsi256_si128((__m256i)codes),
                                                     _mm256_extracti128_si256((__m256i)codes, 1)));
}

STEP bytes larger(bytes a, bytes b)
{
    return (bytes)_mm256_max_epu8((__m256i)a, (__m256i)b);
}

STEP lanes clamp_size(lanes size)
{
    return (lanes)_mm256_min_epu32((__m256i)size, _mm256_set1_epi32(17));
}

/* table[index], and garbage for an index past 15. */
STEP bytes pick_bytes(const uint8_t table[16], bytes index)
{
    __m256i both = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return (bytes)_mm256_shuffle_epi8(both, (__m256i)index);
}

STEP lanes pick_word(const int32_t table[16], lanes index)
{
    return (lanes)_mm256_blendv_ps(
        (__m256)_mm256_permutevar8x32_epi32(load(table), (__m256i)index),
        (__m256)_mm256_permutevar8x32_epi32(load(table + 8), (__m256i)index),
        (__m256)((unsigned_lanes)index << 28));
}

/* Boards */

/* The bytes from `at` on, and zeros past the end, of a text of at least 16. */
STEP bytes load_text(gn_text text, size_t at)
{
    size_t low = GN_MIN(at, gn_size(text) - 16);
    size_t high = GN_MIN(at + 16, gn_size(text) - 16);
    return (bytes)_mm256_shuffle_epi8(
        load_halves(text.at + low, text.at + high),
        load_halves(gn_shift_down + (at - low), gn_shift_down + (at + 16 - high)));
}

/* For each byte of a vector, the one before it. */
STEP bytes after(bytes before, bytes vector)
{
    __m256i halves = _mm256_permute2x128_si256((__m256i)before, (__m256i)vector, 0x21);
    return (bytes)_mm256_alignr_epi8((__m256i)vector, halves, 15);
}

/* In each half, its last byte throughout. */
STEP __m256i lasts_of(__m256i vector)
{
    return _mm256_shuffle_epi8(vector, _mm256_set1_epi8(15));
}

STEP bytes last_of(bytes vector)
{
    return (bytes)_mm256_permute4x64_epi64(lasts_of((__m256i)vector), 0xFF);
}

/* The sum of each byte and those before it in its half. */
STEP __m256i half_sums(__m256i sums)
{
    sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 1));
    sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 2));
    sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 4));
    return _mm256_add_epi8(sums, _mm256_slli_si256(sums, 8));
}

STEP __m256i carry_to_high_half(__m256i sums)
{
    return _mm256_permute2x128_si256(lasts_of(sums), sums, 0x08);
}

STEP bytes running_sum(bytes start, bytes steps)
{
    __m256i sums = half_sums((__m256i)steps);
    return start + (bytes)sums + (bytes)carry_to_high_half(sums);
}

/* The same for steps under 16, with sums that stay at 255. */
STEP bytes saturating_sum(bytes start, bytes steps)
{
    __m256i sums = half_sums((__m256i)steps);
    return (bytes)_mm256_adds_epu8(_mm256_adds_epu8((__m256i)start, sums),
                                   carry_to_high_half(sums));
}

STEP uint32_t bits_of(bytes condition)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)condition);
}

/* Appends a piece for each bit of `wanted`, and scribbles on up to eight more. */
STEP gn_placed *pack_pieces(gn_placed *out, bytes squares, bytes halves, uint32_t wanted)
{
    const uint64_t upper = 0x0808080808080808;
    __m256i places = _mm256_set_epi64x((int64_t)(gn_set_places[wanted >> 24] + upper),
                                       (int64_t)gn_set_places[wanted >> 16 & 0xFF],
                                       (int64_t)(gn_set_places[wanted >> 8 & 0xFF] + upper),
                                       (int64_t)gn_set_places[wanted & 0xFF]);
    __m256i a = _mm256_shuffle_epi8((__m256i)squares, places);
    __m256i b = _mm256_shuffle_epi8((__m256i)halves, places);
    __m256i pairs[] = {_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)};
    for (int group = 0; group < 4; group++) {
        __m128i narrow = group < 2 ? _mm256_castsi256_si128(pairs[group])
                                   : _mm256_extracti128_si256(pairs[group - 2], 1);
        __m256i wide =
            _mm256_mullo_epi16(_mm256_cvtepu8_epi16(narrow), _mm256_set1_epi32(0x00020001));
        _mm256_storeu_si256(
            (__m256i *)(out + __builtin_popcount(_bzhi_u32(wanted, 8 * (unsigned)group))), wide);
    }
    return out + __builtin_popcount(wanted);
}

#include "vector_boards.h"

/* Layouts. A shuffle counts the bits of each half of a byte. */

STEP uint64_t count_pairs_of(const gn_pairs *given, int words)
{
    const gn_pairs pairs = *given;
    const __m256i zero = _mm256_setzero_si256();
    const __m256i bit_counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i others[(GN_SHIP_PLACEMENTS_MAX + 63) / 64][2];
    for (int w = 0; w < words; w++) {
        for (int half = 0; half < 2; half++) {
            others[w][half] =
                _mm256_set1_epi64x((int64_t)(pairs.other_free[w] >> 4 * half & 0x0F0F0F0F0F0F0F0F));
        }
    }
    __m256i total = zero;
    for (int block = 0; block < pairs.blocks; block++) {
        const __m256i *apart = (const void *)(pairs.apart + (size_t)block * pairs.stride);
        __m256i *weights = (void *)(pairs.weights + (ptrdiff_t)block * GN_LANES);
        __m256i own = _mm256_set1_epi8(((const char *)pairs.own_free)[block]);
        GN_UNROLL_ALL
        for (int part = 0; part < 2; part++) {
            __m256i sums = zero;
            for (int w = 0; w < words; w++) {
                __m256i row = _mm256_loadu_si256(&apart[2 * w + part]);
                sums += _mm256_shuffle_epi8(bit_counts, row & others[w][0]) +
                        _mm256_shuffle_epi8(bit_counts, _mm256_srli_epi64(row, 4) & others[w][1]);
            }
            __m256i is_taken = _mm256_cmpeq_epi64(
                own & _mm256_slli_epi64(_mm256_setr_epi64x(1, 2, 4, 8), 4 * part), zero);
            __m256i found = _mm256_andnot_si256(is_taken, _mm256_sad_epu8(sums, zero));
            _mm256_storeu_si256(weights + part, _mm256_loadu_si256(weights + part) + found);
            total += found;
        }
    }
    return (uint64_t)(total[0] + total[1] + total[2] + total[3]);
}

ENTRY uint64_t count_pairs(const gn_pairs *pairs)
{
    return GN_BY_WORDS(count_pairs_of, pairs);
}

typedef uint64_t chunk __attribute__((vector_size(32)));

#include "vector_trios.h"

/* The row */

static bool is_supported(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

const gn_kernel gn_avx2_kernel = {"avx2", is_supported, read_tokens,
                                  skim,   NULL,         {count_pairs, count_trios}};

#endif
