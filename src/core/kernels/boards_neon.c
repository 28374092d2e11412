/* Boards with NEON: the loads, sums and shuffles that boards_vector.h asks for. */
#include "neon.h"

#ifdef GN_HAS_NEON

#include "boards_vector.h"
#include "shuffles.h"

/* The bytes from `at` on, and zeros past the end, of a text of at least 16. */
VECTOR_INLINE bytes load_text(gn_text text, size_t at)
{
    size_t start = GN_MIN(at, gn_size(text) - 16);
    return (bytes)vqtbl1q_u8(load(text.at + start), load(gn_shift_down + (at - start)));
}

/* For each byte of a vector, the one before it. */
VECTOR_INLINE bytes after(bytes before, bytes vector)
{
    return (bytes)vextq_u8((uint8x16_t)before, (uint8x16_t)vector, 15);
}

VECTOR_INLINE bytes last_of(bytes vector)
{
    return (bytes)vdupq_laneq_u8((uint8x16_t)vector, 15);
}

VECTOR_INLINE bytes running_sum(bytes start, bytes steps)
{
    const uint8x16_t zeros = vdupq_n_u8(0);
    uint8x16_t sums = (uint8x16_t)steps;
    sums = vaddq_u8(sums, vextq_u8(zeros, sums, 15));
    sums = vaddq_u8(sums, vextq_u8(zeros, sums, 14));
    sums = vaddq_u8(sums, vextq_u8(zeros, sums, 12));
    return start + (bytes)vaddq_u8(sums, vextq_u8(zeros, sums, 8));
}

/* The same for steps under 16, with sums that stay at 255. */
VECTOR_INLINE bytes saturating_sum(bytes start, bytes steps)
{
    return (bytes)vqaddq_u8((uint8x16_t)start, (uint8x16_t)running_sum((bytes){0}, steps));
}

VECTOR_INLINE uint32_t bits_of(bytes condition)
{
    const bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = (uint8x16_t)(condition & weights);
    return vaddvq_u16((uint16x8_t)vzip1q_u8(bits, vextq_u8(bits, bits, 8)));
}

/* Appends a piece for each bit of `wanted`, and scribbles on up to eight more. */
VECTOR_INLINE gn_placed *pack_pieces(gn_placed *out, bytes squares, bytes halves, uint32_t wanted)
{
    for (int group = 0; group < 2; group++, wanted >>= 8) {
        uint8x8_t places =
            vadd_u8(vcreate_u8(gn_set_places[wanted & 0xFF]), vdup_n_u8((uint8_t)(8 * group)));
        uint16x8x2_t pieces = {{vmovl_u8(vqtbl1_u8((uint8x16_t)squares, places)),
                                vshll_n_u8(vqtbl1_u8((uint8x16_t)halves, places), 1)}};
        vst2q_u16((uint16_t *)out, pieces);
        out += __builtin_popcount(wanted & 0xFF);
    }
    return out;
}

VECTOR_TARGET size_t gn_read_plain_board_neon(gn_text text, int width, bool has_promotions,
                                              gn_position *out)
{
    return read_plain_board(text, width, has_promotions, out);
}

#endif
