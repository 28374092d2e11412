/* Ordinary chess boards with NEON: the steps that chess_vector.h asks for. */
#include "neon.h"

#ifdef GN_HAS_NEON

/* A different bit for each of eight bytes, where the mask is set. Adding neighbours three times
 * then gathers each eight into one byte. */
VECTOR_INLINE uint8x16_t weighted(bytes mask)
{
    return (uint8x16_t)(mask & (bytes){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
}

VECTOR_INLINE uint32_t find_slashes(const char *at)
{
    uint8x16_t sums = vpaddq_u8(weighted(is_equal((bytes)load(at), '/')),
                                weighted(is_equal((bytes)load(at + 16), '/')));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32((uint32x4_t)vpaddq_u8(sums, sums), 0);
}

VECTOR_INLINE bool has_unusual_byte(const char *at)
{
    bytes found = {0};
    for (size_t i = 0; i < 2; i++) {
        bytes text = (bytes)load(at + 16 * i);
        found |= is_equal(text, 'v') | is_equal(text, '|') | is_equal(text, '+');
    }
    return vmaxvq_u32((uint32x4_t)found) != 0;
}

VECTOR_INLINE bytes repeat(const uint8_t table[16])
{
    return (bytes)load(table);
}

VECTOR_INLINE bytes shuffle(bytes table, bytes indices)
{
    return (bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices);
}

VECTOR_INLINE bytes subtract_or_zero(bytes a, bytes b)
{
    return (bytes)vqsubq_u8((uint8x16_t)a, (uint8x16_t)b);
}

VECTOR_INLINE bytes sum_words(bytes items)
{
    return (bytes)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8((uint8x16_t)items)));
}

VECTOR_INLINE bytes zip_low(bytes a, bytes b)
{
    return (bytes)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b);
}

VECTOR_INLINE bytes zip_high(bytes a, bytes b)
{
    return (bytes)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b);
}

/* Only the top bit of each byte counts. */
VECTOR_INLINE uint64_t bits_of_board(const bytes *masks)
{
    uint8x16_t bits[4];
    for (size_t i = 0; i < 4; i++) {
        bits[i] = weighted((bytes)vcltzq_s8((int8x16_t)masks[i]));
    }
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(bits[0], bits[1]), vpaddq_u8(bits[2], bits[3]));
    return vgetq_lane_u64((uint64x2_t)vpaddq_u8(sums, sums), 0);
}

VECTOR_INLINE void store_less_one(int16_t *out, bytes items)
{
    vst1q_s16(out, (int16x8_t)vsubl_u8(vget_low_u8((uint8x16_t)items), vdup_n_u8(1)));
    vst1q_s16(out + 8, (int16x8_t)vsubl_high_u8((uint8x16_t)items, vdupq_n_u8(1)));
}

#include "chess_split.h"
#include "chess_vector.h"

const gn_chess_kernel gn_chess_neon = CHESS_KERNEL;

#endif
