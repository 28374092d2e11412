/* The vector types of the code that AVX2 and NEON share. avx2.h and neon.h include this file, after
 * they have defined VECTOR_SIZE, in bytes, and VECTOR_INLINE.
 *
 * C's operators work on each element of these types. A comparison gives a mask: an element has all
 * its bits set where the comparison holds, and is 0 elsewhere. As a number that is -1, so
 * subtracting a mask adds 1 wherever it holds, and `mask & n` is n there and 0 elsewhere. */
#ifndef GN_VECTOR_TYPES_H
#define GN_VECTOR_TYPES_H

#include "core/tokens/pin.h"

typedef uint8_t bytes __attribute__((vector_size(VECTOR_SIZE)));
typedef int32_t lanes __attribute__((vector_size(VECTOR_SIZE)));
typedef uint32_t unsigned_lanes __attribute__((vector_size(VECTOR_SIZE)));

enum {
    LANES = VECTOR_SIZE / 4 /* how many 32-bit lanes a vector has */
};

/* Takes each byte from `yes` where the mask is set, and from `no` elsewhere. */
VECTOR_INLINE bytes blend(bytes condition, bytes yes, bytes no)
{
    return (condition & yes) | (~condition & no);
}

VECTOR_INLINE bytes is_equal(bytes a, uint8_t b)
{
    return (bytes)(a == b);
}

/* Bytes are unsigned, so one comparison tests a range: `c - '1'` is at most 8 only for the
 * digits 1 to 9, because a smaller character wraps round to a large number. */
VECTOR_INLINE bytes is_at_most(bytes a, uint8_t most)
{
    return (bytes)(a <= most);
}

enum {
    LOWERCASE_BIT = 0x20, /* 'A' is 0x41, and 'a' is 0x61 */
    HALF_INDEX_OF_SECOND_SIDE = GN_PIN_INDEX(0, GN_SECOND, 0, 0) / 2,
};

/* Gives 0 for A or a, up to 25 for Z or z, and more for any other byte. */
VECTOR_INLINE bytes piece_types(bytes letters)
{
    return (letters | LOWERCASE_BIT) - 'a';
}

/* A Pin's index may need nine bits, but half of it fits a byte. This gives that half for the
 * plain piece of each letter: 6 * type + 3 * side + state. For 'c' it is 12 + 3 + GN_NORMAL. A +
 * adds 1 to it, and a - subtracts 1. The product is written as sums because AVX2 cannot multiply
 * bytes. */
VECTOR_INLINE bytes half_pin_indices(bytes letters)
{
    bytes type = piece_types(letters);
    bytes tripled = type + type + type;
    bytes is_lowercase = is_equal(letters & LOWERCASE_BIT, LOWERCASE_BIT);
    return tripled + tripled + (is_lowercase & HALF_INDEX_OF_SECOND_SIDE) + GN_NORMAL;
}

#endif
