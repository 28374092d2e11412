/* The hot loops over Arrow text. A kernel writes a code for each of `count` rows from `start`:
 * the one that the full parser would give, or GN_UNREAD. It ignores validity. */
#ifndef GN_KERNELS_H
#define GN_KERNELS_H

#include "core/columns/input/column.h"
#include "core/columns/jobs/memo.h"
#include "core/tokens/vocabulary.h"

/* Knows whatever the memo knows. Runs anywhere, without a branch on the data. */
void gn_portable_kernel(const gn_memo *memo, const gn_column *column, int64_t start, int count,
                        int16_t *codes);

/* Knows one vocabulary's exact notation, eight rows at a time. */
typedef void (*gn_wide_kernel)(const gn_column *column, int64_t start, int count, int16_t *codes);

/* NULL if this vocabulary, processor or compiler has none. */
gn_wide_kernel gn_avx2_kernel(const gn_vocabulary *vocabulary);

static inline void gn_mark_unread(int16_t *codes, int count)
{
    for (int i = 0; i < count; i++) {
        codes[i] = GN_UNREAD;
    }
}

#endif
