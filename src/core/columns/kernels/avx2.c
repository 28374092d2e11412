#include "kernels.h"

#ifdef GN_HAS_AVX2

#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define STEP static GN_ALWAYS_INLINE TARGET
#define ENTRY static TARGET

/* Tokens */

enum {
    LANES = 8
};

typedef int32_t lanes __attribute__((vector_size(32)));
typedef uint32_t unsigned_lanes __attribute__((vector_size(32)));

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

/* Whether the nine large offsets around eight rows all have the high half of `first`. */
STEP bool share_high_halves(const char *offsets, uint64_t first)
{
    __m256i same = _mm256_set1_epi64x((int64_t)first);
    __m256i differs = (load(offsets + 8) ^ same) | (load(offsets + 40) ^ same);
    return _mm256_testz_si256(differs, _mm256_set1_epi64x((int64_t)0xFFFFFFFF00000000U));
}

/* Four rows must share a load of 16 bytes. There is no tail. */
STEP tokens load_short_tokens(const gn_column *column, const char *offsets, size_t width)
{
    uint64_t first = gn_load(offsets, width);
    uint64_t fifth = gn_load(offsets + 4 * width, width);
    uint64_t last_window = column->data_size - 16;
    if (first > last_window || fifth > last_window ||
        (width == 8 && !share_high_halves(offsets, first))) {
        return (tokens){.size = {0}};
    }
    gn_prefetch_ahead(column->data + first);
    __m256i windows = load_halves(column->data + first, column->data + fifth);
    unsigned_lanes begins = (unsigned_lanes)load_offsets(offsets, width);
    unsigned_lanes bases = (unsigned_lanes)_mm256_shuffle_epi32((__m256i)begins, 0);
    unsigned_lanes begin = begins - bases;
    unsigned_lanes end = (unsigned_lanes)load_offsets(offsets + width, width) - bases;
    const lanes low_bytes = {0, 0x04040404, 0x08080808, 0x0C0C0C0C,
                             0, 0x04040404, 0x08080808, 0x0C0C0C0C};
    unsigned_lanes picks = (unsigned_lanes)_mm256_shuffle_epi8((__m256i)begin, (__m256i)low_bytes);
    return (tokens){
        .size = (lanes)(end - begin) &
                ((unsigned_lanes)_mm256_max_epu32((__m256i)begin, (__m256i)end) <= 16),
        .head = (lanes)_mm256_shuffle_epi8(windows, (__m256i)(picks + 0x03020100)),
        .middle = (lanes)_mm256_shuffle_epi8(windows, (__m256i)(picks + 0x07060504)),
    };
}

/* Transposes 16 bytes from each row: words[i] gets every row's word i. */
STEP void load_rows(const char *const rows[LANES], lanes words[4])
{
    __m256i a = load_halves(rows[0], rows[4]);
    __m256i b = load_halves(rows[1], rows[5]);
    __m256i c = load_halves(rows[2], rows[6]);
    __m256i d = load_halves(rows[3], rows[7]);
    __m256i low[] = {_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)};
    __m256i high[] = {_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)};
    words[0] = (lanes)_mm256_unpacklo_epi64(low[0], low[1]);
    words[1] = (lanes)_mm256_unpackhi_epi64(low[0], low[1]);
    words[2] = (lanes)_mm256_unpacklo_epi64(high[0], high[1]);
    words[3] = (lanes)_mm256_unpackhi_epi64(high[0], high[1]);
}

STEP void store_codes(int16_t *out, lanes codes)
{
    _mm_storeu_si128((__m128i *)out, _mm_packs_epi32(_mm256_castsi256_si128((__m256i)codes),
                                                     _mm256_extracti128_si256((__m256i)codes, 1)));
}

STEP lanes unsigned_max(lanes a, lanes b)
{
    return (lanes)_mm256_max_epu32((__m256i)a, (__m256i)b);
}

/* table[index], and garbage for an index past 15. */
STEP lanes pick_byte(const uint8_t table[16], lanes index)
{
    return (lanes)_mm256_shuffle_epi8(load_halves(table, table), (__m256i)index) & 0xFF;
}

STEP lanes pick_word(const int32_t table[16], lanes index)
{
    return (lanes)_mm256_blendv_ps(
        (__m256)_mm256_permutevar8x32_epi32(load(table), (__m256i)index),
        (__m256)_mm256_permutevar8x32_epi32(load(table + 8), (__m256i)index),
        (__m256)((unsigned_lanes)index << 28));
}

#include "vector_tokens.h"

/* The row */

static bool is_supported(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

const gn_kernel gn_avx2_kernel = {"avx2", is_supported, read_tokens};

#endif
