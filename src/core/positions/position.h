/* One position, with all that its text says. The reader, its short cuts, the writer, the jobs and
 * the Python type share this struct. It is notation: nothing here knows what is legal. */
#ifndef GN_POSITION_H
#define GN_POSITION_H

#include "core/tokens/pin.h"

enum {
    GN_POSITION_BYTES_MAX = 4096,
    GN_DIMENSIONS_MAX = 3,
    GN_DIMENSION_MAX = 255,
    GN_SQUARES_MAX = 65536,
    GN_COUNT_MAX = 65535, /* as written before a piece in hand */
    GN_ABSENT = -1,       /* a turn, a clock or a square that the text does not give */
    GN_COMPLAINT_MAX = 256,
};

typedef enum {
    GN_FEEN,
    GN_SFEN, /* before the dialects that leave its hands unread, so that it is suggested first */
    GN_FEN,
    GN_FAIRY,
    GN_DIALECT_COUNT,
} gn_dialect;

/* Ends with NULL. */
extern const char *const gn_dialect_names[GN_DIALECT_COUNT + 1];

/* What a square can bear beside a Pin. Keys depend on these bits: they never change. */
enum {
    GN_MIRRORED = 1, /* Alice chess's |, before a piece */
    GN_PROMOTED = 2, /* ~, after one */
    GN_DERIVED = 4,  /* FEEN's ', after one */
    GN_WALL = 8,     /* *, in place of one */
};

#define GN_MARK_SIGNS "|~'*"

/* What a dialect can say. */
typedef struct {
    const char *prefixes; /* the states that a piece on the board may have */
    unsigned marks;
    char turns[3]; /* the second player's letter, then two for the first's */
    int side;      /* of the board, or 0 for any size */
} gn_grammar;

extern const gn_grammar gn_grammars[GN_DIALECT_COUNT];

/* These two have a pocket by the board, and castling and the rest after the turn. */
static inline bool gn_is_fen_family(gn_dialect dialect)
{
    return dialect >= GN_FEN;
}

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

/* Something on a square, which is counted in the text's order. */
typedef struct {
    uint16_t square;
    int16_t code; /* the index of a Pin, or the bits of marks */
} gn_placed;

/* Equal pieces in a hand, as one item of the text. A kind may have several. */
typedef struct {
    uint16_t count;
    int16_t pin;
    uint8_t side; /* of the hand: only in FEEN can it differ from the Pin's */
    bool is_derived;
} gn_held;

/* How the hands are written. Outside FEN, the first two say whether their field is there. */
typedef enum {
    GN_NO_POCKET,
    GN_POCKET_BRACKETS,
    GN_POCKET_DASH, /* [-] */
    GN_POCKET_RANK,
} gn_pocket;

/* Why a text that was read may not mean that. */
typedef enum {
    GN_NO_DOUBT,
    GN_DOUBT_MOVES,
    GN_DOUBT_TWO_BOARDS,
    GN_DOUBT_SFEN,
    GN_DOUBT_POCKET,
} gn_doubt;

/* What follows the turn. A text is empty, at NULL, if its field is absent. */
typedef struct {
    gn_text castling;   /* empty for - */
    gn_text en_passant; /* likewise */
    gn_text counter;    /* 2+3, Lichess's +1+0 after the clocks, or makruk's count */
    gn_text rest;
    int32_t halfmove_clock;
    int32_t move_number;
} gn_fields;

#define GN_NO_FIELDS ((gn_fields){.halfmove_clock = GN_ABSENT, .move_number = GN_ABSENT})

/* Lists and not an array of squares, so that the text's limit bounds their size. */
typedef struct {
    gn_dialect dialect;
    gn_shape shape;
    int square_count;
    int piece_count;
    int mark_count;
    int held_count;
    gn_placed *pieces; /* these two by square */
    gn_placed *marks;
    gn_held *held;

    int turn;    /* GN_FIRST, GN_SECOND or GN_ABSENT */
    bool is_red; /* xiangqi's r stands for w */
    char styles[2];
    int lion; /* chu shogi's square */
    gn_pocket pocket;
    gn_doubt doubt;
    gn_fields fields;
} gn_position;

/* A position that can be read into, or changed: 70 kB. It refers to itself: do not move it. */
typedef struct {
    gn_position position;
    gn_placed pieces[GN_POSITION_BYTES_MAX + 64]; /* kernels write a little ahead */
    gn_placed marks[GN_POSITION_BYTES_MAX];
    gn_held held[GN_POSITION_BYTES_MAX];
    char spelling[3 * GN_POSITION_BYTES_MAX]; /* for fields that a flip rewrites */
} gn_room;

static inline gn_position *gn_open_room(gn_room *room)
{
    gn_position *position = &room->position;
    position->shape.dimensions = 0;
    position->pieces = room->pieces;
    position->marks = room->marks;
    position->held = room->held;
    return position;
}

/* Copies the lists into a room. The fields still lie where they did. */
gn_position *gn_unpack_position(const gn_position *from, gn_room *room);

/* Copies everything, into `gn_packed_size` bytes that are aligned as an int16 is. */
size_t gn_packed_size(const gn_position *position);
void gn_pack_position(const gn_position *from, gn_position *to, char *memory);

static inline bool gn_is_late_counter(gn_text counter)
{
    return gn_peek(counter) == '+';
}

/* Of the pieces on a side, every second six indices. */
static inline int gn_side_of(int pin)
{
    return pin / 6 % 2;
}

/* The place in a list of what is on the square, or else of what comes next. */
int gn_find_placed(const gn_placed *list, int count, int square);

/* The index of the Pin on a square, or -1. */
int gn_pin_on(const gn_position *position, int square);

/* Writes the index of each piece on its square, and leaves the other squares alone. */
static inline void gn_scatter(const gn_position *position, int16_t *squares)
{
    const gn_placed *pieces = position->pieces;
    for (int i = 0, count = position->piece_count; i < count; i++) {
        squares[pieces[i].square] = pieces[i].code;
    }
}

/* How many of each Pin are on the board, and in each hand. */
void gn_count_pins(const gn_position *position, int counts[GN_PIN_COUNT]);
void gn_count_held(const gn_position *position, int counts[2][GN_PIN_COUNT]);

#endif
