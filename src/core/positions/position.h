/* One reader for FEEN, FEN, Fairy-Stockfish's FEN and SFEN. It checks notation, not legality. */
#ifndef GN_POSITION_H
#define GN_POSITION_H

#include "core/tokens/pin.h"

enum {
    GN_POSITION_BYTES_MAX = 4096,
    GN_DIMENSIONS_MAX = 3,
    GN_DIMENSION_MAX = 255,
    GN_SQUARES_MAX = 65536,
    GN_COUNT_MAX = 65535, /* as written before a piece in hand */
    GN_NO_TURN = -1,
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

typedef struct {
    int dimensions;
    int sizes[GN_DIMENSIONS_MAX]; /* outermost first, then zeros */
} gn_shape;

static inline bool gn_same_shape(gn_shape a, gn_shape b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* A piece on the board, or some equal pieces in a hand. */
typedef struct {
    uint16_t number; /* the square, counted in the text's order; or in a hand, how many */
    int16_t pin;     /* in the second player's hand, GN_PIN_COUNT more */
} gn_piece;

/* A list of pieces and not an array of squares, so that the text's limit bounds its size: 16 kB. */
typedef struct {
    gn_shape shape;
    int square_count;
    int turn;     /* GN_FIRST, GN_SECOND or GN_NO_TURN */
    int on_board; /* this many of `pieces` come first, and the rest are in hand */
    int piece_count;
    gn_piece pieces[GN_POSITION_BYTES_MAX];
} gn_position;

bool gn_read_position(gn_dialect dialect, gn_text text, gn_position *out);

/* Writes the index of the Pin on each square, or -1. */
static inline void gn_lay_out(const gn_position *position, int16_t *squares)
{
    memset(squares, 0xFF, (size_t)position->square_count * sizeof *squares);
    for (int i = 0; i < position->on_board; i++) {
        squares[position->pieces[i].number] = position->pieces[i].pin;
    }
}

/* For a text that gn_read_position refused: the field, what is wrong with it, and any other dialect
 * that reads the text, as ASCII. `scratch` is overwritten. */
void gn_explain_position(gn_dialect dialect, gn_text text, gn_position *scratch,
                         char out[GN_COMPLAINT_MAX]);

#endif
