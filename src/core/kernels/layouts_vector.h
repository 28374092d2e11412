/* Counts the ways to place the last three ships of a search, which are called outer, inner and
 * last.
 *
 * Each placement of the inner ship has a byte, which counts the placements of the last ship that
 * are compatible with it. Putting the outer ship down rules out only a few placements of the
 * last ship, so their rows are subtracted, and nothing is counted anew. With four inner
 * placements:
 *
 *     all                         5 3 4 6    before the outer ship is put down
 *     a row that it rules out     1 0 1 1
 *     counts                      4 3 3 5
 *     fits                        1 1 0 1    the inner placements that the outer ship leaves
 *     found                       4 3 0 5    so this outer placement is in 12 layouts
 *
 * No byte borrows or carries, so the bytes are handled in chunks, as 64-bit words. A chunk is a
 * `vector`, which the portable kernel may define as a single word. */
#ifndef GN_LAYOUTS_VECTOR_H
#define GN_LAYOUTS_VECTOR_H

#include "kernels.h"

typedef vector chunk;

enum {
    CHUNK_WORDS = sizeof(chunk) / sizeof(uint64_t),
    CHUNKS_MAX = (GN_TRIO_PLACEMENTS_MAX + 1) / sizeof(chunk),
};

static const uint64_t even_bytes = 0x00FF00FF00FF00FF;
static const uint64_t one_in_each_16_bits = 0x0001000100010001;

VECTOR_INLINE chunk chunk_at(const uint64_t *words, ptrdiff_t place)
{
    chunk out;
    memcpy(&out, words + place * CHUNK_WORDS, sizeof out);
    return out;
}

/* Adds up the 16-bit numbers of a chunk. Their sum must fit 16 bits. The product adds four
 * shifted copies of a word, so if the word holds a, b, c and d, the top 16 bits get a + b + c +
 * d. */
VECTOR_INLINE uint64_t sum_of(chunk numbers)
{
    uint64_t words[CHUNK_WORDS];
    uint64_t sum = 0;
    memcpy(words, &numbers, sizeof numbers);
    for (int i = 0; i < CHUNK_WORDS; i++) {
        sum += words[i];
    }
    return sum * one_in_each_16_bits >> 48;
}

/* Adds 16-bit numbers to every other weight. */
VECTOR_INLINE void add_to_weights(uint64_t *weights, const chunk *numbers, int chunks)
{
    uint64_t words[CHUNKS_MAX * CHUNK_WORDS];
    memcpy(words, numbers, (size_t)chunks * sizeof *numbers);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)chunks * CHUNK_WORDS; i++) {
        for (ptrdiff_t part = 0; part < 4; part++) {
            weights[8 * i + 2 * part] += (uint16_t)(words[i] >> 16 * part);
        }
    }
}

/* If `kept` is NULL, this adds to `counts` the row of every available placement of the last
 * ship. Otherwise it subtracts the rows of those that are not in `kept`. */
VECTOR_INLINE void add_or_subtract_rows(const gn_trio *trio, const uint64_t *kept, chunk *counts,
                                        int chunks)
{
    const gn_layouts *layouts = trio->layouts;
    for (ptrdiff_t w = layouts->starts[trio->last]; w < layouts->starts[trio->last + 1]; w++) {
        uint64_t rest = trio->available[w] & ~(kept ? kept[w * GN_LANES] : 0);
        for (; rest; rest &= rest - 1) {
            const uint64_t *row =
                gn_compatible_bytes(layouts, (int)w * 64 + gn_lowest_bit(rest), trio->inner);
            GN_UNROLL_ALL
            for (int i = 0; i < chunks; i++) {
                counts[i] = kept ? subtract_words(counts[i], chunk_at(row, i))
                                 : add_words(counts[i], chunk_at(row, i));
            }
        }
    }
}

VECTOR_INLINE uint64_t count_trios_of(const gn_trio *trio, int words)
{
    const gn_layouts *layouts = trio->layouts;
    const int chunks = words * 8 / CHUNK_WORDS;
    uint64_t is_free[CHUNKS_MAX * CHUNK_WORDS];
    chunk all[CHUNKS_MAX] = {0};
    chunk evens[CHUNKS_MAX] = {0};
    chunk odds[CHUNKS_MAX] = {0};
    for (ptrdiff_t w = 0; w < words; w++) {
        gn_spread_bits(trio->available[layouts->starts[trio->inner] + w], is_free + 8 * w);
    }
    add_or_subtract_rows(trio, NULL, all, chunks);
    uint64_t total = 0;
    for (int w = layouts->starts[trio->outer]; w < layouts->starts[trio->outer + 1]; w++) {
        for (uint64_t rest = trio->available[w]; rest; rest &= rest - 1) {
            int placement = w * 64 + gn_lowest_bit(rest);
            chunk counts[CHUNKS_MAX];
            GN_UNROLL_ALL
            for (int i = 0; i < chunks; i++) {
                counts[i] = all[i];
            }
            add_or_subtract_rows(trio, gn_compatible_with(layouts, placement), counts, chunks);
            const uint64_t *row = gn_compatible_bytes(layouts, placement, trio->inner);
            chunk sums = same_words(0);
            GN_UNROLL_ALL
            for (int i = 0; i < chunks; i++) {
                chunk fits = bit_and(chunk_at(row, i), chunk_at(is_free, i));
                /* Each byte of 1 becomes a mask, since 0x100 - 0x01 is 0xFF. */
                chunk found = bit_and(counts[i], subtract_words(shift_words_left(fits, 8), fits));
                /* Sums of bytes could overflow, so even and odd bytes are widened to 16 bits. */
                chunk even = bit_and(found, same_words(even_bytes));
                chunk odd = bit_and(shift_words_right(found, 8), same_words(even_bytes));
                evens[i] = add_words(evens[i], even);
                odds[i] = add_words(odds[i], odd);
                sums = add_words(sums, add_words(even, odd));
            }
            uint64_t found = sum_of(sums);
            trio->weights[placement] += trio->weighs_outer ? found : 0;
            total += found;
        }
    }
    uint64_t *weights = trio->weights + (ptrdiff_t)layouts->starts[trio->inner] * 64;
    add_to_weights(weights, evens, chunks);
    add_to_weights(weights + 1, odds, chunks);
    return total;
}

/* With a constant number of words, the counts stay in registers. */
VECTOR_INLINE uint64_t count_trios(const gn_trio *given)
{
    const gn_layouts *layouts = given->layouts;
    const gn_trio trio = *given;
    switch (layouts->starts[trio.inner + 1] - layouts->starts[trio.inner]) {
    case 1:
        return count_trios_of(&trio, 1);
    case 2:
        return count_trios_of(&trio, 2);
    case 3:
        return count_trios_of(&trio, 3);
    default:
        return count_trios_of(&trio, 4);
    }
}

#endif
