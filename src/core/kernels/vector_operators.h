/* The operations on vectors that avx2.h describes, written with the operators of GCC and Clang. A
 * file defines VECTOR_SIZE, in bytes, and VECTOR_INLINE before it includes this one. There are no
 * operators for min_bytes and max_bytes, so it defines those itself. */
#ifndef GN_VECTOR_OPERATORS_H
#define GN_VECTOR_OPERATORS_H

#include <stdint.h>

typedef uint8_t vector __attribute__((vector_size(VECTOR_SIZE)));
typedef uint32_t as_lanes __attribute__((vector_size(VECTOR_SIZE)));
typedef uint64_t as_words __attribute__((vector_size(VECTOR_SIZE)));

VECTOR_INLINE vector same_bytes(uint8_t n)
{
    return (vector){0} + n;
}

VECTOR_INLINE vector same_lanes(uint32_t n)
{
    return (vector)((as_lanes){0} + n);
}

VECTOR_INLINE vector same_words(uint64_t n)
{
    return (vector)((as_words){0} + n);
}

VECTOR_INLINE vector bit_and(vector a, vector b)
{
    return a & b;
}

VECTOR_INLINE vector bit_or(vector a, vector b)
{
    return a | b;
}

VECTOR_INLINE vector bit_xor(vector a, vector b)
{
    return a ^ b;
}

VECTOR_INLINE vector bit_and_not(vector a, vector b)
{
    return a & ~b;
}

VECTOR_INLINE vector blend(vector mask, vector yes, vector no)
{
    return (mask & yes) | (~mask & no);
}

VECTOR_INLINE vector add_bytes(vector a, vector b)
{
    return a + b;
}

VECTOR_INLINE vector subtract_bytes(vector a, vector b)
{
    return a - b;
}

VECTOR_INLINE vector equal_bytes(vector a, vector b)
{
    return (vector)(a == b);
}

VECTOR_INLINE vector is_at_most(vector a, uint8_t most)
{
    return (vector)(a <= most);
}

VECTOR_INLINE vector add_lanes(vector a, vector b)
{
    return (vector)((as_lanes)a + (as_lanes)b);
}

VECTOR_INLINE vector subtract_lanes(vector a, vector b)
{
    return (vector)((as_lanes)a - (as_lanes)b);
}

VECTOR_INLINE vector multiply_lanes(vector a, vector b)
{
    return (vector)((as_lanes)a * (as_lanes)b);
}

VECTOR_INLINE vector equal_lanes(vector a, vector b)
{
    return (vector)((as_lanes)a == (as_lanes)b);
}

VECTOR_INLINE vector shift_lanes_left(vector a, int bits)
{
    return (vector)((as_lanes)a << bits);
}

VECTOR_INLINE vector shift_lanes_right(vector a, int bits)
{
    return (vector)((as_lanes)a >> bits);
}

VECTOR_INLINE vector add_words(vector a, vector b)
{
    return (vector)((as_words)a + (as_words)b);
}

VECTOR_INLINE vector subtract_words(vector a, vector b)
{
    return (vector)((as_words)a - (as_words)b);
}

VECTOR_INLINE vector shift_words_left(vector a, int bits)
{
    return (vector)((as_words)a << bits);
}

VECTOR_INLINE vector shift_words_right(vector a, int bits)
{
    return (vector)((as_words)a >> bits);
}

VECTOR_INLINE int count_bits(uint64_t word)
{
    return __builtin_popcountll(word);
}

#endif
