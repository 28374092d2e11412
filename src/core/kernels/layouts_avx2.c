/* Counting layouts with AVX2. */
#include "avx2.h"

#ifdef GN_HAS_AVX2

#include "layouts_vector.h"

/* For each free placement of one ship, this counts the bits that its row of `compatible` shares
 * with the free placements of the other. AVX2 cannot count bits, so a shuffle looks up the count
 * for each half of a byte: 0xB4 has bit_counts[0xB] + bit_counts[0x4] = 3 + 1. A block of eight
 * placements takes two vectors. */
VECTOR_INLINE uint64_t count_pairs_of(const gn_pairs *given, int words)
{
    const gn_pairs pairs = *given;
    const uint64_t low_nibbles = 0x0F0F0F0F0F0F0F0F;
    const __m256i zero = _mm256_setzero_si256();
    const __m256i bit_counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i others[(GN_SHIP_PLACEMENTS_MAX + 63) / 64][2];
    for (int w = 0; w < words; w++) {
        for (int half = 0; half < 2; half++) {
            others[w][half] =
                _mm256_set1_epi64x((int64_t)(pairs.other_free[w] >> 4 * half & low_nibbles));
        }
    }
    __m256i total = zero;
    for (int block = 0; block < pairs.blocks; block++) {
        const __m256i *compatible = (const void *)(pairs.compatible + (size_t)block * pairs.stride);
        __m256i *weights = (void *)(pairs.weights + (ptrdiff_t)block * GN_LANES);
        __m256i own = _mm256_set1_epi8(((const char *)pairs.own_free)[block]);
        GN_UNROLL_ALL
        for (int part = 0; part < 2; part++) {
            __m256i sums = zero;
            for (int w = 0; w < words; w++) {
                __m256i row = _mm256_loadu_si256(&compatible[2 * w + part]);
                bytes low = bit_and(row, others[w][0]);
                bytes high = bit_and(shift_words_right(row, 4), others[w][1]);
                sums = add_bytes(sums, add_bytes(_mm256_shuffle_epi8(bit_counts, low),
                                                 _mm256_shuffle_epi8(bit_counts, high)));
            }
            /* Each lane tests its own bit of `own`. Then sad_epu8 adds up the bytes of each lane.
             */
            __m256i is_taken = _mm256_cmpeq_epi64(
                bit_and(own, shift_words_left(_mm256_setr_epi64x(1, 2, 4, 8), 4 * part)), zero);
            __m256i found = _mm256_andnot_si256(is_taken, _mm256_sad_epu8(sums, zero));
            _mm256_storeu_si256(weights + part, add_words(load(weights + part), found));
            total = add_words(total, found);
        }
    }
    uint64_t totals[4];
    memcpy(totals, &total, sizeof totals);
    return totals[0] + totals[1] + totals[2] + totals[3];
}

VECTOR_TARGET uint64_t gn_count_pairs_avx2(const gn_pairs *pairs)
{
    return GN_BY_WORDS(count_pairs_of, pairs);
}

VECTOR_TARGET uint64_t gn_count_trios_avx2(const gn_trio *trio)
{
    return count_trios(trio);
}

#endif
