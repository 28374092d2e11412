/* Plain C, for any compiler and processor. Its tokens are all left to the memo. */
#include "kernels.h"

/* Boards. Pieces and gaps come in an order that no branch predictor can learn, so the loop has no
 * branch on them, and the ranks are judged afterwards. */

enum {
    PIECE = 1,
    GAP = 2,
    PLUS = 4,
    SLASH = 8,
};

typedef struct {
    uint8_t kind; /* 0 ends the board */
    uint8_t squares;
    uint8_t not_after; /* these kinds */
} effect;

#define LETTER {PIECE, 1, 0}
#define TWO(c) [c] = LETTER, [(c) + 1] = LETTER
#define THIRTEEN(c)                                                                                \
    TWO(c), TWO((c) + 2), TWO((c) + 4), TWO((c) + 6), TWO((c) + 8), TWO((c) + 10),                 \
        [(c) + 12] = LETTER
#define DIGIT(n) ['0' + (n)] = {GAP, n, GAP | PLUS}

static const effect effects[256] = {
    THIRTEEN('A'),
    THIRTEEN('N'),
    THIRTEEN('a'),
    THIRTEEN('n'),
    DIGIT(1),
    DIGIT(2),
    DIGIT(3),
    DIGIT(4),
    DIGIT(5),
    DIGIT(6),
    DIGIT(7),
    DIGIT(8),
    DIGIT(9),
    ['+'] = {PLUS, 0, PLUS},
    ['/'] = {SLASH, 0, PLUS},
};

static size_t skim(gn_text text, int width, int most, bool has_promotions, gn_position *out)
{
    enum {
        LONGEST = 255
    };
    const unsigned char *bytes = (const unsigned char *)text.at;
    gn_placed *piece = out->pieces;
    uint16_t rank_ends[LONGEST + 1];
    size_t limit = GN_MIN(gn_size(text), LONGEST);
    size_t size = 0;
    size_t slashes = 0;
    unsigned squares = 0;
    unsigned before = 0;
    unsigned faults = 0;
    unsigned kinds = 0;
    for (size_t last_slash = most ? (size_t)(most / width) : LONGEST;
         size < limit && slashes < last_slash; size++) {
        unsigned char byte = bytes[size];
        effect e = effects[byte];
        if (!e.kind) {
            break;
        }
        *piece =
            (gn_placed){(uint16_t)squares, (int16_t)(gn_plain_pins[byte] + (before & PLUS) / 2)};
        piece += e.kind & PIECE;
        rank_ends[slashes] = (uint16_t)squares;
        slashes += e.kind / SLASH;
        squares += e.squares;
        faults |= before & e.not_after;
        kinds |= before = e.kind;
    }
    if (most && slashes == (size_t)(most / width)) { /* the last one is the pocket's */
        size--;
        slashes--;
    }
    rank_ends[slashes] = (uint16_t)squares;
    for (size_t rank = 0; rank <= slashes; rank++) {
        faults |= rank_ends[rank] != (rank + 1) * (size_t)width;
    }
    out->piece_count = (int)(piece - out->pieces);
    out->square_count = (int)squares;
    bool is_good = !faults && before != PLUS && (has_promotions || !(kinds & PLUS)) &&
                   squares < 255 && size < LONGEST;
    return is_good ? size : 0;
}

const gn_kernel gn_portable_kernel = {.name = "portable", .skim = skim};
