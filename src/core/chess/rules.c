#include "rules.h"

bool gn_can_castle(const gn_chess_position *position, gn_move move)
{
    int side = position->turn;
    uint64_t king = gn_square_bit(move.from);
    uint64_t rook = gn_square_bit(move.to);
    if (!(position->castling_rooks & gn_home_rank(side) & rook)) {
        return false;
    }
    int king_to = gn_castled_king(move);
    int rook_to = gn_castled_rook(move);
    uint64_t king_path = gn_between[move.from][king_to];
    uint64_t needed =
        king_path | gn_square_bit(king_to) | gn_between[move.to][rook_to] | gn_square_bit(rook_to);
    uint64_t others = gn_occupied(position) & ~king & ~rook;
    if (others & needed) {
        return false;
    }
    for (uint64_t passed = king | king_path; passed; passed &= passed - 1) {
        if (gn_is_attacked(position, gn_lowest_bit(passed), !side, others | rook, 0)) {
            return false;
        }
    }
    /* In Chess960, the rook may have shielded the king's new square. */
    return !gn_is_attacked(position, king_to, !side, others | gn_square_bit(rook_to), 0);
}

uint64_t gn_castling_targets(const gn_chess_position *position, int king)
{
    uint64_t legal = 0;
    uint64_t rooks = position->castling_rooks & position->sides[position->turn];
    for (; rooks; rooks &= rooks - 1) {
        int rook = gn_lowest_bit(rooks);
        gn_move move = {(uint8_t)king, (uint8_t)rook, GN_EMPTY, GN_CASTLING_MOVE};
        if (!(gn_between[king][rook] & gn_occupied(position)) && gn_can_castle(position, move)) {
            legal |= gn_square_bit(rook);
        }
    }
    return legal;
}

uint64_t gn_en_passant_capturers(const gn_chess_position *position)
{
    if (position->en_passant == GN_ABSENT) {
        return 0;
    }
    int side = position->turn;
    int king = gn_lowest_bit(gn_pieces_of(position, side, GN_KING));
    uint64_t legal = 0;
    uint64_t pawns =
        gn_pieces_of(position, side, GN_PAWN) & gn_pawn_attacks(!side, position->en_passant);
    for (; pawns; pawns &= pawns - 1) {
        gn_move move = {.from = (uint8_t)gn_lowest_bit(pawns),
                        .to = (uint8_t)position->en_passant,
                        .type = GN_EN_PASSANT_MOVE};
        legal |= (uint64_t)gn_is_safe_after(position, move, king) << move.from;
    }
    return legal;
}

bool gn_is_same_position(const gn_chess_position *a, const gn_chess_position *b)
{
    return a->turn == b->turn && a->castling_rooks == b->castling_rooks &&
           memcmp(&a->board, &b->board, sizeof a->board) == 0 &&
           gn_legal_en_passant(a) == gn_legal_en_passant(b);
}

/* Playing */

static void clear_square(gn_chess_position *position, int square)
{
    uint64_t others = ~gn_square_bit(square);
    position->pieces[position->board.squares[square]] &= others;
    position->sides[GN_FIRST] &= others;
    position->sides[GN_SECOND] &= others;
    position->castling_rooks &= others;
    position->board.squares[square] = GN_EMPTY;
}

/* Puts one of the mover's pieces on an empty square. */
static void put_piece(gn_chess_position *position, int square, int kind)
{
    uint8_t code = gn_chess_code(position->turn, kind);
    position->pieces[code] |= gn_square_bit(square);
    position->sides[position->turn] |= gn_square_bit(square);
    position->board.squares[square] = code;
}

static void move_unusually(gn_chess_position *position, gn_move move)
{
    clear_square(position, move.from);
    clear_square(position, gn_capture_square(position, move));
    if (move.type == GN_CASTLING_MOVE) {
        put_piece(position, gn_castled_king(move), GN_KING);
        put_piece(position, gn_castled_rook(move), GN_ROOK);
        position->castling_rooks &= ~gn_home_rank(position->turn);
    } else {
        put_piece(position, move.to, move.promotion ? move.promotion : GN_PAWN);
        position->halfmove_clock = 0;
    }
}

void gn_play_unusual_move(gn_chess_position *position, gn_move move)
{
    position->halfmove_clock++;
    position->en_passant = GN_ABSENT;
    if (move.type != GN_NULL_MOVE) {
        move_unusually(position, move);
    }
    position->move_number += (uint32_t)position->turn;
    position->turn = !position->turn;
}
