/* What the files for AVX2 share. They may also use BMI, BMI2 and POPCNT.
 *
 * MSVC builds these files too. It has no operators for vectors and no casts between their types, so
 * they use only intrinsics. */
#ifndef GN_AVX2_H
#define GN_AVX2_H

#include "implementations.h"

#ifdef GN_HAS_AVX2

#include <immintrin.h>

#if defined(__clang__) && defined(_MSC_VER)
/* Without flags for AVX2, clang-cl leaves these out of immintrin.h. Their order matters. */
// clang-format off
#include <smmintrin.h>
#include <popcntintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <bmiintrin.h>
#include <bmi2intrin.h>
// clang-format on
#endif

/* VECTOR_TARGET lets one function use these instructions, whatever the flags of the build. MSVC
 * always allows that. VECTOR_INLINE declares a helper of such a function. */
#if defined(__GNUC__) || defined(__clang__)
#define VECTOR_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define VECTOR_TARGET
#endif
#define VECTOR_INLINE static GN_ALWAYS_INLINE VECTOR_TARGET

#define VECTOR_SIZE 32
typedef __m256i vector;

/* Each of these fills a vector with one number. */
VECTOR_INLINE vector same_bytes(uint8_t n)
{
    return _mm256_set1_epi8((char)n);
}

VECTOR_INLINE vector same_lanes(uint32_t n)
{
    return _mm256_set1_epi32((int32_t)n);
}

VECTOR_INLINE vector same_words(uint64_t n)
{
    return _mm256_set1_epi64x((int64_t)n);
}

VECTOR_INLINE vector bit_and(vector a, vector b)
{
    return _mm256_and_si256(a, b);
}

VECTOR_INLINE vector bit_or(vector a, vector b)
{
    return _mm256_or_si256(a, b);
}

VECTOR_INLINE vector bit_xor(vector a, vector b)
{
    return _mm256_xor_si256(a, b);
}

/* Gives the bits of `a` that are not in `b`. */
VECTOR_INLINE vector bit_and_not(vector a, vector b)
{
    return _mm256_andnot_si256(b, a);
}

/* Takes each byte from `yes` where the mask is set, and from `no` elsewhere. */
VECTOR_INLINE vector blend(vector mask, vector yes, vector no)
{
    return _mm256_blendv_epi8(no, yes, mask);
}

VECTOR_INLINE vector add_bytes(vector a, vector b)
{
    return _mm256_add_epi8(a, b);
}

VECTOR_INLINE vector subtract_bytes(vector a, vector b)
{
    return _mm256_sub_epi8(a, b);
}

VECTOR_INLINE vector equal_bytes(vector a, vector b)
{
    return _mm256_cmpeq_epi8(a, b);
}

/* Bytes are unsigned, so one comparison tests a range: `c - '1'` is at most 8 only for the digits 1
 * to 9, because a smaller character wraps round to a large number. */
VECTOR_INLINE vector is_at_most(vector a, uint8_t most)
{
    return equal_bytes(_mm256_min_epu8(a, same_bytes(most)), a);
}

VECTOR_INLINE vector min_bytes(vector a, vector b)
{
    return _mm256_min_epu8(a, b);
}

VECTOR_INLINE vector max_bytes(vector a, vector b)
{
    return _mm256_max_epu8(a, b);
}

VECTOR_INLINE vector add_lanes(vector a, vector b)
{
    return _mm256_add_epi32(a, b);
}

VECTOR_INLINE vector subtract_lanes(vector a, vector b)
{
    return _mm256_sub_epi32(a, b);
}

VECTOR_INLINE vector multiply_lanes(vector a, vector b)
{
    return _mm256_mullo_epi32(a, b);
}

VECTOR_INLINE vector equal_lanes(vector a, vector b)
{
    return _mm256_cmpeq_epi32(a, b);
}

VECTOR_INLINE vector shift_lanes_left(vector a, int bits)
{
    return _mm256_slli_epi32(a, bits);
}

VECTOR_INLINE vector shift_lanes_right(vector a, int bits)
{
    return _mm256_srli_epi32(a, bits);
}

VECTOR_INLINE vector add_words(vector a, vector b)
{
    return _mm256_add_epi64(a, b);
}

VECTOR_INLINE vector subtract_words(vector a, vector b)
{
    return _mm256_sub_epi64(a, b);
}

VECTOR_INLINE vector shift_words_left(vector a, int bits)
{
    return _mm256_slli_epi64(a, bits);
}

VECTOR_INLINE vector shift_words_right(vector a, int bits)
{
    return _mm256_srli_epi64(a, bits);
}

VECTOR_INLINE int count_bits(uint64_t word)
{
    return (int)_mm_popcnt_u64(word);
}

VECTOR_INLINE __m256i load(const void *at)
{
    return _mm256_loadu_si256((const __m256i *)at);
}

VECTOR_INLINE __m256i load_halves(const void *low, const void *high)
{
    __m256i half = _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)low));
    return _mm256_inserti128_si256(half, _mm_loadu_si128((const __m128i *)high), 1);
}

#include "vector_helpers.h"

#endif

#endif
