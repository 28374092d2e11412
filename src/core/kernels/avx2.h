/* What the files for AVX2 share. They may also use BMI, BMI2 and POPCNT. */
#ifndef GN_AVX2_H
#define GN_AVX2_H

#include "implementations.h"

#ifdef GN_HAS_AVX2

#include <immintrin.h>

/* VECTOR_TARGET lets one function use these instructions, whatever the flags of the build.
 * VECTOR_INLINE declares a helper of such a function. */
#define VECTOR_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define VECTOR_INLINE static GN_ALWAYS_INLINE VECTOR_TARGET

#define VECTOR_SIZE 32
#include "vector_types.h"

VECTOR_INLINE __m256i load(const void *at)
{
    return _mm256_loadu_si256((const __m256i *)at);
}

VECTOR_INLINE __m256i load_halves(const void *low, const void *high)
{
    __m256i vector = _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)low));
    return _mm256_inserti128_si256(vector, _mm_loadu_si128((const __m128i *)high), 1);
}

#endif

#endif
