/* The legal moves of a position, as sets of squares. No move is played to test it: masks of the
 * checks and the pins say where each piece may go.
 *
 * The position must be one that gn_check_position accepts, or follow from one. */
#ifndef GN_LEGAL_MOVES_H
#define GN_LEGAL_MOVES_H

#include "rules.h"

enum {
    GN_PAWN_WAYS = 4, /* one step, two steps, and a capture to each side */
};

typedef struct {
    int side;
    uint64_t pawn_targets[GN_PAWN_WAYS];
    uint64_t castling_rooks;
    int piece_count; /* without the pawns; the king is the first */
    uint8_t squares[GN_CHESS_SQUARES];
    uint64_t targets[GN_CHESS_SQUARES];
} gn_legal_moves;

void gn_find_legal_moves(const gn_chess_position *position, gn_legal_moves *out);

int gn_count_legal_moves(const gn_legal_moves *moves);

/* Calls `visit` for each move. Castling has its type, but a capture en passant is given as a plain
 * move, which gn_move_to can correct. This is inline so that `visit` is inlined too. */
static GN_ALWAYS_INLINE void gn_each_legal_move(const gn_legal_moves *moves,
                                                void (*visit)(void *, gn_move), void *context)
{
    int step = gn_pawn_step(moves->side);
    const int distances[GN_PAWN_WAYS] = {step, 2 * step, step - 1, step + 1};
    const uint64_t end_ranks = GN_RANK_1 | GN_RANK_8;
    GN_UNROLL_ALL
    for (int way = 0; way < GN_PAWN_WAYS; way++) {
        for (uint64_t rest = moves->pawn_targets[way] & ~end_ranks; rest; rest &= rest - 1) {
            int to = gn_lowest_bit(rest);
            visit(context, (gn_move){.from = (uint8_t)(to - distances[way]), .to = (uint8_t)to});
        }
        for (uint64_t rest = moves->pawn_targets[way] & end_ranks; rest; rest &= rest - 1) {
            int to = gn_lowest_bit(rest);
            for (int kind = GN_KNIGHT; kind <= GN_QUEEN; kind++) {
                visit(context, (gn_move){(uint8_t)(to - distances[way]), (uint8_t)to, (uint8_t)kind,
                                         GN_PLAIN_MOVE});
            }
        }
    }
    for (int i = 0; i < moves->piece_count; i++) {
        uint8_t from = moves->squares[i];
        for (uint64_t rest = moves->targets[i]; rest; rest &= rest - 1) {
            visit(context, (gn_move){.from = from, .to = (uint8_t)gn_lowest_bit(rest)});
        }
    }
    for (uint64_t rest = moves->castling_rooks; rest; rest &= rest - 1) {
        visit(context, (gn_move){moves->squares[0], (uint8_t)gn_lowest_bit(rest), GN_EMPTY,
                                 GN_CASTLING_MOVE});
    }
}

#endif
