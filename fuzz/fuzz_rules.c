/* The rules of chess against a slow model, which walks over a plain board and has no bitboards. The
 * input sets up any board at all, legal or not, and then chooses moves to play on it. */
#include "harness.h"

#include "core/chess/moves.h"
#include "core/chess/setup.h"
#include "core/chess/statuses.h"

enum {
    PLIES_MAX = 12,
};

typedef struct {
    uint8_t squares[GN_CHESS_SQUARES];
    bool may_castle[GN_CHESS_SQUARES]; /* with the rook on this square */
    int turn;
    int en_passant;
    uint32_t halfmove_clock;
    uint32_t move_number;
} model;

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

static int kind_on(const model *m, int square)
{
    return m->squares[square] & GN_KIND_BITS;
}

static bool is_of(const model *m, int square, int side)
{
    return m->squares[square] != GN_EMPTY && m->squares[square] / GN_BLACK_BIT == side;
}

static int forward(int side)
{
    return side == GN_FIRST ? -1 : 1;
}

/* A square's rank as a side counts them, from 1. */
static int rank_for(int side, int square)
{
    return side == GN_FIRST ? 8 - square / 8 : 1 + square / 8;
}

/* Attacks */

static bool attacks(const model *m, int from, int to)
{
    int down = to / 8 - from / 8;
    int right = to % 8 - from % 8;
    int kind = kind_on(m, from);
    if (kind == GN_PAWN) {
        return down == forward(m->squares[from] / GN_BLACK_BIT) && abs(right) == 1;
    }
    if (kind == GN_KNIGHT) {
        return abs(down * right) == 2;
    }
    if (kind == GN_KING) {
        return GN_MAX(abs(down), abs(right)) == 1;
    }
    bool is_straight = kind != GN_BISHOP && down * right == 0;
    bool is_diagonal = kind != GN_ROOK && abs(down) == abs(right);
    if (from == to || !(is_straight || is_diagonal)) {
        return false;
    }
    int step = 8 * sign(down) + sign(right);
    int square = from + step;
    while (square != to && m->squares[square] == GN_EMPTY) {
        square += step;
    }
    return square == to;
}

static bool is_attacked(const model *m, int square, int side)
{
    for (int from = 0; from < GN_CHESS_SQUARES; from++) {
        if (is_of(m, from, side) && attacks(m, from, square)) {
            return true;
        }
    }
    return false;
}

/* Moves. Castling is the king's move to its own rook. */

static int king_after_castling(int king, int rook)
{
    return king - king % 8 + (rook < king ? 2 : 6);
}

static int rook_after_castling(int king, int rook)
{
    return king_after_castling(king, rook) + (rook < king ? 1 : -1);
}

static model after(const model *m, int from, int to, int promotion)
{
    model next = *m;
    int side = m->turn;
    bool is_pawn = kind_on(m, from) == GN_PAWN;
    next.squares[from] = next.squares[to] = GN_EMPTY;
    if (is_of(m, to, side)) {
        next.squares[king_after_castling(from, to)] = m->squares[from];
        next.squares[rook_after_castling(from, to)] = m->squares[to];
    } else {
        next.squares[to] = promotion ? gn_chess_code(side, promotion) : m->squares[from];
    }
    if (is_pawn && from % 8 != to % 8 && m->squares[to] == GN_EMPTY) {
        next.squares[from - from % 8 + to % 8] = GN_EMPTY;
    }
    for (int square = 0; square < GN_CHESS_SQUARES; square++) {
        if (square == from || square == to ||
            (kind_on(m, from) == GN_KING && rank_for(side, square) == 1)) {
            next.may_castle[square] = false;
        }
    }
    bool is_double_step = is_pawn && rank_for(side, from) == 2 && rank_for(side, to) == 4;
    next.en_passant = is_double_step ? from + 8 * forward(side) : GN_ABSENT;
    next.halfmove_clock = is_pawn || is_of(m, to, !side) ? 0 : m->halfmove_clock + 1;
    next.move_number += side == GN_SECOND;
    next.turn = !side;
    return next;
}

static bool is_empty_from(const model *m, int first, int last)
{
    for (int square = GN_MIN(first, last); square <= GN_MAX(first, last); square++) {
        if (m->squares[square] != GN_EMPTY) {
            return false;
        }
    }
    return true;
}

