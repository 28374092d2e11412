/* What the harnesses share. Each is one `fuzz` function, run by libFuzzer or by replay.c. */
#ifndef HARNESS_H
#define HARNESS_H

#include "check.h"

#include "core/tokens/coord.h"
#include "core/tokens/pin.h"
#include "core/tokens/status.h"
#include "core/tokens/tile.h"
#include "core/tokens/vocabularies.h"

/* On the heap and not a byte longer, so that AddressSanitizer sees any load beyond it. */
static inline char *exact_copy(const void *bytes, size_t size)
{
    char *copy = malloc(size + !size);
    CHECK(copy != NULL);
    return memcpy(copy, bytes, size);
}

static void fuzz(gn_text input);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz(gn_text_of(size ? (const char *)bytes : "", size));
    return 0;
}

#endif
