#include "setup.h"

#include "core/base/reason.h"

/* The squares whose codes have this bit. The multiplication gathers one bit from each of a rank's
 * eight bytes into the top byte: the bit of file f is shifted by 56 - 7f, and no two products meet.
 */
static inline uint64_t squares_with_bit(const gn_chess_board *board, int bit)
{
    uint64_t squares = 0;
    GN_UNROLL_ALL
    for (int rank = 0; rank < GN_CHESS_SQUARES; rank += 8) {
        uint64_t bits = gn_load_little_endian(board->squares + rank) >> bit & GN_FILE_A;
        squares |= bits * UINT64_C(0x0102040810204080) >> 56 << rank;
    }
    return squares;
}

static void find_pieces(gn_chess_position *position)
{
    uint64_t bits[4];
    GN_UNROLL_ALL
    for (int bit = 0; bit < 4; bit++) {
        bits[bit] = squares_with_bit(&position->board, bit);
    }
    GN_UNROLL_ALL
    for (int code = 0; code < GN_CHESS_CODES; code++) {
        uint64_t squares = UINT64_MAX;
        GN_UNROLL_ALL
        for (int bit = 0; bit < 4; bit++) {
            squares &= code >> bit & 1 ? bits[bit] : ~bits[bit];
        }
        position->pieces[code] = squares;
    }
    position->sides[GN_SECOND] = bits[3];
    position->sides[GN_FIRST] = ~position->pieces[GN_EMPTY] & ~bits[3];
}

static uint64_t lowest_of(uint64_t squares)
{
    return squares & (0 - squares);
}

static uint64_t highest_of(uint64_t squares)
{
    return squares ? gn_square_bit(gn_highest_bit(squares)) : 0;
}

/* The rooks with which a side may castle. `sides` has GN_KING_SIDE and GN_QUEEN_SIDE, and `files` a
 * bit for each file that is named by its letter. */
static uint64_t castling_rooks_of(const gn_chess_position *position, int side, unsigned sides,
                                  uint32_t files)
{
    uint64_t king = gn_pieces_of(position, side, GN_KING);
    if (!(sides | files) || king != lowest_of(king & gn_home_rank(side)) || !king) {
        return 0;
    }
    uint64_t rooks = gn_pieces_of(position, side, GN_ROOK) & gn_home_rank(side);
    uint64_t named = (files & GN_RANK_8) * GN_FILE_A & rooks;
    uint64_t towards_a = king - 1;
    return lowest_of((sides & GN_QUEEN_SIDE ? rooks : named) & towards_a) |
           highest_of((sides & GN_KING_SIDE ? rooks : named) & ~towards_a);
}

static void set_up(const gn_chess_fields *fields, const uint32_t files[2], gn_chess_position *out)
{
    find_pieces(out);
    out->turn = (uint8_t)fields->turn;
    out->castling_rooks =
        castling_rooks_of(out, GN_FIRST, fields->castling & 3U, files[GN_FIRST]) |
        castling_rooks_of(out, GN_SECOND, (unsigned)fields->castling >> 2, files[GN_SECOND]);
    bool has_en_passant = fields->en_passant != GN_ABSENT &&
                          fields->en_passant / 8 == (fields->turn == GN_FIRST ? 2 : 5) &&
                          out->board.squares[fields->en_passant] == GN_EMPTY;
    out->en_passant = has_en_passant ? (uint8_t)fields->en_passant : GN_ABSENT;
    out->halfmove_clock = (uint32_t)GN_MAX(fields->halfmove_clock, 0);
    out->move_number = (uint32_t)GN_MAX(fields->move_number, 1);
}

void gn_set_up_board(const gn_chess_board *board, const gn_chess_fields *fields,
                     gn_chess_position *out)
{
    out->board = *board;
    set_up(fields, (const uint32_t[2]){0}, out);
}

