/* Counting layouts with NEON. */
#include "neon.h"

#ifdef GN_HAS_NEON

#include "layouts_vector.h"

/* For each free placement of one ship, this counts the bits that its row of `compatible` shares
 * with the free placements of the other. A vector holds two placements. Bits are counted in each
 * byte, and three pairwise additions make one count for each placement. */
VECTOR_INLINE uint64_t count_pairs_of(const gn_pairs *given, int words)
{
    const gn_pairs pairs = *given;
    uint64x2_t total = vdupq_n_u64(0);
    for (int block = 0; block < pairs.blocks; block++) {
        const uint64_t *compatible = pairs.compatible + (size_t)block * pairs.stride;
        uint64_t *weights = pairs.weights + (ptrdiff_t)block * GN_LANES;
        uint64x2_t own = vdupq_n_u64(gn_free_in_block(&pairs, block));
        GN_UNROLL_ALL
        for (int lane = 0; lane < GN_LANES; lane += 2) {
            uint8x16_t sums = vdupq_n_u8(0);
            for (int w = 0; w < words; w++) {
                uint64x2_t beside = vld1q_u64(&compatible[w * GN_LANES + lane]) &
                                    vld1q_dup_u64(&pairs.other_free[w]);
                sums += vcntq_u8(vreinterpretq_u8_u64(beside));
            }
            uint64x2_t found = vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(sums))) &
                               vtstq_u64(own, (uint64x2_t){1U << lane, 2U << lane});
            vst1q_u64(weights + lane, vld1q_u64(weights + lane) + found);
            total += found;
        }
    }
    return vaddvq_u64(total);
}

VECTOR_TARGET uint64_t gn_count_pairs_neon(const gn_pairs *pairs)
{
    return GN_BY_WORDS(count_pairs_of, pairs);
}

VECTOR_TARGET uint64_t gn_count_trios_neon(const gn_trio *trio)
{
    return count_trios(trio);
}

#endif
