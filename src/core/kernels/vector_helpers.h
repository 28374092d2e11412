/* Helpers for the code that the instruction sets share.
 *
 * That code calls a function for every operation, because MSVC has no operators for vectors. The
 * functions are in avx2.h for AVX2, and in vector_operators.h for the others. There is one type,
 * `vector`, and a function's name says whether it takes that as bytes, as 32-bit lanes or as 64-bit
 * words.
 *
 * A comparison gives a mask: an element has all its bits set where the comparison holds, and is 0
 * elsewhere. As a number that is -1, so subtracting a mask adds 1 wherever it holds. */
#ifndef GN_VECTOR_HELPERS_H
#define GN_VECTOR_HELPERS_H

#include "core/tokens/pin.h"

/* These two names only say how a vector is used. */
typedef vector bytes;
typedef vector lanes;

enum {
    LANES = VECTOR_SIZE / 4 /* how many 32-bit lanes a vector has */
};

VECTOR_INLINE vector zeros(void)
{
    return same_bytes(0);
}

VECTOR_INLINE vector bit_and3(vector a, vector b, vector c)
{
    return bit_and(bit_and(a, b), c);
}

VECTOR_INLINE vector bit_or3(vector a, vector b, vector c)
{
    return bit_or(bit_or(a, b), c);
}

/* These four combine each byte with the same number. */

VECTOR_INLINE bytes plus(bytes a, uint8_t n)
{
    return add_bytes(a, same_bytes(n));
}

VECTOR_INLINE bytes minus(bytes a, uint8_t n)
{
    return subtract_bytes(a, same_bytes(n));
}

/* Of a mask, this gives `bits` where it holds, and 0 elsewhere. */
VECTOR_INLINE bytes only_bits(bytes a, uint8_t bits)
{
    return bit_and(a, same_bytes(bits));
}

VECTOR_INLINE bytes is_equal(bytes a, uint8_t n)
{
    return equal_bytes(a, same_bytes(n));
}

enum {
    LOWERCASE_BIT = 0x20, /* 'A' is 0x41, and 'a' is 0x61 */
    HALF_INDEX_OF_SECOND_SIDE = GN_PIN_INDEX(0, GN_SECOND, 0, 0) / 2,
};

/* Gives 0 for A or a, up to 25 for Z or z, and more for any other byte. */
VECTOR_INLINE bytes piece_types(bytes letters)
{
    return minus(bit_or(letters, same_bytes(LOWERCASE_BIT)), 'a');
}

/* A Pin's index may need nine bits, but half of it fits a byte. This gives that half for the
 * plain piece of each letter: 6 * type + 3 * side + state. For 'c' it is 12 + 3 + GN_NORMAL. A +
 * adds 1 to it, and a - subtracts 1. The product is written as sums because AVX2 cannot multiply
 * bytes. */
VECTOR_INLINE bytes half_pin_indices(bytes letters)
{
    bytes type = piece_types(letters);
    bytes tripled = add_bytes(add_bytes(type, type), type);
    bytes is_lowercase = is_equal(only_bits(letters, LOWERCASE_BIT), LOWERCASE_BIT);
    bytes side = only_bits(is_lowercase, HALF_INDEX_OF_SECOND_SIDE);
    return add_bytes(add_bytes(tripled, tripled), plus(side, GN_NORMAL));
}

#endif
