/* Tokens with AVX2: the loads and shuffles that tokens_vector.h asks for. */
#include "avx2.h"

#ifdef GN_HAS_AVX2

#include "tokens_vector.h"

/* Selectors for shuffles of four elements. _MM_SHUFFLE lists the places from the last to the first.
 */
enum {
    EVEN_LANES = _MM_SHUFFLE(2, 0, 2, 0), /* the low halves of 64-bit numbers */
    ODD_LANES = _MM_SHUFFLE(3, 1, 3, 1),  /* their high halves */
    FIRST_WORD_TWICE = _MM_SHUFFLE(1, 0, 1, 0),
    SWAP_MIDDLE_WORDS = _MM_SHUFFLE(3, 1, 2, 0),
};

/* In each half, these give the even or the odd lanes of `a`, and then those of `b`. */
VECTOR_INLINE lanes even_lanes(lanes a, lanes b)
{
    return _mm256_castps_si256(
        _mm256_shuffle_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b), EVEN_LANES));
}

VECTOR_INLINE lanes odd_lanes(lanes a, lanes b)
{
    return _mm256_castps_si256(
        _mm256_shuffle_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b), ODD_LANES));
}

VECTOR_INLINE lanes load_offsets(const char *at, size_t width)
{
    if (width == 4) {
        return load(at);
    }
    return _mm256_permute4x64_epi64(even_lanes(load(at), load(at + 32)), SWAP_MIDDLE_WORDS);
}

/* Gives where each row ends, counted from the start of its group of four. The offsets 20, 21,
 * 23, 24 and 27 give 1, 3, 4 and 7. An end that does not fit 32 bits becomes the largest number. */
VECTOR_INLINE __m256i load_ends(const char *offsets, size_t width)
{
    if (width == 4) {
        return _mm256_sub_epi32(load(offsets + 4), _mm256_shuffle_epi32(load(offsets), 0));
    }
    __m256i bases = _mm256_shuffle_epi32(load_halves(offsets, offsets + 32), FIRST_WORD_TWICE);
    vector a = subtract_words(load_halves(offsets + 8, offsets + 40), bases);
    vector b = subtract_words(load_halves(offsets + 24, offsets + 56), bases);
    lanes fits = equal_lanes(odd_lanes(a, b), zeros());
    return bit_or(even_lanes(a, b), equal_lanes(fits, zeros()));
}

/* Each row begins where the one before it ends, so shifting the ends 1, 3, 4, 7 by a lane gives
 * the beginnings 0, 1, 3, 4. Each beginning is copied to all four bytes of its lane, to make a
 * shuffle. */
VECTOR_INLINE tokens load_short_tokens(const gn_column *column, const char *offsets, size_t width)
{
    uint64_t first = gn_load(offsets, width);
    uint64_t fifth = gn_load(offsets + 4 * width, width);
    uint64_t last_window = column->data_size - WINDOW_SIZE;
    if (first > last_window || fifth > last_window) {
        return (tokens){.size = zeros()};
    }
    gn_prefetch_ahead(column->data + first);
    __m256i windows = load_halves(column->data + first, column->data + fifth);
    /* All ends past the window become one value, so that no such row can seem short. */
    __m256i end = _mm256_min_epu32(load_ends(offsets, width), _mm256_set1_epi32(PAST_WINDOW));
    __m256i begin = _mm256_slli_si256(end, 4);
    const lanes low_bytes = _mm256_setr_epi32(0, 0x04040404, 0x08080808, 0x0C0C0C0C, 0, 0x04040404,
                                              0x08080808, 0x0C0C0C0C);
    lanes picks = _mm256_shuffle_epi8(begin, low_bytes);
    return (tokens){
        .size =
            bit_and_not(_mm256_subs_epu16(end, begin), equal_lanes(end, same_lanes(PAST_WINDOW))),
        .head = _mm256_shuffle_epi8(windows, add_lanes(picks, same_lanes(HEAD_BYTES))),
        .middle = _mm256_shuffle_epi8(windows, add_lanes(picks, same_lanes(MIDDLE_BYTES))),
    };
}

