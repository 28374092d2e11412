/* AVX-512 for a processor that has only AVX2, so that .ci/fuzz can run those kernels anywhere.
 * src/core/kernels/avx512.h includes this file when GN_EMULATE_AVX512 is defined.
 *
 * The SIMDe library has most of the intrinsics. Those that Debian 12's version lacks are written
 * here in plain C. If the compiler says that an intrinsic needs a "target feature", add it here.
 */
#ifndef EMULATED_AVX512_H
#define EMULATED_AVX512_H

#include <stdint.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* A vector, seen as elements of each size. */
typedef union {
    __m512i vector;
    __m256i halves[2];
    uint8_t u8[64];
    uint16_t u16[32];
    uint64_t u64[8];
} emulated_vector;

/* Like the real instructions, this load and this store touch no byte whose bit is clear. */
static inline __m512i emulated_mask_loadu_epi8(__m512i others, uint64_t mask, const void *from)
{
    emulated_vector out = {others};
    for (int i = 0; i < 64; i++) {
        if (mask >> i & 1) {
            out.u8[i] = ((const uint8_t *)from)[i];
        }
    }
    return out.vector;
}

static inline void emulated_mask_storeu_epi8(void *to, uint64_t mask, __m512i vector)
{
    emulated_vector in = {vector};
    for (int i = 0; i < 64; i++) {
        if (mask >> i & 1) {
            ((uint8_t *)to)[i] = in.u8[i];
        }
    }
}

/* Moves the bytes whose bits are set to the front. */
static inline __m512i emulated_mask_compress_epi8(__m512i others, uint64_t mask, __m512i vector)
{
    emulated_vector in = {vector};
    emulated_vector out = {others};
    for (int i = 0, count = 0; i < 64; i++) {
        if (mask >> i & 1) {
            out.u8[count++] = in.u8[i];
        }
    }
    return out.vector;
}

/* Moves the bytes at the front to the places whose bits are set. */
static inline __m512i emulated_mask_expand_epi8(__m512i others, uint64_t mask, __m512i vector)
{
    emulated_vector in = {vector};
    emulated_vector out = {others};
    for (int i = 0, count = 0; i < 64; i++) {
        if (mask >> i & 1) {
            out.u8[i] = in.u8[count++];
        }
    }
    return out.vector;
}

static inline __m512i emulated_cvtepu8_epi16(__m256i bytes)
{
    emulated_vector in = {.halves = {bytes}};
    emulated_vector out;
    for (int i = 0; i < 32; i++) {
        out.u16[i] = in.u8[i];
    }
    return out.vector;
}

static inline uint64_t emulated_reduce_add_epi64(__m512i vector)
{
    emulated_vector in = {vector};
    uint64_t sum = 0;
    for (int i = 0; i < 8; i++) {
        sum += in.u64[i];
    }
    return sum;
}

/* The compiler, or a later SIMDe, may have these names as macros, so each is undefined first. */
#undef _mm512_mask_loadu_epi8
#undef _mm512_maskz_loadu_epi8
#undef _mm512_mask_storeu_epi8
#undef _mm512_mask_compress_epi8
#undef _mm512_maskz_compress_epi8
#undef _mm512_mask_expand_epi8
#undef _mm512_maskz_expand_epi8
#undef _mm512_cvtepu8_epi16
#undef _mm512_reduce_add_epi64
#undef _mm512_testn_epi8_mask
#undef _mm512_cmpneq_epi8_mask
#undef _mm512_cmplt_epu8_mask
#undef _mm512_cmpgt_epu8_mask
#undef _mm512_mask_cmpneq_epi8_mask

#define _mm512_mask_loadu_epi8 emulated_mask_loadu_epi8
#define _mm512_maskz_loadu_epi8(...) emulated_mask_loadu_epi8(_mm512_setzero_si512(), __VA_ARGS__)
#define _mm512_mask_storeu_epi8 emulated_mask_storeu_epi8
#define _mm512_mask_compress_epi8 emulated_mask_compress_epi8
#define _mm512_maskz_compress_epi8(...)                                                            \
    emulated_mask_compress_epi8(_mm512_setzero_si512(), __VA_ARGS__)
#define _mm512_mask_expand_epi8 emulated_mask_expand_epi8
#define _mm512_maskz_expand_epi8(...) emulated_mask_expand_epi8(_mm512_setzero_si512(), __VA_ARGS__)
#define _mm512_cvtepu8_epi16 emulated_cvtepu8_epi16
#define _mm512_reduce_add_epi64(vector) ((long long)emulated_reduce_add_epi64(vector))
#define _mm512_testn_epi8_mask(a, b) (~_mm512_test_epi8_mask(a, b))
#define _mm512_cmpneq_epi8_mask(a, b) (~_mm512_cmpeq_epi8_mask(a, b))
#define _mm512_cmplt_epu8_mask(a, b) (~_mm512_cmple_epu8_mask(b, a))
#define _mm512_cmpgt_epu8_mask(a, b) (~_mm512_cmple_epu8_mask(a, b))
#define _mm512_mask_cmpneq_epi8_mask(mask, a, b) ((mask) & _mm512_cmpneq_epi8_mask(a, b))

#endif
