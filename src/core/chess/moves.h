/* Generating moves. Reading a game does not need it, but knowing that no move is safe does. */
#ifndef GN_MOVES_H
#define GN_MOVES_H

#include "rules.h"

/* The squares to which the mover's piece on `from` can go, whether or not that leaves a king in
 * check. Castling is there only if it is legal, as the square of the rook. */
uint64_t gn_destinations(const gn_chess_position *position, int from);

/* The move to one of those squares, without its promotion. */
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

/* Whether the mover has any move, safe or not. */
bool gn_has_move(const gn_chess_position *position);

/* Whether the mover has a move after which their king that is now on `king` is not attacked. */
bool gn_has_safe_move(const gn_chess_position *position, int king);

/* Counts the sequences of `depth` legal moves, which is how rules are compared with published
 * figures. A move is legal here if it leaves all the mover's kings safe. It recurses `depth` deep.
 */
uint64_t gn_perft(const gn_chess_position *position, int depth);

#endif
