/* Looks a range of cells up in a memo, without a branch on the data. */
#ifndef GN_MEMO_LOOKUP_H
#define GN_MEMO_LOOKUP_H

#include "memo.h"

/* Writes the code of each text that is in its home slot, and GN_UNREAD for any other row. It
 * ignores validity. */
void gn_memo_lookup_rows(const gn_memo *memo, const gn_column *column, int64_t start, int count,
                         int16_t *codes);

#endif
