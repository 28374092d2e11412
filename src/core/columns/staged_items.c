#include "staged_items.h"

enum {
    CHUNK_ROWS = 2048,
};

/* Sets the bits of fewer than 8 rows within a byte, which another thread may be writing too. */
static void put_shared_bits(char *bits, int64_t row, const char *flags, int count)
{
    unsigned byte = 0;
    for (int i = 0; i < count; i++) {
        byte |= (unsigned)flags[i] << (row % 8 + i);
    }
    if (byte) {
        gn_atomic_or(&bits[row / 8], (char)byte);
    }
}

/* Turns flags, which are 0 or 1, into the bits from `row` on. */
static void put_flags_as_bits(char *bits, int64_t row, const char *flags, int count)
{
    /* Multiplying by this moves the lowest bit of byte k to bit 56 + k. */
    const uint64_t gather = 0x0102040810204080U;
    int done = GN_MIN((int)(-row & 7), count);
    put_shared_bits(bits, row, flags, done);
    for (char *byte = bits + (row + done) / 8; count - done >= 8; done += 8) {
        *byte++ = (char)(gn_load_little_endian(flags + done) * gather >> 56);
    }
    put_shared_bits(bits, row + done, flags + done, count - done);
}

/* Each type has a loop of its own, which compilers turn into vector code. */
static void flag_missing(const gn_output *output, const void *restrict staged, int count,
                         char *restrict flags)
{
    size_t size = gn_staged_size(output);
    bool is_signed = output->missing == GN_MISSING_IF_LOWEST;
    if (output->missing == GN_MISSING_IF_NAN) {
        for (int i = 0; i < count; i++) {
            flags[i] = (char)gn_is_nan(((const double *)staged)[i]);
        }
    } else if (size == sizeof(int16_t)) {
        int16_t least = is_signed ? INT16_MIN + 1 : 0;
        for (int i = 0; i < count; i++) {
            flags[i] = (char)(((const int16_t *)staged)[i] < least);
        }
    } else if (size == sizeof(int32_t)) {
        int32_t least = is_signed ? INT32_MIN + 1 : 0;
        for (int i = 0; i < count; i++) {
            flags[i] = (char)(((const int32_t *)staged)[i] < least);
        }
    } else {
        int64_t least = is_signed ? INT64_MIN + 1 : 0;
        for (int i = 0; i < count; i++) {
            flags[i] = (char)(((const int64_t *)staged)[i] < least);
        }
    }
}

static void copy_text_sizes(const gn_output *output, int64_t row, int count, const int32_t *sizes)
{
    const gn_output copy = *output; /* the compiler then knows that the loop does not change it */
    for (int i = 0; i < count; i++) {
        gn_put_text_size(&copy, row + i, (size_t)GN_MAX(sizes[i], 0));
    }
}

static void copy_chunk(const gn_output *output, int64_t row, int count, const void *staged)
{
    char flags[CHUNK_ROWS];
    if (gn_is_text_output(output)) {
        copy_text_sizes(output, row, count, staged);
    } else if (output->form == GN_FORM_BITS) {
        for (int i = 0; i < count; i++) {
            flags[i] = (char)(((const int16_t *)staged)[i] > 0);
        }
        put_flags_as_bits(output->items.bytes, row, flags, count);
    } else if (output->size == gn_staged_size(output)) {
        memcpy(gn_output_row(output, row), staged, (size_t)count * output->size);
    } else {
        gn_put_numbers(output, row, staged, count, false);
    }
    if (output->null_form == GN_NULLS_BYTES) {
        flag_missing(output, staged, count, output->nulls.bytes + row);
    } else if (output->null_form == GN_NULLS_BITS) {
        flag_missing(output, staged, count, flags);
        put_flags_as_bits(output->nulls.bytes, row, flags, count);
    }
}

void gn_copy_items(const gn_output *output, int64_t row, int64_t count, const char *staged)
{
    for (int64_t done = 0; done < count; done += CHUNK_ROWS) {
        copy_chunk(output, row + done, (int)GN_MIN(count - done, CHUNK_ROWS),
                   staged + (size_t)done * gn_staged_size(output));
    }
}
