/* What the harnesses share. Each is one `fuzz` function, run by libFuzzer or by replay.c. */
#ifndef HARNESS_H
#define HARNESS_H

#include <stdio.h>
#include <stdlib.h>

#include "core/tokens/coord.h"
#include "core/tokens/pin.h"
#include "core/tokens/status.h"
#include "core/tokens/tile.h"

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)

static inline void check(bool holds, const char *condition, const char *file, int line)
{
    if (!holds) {
        (void)fprintf(stderr, "%s:%d: %s does not hold\n", file, line, condition);
        abort();
    }
}

/* On the heap and not a byte longer, so that AddressSanitizer sees any load beyond it. */
static inline char *exact_copy(const void *bytes, size_t size)
{
    char *copy = malloc(size + !size);
    CHECK(copy != NULL);
    return memcpy(copy, bytes, size);
}

static const gn_vocabulary *const vocabularies[] = {&gn_pins, &gn_tiles, &gn_coords, &gn_statuses};

static void fuzz(gn_text input);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    (void)vocabularies;
    fuzz(gn_text_of(size ? (const char *)bytes : "", size));
    return 0;
}

#endif
