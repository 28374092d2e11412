/* Counting layouts with AVX-512. */
#include "avx512.h"

#ifdef GN_HAS_AVX512

/* For each free placement of one ship, this counts the bits that its row of `compatible` shares
 * with the free placements of the other. A block of eight placements fills one vector, and its
 * byte of `own_free` is the mask that clears the counts of those that are taken. */
VECTOR_INLINE uint64_t count_pairs_of(const gn_pairs *given, int words)
{
    const gn_pairs pairs = *given;
    __m512i others[(GN_SHIP_PLACEMENTS_MAX + 63) / 64];
    for (int w = 0; w < words; w++) {
        others[w] = _mm512_set1_epi64((int64_t)pairs.other_free[w]);
    }
    __m512i total = _mm512_setzero_si512();
    const uint64_t *compatible = pairs.compatible;
    uint64_t *weights = pairs.weights;
    for (int block = 0; block < pairs.blocks;
         block++, compatible += pairs.stride, weights += GN_LANES) {
        __m512i found = _mm512_setzero_si512();
        for (ptrdiff_t w = 0; w < words; w++) {
            found += _mm512_popcnt_epi64(load(compatible + w * GN_LANES) & others[w]);
        }
        found = _mm512_maskz_mov_epi64(((const uint8_t *)pairs.own_free)[block], found);
        _mm512_storeu_si512(weights, load(weights) + found);
        total += found;
    }
    return (uint64_t)_mm512_reduce_add_epi64(total);
}

VECTOR_TARGET uint64_t gn_count_pairs_avx512(const gn_pairs *pairs)
{
    return GN_BY_WORDS(count_pairs_of, pairs);
}

#endif
