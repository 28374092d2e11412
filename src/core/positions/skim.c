/* Pieces and gaps come in an order that no branch predictor can learn, so this loop has no branch
 * on them. It keeps one running sum of several fields, and judges the board afterwards. */
#include "skim.h"

enum {
    LONGEST_BOARD = 8 * 8 + 7
};

/* The fields of the sum, by their lowest bits. No board of that length overflows one. */
#define SQUARES ((uint64_t)1)
#define FILES                                                                                      \
    ((uint64_t)1 << 16) /* 8 + squares + 8 for each slash: a multiple of 16 when a rank is full */
#define SLASHES ((uint64_t)1 << 28)
#define BYTES ((uint64_t)1 << 36)     /* counts those that belong in a board */
#define AFTER_GAP ((uint64_t)1 << 48) /* not a count: each step clears it */

typedef struct {
    uint64_t step;
    uint64_t forbidden; /* bits that the sum must not have before this byte */
} effect;

#define PIECE {SQUARES + FILES + BYTES, 0}
#define TWO(c) [c] = PIECE, [(c) + 1] = PIECE
#define THIRTEEN(c)                                                                                \
    TWO(c), TWO((c) + 2), TWO((c) + 4), TWO((c) + 6), TWO((c) + 8), TWO((c) + 10),                 \
        [(c) + 12] = PIECE
#define GAP(n) ['0' + (n)] = {(n) * (SQUARES + FILES) + BYTES + AFTER_GAP, AFTER_GAP}

static const effect effects[256] = {
    THIRTEEN('A'),
    THIRTEEN('N'),
    THIRTEEN('a'),
    THIRTEEN('n'),
    GAP(1),
    GAP(2),
    GAP(3),
    GAP(4),
    GAP(5),
    GAP(6),
    GAP(7),
    GAP(8),
    ['/'] = {8 * FILES + SLASHES + BYTES, 15 * FILES},
};

typedef struct {
    uint64_t sum;
    uint64_t doubts;
} progress;

static const progress start = {8 * FILES, 0};

static inline void take_byte(progress *p, unsigned char byte)
{
    p->doubts |= p->sum & effects[byte].forbidden;
    p->sum = (p->sum & ~AFTER_GAP) + effects[byte].step;
}

/* Seven ranks of 8, 24, 40... squares, and 64 squares in all, leave only eight ranks of 8. */
static inline bool is_board(progress p, size_t size)
{
    return !p.doubts &&
           p.sum % AFTER_GAP == 64 * SQUARES + 128 * FILES + 7 * SLASHES + size * BYTES;
}

/* Of the first field; 0 if that, or the text, is too long. */
static inline size_t board_size(gn_text text)
{
    const char *space =
        gn_size(text) <= GN_POSITION_BYTES_MAX ? memchr(text.at, ' ', gn_size(text)) : NULL;
    size_t size = space ? (size_t)(space - text.at) : gn_size(text);
    return size <= LONGEST_BOARD ? size : 0;
}

/* After the board there must be nothing, or " w" or " b" and then nothing or a space. */
static inline bool ends_plainly(gn_text text, size_t board)
{
    const char *rest = text.at + board;
    size_t size = gn_size(text) - board;
    return size == 0 ||
           (size >= 2 && (rest[1] == 'w') != (rest[1] == 'b') && (size == 2 || rest[2] == ' '));
}

bool gn_skim_board(gn_text text, int16_t squares[GN_CHESS_SQUARES], int *turn)
{
    const unsigned char *bytes = (const unsigned char *)text.at;
    size_t size = board_size(text);
    progress p = start;
    memset(squares, 0xFF, GN_CHESS_SQUARES * sizeof *squares);
    GN_UNROLL
    for (size_t i = 0; i < size; i++) {
        /* A gap or a slash writes -1 to the next square, which a piece there then overwrites. */
        int pin = gn_plain_pins[bytes[i]];
        squares[p.sum % GN_CHESS_SQUARES] = (int16_t)(pin - (pin == 0));
        take_byte(&p, bytes[i]);
    }
    if (!is_board(p, size) || !ends_plainly(text, size)) {
        return false;
    }
    *turn = size == gn_size(text) ? GN_NO_TURN : bytes[size + 1] == 'w' ? GN_FIRST : GN_SECOND;
    return true;
}

bool gn_skim_counts(gn_text text, const gn_weights *weights, uint8_t counts[GN_TALLIES])
{
    const unsigned char *bytes = (const unsigned char *)text.at;
    size_t size = board_size(text);
    progress p = start;
    uint64_t tallies[2] = {0}; /* a byte for each; none can pass 71 and carry into the next */
    GN_UNROLL
    for (size_t i = 0; i < size; i++) {
        uint64_t weight[2];
        memcpy(weight, weights->of[bytes[i]], sizeof weight);
        tallies[0] += weight[0];
        tallies[1] += weight[1];
        take_byte(&p, bytes[i]);
    }
    memcpy(counts, tallies, sizeof tallies);
    return is_board(p, size) && ends_plainly(text, size);
}
