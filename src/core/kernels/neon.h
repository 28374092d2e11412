/* What the files for NEON share. */
#ifndef GN_NEON_H
#define GN_NEON_H

#include "implementations.h"

#ifdef GN_HAS_NEON

#include <arm_neon.h>

/* Every 64-bit Arm processor has NEON, so a function needs no attribute to use it. */
#define VECTOR_TARGET
#define VECTOR_INLINE static GN_ALWAYS_INLINE

#define VECTOR_SIZE 16
#include "vector_operators.h"
/* The helpers use those operations. */
#include "vector_helpers.h"

VECTOR_INLINE uint8x16_t load(const void *at)
{
    return vld1q_u8(at);
}

VECTOR_INLINE vector min_bytes(vector a, vector b)
{
    return (vector)vminq_u8((uint8x16_t)a, (uint8x16_t)b);
}

VECTOR_INLINE vector max_bytes(vector a, vector b)
{
    return (vector)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b);
}

#endif

#endif
