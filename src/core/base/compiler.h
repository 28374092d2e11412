/* Compiler hints, atomics and bit operations that standard C11 lacks. Each has a fallback for
 * compilers other than GCC and Clang. */
#ifndef GN_COMPILER_H
#define GN_COMPILER_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define GN_X86_64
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
#ifdef _MSC_VER
#define GN_ALWAYS_INLINE __forceinline
#define GN_NEVER_INLINE __declspec(noinline)
#else
#define GN_ALWAYS_INLINE inline
#define GN_NEVER_INLINE
#endif
#define GN_MUST_CHECK
#define GN_UNROLL_ALL
#define GN_PRINTF(string, first)
#endif

/* Prefetches the memory 4 kB after `address`, which need not be valid. The hardware prefetcher
 * comes too late for loops in which every step is a long chain of loads. */
static inline void gn_prefetch_ahead(const void *address)
{
#ifdef __GNUC__
    __builtin_prefetch(
        (const void *)((uintptr_t)address + 4096)); // NOLINT(performance-no-int-to-ptr)
#elif defined(_MSC_VER) && defined(GN_X86_64)
    _mm_prefetch((const char *)((uintptr_t)address + 4096), _MM_HINT_T0);
#else
    (void)address;
#endif
}

/* Atomically adds to a counter that threads share, and returns its previous value. The memory order
 * is relaxed. */
static inline long gn_fetch_add(volatile long *counter, long amount)
{
#ifdef _MSC_VER
    return _InterlockedExchangeAdd(counter, amount);
#else
    return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
#endif
}

/* Atomically sets bits in a byte that threads share. The memory order is relaxed. */
static inline void gn_atomic_or(volatile char *byte, char bits)
{
#ifdef _MSC_VER
    _InterlockedOr8(byte, bits);
#else
    __atomic_fetch_or(byte, bits, __ATOMIC_RELAXED);
#endif
}

/* A thread that loads the stored value also sees all that the storing thread wrote before it. */
static inline void gn_store_release(volatile long *shared, long value)
{
#ifdef _MSC_VER
    _InterlockedExchange(shared, value);
#else
    __atomic_store_n(shared, value, __ATOMIC_RELEASE);
#endif
}

static inline long gn_load_acquire(volatile long *shared)
{
#ifdef _MSC_VER
    return _InterlockedOr(shared, 0);
#else
    return __atomic_load_n(shared, __ATOMIC_ACQUIRE);
#endif
}

/* MinGW's own isnan gives a warning about conversion for every double. */
static inline bool gn_is_nan(double number)
{
    return number != number;
}

static inline bool gn_is_little_endian(void)
{
    const uint16_t one = 1;
    return *(const unsigned char *)&one;
}

/* Eight bytes as a number whose lowest byte is the first, on any processor. */
static inline uint64_t gn_load_little_endian(const void *bytes)
{
    uint64_t word = 0;
    if (gn_is_little_endian()) {
        memcpy(&word, bytes, sizeof word);
        return word;
    }
    for (int i = 0; i < 8; i++) {
        word |= (uint64_t)((const uint8_t *)bytes)[i] << 8 * i;
    }
    return word;
}

static inline void gn_store_little_endian(void *bytes, uint64_t word)
{
    word = gn_load_little_endian(&word); /* which reverses the bytes where that is needed */
    memcpy(bytes, &word, sizeof word);
}

static inline bool gn_has_several_bits(uint64_t word)
{
    return (word & (word - 1)) != 0;
}

static inline int gn_count_bits(uint64_t word)
{
    /* Compilers turn this into a popcount instruction where the target has one. The builtin is not
     * used, because it becomes a function call where the target has none. */
    word -= (word >> 1) & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + ((word >> 2) & 0x3333333333333333U);
    return (int)((((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
}

/* Returns the index of the lowest set bit. The word must not be zero. */
static inline int gn_lowest_bit(uint64_t word)
{
#ifdef __GNUC__
    return __builtin_ctzll(word);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long index;
    _BitScanForward64(&index, word);
    return (int)index;
#else
    return gn_count_bits(~word & (word - 1));
#endif
}

/* The word must not be 0. */
static inline int gn_highest_bit(uint64_t word)
{
#ifdef __GNUC__
    return 63 ^ __builtin_clzll(word);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long index;
    _BitScanReverse64(&index, word);
    return (int)index;
#else
    while (gn_has_several_bits(word)) {
        word &= word - 1;
    }
    return gn_lowest_bit(word);
#endif
}

#endif
