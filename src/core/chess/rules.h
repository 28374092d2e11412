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

/* The pieces of a side that would attack a square if nothing stood in their way. */
static GN_ALWAYS_INLINE uint64_t gn_aiming_at(const gn_chess_position *position, int square,
                                              int side)
{
    const uint64_t *origins = &gn_reach_of[square].origins[gn_chess_code(side, GN_EMPTY)];
    const uint64_t *of_kind = &position->pieces[gn_chess_code(side, GN_EMPTY)];
    return (of_kind[GN_PAWN] & origins[GN_CAPTURING_PAWN]) |
           (of_kind[GN_KNIGHT] & origins[GN_KNIGHT]) | (of_kind[GN_BISHOP] & origins[GN_BISHOP]) |
           (of_kind[GN_ROOK] & origins[GN_ROOK]) | (of_kind[GN_QUEEN] & origins[GN_QUEEN]) |
           (of_kind[GN_KING] & origins[GN_KING]);
}

/* Whether a side attacks a square, if `occupied` were the occupied squares and that side's pieces
 * on `captured` were gone. */
static GN_ALWAYS_INLINE bool gn_is_attacked(const gn_chess_position *position, int square, int side,
                                            uint64_t occupied, uint64_t captured)
{
    /* Nothing ever stands between a square and a piece that attacks it with one step. Whether one
     * piece aims at it or none cannot be predicted, so that is no branch. */
    uint64_t rest = gn_aiming_at(position, square, side) & ~captured;
    do {
        uint64_t blockers = gn_between[square][gn_lowest_bit(rest | (uint64_t)1 << 63)] & occupied;
        if (blockers < (rest != 0)) {
            return true;
        }
        rest &= rest - 1;
    } while (rest);
    return false;
}

/* Whether the mover, who must have one king, is in check. */
static GN_ALWAYS_INLINE bool gn_is_in_check(const gn_chess_position *position)
{
    int king = gn_lowest_bit(gn_pieces_of(position, position->turn, GN_KING));
    return gn_is_attacked(position, king, !position->turn, gn_occupied(position), 0);
}

/* The move of the mover's piece between two squares, without its promotion. */
static inline gn_move gn_move_to(const gn_chess_position *position, int from, int to)
{
    gn_move move = {.from = (uint8_t)from, .to = (uint8_t)to, .type = GN_PLAIN_MOVE};
    if (position->sides[position->turn] & gn_square_bit(to)) {
        move.type = GN_CASTLING_MOVE;
    } else if (to == position->en_passant && from % 8 != to % 8 &&
               (position->board.squares[from] & GN_KIND_BITS) == GN_PAWN) {
        move.type = GN_EN_PASSANT_MOVE;
    }
    return move;
}

/* The same move for the other side, on a board whose ranks are reversed. */
static inline gn_move gn_flip_move(gn_move move)
{
    move.from ^= GN_RANK_FLIP;
    move.to ^= GN_RANK_FLIP;
    return move;
}

/* The square of the piece that a move captures, if it captures one. */
static inline int gn_capture_square(const gn_chess_position *position, gn_move move)
{
    return move.type == GN_EN_PASSANT_MOVE ? move.to - gn_pawn_step(position->turn) : move.to;
}

/* Whether the mover's king on a square is safe after a move that is plain or en passant. */
static inline bool gn_is_safe_after(const gn_chess_position *position, gn_move move, int king)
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

/* The squares of the rooks with which the mover's king on a square can castle now. */
uint64_t gn_castling_targets(const gn_chess_position *position, int king);

/* The pawns that can legally capture en passant. The mover must have one king. */
uint64_t gn_en_passant_capturers(const gn_chess_position *position);

/* The en passant square as a FEN and a key have it: GN_ABSENT unless the capture is legal. */
static GN_ALWAYS_INLINE int gn_legal_en_passant(const gn_chess_position *position)
{
    /* Double steps are common and cannot be predicted, but a pawn beside one is rare. */
    int side = position->turn;
    uint64_t beside = gn_pawn_attacks(!side, position->en_passant & 63) &
                      gn_pieces_of(position, side, GN_PAWN) &
                      ((uint64_t)(position->en_passant == GN_ABSENT) - 1);
    return beside && gn_en_passant_capturers(position) ? position->en_passant : GN_ABSENT;
}

/* Whether two positions are the same for the rule of repetition. */
bool gn_is_same_position(const gn_chess_position *a, const gn_chess_position *b);

/* Plays castling, a capture en passant, a promotion or a null move. */
void gn_play_unusual_move(gn_chess_position *position, gn_move move);

/* Plays a plain move that is no promotion. `side` is the position's turn, and `piece` the code of
 * the piece that moves. They are arguments because a caller may know them sooner. */
static GN_ALWAYS_INLINE void gn_play_plain_move(gn_chess_position *position, int side, int piece,
                                                gn_move move)
{
    assert(side == GN_FIRST || side == GN_SECOND);
    int captured = position->board.squares[move.to];
    uint64_t to = gn_square_bit(move.to);
    uint64_t both = gn_square_bit(move.from) | to;
    position->board.squares[move.from] = GN_EMPTY;
    position->board.squares[move.to] = (uint8_t)piece;
    position->pieces[captured] ^= to;
    position->pieces[piece] ^= both;
    position->sides[side] ^= both;
    position->sides[!side] &= ~to;

    /* These use masks and not branches, since the kind of the next move cannot be predicted. */
    bool is_pawn = piece == gn_chess_code(side, GN_PAWN);
    bool is_king = piece == gn_chess_code(side, GN_KING);
    /* Two steps from the first rank, where a pawn may have been set up, do not count. */
    bool is_double_step =
        is_pawn & ((both & gn_pawn_rank(side)) != 0) & ((move.from ^ move.to) == 16);
    position->castling_rooks &= ~(both | (gn_home_rank(side) & (0 - (uint64_t)is_king)));
    position->halfmove_clock =
        (position->halfmove_clock + 1) & ((uint32_t)(is_pawn | (captured != GN_EMPTY)) - 1);
    position->en_passant = (move.to - gn_pawn_step(side)) | (is_double_step - 1); /* or GN_ABSENT */
    position->move_number += (uint32_t)side;
    position->turn = !side;
}

/* Plays a move that follows the rules of its piece, whether or not it leaves a king in check. */
static GN_ALWAYS_INLINE void gn_play(gn_chess_position *position, gn_move move)
{
    if (GN_LIKELY(move.type == GN_PLAIN_MOVE && move.promotion == GN_EMPTY)) {
        gn_play_plain_move(position, position->turn, position->board.squares[move.from], move);
    } else {
        gn_play_unusual_move(position, move);
    }
}

#endif
