/* Boards with NEON: the loads, sums and shuffles that boards_vector.h asks for. */
#include "neon.h"

#ifdef GN_HAS_NEON

#include "boards_vector.h"
#include "shuffles.h"

/* A load that would pass the end of the text starts earlier, and a shuffle moves its bytes down.
 * In a text of 20 bytes, the load for bytes 16 to 31 takes bytes 4 to 19 and moves them down by
 * 12. */
VECTOR_INLINE bytes load_text(gn_text text, size_t at)
{
    size_t start = GN_MIN(at, gn_size(text) - 16);
    return (bytes)vqtbl1q_u8(load(text.at + start), load(gn_shift_down + (at - start)));
}

VECTOR_INLINE bytes previous_bytes(bytes before, bytes items)
{
    return (bytes)vextq_u8((uint8x16_t)before, (uint8x16_t)items, 15);
}

VECTOR_INLINE bytes broadcast_last(bytes items)
{
    return (bytes)vdupq_laneq_u8((uint8x16_t)items, 15);
}

/* Adds copies that are shifted by 1, 2, 4 and 8 bytes: 1 2 1 3 becomes 1 3 3 4, and then 1 3 4
 * 7. */
VECTOR_INLINE bytes running_sum(bytes start, bytes steps)
{
    const uint8x16_t none = vdupq_n_u8(0);
    uint8x16_t sums = (uint8x16_t)steps;
    sums = vaddq_u8(sums, vextq_u8(none, sums, 15));
    sums = vaddq_u8(sums, vextq_u8(none, sums, 14));
    sums = vaddq_u8(sums, vextq_u8(none, sums, 12));
    return start + (bytes)vaddq_u8(sums, vextq_u8(none, sums, 8));
}

VECTOR_INLINE bytes saturating_sum(bytes start, bytes steps)
{
    return (bytes)vqaddq_u8((uint8x16_t)start, (uint8x16_t)running_sum((bytes){0}, steps));
}

/* NEON has no instruction for this. Each byte keeps only its own bit, and the two halves are
 * interleaved into 16-bit numbers, whose sum is the answer. Bytes 0, 2 and 9 give 1 + 4 + 2 *
 * 256. */
VECTOR_INLINE uint32_t to_bitmask(bytes condition)
{
    const bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = (uint8x16_t)(condition & weights);
    return vaddvq_u16((uint16x8_t)vzip1q_u8(bits, vextq_u8(bits, bits, 8)));
}

/* Each group of eight bytes is packed by a shuffle from a table. If `wanted` is 00100101 for a
 * group, the table gives the places 0, 2 and 5. The shift by 1 makes a whole index of each half. */
VECTOR_INLINE gn_placed *pack_pieces(gn_placed *out, bytes squares, bytes halves, uint32_t wanted)
{
    for (int group = 0; group < 2; group++, wanted >>= 8) {
        uint8x8_t places =
            vadd_u8(vcreate_u8(gn_set_places[wanted & 0xFF]), vdup_n_u8((uint8_t)(8 * group)));
        uint16x8x2_t pieces = {{vmovl_u8(vqtbl1_u8((uint8x16_t)squares, places)),
                                vshll_n_u8(vqtbl1_u8((uint8x16_t)halves, places), 1)}};
        vst2q_u16((uint16_t *)out, pieces);
        out += count_bits(wanted & 0xFF);
    }
    return out;
}

VECTOR_TARGET size_t gn_read_plain_board_neon(gn_text text, int width, bool has_promotions,
                                              gn_position *out)
{
    return read_plain_board(text, width, has_promotions, out);
}

#endif
