/* The vector types of the code that AVX2 and NEON share. avx2.h and neon.h include this file, after
 * they have defined VECTOR_SIZE, in bytes, and VECTOR_INLINE.
 *
 * C's operators work on each element of these types. A comparison gives a mask: an element has all
 * its bits set where the comparison holds, and is 0 elsewhere. As a number that is -1, so
 * subtracting a mask adds 1 wherever it holds, and `mask & n` is n there and 0 elsewhere. */
#ifndef GN_VECTOR_TYPES_H
#define GN_VECTOR_TYPES_H

#include <stdint.h>

typedef uint8_t bytes __attribute__((vector_size(VECTOR_SIZE)));
typedef int32_t lanes __attribute__((vector_size(VECTOR_SIZE)));
typedef uint32_t unsigned_lanes __attribute__((vector_size(VECTOR_SIZE)));

enum {
    LANES = VECTOR_SIZE / 4 /* how many 32-bit lanes a vector has */
};

VECTOR_INLINE bytes choose(bytes condition, bytes yes, bytes no)
{
    return (condition & yes) | (~condition & no);
}

VECTOR_INLINE bytes is(bytes a, uint8_t b)
{
    return (bytes)(a == b);
}

VECTOR_INLINE bytes at_most(bytes a, uint8_t most)
{
    return (bytes)(a <= most);
}

#endif