static bool can_castle(const model *m, int king, int rook)
{
    int king_to = king_after_castling(king, rook);
    model lifted = *m;
    lifted.squares[king] = GN_EMPTY;
    for (int square = GN_MIN(king, king_to); square <= GN_MAX(king, king_to); square++) {
        if (is_attacked(&lifted, square, !m->turn)) {
            return false;
        }
    }
    lifted.squares[rook] = GN_EMPTY;
    model next = after(m, king, rook, GN_EMPTY);
    return is_empty_from(&lifted, king, king_to) &&
           is_empty_from(&lifted, rook, rook_after_castling(king, rook)) &&
           !is_attacked(&next, king_to, !m->turn);
}

static bool can_move(const model *m, int from, int to)
{
    if (is_of(m, to, m->turn)) {
        return kind_on(m, from) == GN_KING && m->may_castle[to] && can_castle(m, from, to);
    }
    if (kind_on(m, from) != GN_PAWN) {
        return attacks(m, from, to);
    }
    if (from % 8 != to % 8) {
        return attacks(m, from, to) && (m->squares[to] != GN_EMPTY || to == m->en_passant);
    }
    int step = 8 * forward(m->turn);
    bool is_double_step = to == from + 2 * step && rank_for(m->turn, from) <= 2;
    return (to == from + step || is_double_step) && m->squares[from + step] == GN_EMPTY &&
           m->squares[to] == GN_EMPTY;
}

static bool is_safe_after(const model *m, gn_move move, int king)
{
    model next = after(m, move.from, move.to, GN_EMPTY);
    if (king == move.from) {
        king = is_of(m, move.to, m->turn) ? king_after_castling(king, move.to) : move.to;
    }
    return !is_attacked(&next, king, !m->turn);
}

/* Checks */

static void check_in_step(const gn_chess_position *position, const model *m)
{
    CHECK(memcmp(position->board.squares, m->squares, sizeof m->squares) == 0);
    CHECK(position->turn == m->turn && position->en_passant == m->en_passant);
    CHECK(position->halfmove_clock == m->halfmove_clock && position->move_number == m->move_number);
    for (int square = 0; square < GN_CHESS_SQUARES; square++) {
        for (int n = 0; n < GN_CHESS_PIECES; n++) {
            uint8_t code = gn_nth_chess_code(n);
            CHECK((position->pieces[code] >> square & 1) == (m->squares[square] == code));
        }
        for (int side = GN_FIRST; side <= GN_SECOND; side++) {
            CHECK((position->sides[side] >> square & 1) == is_of(m, square, side));
        }
        CHECK((position->castling_rooks >> square & 1) == m->may_castle[square]);
        CHECK(gn_is_attacked(position, square, !m->turn, gn_occupied(position), 0) ==
              is_attacked(m, square, !m->turn));
    }
}

/* Lists the moves, on which the rules and the model must agree, and returns their number. */
static int list_moves(const gn_chess_position *position, const model *m, gn_move *moves)
{
    int count = 0;
    for (int from = 0; from < GN_CHESS_SQUARES; from++) {
        if (!is_of(m, from, m->turn)) {
            continue;
        }
        uint64_t destinations = gn_destinations(position, from);
        for (int to = 0; to < GN_CHESS_SQUARES; to++) {
            CHECK((destinations >> to & 1) == can_move(m, from, to));
            if (destinations >> to & 1) {
                moves[count++] = gn_move_to(position, from, to);
            }
        }
    }
    return count;
}

static unsigned king_statuses(const gn_chess_position *position, const model *m, int king,
                              const gn_move *moves, int count)
{
    bool has_safe_move = false;
    bool has_safe_en_passant = false;
    for (int i = 0; i < count; i++) {
        bool is_safe = is_safe_after(m, moves[i], king);
        CHECK(is_safe ==
              (moves[i].type == GN_CASTLING_MOVE || gn_is_safe_after(position, moves[i], king)));
        has_safe_move |= is_safe;
        has_safe_en_passant |= is_safe && moves[i].type == GN_EN_PASSANT_MOVE;
    }
    if (gn_pieces_of(position, m->turn, GN_KING) == gn_square_bit(king)) {
        CHECK((gn_legal_en_passant(position) != GN_ABSENT) == has_safe_en_passant);
    }
    unsigned is_mate = count > 0 && !has_safe_move;
    return is_attacked(m, king, !m->turn) ? 1U << GN_CHECK | is_mate << GN_CHECKMATE
                                          : 1U << GN_STALE | is_mate << GN_STALEMATE;
}

