/* Splits a FEN into its ranks, for the instruction sets that cannot shuffle a whole text at once.
 * Before it includes this file, a kernel defines two functions of the 32 bytes at an address:
 *
 *   find_slashes       a bit for each byte that is a slash
 *   has_unusual_byte   whether any byte is a v, a | or a + */
#ifndef GN_CHESS_SPLIT_H
#define GN_CHESS_SPLIT_H

#include "chess.h"

enum {
    WINDOW = 32,
    PADDED_SIZE = 80, /* the last rank starts within the first 65 bytes, and eight are loaded */
    TOO_SHORT = -1,
};

/* Returns as split_ranks does, or TOO_SHORT if a load would pass the end of the text. */
VECTOR_INLINE int split_long_text(const char *text, size_t size, uint8_t *ranks)
{
    if (size < WINDOW) {
        return TOO_SHORT;
    }
    /* The two windows overlap if the text is shorter than both. */
    size_t second = GN_MIN(size - WINDOW, WINDOW);
    uint64_t slashes = find_slashes(text) | (uint64_t)find_slashes(text + second) << second;
    if (count_bits(slashes) < 7 || has_unusual_byte(text + size - WINDOW)) {
        return 0;
    }
    size_t starts[8] = {0};
    GN_UNROLL_ALL
    for (int rank = 1; rank < 8; rank++, slashes &= slashes - 1) {
        starts[rank] = (size_t)gn_lowest_bit(slashes) + 1;
    }
    if (starts[7] + 8 > size) {
        return TOO_SHORT;
    }
    GN_UNROLL_ALL
    for (size_t rank = 0; rank < 8; rank++) {
        memcpy(ranks + 8 * rank, text + starts[rank], 8);
    }
    for (size_t at = starts[7]; at + WINDOW < size; at += WINDOW) {
        if (has_unusual_byte(text + at)) {
            return 0;
        }
    }
    return (int)starts[7];
}

static GN_NEVER_INLINE VECTOR_TARGET int split_short_text(const char *text, size_t size,
                                                          uint8_t *ranks)
{
    char padded[PADDED_SIZE] = {0};
    if (size == 0) {
        return 0;
    }
    memcpy(padded, text, size);
    return split_long_text(padded, sizeof padded, ranks);
}

VECTOR_INLINE int split_ranks(gn_text text, uint8_t *ranks)
{
    if (gn_size(text) > GN_POSITION_BYTES_MAX) {
        return 0;
    }
    int last_start = split_long_text(text.at, gn_size(text), ranks);
    return GN_LIKELY(last_start != TOO_SHORT) ? last_start
                                              : split_short_text(text.at, gn_size(text), ranks);
}

#endif
