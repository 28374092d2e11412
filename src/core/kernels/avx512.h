/* What the files for AVX-512 share. They need its byte permutes and byte compression, which
 * processors have from Ice Lake and Zen 4 on. They may also use BMI, BMI2 and POPCNT. */
#ifndef GN_AVX512_H
#define GN_AVX512_H

#include "implementations.h"

#ifdef GN_HAS_AVX512

/* VECTOR_TARGET lets one function use these instructions, whatever the flags of the build.
 * VECTOR_INLINE declares a helper of such a function. */
#ifdef GN_EMULATE_AVX512 /* only .ci/fuzz defines this, and it gives the flags for AVX2 */
#include <emulated_avx512.h>
#define VECTOR_TARGET
#else
#include <immintrin.h>
#define VECTOR_TARGET                                                                              \
    __attribute__((target(                                                                         \
        "avx512f,avx512bw,avx512dq,avx512vbmi,avx512vbmi2,avx512vpopcntdq,bmi,bmi2,popcnt")))
#endif
#define VECTOR_INLINE static GN_ALWAYS_INLINE VECTOR_TARGET

VECTOR_INLINE __m512i load(const void *at)
{
    return _mm512_loadu_si512(at);
}

#endif

#endif
