/* What C11 has no word for, with a plain spelling for compilers that are not GCC or Clang. */
#ifndef GN_COMPILER_H
#define GN_COMPILER_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

#define GN_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define GN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GN_MAX(a, b) ((a) > (b) ? (a) : (b))

#ifdef __GNUC__
#define GN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define GN_ALWAYS_INLINE inline __attribute__((always_inline))
#define GN_NEVER_INLINE __attribute__((noinline))
#define GN_MUST_CHECK __attribute__((warn_unused_result))
#define GN_UNROLL_ALL _Pragma("GCC unroll 16")
#define GN_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define GN_LIKELY(condition) (condition)
#define GN_ALWAYS_INLINE inline
#define GN_NEVER_INLINE
#define GN_MUST_CHECK
#define GN_UNROLL_ALL
#define GN_PRINTF(string, first)
#endif

/* Asks for the memory that a loop will reach soon. The address need not exist. The processor's own
 * guesses come too late for loops whose every step is a long chain of loads. */
static inline void gn_prefetch_ahead(const void *address)
{
#ifdef __GNUC__
    __builtin_prefetch(
        (const void *)((uintptr_t)address + 4096)); // NOLINT(performance-no-int-to-ptr)
#else
    (void)address;
#endif
}

/* Adds to a counter that threads share, and returns what it held. It orders no other memory. */
static inline long gn_fetch_add(volatile long *counter, long amount)
{
#ifdef _MSC_VER
    return _InterlockedExchangeAdd(counter, amount);
#else
    return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
#endif
}

static inline bool gn_is_little_endian(void)
{
    const uint16_t one = 1;
    return *(const unsigned char *)&one;
}

static inline int gn_count_bits(uint64_t word)
{
    /* Compilers turn this into one instruction where there is one, and the builtin into a call
     * where there is none. */
    word -= (word >> 1) & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + ((word >> 2) & 0x3333333333333333U);
    return (int)((((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
}

/* The place of the lowest set bit of a word that has one. */
static inline int gn_lowest_bit(uint64_t word)
{
#ifdef __GNUC__
    return __builtin_ctzll(word);
#else
    return gn_count_bits(~word & (word - 1));
#endif
}

#endif