/* Within each half of the vectors, this gives out[i] lane i of a, b, c and d. */
VECTOR_INLINE void transpose(__m256i a, __m256i b, __m256i c, __m256i d, __m256i out[4])
{
    __m256i low[] = {_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)};
    __m256i high[] = {_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)};
    out[0] = _mm256_unpacklo_epi64(low[0], low[1]);
    out[1] = _mm256_unpackhi_epi64(low[0], low[1]);
    out[2] = _mm256_unpacklo_epi64(high[0], high[1]);
    out[3] = _mm256_unpackhi_epi64(high[0], high[1]);
}

VECTOR_INLINE void load_rows(const char *const rows[LANES], lanes words[4])
{
    transpose(load_halves(rows[0], rows[4]), load_halves(rows[1], rows[5]),
              load_halves(rows[2], rows[6]), load_halves(rows[3], rows[7]), words);
}

/* A shuffle first sorts the bytes of four texts by their place, so that abcd efgh ijkl mnop
 * becomes aeim bfjn cgko dhlp. Transposing then brings the lanes for each place together. */
VECTOR_INLINE void to_planes(const lanes words[4], bytes out[4])
{
    const __m256i by_byte = _mm256_setr_epi32(0x0C080400, 0x0D090501, 0x0E0A0602, 0x0F0B0703,
                                              0x0C080400, 0x0D090501, 0x0E0A0602, 0x0F0B0703);
    transpose(_mm256_shuffle_epi8(words[0], by_byte), _mm256_shuffle_epi8(words[1], by_byte),
              _mm256_shuffle_epi8(words[2], by_byte), _mm256_shuffle_epi8(words[3], by_byte), out);
}

/* to_planes leaves the groups of four rows in the order 0 2 4 6 1 3 5 7. The permute makes that
 * 0 1 4 5 2 3 6 7, which unpacking, as it works within halves, turns into the order of the rows. */
VECTOR_INLINE void store_planes(int16_t *out, bytes low, bytes high)
{
    const __m256i order = _mm256_setr_epi32(0, 4, 2, 6, 1, 5, 3, 7);
    __m256i a = _mm256_permutevar8x32_epi32(low, order);
    __m256i b = _mm256_permutevar8x32_epi32(high, order);
    _mm256_storeu_si256((__m256i *)out, _mm256_unpacklo_epi8(a, b));
    _mm256_storeu_si256((__m256i *)(out + 16), _mm256_unpackhi_epi8(a, b));
}

VECTOR_INLINE void store_codes(int16_t *out, lanes codes)
{
    _mm_storeu_si128((__m128i *)out, _mm_packs_epi32(_mm256_castsi256_si128(codes),
                                                     _mm256_extracti128_si256(codes, 1)));
}

VECTOR_INLINE lanes clamp_size(lanes size)
{
    return _mm256_min_epu32(size, _mm256_set1_epi32(PAST_WINDOW));
}

VECTOR_INLINE bytes look_up_bytes(const uint8_t table[16], bytes index)
{
    __m256i both = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return _mm256_shuffle_epi8(both, index);
}

/* A permute reaches only eight lanes, so both halves of the table are looked up. Bit 3 of the
 * index is shifted into the sign bit, by which the blend chooses between them. */
VECTOR_INLINE lanes look_up_words(const int32_t table[16], lanes index)
{
    __m256 low = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(load(table), index));
    __m256 high = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(load(table + 8), index));
    __m256 is_high = _mm256_castsi256_ps(shift_lanes_left(index, 28));
    return _mm256_castps_si256(_mm256_blendv_ps(low, high, is_high));
}

VECTOR_TARGET void gn_read_tokens_avx2(const gn_vocabulary *vocabulary, const gn_column *column,
                                       int64_t start, int count, int16_t *codes)
{
    read_tokens(vocabulary, column, start, count, codes);
}

#endif
