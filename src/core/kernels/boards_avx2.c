/* Boards with AVX2: the loads, sums and shuffles that boards_vector.h asks for. */
#include "avx2.h"

#ifdef GN_HAS_AVX2

#include "boards_vector.h"
#include "shuffles.h"

/* The bytes from `at` on, and zeros past the end, of a text of at least 16. */
VECTOR_INLINE bytes load_text(gn_text text, size_t at)
{
    size_t low = GN_MIN(at, gn_size(text) - 16);
    size_t high = GN_MIN(at + 16, gn_size(text) - 16);
    return (bytes)_mm256_shuffle_epi8(
        load_halves(text.at + low, text.at + high),
        load_halves(gn_shift_down + (at - low), gn_shift_down + (at + 16 - high)));
}

/* For each byte of a vector, the one before it. */
VECTOR_INLINE bytes after(bytes before, bytes vector)
{
    __m256i halves = _mm256_permute2x128_si256((__m256i)before, (__m256i)vector, 0x21);
    return (bytes)_mm256_alignr_epi8((__m256i)vector, halves, 15);
}

/* In each half, its last byte throughout. */
VECTOR_INLINE __m256i lasts_of(__m256i vector)
{
    return _mm256_shuffle_epi8(vector, _mm256_set1_epi8(15));
}

VECTOR_INLINE bytes last_of(bytes vector)
{
    return (bytes)_mm256_permute4x64_epi64(lasts_of((__m256i)vector), 0xFF);
}

/* The sum of each byte and those before it in its half. */
VECTOR_INLINE __m256i half_sums(__m256i sums)
{
    sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 1));
    sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 2));
    sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 4));
    return _mm256_add_epi8(sums, _mm256_slli_si256(sums, 8));
}

VECTOR_INLINE __m256i carry_to_high_half(__m256i sums)
{
    return _mm256_permute2x128_si256(lasts_of(sums), sums, 0x08);
}

VECTOR_INLINE bytes running_sum(bytes start, bytes steps)
{
    __m256i sums = half_sums((__m256i)steps);
    return start + (bytes)sums + (bytes)carry_to_high_half(sums);
}

/* The same for steps under 16, with sums that stay at 255. */
VECTOR_INLINE bytes saturating_sum(bytes start, bytes steps)
{
    __m256i sums = half_sums((__m256i)steps);
    return (bytes)_mm256_adds_epu8(_mm256_adds_epu8((__m256i)start, sums),
                                   carry_to_high_half(sums));
}

VECTOR_INLINE uint32_t bits_of(bytes condition)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)condition);
}

/* Appends a piece for each bit of `wanted`, and scribbles on up to eight more. */
VECTOR_INLINE gn_placed *pack_pieces(gn_placed *out, bytes squares, bytes halves, uint32_t wanted)
{
    const uint64_t upper = 0x0808080808080808;
    __m256i places = _mm256_set_epi64x((int64_t)(gn_set_places[wanted >> 24] + upper),
                                       (int64_t)gn_set_places[wanted >> 16 & 0xFF],
                                       (int64_t)(gn_set_places[wanted >> 8 & 0xFF] + upper),
                                       (int64_t)gn_set_places[wanted & 0xFF]);
    __m256i a = _mm256_shuffle_epi8((__m256i)squares, places);
    __m256i b = _mm256_shuffle_epi8((__m256i)halves, places);
    __m256i pairs[] = {_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)};
    for (int group = 0; group < 4; group++) {
        __m128i narrow = group < 2 ? _mm256_castsi256_si128(pairs[group])
                                   : _mm256_extracti128_si256(pairs[group - 2], 1);
        __m256i wide =
            _mm256_mullo_epi16(_mm256_cvtepu8_epi16(narrow), _mm256_set1_epi32(0x00020001));
        _mm256_storeu_si256(
            (__m256i *)(out + __builtin_popcount(_bzhi_u32(wanted, 8 * (unsigned)group))), wide);
    }
    return out + __builtin_popcount(wanted);
}

VECTOR_TARGET size_t gn_read_plain_board_avx2(gn_text text, int width, bool has_promotions,
                                              gn_position *out)
{
    return read_plain_board(text, width, has_promotions, out);
}

#endif
