/* Counting layouts in plain C. */
#include "implementations.h"

#define VECTOR_INLINE static GN_ALWAYS_INLINE

#if defined(__GNUC__) && defined(__SSE2__)
#define VECTOR_SIZE 16
#include "vector_operators.h"
#else
typedef uint64_t vector;
#define same_words(n) ((vector)(n))
#define bit_and(a, b) ((a) & (b))
#define add_words(a, b) ((a) + (b))
#define subtract_words(a, b) ((a) - (b))
#define shift_words_left(a, bits) ((a) << (bits))
#define shift_words_right(a, bits) ((a) >> (bits))
#endif

#include "layouts_vector.h"

uint64_t gn_count_pairs_portable(const gn_pairs *pairs)
{
    uint64_t total = 0;
    for (int block = 0; block < pairs->blocks; block++) {
        const uint64_t *compatible = pairs->compatible + (size_t)block * pairs->stride;
        for (unsigned own = gn_free_in_block(pairs, block); own; own &= own - 1) {
            int lane = gn_lowest_bit(own);
            uint64_t found = 0;
            for (int w = 0; w < pairs->words; w++) {
                found +=
                    (uint64_t)gn_count_bits(compatible[w * GN_LANES + lane] & pairs->other_free[w]);
            }
            pairs->weights[block * GN_LANES + lane] += found;
            total += found;
        }
    }
    return total;
}

uint64_t gn_count_trios_portable(const gn_trio *trio)
{
    return count_trios(trio);
}
