/* One position, with all that its text says. The reader, the writer, the jobs and the Python type
 * share this struct. It is only notation: nothing here knows what is legal. */
#ifndef GN_POSITION_H
#define GN_POSITION_H

#include "dialect.h"

#include "core/tokens/pin.h"

enum {
    GN_POSITION_BYTES_MAX = 4096,
    GN_DIMENSIONS_MAX = 3,
    GN_DIMENSION_MAX = 255,
    GN_SQUARES_MAX = 65536,
    GN_EN_PASSANT_MAX = GN_POSITION_BYTES_MAX / 2, /* a square's name takes two bytes or more */
    GN_COUNT_MAX = 65535,                          /* as written before a piece in hand */
    GN_CHECKS_TO_WIN = 3,                          /* from which Lichess's counter is subtracted */
    GN_ABSENT = -1,       /* a turn, a clock or a square that the text does not give */
    GN_MESSAGE_MAX = 256, /* the bytes of an error's message, with its NUL */
};

typedef struct {
    int dimensions;
    int sizes[GN_DIMENSIONS_MAX]; /* outermost first, then zeros */
} gn_shape;

#define GN_CHESS_SHAPE ((gn_shape){2, {8, 8}})

static inline bool gn_same_shape(const gn_shape *a, const gn_shape *b)
{
    return ((a->dimensions ^ b->dimensions) | (a->sizes[0] ^ b->sizes[0]) |
            (a->sizes[1] ^ b->sizes[1]) | (a->sizes[2] ^ b->sizes[2])) == 0;
}

static inline int gn_width(const gn_shape *shape)
{
    return shape->sizes[shape->dimensions - 1];
}

/* A piece or a mark, and its square. Squares are numbered from 0 in the text's order. */
typedef struct {
    uint16_t square;
    int16_t code; /* the index of a Pin, or the bits of marks */
} gn_placed;

/* One item of a hand as it is written, such as 3P. The same piece may have several items. */
typedef struct {
    uint16_t count;
    int16_t pin;
    uint8_t side; /* whose hand it is, which only in FEEN can differ from the Pin's side */
    bool is_derived;
} gn_held;

/* The reasons why a text that was read may mean something else. A text can have several, and the
 * lowest bit is the one that is reported. */
enum {
    GN_DOUBT_TWO_BOARDS = 1,
    GN_DOUBT_MOVES = 2,
    GN_DOUBT_POCKET = 4,
    GN_DOUBT_SFEN = 8,
    GN_DOUBT_MISTYPED_FIELD = 16,
    GN_DOUBT_WORD = 32, /* a lone rank, which any word such as nan would be */
};

/* What the fields after the turn mean. The en passant squares are a list in the position. */
typedef struct {
    uint32_t castling[2]; /* each player's letters as bits, with A or a as bit 0 */
    bool has_checks;
    int32_t checks_left[2]; /* in three-check chess, what each player must still give */
    int32_t halfmove_clock;
    int32_t move_number;
} gn_fields;

/* How the hands are written. In an SFEN, the first two say whether their field is there. */
typedef enum {
    GN_NO_POCKET,
    GN_POCKET_BRACKETS,
    GN_POCKET_DASH, /* [-] */
    GN_POCKET_RANK,
} gn_pocket;

/* How the text wrote what it means, so that an edit can write it the same way. No key and no plane
 * depends on this. A text that is at NULL was not there. */
typedef struct {
    gn_text castling;  /* the letters in their order; empty for a dash */
    gn_text counter;   /* 2+3, Lichess's +1+0 after the clocks, or makruk's count */
    gn_text remainder; /* whatever follows the last field */
    gn_pocket pocket;
    bool is_red;                /* xiangqi's r stands for w */
    bool has_en_passant_field;  /* even if it is only a dash */
    bool has_epd_clocks;        /* the clocks are the remainder's hmvc and fmvn */
    bool is_remainder_attached; /* no space comes before its ; or , */
} gn_spelling;

