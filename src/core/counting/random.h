/* A small, fast source of random numbers: Sebastiano Vigna's SplitMix64. Any state is a seed. */
#ifndef GN_RANDOM_H
#define GN_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} gn_random;

static inline uint64_t gn_random_bits(gn_random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* A number below `count`, which is from 1 to 65,535. Each has its fair chance to within 2^-48. */
static inline int gn_random_choice(gn_random *random, int count)
{
    return (int)((gn_random_bits(random) >> 16) * (uint64_t)count >> 48);
}

/* A number below any `count` but 0. */
static inline uint64_t gn_random_below(gn_random *random, uint64_t count)
{
    uint64_t bits = gn_random_bits(random);
    while (bits >= UINT64_MAX / count * count) { /* which would favour the low numbers */
        bits = gn_random_bits(random);
    }
    return bits % count;
}

#endif
