/* Every kernel, and which of them this processor can run. */
#include "table.h"

#include <assert.h>

#include "implementations.h"
#include "x86_features.h"

/* It leaves all tokens to the memo, which is as quick as plain C can be. */
const gn_kernel gn_portable_kernel = {
    .name = "portable",
    .read_plain_board = gn_read_plain_board_portable,
    .lexer = &gn_lexer_portable,
    .count = {.pairs = gn_count_pairs_portable, .trios = gn_count_trios_portable},
};

#ifdef GN_HAS_AVX2
static const gn_kernel avx2_kernel = {
    .name = "avx2",
    .is_supported = gn_supports_avx2,
    .read_tokens = gn_read_tokens_avx2,
    .read_plain_board = gn_read_plain_board_avx2,
    .chess = &gn_chess_avx2,
    .lexer = &gn_lexer_avx2,
    .count = {.pairs = gn_count_pairs_avx2, .trios = gn_count_trios_avx2},
};
#endif

#ifdef GN_HAS_AVX512
/* It uses AVX2's code for trios of ships, and for tokens, whose speed is limited by memory. */
static const gn_kernel avx512_kernel = {
    .name = "avx512",
#ifdef GN_EMULATE_AVX512
    .is_supported = gn_supports_avx2,
#else
    .is_supported = gn_supports_avx512,
#endif
    .read_tokens = gn_read_tokens_avx2,
    .read_plain_board = gn_read_plain_board_avx512,
    .chess = &gn_chess_avx512,
    .lexer = &gn_lexer_avx512,
    .count = {.pairs = gn_count_pairs_avx512, .trios = gn_count_trios_avx2},
};
#endif

#ifdef GN_HAS_NEON
static const gn_kernel neon_kernel = {
    .name = "neon",
    .read_tokens = gn_read_tokens_neon,
    .read_plain_board = gn_read_plain_board_neon,
    .chess = &gn_chess_neon,
    .lexer = &gn_lexer_neon,
    .count = {.pairs = gn_count_pairs_neon, .trios = gn_count_trios_neon},
};
#endif

/* The fastest comes first. */
static const gn_kernel *const table[] = {
#ifdef GN_HAS_AVX512
    &avx512_kernel,
#endif
#ifdef GN_HAS_AVX2
    &avx2_kernel,
#endif
#ifdef GN_HAS_NEON
    &neon_kernel,
#endif
    &gn_portable_kernel,
};

int gn_list_kernels(const gn_kernel *out[GN_KERNELS_MAX])
{
    static_assert(GN_COUNT_OF(table) <= GN_KERNELS_MAX, "the table has outgrown its callers");
    int count = 0;
    for (size_t i = 0; i < GN_COUNT_OF(table); i++) {
        if (!table[i]->is_supported || table[i]->is_supported()) {
            out[count++] = table[i];
        }
    }
    return count;
}
