/* A chess board as 64 bytes, and the fields of its FEN as numbers. Squares are numbered in the
 * order of a FEN: a8 is 0, h8 is 7 and h1 is 63. Nothing here knows what is legal. */
#ifndef GN_CHESS_BOARD_H
#define GN_CHESS_BOARD_H

#include "core/positions/polyglot.h"
#include "core/positions/rights.h"

/* A square's code is 0 if it is empty. Otherwise it is the kind of its piece, with GN_BLACK_BIT
 * added for a black one. A code fits four bits, so one vector shuffle can look it up in a table. */
enum {
    GN_EMPTY,
    GN_PAWN,
    GN_KNIGHT,
    GN_BISHOP,
    GN_ROOK,
    GN_QUEEN,
    GN_KING,
    GN_KIND_BITS = 7,
    GN_BLACK_BIT = 8,
    GN_CHESS_CODES = 16,
};

enum {
    GN_CHESS_SQUARES = 64,
    GN_CHESS_PIECES = 12,
    GN_RANK_FLIP = 56, /* XOR with this takes a square to the same file of the mirrored rank */
};

typedef struct {
    uint8_t squares[GN_CHESS_SQUARES];
} gn_chess_board;

/* The fields as a FEN claims them. Each but the castling may be GN_ABSENT. */
typedef struct {
    int8_t turn;      /* GN_FIRST for White, or GN_SECOND */
    uint8_t castling; /* K, Q, k and q as bits */
    int8_t en_passant;
    int32_t halfmove_clock;
    int32_t move_number;
} gn_chess_fields;

static inline uint8_t gn_chess_code(int side, int kind)
{
    return (uint8_t)(side * GN_BLACK_BIT + kind);
}

/* The code of each of the twelve pieces, in the order PNBRQKpnbrqk. */
static inline uint8_t gn_nth_chess_code(int n)
{
    return gn_chess_code(n / GN_KING, n % GN_KING + GN_PAWN);
}

/* The index of each code's Pin, and -1 for a code that is no piece. */
extern const int16_t gn_chess_pins[GN_CHESS_CODES];

/* Writes the two characters of a square's name. */
static inline void gn_write_chess_square(int square, char *out)
{
    out[0] = (char)('a' + (square & 7));
    out[1] = (char)('8' - (square >> 3));
}

/* The code of a Pin, or GN_EMPTY if it is no chess piece. */
uint8_t gn_chess_code_of_pin(int pin);

/* The castling field for each set of rights, which is empty for none. */
typedef struct {
    char letters[4];
    uint8_t size;
} gn_castling_spelling;

extern const gn_castling_spelling gn_castling_spellings[GN_ALL_RIGHTS + 1];

/* Exchanges the two sides, as gn_flip does for any position. */
void gn_flip_chess(gn_chess_board *board, gn_chess_fields *fields);

/* The top bit of each byte of a rank's word that has this code. Adding 0x7F sets that bit in every
 * byte that is not zero, and no code is large enough to carry into the next byte. */
static inline uint64_t gn_find_in_rank(uint64_t rank, uint8_t code)
{
    const uint64_t ones = 0x0101010101010101U;
    return ~((rank ^ code * ones) + 0x7F * ones) & 0x80 * ones;
}

/* These two give what counts in keys and planes, by the rules of positions/rights.h. */

static inline unsigned gn_counted_chess_rights(const gn_chess_board *board,
                                               const gn_chess_fields *fields)
{
    unsigned with_a_rook = 0;
    for (int side = GN_FIRST; side <= GN_SECOND; side++) {
        uint64_t rank = gn_load_little_endian(board->squares + (side == GN_FIRST ? 56 : 0));
        with_a_rook |= gn_sides_with_a_rook(gn_find_in_rank(rank, gn_chess_code(side, GN_KING)),
                                            gn_find_in_rank(rank, gn_chess_code(side, GN_ROOK)))
                       << 2 * side;
    }
    return fields->castling & with_a_rook;
}

/* An en passant square must be on the mover's sixth rank. */
static inline bool gn_has_counted_en_passant(const gn_chess_board *board,
                                             const gn_chess_fields *fields)
{
    if (GN_LIKELY(fields->en_passant == GN_ABSENT)) {
        return false;
    }
    int moved = fields->en_passant + (fields->turn == GN_FIRST ? 8 : -8);
    uint8_t pawn = gn_chess_code(fields->turn, GN_PAWN);
    return (moved % 8 > 0 && board->squares[moved - 1] == pawn) ||
           (moved % 8 < 7 && board->squares[moved + 1] == pawn);
}

/* Polyglot's number for a piece on a square. */
static inline uint64_t gn_chess_piece_key(uint8_t code, int square)
{
    int row = 2 * ((code & GN_KIND_BITS) - GN_PAWN) + (code < GN_BLACK_BIT);
    return gn_polyglot[row * GN_CHESS_SQUARES + (square ^ GN_RANK_FLIP)];
}

/* The part of a position's key that does not come from its pieces. */
static inline uint64_t gn_chess_fields_key(const gn_chess_board *board,
                                           const gn_chess_fields *fields)
{
    uint64_t key = gn_polyglot_castling(gn_counted_chess_rights(board, fields)) ^
                   gn_polyglot_turn(fields->turn == GN_FIRST);
    if (gn_has_counted_en_passant(board, fields)) {
        key ^= gn_polyglot[GN_POLYGLOT_EN_PASSANT + fields->en_passant % 8];
    }
    return key;
}

#endif
