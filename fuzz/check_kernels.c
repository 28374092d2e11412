/* Not a fuzzer: every kernel against the scalar parser, on each exact text and on each that is one
 * byte away from one, in each layout and at each place of a vector. This is how a kernel is tested
 * where Python cannot run it, as NEON under qemu. */
#include <stdio.h>
#include <stdlib.h>

#include "core/kernels/table.h"
#include "core/tokens/coord.h"
#include "core/tokens/pin.h"
#include "core/tokens/status.h"
#include "core/tokens/tile.h"

enum {
    ROWS = 37, /* more than a step, and no multiple of one */
    SLACK = 300,
};

static long checked;

static void check_layout(const gn_kernel *kernel, const gn_vocabulary *vocabulary,
                         const gn_text cells[ROWS], size_t width, bool are_exact)
{
    static char items[(ROWS + 1) * GN_VIEW_SIZE];
    static char data[ROWS * GN_TOKEN_MAX + SLACK];
    uint64_t size = 0;
    memset(items, width == GN_VIEW_SIZE ? '^' : 0, sizeof items);
    for (size_t i = 0; i < ROWS; i++) {
        uint64_t length = gn_size(cells[i]);
        memcpy(width == GN_VIEW_SIZE ? items + i * width + 4 : data + size, cells[i].at,
               width == GN_VIEW_SIZE ? GN_MIN(length, GN_VIEW_INLINE_MAX) : length);
        size += length;
        memcpy(items + (i + (width < GN_VIEW_SIZE)) * width,
               width == GN_VIEW_SIZE ? &length : &size, width == 8 ? 8 : 4);
    }
    gn_column column = {.layout = width == GN_VIEW_SIZE ? GN_LAYOUT_VIEWS : GN_LAYOUT_OFFSETS,
                        .width = width,
                        .stride = (ptrdiff_t)width,
                        .length = ROWS,
                        .values = items,
                        .data = data,
                        .data_size = size + SLACK};
    int16_t codes[ROWS];
    kernel->read_tokens(vocabulary, &column, 0, ROWS, codes);
    for (size_t i = 0; i < ROWS; i++, checked++) {
        if (codes[i] == GN_UNREAD ? are_exact : codes[i] != vocabulary->parse(cells[i])) {
            printf("%s gives %d for the %s '%.*s'\n", kernel->name, codes[i], vocabulary->noun,
                   (int)gn_size(cells[i]), cells[i].at);
            exit(1);
        }
    }
}

/* The text among copies of the shortest one, so that it must be read if it is exact. */
static void check_text(const gn_kernel *kernel, const gn_vocabulary *vocabulary, gn_text text)
{
    static size_t place;
    char filler[GN_TOKEN_MAX];
    gn_text cells[ROWS] = {gn_text_of(filler, vocabulary->format(0, filler))};
    for (size_t i = 1; i < ROWS; i++) {
        cells[i] = cells[0];
    }
    cells[place++ % ROWS] = text;
    check_layout(kernel, vocabulary, cells, (size_t)4 << place % 3, vocabulary->parse(text) >= 0);
}

static void check_vocabulary(const gn_kernel *kernel, const gn_vocabulary *vocabulary)
{
    for (int index = 0; index < vocabulary->count; index++) {
        char text[GN_TOKEN_MAX] = {0};
        size_t size = vocabulary->format(index, text);
        for (size_t at = 0; at <= size; at++) {
            char before = text[at];
            for (int byte = 0; byte < 256; byte++) {
                text[at] = (char)byte;
                check_text(kernel, vocabulary, gn_text_of(text, size + (at == size)));
            }
            text[at] = before;
            check_text(kernel, vocabulary, gn_text_of(text, at));
        }
    }
}

int main(void)
{
    const gn_vocabulary *const vocabularies[] = {&gn_pins, &gn_tiles, &gn_coords, &gn_statuses};
    const gn_kernel *kernels[GN_KERNELS_MAX];
    for (int k = 0, count = gn_list_kernels(kernels); k < count; k++) {
        for (size_t v = 0; kernels[k]->read_tokens && v < GN_COUNT_OF(vocabularies); v++) {
            check_vocabulary(kernels[k], vocabularies[v]);
        }
    }
    printf("%s: %ld rows agree with the scalar parser\n", kernels[0]->name, checked);
    return checked == 0;
}
