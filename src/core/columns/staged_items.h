/* A job that adds rows stages plain arrays, which are converted here to their library's layout. */
#ifndef GN_STAGED_ITEMS_H
#define GN_STAGED_ITEMS_H

#include "output.h"

/* The bytes of a staged item. A category or a boolean is staged as an int16, a text as its size in
 * an int32, and anything else as it is in the output. */
static inline size_t gn_staged_size(const gn_output *output)
{
    if (gn_is_text_output(output)) {
        return sizeof(int32_t);
    }
    return output->format && output->size == 1 ? sizeof(int16_t) : output->size;
}

/* Writes `count` rows from `row` on, with their nulls. Of a text it notes the size, for
 * gn_copy_texts. Threads may write any different rows at once. */
void gn_copy_items(const gn_output *output, int64_t row, int64_t count, const char *staged);

#endif
