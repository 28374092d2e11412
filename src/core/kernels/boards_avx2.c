/* Boards with AVX2: the loads, sums and shuffles that boards_vector.h asks for. */
#include "avx2.h"

#ifdef GN_HAS_AVX2

#include "boards_vector.h"
#include "shuffles.h"

/* Selectors for _mm256_permute2x128_si256(a, b), which name the result's low half and then its high
 * half, and one for _mm256_permute4x64_epi64. */
enum {
    HIGH_OF_A_THEN_LOW_OF_B = 0x21,
    ZERO_THEN_LOW_OF_A = 0x08,
    LAST_WORD_EVERYWHERE = 0xFF,
};

/* A load that would pass the end of the text starts earlier, and a shuffle moves its bytes down.
 * In a text of 20 bytes, the half for bytes 16 to 31 loads bytes 4 to 19 and moves them down by
 * 12. */
VECTOR_INLINE bytes load_text(gn_text text, size_t at)
{
    size_t low = GN_MIN(at, gn_size(text) - 16);
    size_t high = GN_MIN(at + 16, gn_size(text) - 16);
    return _mm256_shuffle_epi8(
        load_halves(text.at + low, text.at + high),
        load_halves(gn_shift_down + (at - low), gn_shift_down + (at + 16 - high)));
}

/* AVX2 shifts bytes only within each half of a vector. So each half is first paired with the
 * half that comes before it, and takes its first byte from there. */
VECTOR_INLINE bytes previous_bytes(bytes before, bytes items)
{
    __m256i halves = _mm256_permute2x128_si256(before, items, HIGH_OF_A_THEN_LOW_OF_B);
    return _mm256_alignr_epi8(items, halves, 15);
}

/* Fills each half with its own last byte. */
VECTOR_INLINE __m256i broadcast_last_in_halves(__m256i items)
{
    return _mm256_shuffle_epi8(items, _mm256_set1_epi8(15));
}

VECTOR_INLINE bytes broadcast_last(bytes items)
{
    return _mm256_permute4x64_epi64(broadcast_last_in_halves(items), LAST_WORD_EVERYWHERE);
}

/* Makes running sums within each half, by adding copies that are shifted by 1, 2, 4 and 8 bytes:
 *
 *     steps            1 2 1 3
 *     shifted by 1     1 3 3 4    each is now the sum of two steps
 *     shifted by 2     1 3 4 7    and now of four
 */
VECTOR_INLINE __m256i half_sums(__m256i sums)
{
    sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 1));
    sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 2));
    sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 4));
    return _mm256_add_epi8(sums, _mm256_slli_si256(sums, 8));
}

/* Gives what the high half's sums still lack, which is the total of the low half. */
VECTOR_INLINE __m256i carry_to_high_half(__m256i sums)
{
    return _mm256_permute2x128_si256(broadcast_last_in_halves(sums), sums, ZERO_THEN_LOW_OF_A);
}

VECTOR_INLINE bytes running_sum(bytes start, bytes steps)
{
    __m256i sums = half_sums(steps);
    return add_bytes(add_bytes(start, sums), carry_to_high_half(sums));
}

VECTOR_INLINE bytes saturating_sum(bytes start, bytes steps)
{
    __m256i sums = half_sums(steps);
    return _mm256_adds_epu8(_mm256_adds_epu8(start, sums), carry_to_high_half(sums));
}

VECTOR_INLINE uint32_t to_bitmask(bytes condition)
{
    return (uint32_t)_mm256_movemask_epi8(condition);
}

/* AVX2 cannot compress bytes, so each group of eight is packed by a shuffle from a table. If
 * `wanted` is 00100101 for a group, the table gives the places 0, 2 and 5. Each group is then
 * stored where the pieces of the groups before it end. */
VECTOR_INLINE gn_placed *pack_pieces(gn_placed *out, bytes squares, bytes halves, uint32_t wanted)
{
    const uint64_t second_group =
        0x0808080808080808;                  /* adds 8 to each place, for a half's second group */
    const int double_the_code = 2 << 16 | 1; /* multiplies a square by 1, and a half index by 2 */
    __m256i places = _mm256_set_epi64x((int64_t)(gn_set_places[wanted >> 24] + second_group),
                                       (int64_t)gn_set_places[wanted >> 16 & 0xFF],
                                       (int64_t)(gn_set_places[wanted >> 8 & 0xFF] + second_group),
                                       (int64_t)gn_set_places[wanted & 0xFF]);
    __m256i a = _mm256_shuffle_epi8(squares, places);
    __m256i b = _mm256_shuffle_epi8(halves, places);
    __m256i pairs[] = {_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)};
    for (int group = 0; group < 4; group++) {
        __m128i narrow = group < 2 ? _mm256_castsi256_si128(pairs[group])
                                   : _mm256_extracti128_si256(pairs[group - 2], 1);
        __m256i wide =
            _mm256_mullo_epi16(_mm256_cvtepu8_epi16(narrow), _mm256_set1_epi32(double_the_code));
        _mm256_storeu_si256((__m256i *)(out + count_bits(_bzhi_u32(wanted, 8 * (unsigned)group))),
                            wide);
    }
    return out + count_bits(wanted);
}

VECTOR_TARGET size_t gn_read_plain_board_avx2(gn_text text, int width, bool has_promotions,
                                              gn_position *out)
{
    return read_plain_board(text, width, has_promotions, out);
}

#endif
