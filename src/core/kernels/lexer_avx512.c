/* The lexer's index with AVX-512. */
#include "avx512.h"

#ifdef GN_HAS_AVX512

#include "lexer_rules.h"

typedef __m512i block;

VECTOR_INLINE size_t lowest_bit_or_any(uint64_t bits)
{
    return (size_t)_tzcnt_u64(bits);
}

VECTOR_INLINE block load_block(const char *at)
{
    return load(at);
}

VECTOR_INLINE uint64_t bytes_equal(block chunk, char c)
{
    return _mm512_cmpeq_epi8_mask(chunk, _mm512_set1_epi8(c));
}

VECTOR_INLINE uint64_t bytes_between(block chunk, uint8_t least, uint8_t most)
{
    return _mm512_cmple_epu8_mask(_mm512_sub_epi8(chunk, _mm512_set1_epi8((char)least)),
                                  _mm512_set1_epi8((char)(most - least)));
}

VECTOR_INLINE block look_up(const void *table, block places)
{
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128(table)), places);
}

VECTOR_INLINE uint64_t bytes_among(block chunk, const char table[16])
{
    return _mm512_cmpeq_epi8_mask(look_up(table, chunk), chunk);
}

VECTOR_INLINE block rules_of(block chunk, const uint8_t tables[2][16])
{
    block four_bits = _mm512_set1_epi8(15);
    return _mm512_and_si512(
        look_up(tables[0], _mm512_and_si512(_mm512_srli_epi16(chunk, 4), four_bits)),
        look_up(tables[1], _mm512_and_si512(chunk, four_bits)));
}

VECTOR_INLINE uint64_t unusual_pairs(block chunk, block next)
{
    return _mm512_test_epi8_mask(rules_of(chunk, pair_rules), rules_of(next, pair_rules + 2));
}

#include "lexer_vector.h"

const gn_lexer_kernel gn_lexer_avx512 = GN_LEXER_KERNEL;

#endif
