/* A set of up to 128 indices, kept in two words. Bit `index` is set if the value with that index is
 * a member. */
#ifndef GN_BITS_H
#define GN_BITS_H

#include <assert.h>
#include <string.h>

#include "compiler.h"

enum {
    GN_BITS_MAX = 128
};

typedef struct {
    uint64_t low;
    uint64_t high;
} gn_bits;

static inline gn_bits gn_or(gn_bits a, gn_bits b)
{
    return (gn_bits){a.low | b.low, a.high | b.high};
}

static inline gn_bits gn_and(gn_bits a, gn_bits b)
{
    return (gn_bits){a.low & b.low, a.high & b.high};
}

static inline gn_bits gn_xor(gn_bits a, gn_bits b)
{
    return (gn_bits){a.low ^ b.low, a.high ^ b.high};
}

static inline gn_bits gn_minus(gn_bits a, gn_bits b)
{
    return (gn_bits){a.low & ~b.low, a.high & ~b.high};
}

static inline bool gn_any(gn_bits bits)
{
    return (bits.low | bits.high) != 0;
}

static inline bool gn_equal(gn_bits a, gn_bits b)
{
    return !gn_any(gn_xor(a, b));
}

static inline int gn_count(gn_bits bits)
{
    return gn_count_bits(bits.low) + gn_count_bits(bits.high);
}

/* Adds `distance`, which may be negative, to every index. Indices that leave the range are lost. */
static inline gn_bits gn_shift_bits(gn_bits bits, int distance)
{
    assert(-GN_BITS_MAX < distance && distance < GN_BITS_MAX);
    if (distance >= 64) {
        return (gn_bits){0, bits.low << (distance - 64)};
    }
    if (distance > 0) {
        return (gn_bits){bits.low << distance, bits.high << distance | bits.low >> (64 - distance)};
    }
    if (distance <= -64) {
        return (gn_bits){bits.high >> (-distance - 64), 0};
    }
    if (distance < 0) {
        return (gn_bits){bits.low >> -distance | bits.high << (64 + distance),
                         bits.high >> -distance};
    }
    return bits;
}

/* Returns the set whose only member is `index`. */
static inline gn_bits gn_single_bit(int index)
{
    assert(0 <= index && index < GN_BITS_MAX);
    uint64_t bit = (uint64_t)1 << index % 64;
    return index < 64 ? (gn_bits){bit, 0} : (gn_bits){0, bit};
}

static inline bool gn_has(gn_bits bits, int index)
{
    return gn_any(gn_and(bits, gn_single_bit(index)));
}

/* Returns the set of all indices below `count`. */
static inline gn_bits gn_bits_below(int count)
{
    gn_bits next = gn_single_bit(count);
    return (gn_bits){next.low - 1, next.high ? next.high - 1 : 0};
}

/* Removes the lowest index from the set and returns it. The set must not be empty. */
static inline int gn_pop_lowest(gn_bits *bits)
{
    assert(gn_any(*bits));
    if (bits->low) {
        int index = gn_lowest_bit(bits->low);
        bits->low &= bits->low - 1;
        return index;
    }
    int index = 64 + gn_lowest_bit(bits->high);
    bits->high &= bits->high - 1;
    return index;
}

/* Writes a byte of 0 or 1 for each index below `count`. */
static inline void gn_write_mask(gn_bits bits, int count, char *out)
{
    memset(out, 0, (size_t)count);
    while (gn_any(bits)) {
        out[gn_pop_lowest(&bits)] = 1;
    }
}

#endif
