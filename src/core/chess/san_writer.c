#include "san_writer.h"

#include "legal_moves.h"

/* The other pieces of the same kind that could legally go to a move's target. */
static uint64_t rivals_of(const gn_chess_position *position, gn_move move)
{
    int piece = position->board.squares[move.from];
    int king = gn_lowest_bit(gn_pieces_of(position, position->turn, GN_KING));
    uint64_t rivals = 0;
    uint64_t rest = position->pieces[piece] & gn_piece_reach(piece & GN_KIND_BITS, move.to);
    for (rest &= ~gn_square_bit(move.from); rest; rest &= rest - 1) {
        move.from = (uint8_t)gn_lowest_bit(rest);
        bool is_legal = !(gn_between[move.from][move.to] & gn_occupied(position)) &&
                        gn_is_safe_after(position, move, king);
        rivals |= (uint64_t)is_legal << move.from;
    }
    return rivals;
}

/* Each character is written whether or not it is kept, since the form of the next move cannot be
 * predicted. Returns the end of the text. */
static char *put_move(const gn_chess_position *position, gn_move move, char *at)
{
    int kind = position->board.squares[move.from] & GN_KIND_BITS;
    bool is_pawn = kind == GN_PAWN;
    bool captures = position->board.squares[gn_capture_square(position, move)] != GN_EMPTY;
    uint64_t rivals = is_pawn ? 0 : rivals_of(position, move);
    bool names_rank = (rivals & GN_FILE_A << move.from % 8) != 0;
    bool names_file = names_rank ? (rivals & GN_RANK_8 << move.from / 8 * 8) != 0 : rivals != 0;
    char origin[2];
    gn_write_chess_square(move.from, origin);
    *at = " PNBRQK"[kind];
    at += !is_pawn;
    *at = origin[0];
    at += names_file | (is_pawn & captures);
    *at = origin[1];
    at += names_rank;
    *at = 'x';
    at += captures;
    gn_write_chess_square(move.to, at);
    if (move.promotion == GN_EMPTY) {
        return at + 2;
    }
    at[2] = '=';
    at[3] = " PNBRQK"[move.promotion];
    return at + 4;
}

size_t gn_write_san_and_play(gn_chess_position *position, gn_move move, char out[GN_SAN_MAX])
{
    size_t size = 2;
    if (move.type == GN_NULL_MOVE) {
        memset(out, '-', size);
    } else if (move.type == GN_CASTLING_MOVE) {
        memcpy(out, "O-O-O", sizeof "O-O-O");
        size = move.to < move.from ? 5 : 3;
    } else {
        size = (size_t)(put_move(position, move, out) - out);
    }
    gn_play(position, move);
    if (move.type != GN_NULL_MOVE && gn_is_in_check(position)) {
        gn_legal_moves answers;
        gn_find_legal_moves(position, &answers);
        out[size++] = gn_count_legal_moves(&answers) > 0 ? '+' : '#';
    }
    return size;
}
