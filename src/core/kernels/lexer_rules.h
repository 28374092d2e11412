/* The pairs of bytes at which text stops being ordinary, for instruction sets that can look four
 * bits up in a table. Each rule has a bit. A pair is flagged if that bit is in all four of its
 * entries: for the high and the low half of its first byte, and then those of its second. */
#ifndef GN_LEXER_RULES_H
#define GN_LEXER_RULES_H

#include <stdint.h>

enum {
    SIGN = 1,    /* % ( ) * */
    BRACKET = 2, /* ; [ */
    NOT_ASCII = 4,
    SCORE_DASH = 8,   /* 0 or 1, and then - or / */
    SCORE_COLON = 16, /* 0 or 1, and then : */
    HALF_POINT = 32,  /* .5 */
    BLANK_LINE = 64,  /* a newline, and then a control character, a space or punctuation */
    ANY_NEXT = SIGN | BRACKET | NOT_ASCII,
};

#define A ANY_NEXT
#define B (ANY_NEXT | BLANK_LINE)
#define N NOT_ASCII

// clang-format off
static const uint8_t pair_rules[4][16] = {
    {BLANK_LINE, 0, SIGN | HALF_POINT, BRACKET | SCORE_DASH | SCORE_COLON, 0, BRACKET, 0, 0,
     N, N, N, N, N, N, N, N},
    {N | SCORE_DASH | SCORE_COLON, N | SCORE_DASH | SCORE_COLON, N, N, N, N | SIGN, N, N,
     N | SIGN, N | SIGN, N | SIGN | BLANK_LINE, N | BRACKET, N, N, N | HALF_POINT, N},
    {B, B, B | SCORE_DASH, A | SCORE_COLON | HALF_POINT, A, A, A, A,
     A, A, A, A, A, A, A, A},
    {B, B, B, B, B, B | HALF_POINT, B, B,
     B, B, B | SCORE_COLON, B, B, B | SCORE_DASH, B, B | SCORE_DASH},
};
// clang-format on

#undef A
#undef B
#undef N

#endif