/* Fills in the board and returns NULL, or returns why the position is not chess. */
static const char *read_board(const gn_position *position, gn_chess_board *out)
{
    if (!gn_same_shape(&position->shape, &GN_CHESS_SHAPE)) {
        return "its board is not 8x8";
    }
    if (position->mark_count > 0) {
        return "its board has a mark, such as the ~ of a promoted piece";
    }
    if (position->held_count > 0 || position->spelling.pocket != GN_NO_POCKET) {
        return "it has pockets or hands";
    }
    if (position->spelling.counter.at) {
        return "it has a variant's counter, such as that of three-check";
    }
    if (position->en_passant_count > 1) {
        return "it has several en passant squares";
    }
    *out = (gn_chess_board){{GN_EMPTY}};
    for (int i = 0; i < position->piece_count; i++) {
        uint8_t code = gn_chess_code_of_pin(position->pieces[i].code);
        if (code == GN_EMPTY) {
            return "it has a piece other than PNBRQK and pnbrqk";
        }
        out->squares[position->pieces[i].square] = code;
    }
    return NULL;
}

const char *gn_why_not_chess(const gn_position *position)
{
    gn_chess_board board;
    return read_board(position, &board);
}

int gn_set_up_position(const gn_position *position, gn_chess_position *out)
{
    if (read_board(position, &out->board)) {
        return GN_UNSUPPORTED_VARIANT;
    }
    if (position->turn == GN_ABSENT) {
        return GN_NO_TURN;
    }
    gn_chess_fields fields = {
        .turn = (int8_t)position->turn,
        .castling = (uint8_t)gn_claimed_rights(&position->fields),
        .en_passant = (int8_t)(position->en_passant_count ? position->en_passant[0] : GN_ABSENT),
        .halfmove_clock = position->fields.halfmove_clock,
        .move_number = position->fields.move_number};
    set_up(&fields, position->fields.castling, out);
    return 0;
}

void gn_flip_position(gn_chess_position *position)
{
    gn_chess_fields fields = {(int8_t)position->turn, .en_passant = (int8_t)position->en_passant};
    gn_flip_chess(&position->board, &fields);
    find_pieces(position);
    position->turn = (uint8_t)fields.turn;
    position->en_passant = fields.en_passant == GN_ABSENT ? GN_ABSENT : (uint8_t)fields.en_passant;
    position->castling_rooks = position->castling_rooks << 56 | position->castling_rooks >> 56;
}

void gn_set_up_start(gn_chess_position *out)
{
#define RANK_OF(colour, a, b, c, d, e)                                                             \
    (colour) + (a), (colour) + (b), (colour) + (c), (colour) + (d), (colour) + (e),                \
        (colour) + (c), (colour) + (b), (colour) + (a)
#define PIECES(colour) RANK_OF(colour, GN_ROOK, GN_KNIGHT, GN_BISHOP, GN_QUEEN, GN_KING)
#define PAWNS(colour) RANK_OF(colour, GN_PAWN, GN_PAWN, GN_PAWN, GN_PAWN, GN_PAWN)
#define ON_FILES(kind, files) [kind] = (uint64_t)(files) << 56, [GN_BLACK_BIT + (kind)] = (files)
    static const gn_chess_position start = {
        .board = {{PIECES(GN_BLACK_BIT), PAWNS(GN_BLACK_BIT), [48] = PAWNS(0), PIECES(0)}},
        .pieces = {[GN_PAWN] = GN_RANK_1 >> 8,
                   [GN_BLACK_BIT + GN_PAWN] = GN_RANK_8 << 8,
                   ON_FILES(GN_KNIGHT, 0x42),
                   ON_FILES(GN_BISHOP, 0x24),
                   ON_FILES(GN_ROOK, 0x81),
                   ON_FILES(GN_QUEEN, 0x08),
                   ON_FILES(GN_KING, 0x10)},
        .sides = {GN_RANK_1 | GN_RANK_1 >> 8, GN_RANK_8 | GN_RANK_8 << 8},
        .castling_rooks = UINT64_C(0x8100000000000081),
        .turn = GN_FIRST,
        .en_passant = GN_ABSENT,
        .move_number = 1};
    *out = start;
}