/* The statuses from GN_BAREKING on depend on no move, and are left to the tests. */
static void check_statuses(const gn_chess_position *position, const model *m, const gn_move *moves,
                           int count)
{
    unsigned expected = count == 0 ? 1U << GN_NOMOVE : 0;
    for (int square = 0; square < GN_CHESS_SQUARES; square++) {
        if (m->squares[square] == gn_chess_code(m->turn, GN_KING)) {
            expected |= king_statuses(position, m, square, moves, count);
        }
    }
    CHECK(gn_chess_statuses(position) % (1U << GN_BAREKING) == expected);
}

/* Running */

static int take_byte(gn_text *input)
{
    return input->at < input->end ? (uint8_t)*input->at++ : 0;
}

/* Half of all bytes choose a square of one row, or castling and en passant would be rare. */
static int take_square(gn_text *input, int likely_row)
{
    int byte = take_byte(input);
    return byte & GN_CHESS_SQUARES ? 8 * likely_row + byte % 8 : byte % GN_CHESS_SQUARES;
}

/* Half of all bytes choose castling or en passant, if there is such a move. */
static gn_move take_move(gn_text *input, const model *m, const gn_move *moves, int count)
{
    int byte = take_byte(input);
    int choice = byte / 2 % count;
    for (int i = 0; byte % 2 && i < count && moves[choice].type == GN_PLAIN_MOVE; i++) {
        choice = (choice + 1) % count;
    }
    gn_move move = moves[choice];
    if (kind_on(m, move.from) == GN_PAWN && rank_for(m->turn, move.to) == 8) {
        move.promotion = (uint8_t)(GN_KNIGHT + take_byte(input) % 4);
    }
    return move;
}

/* Gives a side the outermost rook on each side of its only king for which it claims a right. */
static void grant_castling(model *m, int side, unsigned rights)
{
    int king = 0;
    int kings = 0;
    for (int square = 0; square < GN_CHESS_SQUARES; square++) {
        if (m->squares[square] == gn_chess_code(side, GN_KING)) {
            king = square;
            kings++;
        }
    }
    for (int is_queen_side = 0; is_queen_side < 2; is_queen_side++) {
        int rook = king - king % 8 + (is_queen_side ? 0 : 7);
        while (rook != king && m->squares[rook] != gn_chess_code(side, GN_ROOK)) {
            rook += is_queen_side ? 1 : -1;
        }
        if (kings == 1 && rank_for(side, king) == 1 && rook != king &&
            rights >> is_queen_side & 1) {
            m->may_castle[rook] = true;
        }
    }
}

static void set_up(gn_text *input, gn_chess_position *position, model *m)
{
    int flags = take_byte(input);
    int turn = flags >> 4 & 1;
    int en_passant = take_square(input, turn == GN_FIRST ? 2 : 5);
    gn_chess_fields fields = {.turn = (int8_t)turn,
                              .castling = (uint8_t)(flags & GN_ALL_RIGHTS),
                              .en_passant = (int8_t)en_passant,
                              .halfmove_clock = 5,
                              .move_number = 9};
    gn_chess_board board = {{GN_EMPTY}};
    for (int count = take_byte(input) % 100; count > 0; count--) {
        uint8_t code = gn_nth_chess_code(take_byte(input) % GN_CHESS_PIECES);
        int row = (code & GN_KIND_BITS) == GN_PAWN ? 3 : 7;
        board.squares[take_square(input, turn == GN_FIRST ? row : 7 - row)] = code;
    }
    gn_set_up_board(&board, &fields, position);

    bool has_en_passant = rank_for(fields.turn, en_passant) == 6 && !board.squares[en_passant];
    *m = (model){.turn = turn,
                 .en_passant = has_en_passant ? en_passant : GN_ABSENT,
                 .halfmove_clock = 5,
                 .move_number = 9};
    memcpy(m->squares, board.squares, sizeof m->squares);
    grant_castling(m, GN_FIRST, fields.castling);
    grant_castling(m, GN_SECOND, fields.castling >> 2);
}

static void fuzz(gn_text input)
{
    static gn_move moves[GN_CHESS_SQUARES * GN_CHESS_SQUARES];
    gn_chess_position position;
    model m;
    set_up(&input, &position, &m);
    for (int ply = 0;; ply++) {
        check_in_step(&position, &m);
        int count = list_moves(&position, &m, moves);
        check_statuses(&position, &m, moves, count);
        if (count == 0 || ply == PLIES_MAX || input.at == input.end) {
            return;
        }
        gn_move move = take_move(&input, &m, moves, count);
        m = after(&m, move.from, move.to, move.promotion);
        gn_play(&position, move);
    }
}
