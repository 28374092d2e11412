/* Usage: check_kernels [KERNEL]
 * Not a fuzzer: it holds every kernel that the processor runs to plain C, on a fixed set of inputs.
 * This is how a kernel is tested where Python cannot run it, as NEON under qemu or AVX-512 in
 * emulation. It fails if KERNEL is given and is not among those that ran. */
#include <stdio.h>
#include <stdlib.h>

#include "core/kernels/table.h"
#include "core/tokens/vocabularies.h"

enum {
    ROWS = 37, /* more than a step, and no multiple of one */
    SLACK = 300,
};

static long checked;

/* Tokens: each exact text, and each that is one byte away from one, in each layout and at each
 * place of a vector. */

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
    /* A kernel may leave a whole vocabulary to the memo. Otherwise it reads every exact text. */
    bool must_read = are_exact && (codes[0] != GN_UNREAD || codes[ROWS - 1] != GN_UNREAD);
    for (size_t i = 0; i < ROWS; i++) {
        checked += codes[i] != GN_UNREAD;
        if (codes[i] == GN_UNREAD ? must_read : codes[i] != vocabulary->parse(cells[i])) {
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

/* Boards: many shapes, and each of those boards with one byte changed or cut short. */

enum {
    BOARD_BYTES_MAX = 1024,
    PLAIN_SQUARES_MAX = 254,
    PORTABLE_BYTES_MAX = 254, /* the portable kernel leaves a longer text to the general reader */
};

static uint64_t next_random(void)
{
    static uint64_t state = 1; /* Marsaglia's xorshift */
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

/* What a gn_plain_board_reader must do, a byte at a time. */
static size_t read_board_slowly(gn_text text, int width, bool has_promotions, gn_position *out)
{
    int squares = 0;
    int ranks = 1;
    char previous = 0;
    size_t size = 0;
    out->piece_count = 0;
    for (; size < gn_size(text); previous = text.at[size++]) {
        char c = text.at[size];
        if (gn_is_letter(c)) {
            size_t prefix = previous == '+';
            int pin = gn_pins.parse(gn_text_of(text.at + size - prefix, 1 + prefix));
            out->pieces[out->piece_count++] = (gn_placed){(uint16_t)squares++, (int16_t)pin};
        } else if (previous == '+') {
            return 0;
        } else if (c >= '1' && c <= '9') {
            if (gn_is_digit(previous)) {
                return 0;
            }
            squares += c - '0';
        } else if (c == '/') {
            if (squares != ranks++ * width) {
                return 0;
            }
        } else if (c != '+' || !has_promotions) {
            break;
        }
    }
    out->shape.sizes[0] = ranks;
    return previous != '+' && squares == ranks * width && squares <= PLAIN_SQUARES_MAX ? size : 0;
}

/* Returns whether the kernel read the board. */
static bool check_board(const gn_kernel *kernel, gn_text given, int width, bool has_promotions)
{
    static gn_placed pieces[2][BOARD_BYTES_MAX + 64];
    gn_position expected = {.pieces = pieces[0]};
    gn_position found = {.pieces = pieces[1]};
    /* The copy is no longer than the text, so that AddressSanitizer sees any load beyond it. */
    char *copy = malloc(GN_MAX(gn_size(given), 1));
    gn_text text = gn_text_of(memcpy(copy, given.at, gn_size(given)), gn_size(given));
    size_t expected_size = read_board_slowly(text, width, has_promotions, &expected);
    size_t size = kernel->read_plain_board(text, width, has_promotions, &found);
    free(copy);
    bool may_decline =
        expected_size > PORTABLE_BYTES_MAX ||
        (!has_promotions && expected_size < gn_size(given) && given.at[expected_size] == '+');
    bool agrees = size == 0 ? expected_size == 0 || (kernel == &gn_portable_kernel && may_decline)
                            : size == expected_size && found.piece_count == expected.piece_count &&
                                  found.shape.sizes[0] == expected.shape.sizes[0] &&
                                  memcmp(pieces[0], pieces[1],
                                         (size_t)found.piece_count * sizeof(gn_placed)) == 0;
    if (!agrees) {
        printf("%s misreads the board '%.*s' of width %d\n", kernel->name, (int)gn_size(given),
               given.at, width);
        exit(1);
    }
    checked++;
    return size > 0;
}

static size_t write_random_board(char *text, int ranks, int width, bool has_promotions)
{
    size_t size = 0;
    for (int rank = 0; rank < ranks; rank++) {
        bool follows_gap = false;
        for (int left = width; left > 0;) {
            follows_gap = !follows_gap && next_random() % 2;
            int squares = follows_gap ? 1 + (int)(next_random() % (uint64_t)GN_MIN(left, 9)) : 1;
            if (!follows_gap && has_promotions && next_random() % 4 == 0) {
                text[size++] = '+';
            }
            int first_letter = next_random() % 2 ? 'A' : 'a';
            text[size++] =
                (char)(follows_gap ? '0' + squares : first_letter + (int)(next_random() % 26));
            left -= squares;
        }
        text[size++] = rank + 1 < ranks ? '/' : ' ';
    }
    return size;
}

static void check_boards(const gn_kernel *kernel)
{
    static const int shapes[][2] = {{1, 1},   {2, 3},   {8, 8},   {9, 9},  {10, 9},  {12, 12},
                                    {2, 127}, {127, 2}, {17, 15}, {5, 51}, {16, 16}, {19, 19}};
    /* These lie at the edges of the ranges of letters and digits, or mean something themselves. */
    static const char strangers[] = "/+0129:@AZ[`az{ \xB1\xC1";
    long read = 0;
    for (size_t i = 0; i < 4 * GN_COUNT_OF(shapes); i++) {
        int width = shapes[i / 4][1];
        bool has_promotions = i % 2;
        char text[BOARD_BYTES_MAX];
        size_t size = write_random_board(text, shapes[i / 4][0], width, has_promotions);
        for (size_t at = 0; at < size; at++) {
            char before = text[at];
            for (size_t s = 0; s < sizeof strangers; s++) {
                text[at] = strangers[s];
                read += check_board(kernel, gn_text_of(text, size), width, has_promotions);
            }
            text[at] = before;
            read += check_board(kernel, gn_text_of(text, at), width, has_promotions);
        }
    }
    if (read == 0) {
        printf("%s read no board\n", kernel->name);
        exit(1);
    }
}

/* Layouts: pairs of ships with random placements. The fuzzer's fleets fill only one word. */

static void check_pairs(const gn_kernel *kernel, int words)
{
    enum {
        WORDS_MAX = (GN_SHIP_PLACEMENTS_MAX + 63) / 64,
        BLOCKS = 16,
    };
    static uint64_t compatible[BLOCKS * WORDS_MAX * GN_LANES];
    uint64_t own_free[] = {next_random(), next_random()};
    uint64_t other_free[WORDS_MAX];
    uint64_t weights[2][BLOCKS * GN_LANES];
    for (size_t i = 0; i < GN_COUNT_OF(compatible); i++) {
        compatible[i] = next_random();
        other_free[i % WORDS_MAX] = next_random();
        weights[0][i % GN_COUNT_OF(weights[0])] = weights[1][i % GN_COUNT_OF(weights[1])] = i;
    }
    gn_pairs pairs = {.compatible = compatible,
                      .stride = (size_t)words * GN_LANES,
                      .blocks = BLOCKS,
                      .words = words,
                      .own_free = own_free,
                      .other_free = other_free,
                      .weights = weights[0]};
    uint64_t expected = gn_portable_kernel.count.pairs(&pairs);
    pairs.weights = weights[1];
    if (kernel->count.pairs(&pairs) != expected ||
        memcmp(weights[0], weights[1], sizeof weights[0]) != 0) {
        printf("%s miscounts pairs of ships with %d words\n", kernel->name, words);
        exit(1);
    }
    checked++;
}

int main(int argc, char **argv)
{
    const gn_kernel *kernels[GN_KERNELS_MAX];
    bool has_named_kernel = argc < 2;
    for (int k = 0, count = gn_list_kernels(kernels); k < count; k++) {
        const gn_kernel *kernel = kernels[k];
        checked = 0;
        for (size_t v = 0; kernel->read_tokens && v < GN_COUNT_OF(gn_vocabularies); v++) {
            check_vocabulary(kernel, gn_vocabularies[v]);
        }
        check_boards(kernel);
        for (int words = 1; words * 64 < GN_SHIP_PLACEMENTS_MAX + 64; words++) {
            check_pairs(kernel, words);
        }
        printf("%s: %ld inputs agree with plain C\n", kernel->name, checked);
        has_named_kernel = has_named_kernel || strcmp(kernel->name, argv[1]) == 0;
    }
    if (!has_named_kernel) {
        printf("this processor does not run the kernel %s\n", argv[1]);
    }
    return !has_named_kernel;
}