/* The board is held as lists and not as an array of squares, so that the limit on a text also
 * limits the memory. */
typedef struct {
    const gn_dialect *dialect;
    gn_shape shape;
    int square_count;
    int piece_count;
    int mark_count;
    int held_count;
    int en_passant_count;
    gn_placed *pieces; /* in the order of their squares */
    gn_placed *marks;  /* likewise */
    gn_held *held;
    uint16_t *en_passant;

    int turn; /* GN_FIRST, GN_SECOND or GN_ABSENT */
    int lion; /* chu shogi's lion square, or GN_ABSENT */
    char styles[2];
    unsigned doubts;
    gn_fields fields;
    gn_spelling spelling;
} gn_position;

/* A position with space for the longest lists, so that it can be read into or changed. It takes
 * about 70 kB, and it points into itself, so it must not be moved. */
typedef struct {
    gn_position position;
    gn_placed pieces[GN_POSITION_BYTES_MAX + 64]; /* kernels write a little past the last piece */
    gn_placed marks[GN_POSITION_BYTES_MAX];
    gn_held held[GN_POSITION_BYTES_MAX];
    uint16_t en_passant[GN_EN_PASSANT_MAX];

    /* The new spellings that a flip or an edit writes. */
    char castling[GN_POSITION_BYTES_MAX];
    char counter[32];
    char remainder[GN_POSITION_BYTES_MAX + 64];
} gn_position_buffer;

/* Makes a buffer ready to be read into, and returns its position. */
static inline gn_position *gn_init_position_buffer(gn_position_buffer *buffer)
{
    gn_position *position = &buffer->position;
    position->shape.dimensions = 0;
    position->pieces = buffer->pieces;
    position->marks = buffer->marks;
    position->held = buffer->held;
    position->en_passant = buffer->en_passant;
    return position;
}

/* Copies a position into a buffer. The texts of its spelling stay where they are. */
gn_position *gn_unpack_position(const gn_position *from, gn_position_buffer *buffer);

/* Copies a position, with its lists and its texts in `memory`. That must have `gn_packed_size`
 * bytes, and be aligned as an int16 is. */
size_t gn_packed_size(const gn_position *position);
void gn_pack_position(const gn_position *from, gn_position *to, char *memory);

/* Whether a counter is Lichess's, which counts the checks given and comes after the clocks. */
static inline bool gn_is_lichess_counter(gn_text counter)
{
    return gn_peek(counter) == '+';
}

/* The index of the Pin that is only a letter, such as GN_PLAIN_PIN('K', GN_SECOND) for k. */
#define GN_PLAIN_PIN(capital, side) GN_PIN_INDEX((capital) - 'A', side, GN_NORMAL, 0)

/* The side of the Pin with this index. */
static inline int gn_side_of(int pin)
{
    return pin / GN_PIN_INDEX(0, GN_SECOND, 0, 0) % 2;
}

/* The index of the same Pin of the other side. */
static inline int16_t gn_other_side(int16_t pin)
{
    const int step = GN_PIN_INDEX(0, GN_SECOND, 0, 0);
    return (int16_t)(pin + step - 2 * step * ((uint16_t)pin / step % 2));
}

/* The place in a list of the item on a square, or else of the first item after that square. */
int gn_find_placed(const gn_placed *list, int count, int square);

/* The index of the Pin on a square, or -1. */
int gn_pin_on(const gn_position *position, int square);

/* Writes the index of each piece on its square, and leaves the other squares alone. */
static inline void gn_scatter_pieces(const gn_position *position, int16_t *squares)
{
    const gn_placed *pieces = position->pieces;
    for (int i = 0, count = position->piece_count; i < count; i++) {
        squares[pieces[i].square] = pieces[i].code;
    }
}

/* How many of each Pin are on the board, and how many in each hand. */
void gn_count_pins(const gn_position *position, int counts[GN_PIN_COUNT]);
void gn_count_held(const gn_position *position, int counts[2][GN_PIN_COUNT]);

#endif
