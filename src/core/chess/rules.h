/* The rules of standard chess and Chess960: what is attacked, what is safe, and what a move does.
 * Standard chess is the case of Chess960 in which the kings and rooks start on their usual squares.
 */
#ifndef GN_RULES_H
#define GN_RULES_H

#include "bitboards.h"

/* A position as the rules use it. It need not be one that a game can reach. */
typedef struct {
    gn_chess_board board;
    uint64_t pieces[GN_CHESS_CODES]; /* by code; the set for GN_EMPTY means nothing */
    uint64_t sides[2];
    uint64_t castling_rooks; /* at most one on each side of each king */
    int turn;
    int en_passant; /* an empty square on the mover's sixth rank, or GN_ABSENT */
    uint32_t halfmove_clock;
    uint32_t move_number;
} gn_chess_position;

typedef enum {
    GN_PLAIN_MOVE,
    GN_EN_PASSANT_MOVE,
    GN_CASTLING_MOVE, /* `to` is the square of the rook */
    GN_NULL_MOVE,     /* it only passes the turn */
} gn_move_type;

typedef struct {
    uint8_t from;
    uint8_t to;
    uint8_t promotion; /* a kind, or GN_EMPTY */
    uint8_t type;
} gn_move;

static inline uint64_t gn_occupied(const gn_chess_position *position)
{
    return position->sides[GN_FIRST] | position->sides[GN_SECOND];
}

static inline uint64_t gn_pieces_of(const gn_chess_position *position, int side, int kind)
{
    return position->pieces[gn_chess_code(side, kind)];
}

/* Whether a side attacks a square, if `occupied` were the occupied squares and that side's pieces
 * on `captured` were gone. */
static GN_ALWAYS_INLINE bool gn_is_attacked(const gn_chess_position *position, int square, int side,
                                            uint64_t occupied, uint64_t captured)
{
    const gn_reach *reach = &gn_reach_from[square];
    const uint64_t *of_kind = &position->pieces[gn_chess_code(side, GN_EMPTY)];
    uint64_t steppers = (of_kind[GN_PAWN] & reach->pawn_attacks[!side]) |
                        (of_kind[GN_KNIGHT] & reach->by_kind[GN_KNIGHT]) |
                        (of_kind[GN_KING] & reach->by_kind[GN_KING]);
    uint64_t sliders = ((of_kind[GN_ROOK] | of_kind[GN_QUEEN]) & reach->by_kind[GN_ROOK]) |
                       ((of_kind[GN_BISHOP] | of_kind[GN_QUEEN]) & reach->by_kind[GN_BISHOP]);
    /* Nothing ever stands between a square and a piece that attacks it with one step. */
    for (uint64_t rest = (steppers | sliders) & ~captured; rest; rest &= rest - 1) {
        if (!(gn_squares_between(square, gn_lowest_bit(rest)) & occupied)) {
            return true;
        }
    }
    return false;
}

/* The square of the piece that a move captures, if it captures one. */
static inline int gn_capture_square(const gn_chess_position *position, gn_move move)
{
    return move.type == GN_EN_PASSANT_MOVE ? move.to - gn_pawn_step(position->turn) : move.to;
}

/* Whether the mover's king on a square is safe after a move that is plain or en passant. */
static GN_ALWAYS_INLINE bool gn_is_safe_after(const gn_chess_position *position, gn_move move,
                                              int king)
{
    uint64_t captured = gn_square_bit(gn_capture_square(position, move));
    uint64_t occupied =
        (gn_occupied(position) & ~gn_square_bit(move.from) & ~captured) | gn_square_bit(move.to);
    return !gn_is_attacked(position, king == move.from ? move.to : king, !position->turn, occupied,
                           captured);
}

/* Where the king and the rook stand after castling. */
static inline int gn_castled_king(gn_move move)
{
    return move.from / 8 * 8 + (move.to < move.from ? 'c' - 'a' : 'g' - 'a');
}

static inline int gn_castled_rook(gn_move move)
{
    return move.from / 8 * 8 + (move.to < move.from ? 'd' - 'a' : 'f' - 'a');
}

/* Whether a castling move is legal. Its `from` must be the square of the mover's king. */
bool gn_can_castle(const gn_chess_position *position, gn_move move);

/* Whether a pawn can legally capture en passant. The mover must have one king. */
bool gn_has_legal_en_passant(const gn_chess_position *position);

/* Moves the pieces for any move but an ordinary one, and is only for gn_play. */
void gn_move_unusually(gn_chess_position *position, gn_move move);

/* Plays a move that follows the rules of its piece, whether or not it leaves a king in check. */
static GN_ALWAYS_INLINE void gn_play(gn_chess_position *position, gn_move move)
{
    int side = position->turn;
    position->halfmove_clock++;
    if (GN_LIKELY(move.type == GN_PLAIN_MOVE && move.promotion == GN_EMPTY)) {
        uint8_t piece = position->board.squares[move.from];
        uint8_t captured = position->board.squares[move.to];
        uint64_t to = gn_square_bit(move.to);
        uint64_t both = gn_square_bit(move.from) | to;
        position->board.squares[move.from] = GN_EMPTY;
        position->board.squares[move.to] = piece;
        position->pieces[captured] ^= to;
        position->pieces[piece] ^= both;
        position->sides[side] ^= both;
        position->sides[!side] &= ~to;

        /* These use masks and not branches, since the kind of the next move cannot be predicted. */
        bool is_pawn = (piece & GN_KIND_BITS) == GN_PAWN;
        bool is_king = (piece & GN_KIND_BITS) == GN_KING;
        /* Two steps from the first rank, where a pawn may have been set up, do not count. */
        bool is_double_step =
            is_pawn & ((move.from ^ move.to) == 16) & ((unsigned)move.to - 3 * 8 < 2 * 8);
        position->castling_rooks &= ~(both | (gn_home_rank(side) & (0 - (uint64_t)is_king)));
        position->halfmove_clock &= (uint32_t)(is_pawn | (captured != GN_EMPTY)) - 1;
        position->en_passant = (move.from + move.to) / 2 | (is_double_step - 1); /* or GN_ABSENT */
    } else {
        gn_move_unusually(position, move);
    }
    position->move_number += (uint32_t)side;
    position->turn = !side;
}

#endif
