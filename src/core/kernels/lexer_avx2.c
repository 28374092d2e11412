/* The lexer's index with AVX2. */
#include "avx2.h"

#ifdef GN_HAS_AVX2

#include "lexer_rules.h"

typedef struct {
    __m256i low, high;
} block;

VECTOR_INLINE size_t lowest_bit_or_any(uint64_t bits)
{
    return (size_t)_tzcnt_u64(bits);
}

VECTOR_INLINE block load_block(const char *at)
{
    return (block){_mm256_loadu_si256((const __m256i *)at),
                   _mm256_loadu_si256((const __m256i *)(at + 32))};
}

VECTOR_INLINE uint64_t top_bits(__m256i low, __m256i high)
{
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high)
                                                     << 32;
}

VECTOR_INLINE uint64_t bytes_equal(block chunk, char c)
{
    __m256i wanted = _mm256_set1_epi8(c);
    return top_bits(_mm256_cmpeq_epi8(chunk.low, wanted), _mm256_cmpeq_epi8(chunk.high, wanted));
}

/* AVX2 compares only signed bytes, so the range is moved to the lowest of those. */
VECTOR_INLINE uint64_t bytes_between(block chunk, uint8_t least, uint8_t most)
{
    __m256i shift = _mm256_set1_epi8((char)(0x80 - least));
    __m256i limit = _mm256_set1_epi8((char)(most - least - 0x7F));
    return top_bits(_mm256_cmpgt_epi8(limit, _mm256_add_epi8(chunk.low, shift)),
                    _mm256_cmpgt_epi8(limit, _mm256_add_epi8(chunk.high, shift)));
}

VECTOR_INLINE __m256i load_table(const void *table)
{
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(table));
}

VECTOR_INLINE uint64_t bytes_among(block chunk, const char table[16])
{
    __m256i entries = load_table(table);
    return top_bits(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(entries, chunk.low), chunk.low),
                    _mm256_cmpeq_epi8(_mm256_shuffle_epi8(entries, chunk.high), chunk.high));
}

VECTOR_INLINE __m256i rules_of(__m256i half, const uint8_t tables[2][16])
{
    __m256i four_bits = _mm256_set1_epi8(15);
    __m256i high = _mm256_and_si256(_mm256_srli_epi16(half, 4), four_bits);
    return _mm256_and_si256(
        _mm256_shuffle_epi8(load_table(tables[0]), high),
        _mm256_shuffle_epi8(load_table(tables[1]), _mm256_and_si256(half, four_bits)));
}

VECTOR_INLINE __m256i is_usual(__m256i half, __m256i next)
{
    __m256i rules = _mm256_and_si256(rules_of(half, pair_rules), rules_of(next, pair_rules + 2));
    return _mm256_cmpeq_epi8(rules, _mm256_setzero_si256());
}

VECTOR_INLINE uint64_t unusual_pairs(block chunk, block next)
{
    return ~top_bits(is_usual(chunk.low, next.low), is_usual(chunk.high, next.high));
}

#include "lexer_vector.h"

const gn_lexer_kernel gn_lexer_avx2 = GN_LEXER_KERNEL;

#endif
