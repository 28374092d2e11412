#include "table.h"

#include <assert.h>

static const gn_kernel *const table[] = {
#ifdef GN_HAS_AVX2
    &gn_avx512_kernel,
    &gn_avx2_kernel,
#endif
#ifdef GN_HAS_NEON
    &gn_neon_kernel,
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
