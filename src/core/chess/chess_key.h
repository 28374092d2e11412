/* The key of a position in a game, kept up to date move by move. It is the key of its FEN. */
#ifndef GN_CHESS_KEY_H
#define GN_CHESS_KEY_H

#include "rules.h"

/* The part of the key that comes from the pieces. */
static inline uint64_t gn_pieces_key(const gn_chess_position *position)
{
    uint64_t key = 0;
    for (uint64_t rest = gn_occupied(position); rest; rest &= rest - 1) {
        key ^=
            gn_chess_piece_key(position->board.squares[gn_lowest_bit(rest)], gn_lowest_bit(rest));
    }
    return key;
}

/* Plays a move, and returns that part afterwards. */
static GN_ALWAYS_INLINE uint64_t gn_play_and_rekey(gn_chess_position *position, gn_move move,
                                                   uint64_t pieces_key)
{
    if (!GN_LIKELY(move.type == GN_PLAIN_MOVE && move.promotion == GN_EMPTY)) {
        gn_play_unusual_move(position, move);
        return gn_pieces_key(position);
    }
    uint8_t piece = position->board.squares[move.from];
    uint8_t captured = position->board.squares[move.to];
    gn_play_plain_move(position, position->turn, piece, move);
    /* Whether a move captures cannot be predicted, so a number is fetched either way. */
    uint64_t victim = gn_chess_piece_key((uint8_t)(captured | (captured == GN_EMPTY)), move.to);
    return pieces_key ^ gn_chess_piece_key(piece, move.from) ^ gn_chess_piece_key(piece, move.to) ^
           (victim & (0 - (uint64_t)(captured != GN_EMPTY)));
}

/* The part that comes from the castling rights. */
static inline uint64_t gn_castling_key(const gn_chess_position *position)
{
    unsigned rights = 0;
    for (int side = GN_FIRST; side <= GN_SECOND; side++) {
        rights |= gn_sides_with_a_rook(gn_pieces_of(position, side, GN_KING),
                                       position->castling_rooks & gn_home_rank(side))
                  << 2 * side;
    }
    return gn_polyglot_castling(rights);
}

/* The rest: the turn and the en passant square. */
static GN_ALWAYS_INLINE uint64_t gn_turn_key(const gn_chess_position *position)
{
    int square = gn_legal_en_passant(position);
    return gn_polyglot_turn(position->turn == GN_FIRST) ^
           (square == GN_ABSENT ? 0 : gn_polyglot[GN_POLYGLOT_EN_PASSANT + square % 8]);
}

#endif
