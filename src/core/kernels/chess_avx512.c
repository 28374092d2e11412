/* Ordinary chess boards with AVX-512: the steps that chess_vector.h asks for. */
#include "avx512.h"

#ifdef GN_HAS_AVX512

#define VECTOR_SIZE 64
#include "vector_operators.h"
/* The helpers use those operations. */
#include "vector_helpers.h"

/* The bytes of a text from `at` on, and zeros after its end. */
VECTOR_INLINE __m512i load_text(gn_text text, size_t at)
{
    size_t start = GN_MIN(at, gn_size(text));
    unsigned size = (unsigned)(gn_size(text) - start);
    return _mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, size), text.at + start);
}

VECTOR_INLINE uint64_t find(__m512i text, char c)
{
    return _mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(c));
}

VECTOR_INLINE uint64_t find_unusual_bytes(__m512i text)
{
    return find(text, 'v') | find(text, '|') | find(text, '+');
}

/* A text of up to two vectors is shuffled as a whole. A longer one is left to the general reader.
 */
VECTOR_INLINE int split_ranks(gn_text text, uint8_t *ranks)
{
    const bytes rank_of = (bytes)((as_words){0, 1, 2, 3, 4, 5, 6, 7} * 0x0101010101010101);
    const bytes file_of = same_words(0x0706050403020100);
    const bytes places = 8 * rank_of + file_of;
    if (gn_size(text) == 0 || gn_size(text) > (size_t)2 * VECTOR_SIZE) {
        return 0;
    }
    __m512i first = load_text(text, 0);
    __m512i second = load_text(text, VECTOR_SIZE);
    uint64_t starts = find(first, '/') << 1 | 1;
    __m512i start_places = _mm512_maskz_compress_epi8(starts, (__m512i)places);
    bytes wanted = (bytes)_mm512_permutexvar_epi8((__m512i)rank_of, start_places) + file_of;
    _mm512_storeu_si512(ranks, _mm512_permutex2var_epi8(first, (__m512i)wanted, second));

    uint64_t eighth_start = _pdep_u64(1 << 7, starts);
    bool is_unusual = find_unusual_bytes(first) | find_unusual_bytes(second);
    return eighth_start && !is_unusual ? gn_lowest_bit(eighth_start) : 0;
}

VECTOR_INLINE bytes repeat(const uint8_t table[16])
{
    return (bytes)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)table));
}

VECTOR_INLINE bytes shuffle(bytes table, bytes indices)
{
    return (bytes)_mm512_shuffle_epi8((__m512i)table, (__m512i)indices);
}

VECTOR_INLINE bytes min_bytes(bytes a, bytes b)
{
    return (bytes)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

VECTOR_INLINE bytes subtract_or_zero(bytes a, bytes b)
{
    return (bytes)_mm512_subs_epu8((__m512i)a, (__m512i)b);
}

VECTOR_INLINE bytes sum_words(bytes items)
{
    return (bytes)_mm512_sad_epu8((__m512i)items, _mm512_setzero_si512());
}

VECTOR_INLINE bytes zip_low(bytes a, bytes b)
{
    return (bytes)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
}

VECTOR_INLINE bytes zip_high(bytes a, bytes b)
{
    return (bytes)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
}

/* Only the top bit of each byte counts. */
VECTOR_INLINE uint64_t bits_of_board(const bytes *masks)
{
    return _mm512_movepi8_mask((__m512i)masks[0]);
}

VECTOR_INLINE void store_less_one(int16_t *out, bytes items)
{
    __m256i halves[] = {_mm512_castsi512_si256((__m512i)items),
                        _mm512_extracti64x4_epi64((__m512i)items, 1)};
    for (size_t i = 0; i < 2; i++) {
        __m512i wide = _mm512_sub_epi16(_mm512_cvtepu8_epi16(halves[i]), _mm512_set1_epi16(1));
        _mm512_storeu_si512(out + 32 * i, wide);
    }
}

#include "chess_vector.h"

const gn_chess_kernel gn_chess_avx512 = CHESS_KERNEL;

#endif
