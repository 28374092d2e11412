/* Turns the cells of a column into codes: an index, GN_MISSING, or the reason for a bad row. */
#ifndef GN_ENCODER_H
#define GN_ENCODER_H

#include "core/columns/kernels/kernels.h"

enum {
    GN_INTEGERS_KEPT = 4096,
};

/* About 72 kB, for one thread at a time. */
typedef struct {
    const gn_vocabulary *vocabulary;
    gn_options options;
    bool coerce;         /* a bad row is missing, not a fault */
    gn_wide_kernel wide; /* NULL to use the portable kernel alone */
    int wide_pause;      /* blocks to go before `wide` is tried again */
    gn_memo memo;
    int16_t integer_codes[GN_INTEGERS_KEPT]; /* of the first numbers, or entries of a dictionary */
} gn_encoder;

void gn_encoder_init(gn_encoder *encoder, const gn_vocabulary *vocabulary,
                     const gn_options *options, bool coerce);

int gn_encode_cell(gn_encoder *encoder, const gn_cell *cell);

/* Writes the codes of `count` rows from `start`, and tells whether any is a fault. */
bool gn_encode(gn_encoder *encoder, const gn_column *column, int64_t start, int64_t count,
               int16_t *codes);

#endif
