/* The lexer's index with NEON. */
#include "neon.h"

#ifdef GN_HAS_NEON

#include "lexer_rules.h"

/* Byte 4i + k is in lane i of part k, which makes the bits cheap to gather. */
typedef uint8x16x4_t block;

VECTOR_INLINE size_t lowest_bit_or_any(uint64_t bits)
{
    return (size_t)gn_lowest_bit(bits | (uint64_t)1 << 63);
}

VECTOR_INLINE block load_block(const char *at)
{
    return vld4q_u8((const uint8_t *)at);
}

/* Each byte must be 0 or 0xFF. Shifting inserts the four bits of a lane into both of its halves,
 * and narrowing then joins the halves of two lanes. */
VECTOR_INLINE uint64_t bits_of(block flags)
{
    uint8x16_t low = vsriq_n_u8(flags.val[1], flags.val[0], 1);
    uint8x16_t high = vsriq_n_u8(flags.val[3], flags.val[2], 1);
    uint8x16_t four = vsriq_n_u8(high, low, 2);
    uint8x8_t bits = vshrn_n_u16(vreinterpretq_u16_u8(vsriq_n_u8(four, four, 4)), 4);
    return vget_lane_u64(vreinterpret_u64_u8(bits), 0);
}

VECTOR_INLINE uint64_t bytes_equal(block chunk, char c)
{
    GN_UNROLL_ALL
    for (int k = 0; k < 4; k++) {
        chunk.val[k] = vceqq_u8(chunk.val[k], vdupq_n_u8((uint8_t)c));
    }
    return bits_of(chunk);
}

VECTOR_INLINE uint64_t bytes_between(block chunk, uint8_t least, uint8_t most)
{
    GN_UNROLL_ALL
    for (int k = 0; k < 4; k++) {
        chunk.val[k] = vcleq_u8(vsubq_u8(chunk.val[k], vdupq_n_u8(least)),
                                vdupq_n_u8((uint8_t)(most - least)));
    }
    return bits_of(chunk);
}

VECTOR_INLINE uint64_t bytes_among(block chunk, const char table[16])
{
    GN_UNROLL_ALL
    for (int k = 0; k < 4; k++) {
        uint8x16_t entries = vqtbl1q_u8(load(table), vandq_u8(chunk.val[k], vdupq_n_u8(15)));
        chunk.val[k] = vceqq_u8(chunk.val[k], entries);
    }
    return bits_of(chunk);
}

VECTOR_INLINE uint8x16_t rules_of(uint8x16_t part, const uint8_t tables[2][16])
{
    return vandq_u8(vqtbl1q_u8(load(tables[0]), vshrq_n_u8(part, 4)),
                    vqtbl1q_u8(load(tables[1]), vandq_u8(part, vdupq_n_u8(15))));
}

VECTOR_INLINE uint64_t unusual_pairs(block chunk, block next)
{
    GN_UNROLL_ALL
    for (int k = 0; k < 4; k++) {
        chunk.val[k] =
            vtstq_u8(rules_of(chunk.val[k], pair_rules), rules_of(next.val[k], pair_rules + 2));
    }
    return bits_of(chunk);
}

#include "lexer_vector.h"

const gn_lexer_kernel gn_lexer_neon = GN_LEXER_KERNEL;

#endif
