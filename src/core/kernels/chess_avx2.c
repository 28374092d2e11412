/* Ordinary chess boards with AVX2: the steps that chess_vector.h asks for. */
#include "avx2.h"

#ifdef GN_HAS_AVX2

VECTOR_INLINE uint32_t find_slashes(const char *at)
{
    return (uint32_t)_mm256_movemask_epi8(is_equal(load(at), '/'));
}

VECTOR_INLINE bool has_unusual_byte(const char *at)
{
    bytes text = load(at);
    return _mm256_movemask_epi8(
               bit_or3(is_equal(text, 'v'), is_equal(text, '|'), is_equal(text, '+'))) != 0;
}

VECTOR_INLINE bytes repeat(const uint8_t table[16])
{
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
}

VECTOR_INLINE bytes shuffle(bytes table, bytes indices)
{
    return _mm256_shuffle_epi8(table, indices);
}

VECTOR_INLINE bytes subtract_or_zero(bytes a, bytes b)
{
    return _mm256_subs_epu8(a, b);
}

VECTOR_INLINE bytes sum_words(bytes items)
{
    return _mm256_sad_epu8(items, _mm256_setzero_si256());
}

VECTOR_INLINE bytes zip_low(bytes a, bytes b)
{
    return _mm256_unpacklo_epi8(a, b);
}

VECTOR_INLINE bytes zip_high(bytes a, bytes b)
{
    return _mm256_unpackhi_epi8(a, b);
}

/* Only the top bit of each byte counts. */
VECTOR_INLINE uint64_t bits_of_board(const bytes *masks)
{
    return (uint32_t)_mm256_movemask_epi8(masks[0]) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8(masks[1]) << 32;
}

VECTOR_INLINE void store_less_one(int16_t *out, bytes items)
{
    __m128i halves[] = {_mm256_castsi256_si128(items), _mm256_extracti128_si256(items, 1)};
    for (size_t i = 0; i < 2; i++) {
        __m256i wide = _mm256_sub_epi16(_mm256_cvtepu8_epi16(halves[i]), _mm256_set1_epi16(1));
        _mm256_storeu_si256((__m256i *)out + i, wide);
    }
}

#include "chess_split.h"
#include "chess_vector.h"

const gn_chess_kernel gn_chess_avx2 = CHESS_KERNEL;

#endif
