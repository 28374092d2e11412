/* The lexer's index in plain C. Compilers make vector code of most of these loops. */
#include "implementations.h"

#define VECTOR_TARGET
#define VECTOR_INLINE static GN_ALWAYS_INLINE

typedef const uint8_t *block;

VECTOR_INLINE size_t lowest_bit_or_any(uint64_t bits)
{
    return (size_t)gn_lowest_bit(bits | (uint64_t)1 << 63);
}

VECTOR_INLINE block load_block(const char *at)
{
    return (block)at;
}

/* Each flag must be 0 or 1. The product gathers the lowest bit of each byte in its top byte. */
VECTOR_INLINE uint64_t bits_of(const uint8_t flags[GN_LEXER_BLOCK])
{
    uint64_t bits = 0;
    for (int i = 0; i < GN_LEXER_BLOCK; i += 8) {
        bits |= gn_load_little_endian(flags + i) * 0x0102040810204080U >> 56 << i;
    }
    return bits;
}

VECTOR_INLINE uint64_t bytes_between(block chunk, uint8_t least, uint8_t most)
{
    uint8_t flags[GN_LEXER_BLOCK];
    for (int i = 0; i < GN_LEXER_BLOCK; i++) {
        flags[i] = (uint8_t)(chunk[i] - least) <= (uint8_t)(most - least);
    }
    return bits_of(flags);
}

VECTOR_INLINE uint64_t bytes_equal(block chunk, char c)
{
    return bytes_between(chunk, (uint8_t)c, (uint8_t)c);
}

/* The table is a constant, so only the comparisons with its filled entries are left. */
VECTOR_INLINE uint64_t bytes_among(block chunk, const char table[16])
{
    uint8_t flags[GN_LEXER_BLOCK];
    for (int i = 0; i < GN_LEXER_BLOCK; i++) {
        uint8_t flag = 0;
        GN_UNROLL_ALL
        for (int k = 0; k < 16; k++) {
            flag |= (uint8_t)((table[k] != 0) & (chunk[i] == (uint8_t)table[k]));
        }
        flags[i] = flag;
    }
    return bits_of(flags);
}

/* The rules of lexer_rules.h, in their order. */
VECTOR_INLINE uint64_t unusual_pairs(block chunk, block next)
{
    uint8_t flags[GN_LEXER_BLOCK];
    for (int i = 0; i < GN_LEXER_BLOCK; i++) {
        uint8_t c = chunk[i];
        uint8_t n = next[i];
        flags[i] =
            (uint8_t)((c == '%') | ((uint8_t)(c - '(') <= '*' - '(') | (c == ';') | (c == '[') |
                      (c >= 0x80) | (((c | 1) == '1') & (((n | 2) == '/') | (n == ':'))) |
                      ((c == '.') & (n == '5')) | ((c == '\n') & (n < '0')));
    }
    return bits_of(flags);
}

#include "lexer_vector.h"

const gn_lexer_kernel gn_lexer_portable = GN_LEXER_KERNEL;
