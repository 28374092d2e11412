/* Plain boards in plain C. Pieces and gaps come in an order that no branch predictor can learn,
 * so the loop has no branch on them, and the widths of the ranks are checked afterwards. */
#include "implementations.h"

enum {
    BOARD_BYTES_MAX = 255 /* in bytes; no board of this length overflows a field of the sum */
};

/* One 64-bit sum holds several counters, so that one addition updates them all. Each name here
 * is the lowest bit of its field, and dividing by it brings that field to the bottom. After
 * "k2/+P3" the sum is 7 * SQUARES + 2 * PIECES + SLASHES + PLUSES + AFTER_GAP. */
#define SQUARES ((uint64_t)1)
#define PIECES ((uint64_t)1 << 16)
#define SLASHES ((uint64_t)1 << 24)
#define PLUSES ((uint64_t)1 << 32)
#define AFTER_GAP ((uint64_t)1 << 40) /* these two flags describe only the last byte */
#define AFTER_PLUS ((uint64_t)1 << 63)

typedef struct {
    uint64_t step;      /* 0 ends the board */
    uint64_t forbidden; /* bits that the sum must not have before this byte */
} byte_effect;

#define LETTER {SQUARES + PIECES, 0}
#define TWO_LETTERS(c) [c] = LETTER, [(c) + 1] = LETTER
#define THIRTEEN_LETTERS(c)                                                                        \
    TWO_LETTERS(c), TWO_LETTERS((c) + 2), TWO_LETTERS((c) + 4), TWO_LETTERS((c) + 6),              \
        TWO_LETTERS((c) + 8), TWO_LETTERS((c) + 10), [(c) + 12] = LETTER
#define DIGIT(n) ['0' + (n)] = {(n) * SQUARES + AFTER_GAP, AFTER_GAP | AFTER_PLUS}

static const byte_effect effects[256] = {
    THIRTEEN_LETTERS('A'),
    THIRTEEN_LETTERS('N'),
    THIRTEEN_LETTERS('a'),
    THIRTEEN_LETTERS('n'),
    DIGIT(1),
    DIGIT(2),
    DIGIT(3),
    DIGIT(4),
    DIGIT(5),
    DIGIT(6),
    DIGIT(7),
    DIGIT(8),
    DIGIT(9),
    ['+'] = {PLUSES + AFTER_PLUS, AFTER_PLUS},
    ['/'] = {SLASHES, AFTER_PLUS},
};

static GN_ALWAYS_INLINE size_t read_plain_board(gn_text text, int width, bool has_promotions,
                                                gn_position *out)
{
    const unsigned char *bytes = (const unsigned char *)text.at;
    gn_placed *pieces = out->pieces;
    uint16_t rank_ends[BOARD_BYTES_MAX + 1];
    size_t limit = GN_MIN(gn_size(text), BOARD_BYTES_MAX);
    size_t size = 0;
    uint64_t sum = 0;
    uint64_t faults = 0;
    for (; size < limit; size++) {
        unsigned char byte = bytes[size];
        if (!effects[byte].step) {
            break;
        }
        /* Every byte writes a piece and the end of a rank. The next byte overwrites them, unless
         * this one was a letter or a slash, and so has moved their place on. */
        gn_placed *piece = &pieces[(uint8_t)(sum / PIECES)];
        piece->square = (uint16_t)sum;
        piece->code =
            (int16_t)(gn_plain_pins[byte] +
                      (has_promotions && sum & AFTER_PLUS ? GN_PIN_INDEX(0, 0, 1, 0) : 0));
        rank_ends[(uint8_t)(sum / SLASHES)] = (uint16_t)sum;
        faults |= sum & effects[byte].forbidden;
        sum = sum % AFTER_GAP + effects[byte].step; /* the remainder drops the two flags */
    }
    int ranks = (uint8_t)(sum / SLASHES) + 1;
    rank_ends[ranks - 1] = (uint16_t)sum;
    for (int rank = 0; rank < ranks; rank++) {
        faults |= rank_ends[rank] != (rank + 1) * width;
    }
    out->piece_count = (uint8_t)(sum / PIECES);
    out->shape.sizes[0] = ranks;
    faults |= sum & (has_promotions ? AFTER_PLUS : UINT8_MAX * PLUSES);
    return !faults && (uint16_t)sum < UINT8_MAX && size < BOARD_BYTES_MAX ? size : 0;
}

size_t gn_read_plain_board_portable(gn_text text, int width, bool has_promotions, gn_position *out)
{
    return has_promotions ? read_plain_board(text, width, true, out)
                          : read_plain_board(text, width, false, out);
}
