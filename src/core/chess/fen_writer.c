#include "fen_writer.h"

/* The board */

/* A rank is spelled from the h-file to the a-file, by pushing characters in at the low end of a
 * word. An empty square is a 1, unless the square after it was empty too: then that digit goes up
 * by one. Which of the two happens cannot be predicted, so both are a multiplication and an
 * addition. */
enum {
    WIDENS_GAP = GN_CHESS_CODES /* stands for the code of such a square */
};

#define PUSH(code, character) [code] = {256, character}
#define PUSH_BOTH(kind, capital)                                                                   \
    PUSH(kind, capital), PUSH(GN_BLACK_BIT + (kind), (capital) - 'A' + 'a')

static const struct {
    uint64_t factor;
    uint64_t addend;
} steps[] = {PUSH(GN_EMPTY, '1'),       PUSH_BOTH(GN_PAWN, 'P'), PUSH_BOTH(GN_KNIGHT, 'N'),
             PUSH_BOTH(GN_BISHOP, 'B'), PUSH_BOTH(GN_ROOK, 'R'), PUSH_BOTH(GN_QUEEN, 'Q'),
             PUSH_BOTH(GN_KING, 'K'),   [WIDENS_GAP] = {1, 1}};

static GN_ALWAYS_INLINE void spell_rank(gn_fen_writer *writer, const gn_chess_position *position,
                                        int rank)
{
    uint64_t codes = gn_load_little_endian(position->board.squares + (ptrdiff_t)8 * rank);
    uint64_t empty = gn_find_in_rank(codes, GN_EMPTY) >> 7;
    uint64_t widens_gap = empty & empty >> 8; /* 1 or 0 in each byte */
    codes += widens_gap * WIDENS_GAP;
    uint64_t word = 0;
    GN_UNROLL_ALL
    for (int file = 7; file >= 0; file--) {
        uint8_t code = (uint8_t)(codes >> 8 * file);
        word = word * steps[code].factor + steps[code].addend;
    }
    writer->ranks[rank] = word;
    /* This product has the sum of all eight bytes in its top byte. */
    writer->sizes[rank] = (uint8_t)(8 - (widens_gap * 0x0101010101010101U >> 56));
}

void gn_start_fen_writer(gn_fen_writer *writer, const gn_chess_position *position)
{
    for (int rank = 0; rank < 8; rank++) {
        spell_rank(writer, position, rank);
    }
}

void gn_play_and_respell(gn_fen_writer *writer, gn_chess_position *position, gn_move move)
{
    gn_play(position, move);
    /* A pawn that is taken en passant, and a castling rook, are on the rank that the move leaves.
     */
    spell_rank(writer, position, move.from / 8);
    spell_rank(writer, position, move.to / 8);
}

/* The fields. Each of these returns the end of what it wrote. */

/* X-FEN names a rook by its file if another rook stands further out. */
static char *put_castling_rook(const gn_chess_position *position, int square, char *at)
{
    int side = square < 8 ? GN_SECOND : GN_FIRST;
    uint64_t rook = gn_square_bit(square);
    bool is_king_side = rook > gn_pieces_of(position, side, GN_KING);
    uint64_t further_out = gn_home_rank(side) & ~rook & (is_king_side ? 0 - rook : rook - 1);
    int capital =
        gn_pieces_of(position, side, GN_ROOK) & further_out ? 'A' + square % 8 : "QK"[is_king_side];
    *at = (char)(capital + side * ('a' - 'A'));
    return at + 1;
}

static char *put_castling(const gn_chess_position *position, char *at)
{
    const uint64_t corners = (GN_RANK_1 | GN_RANK_8) & (GN_FILE_A | GN_FILE_A << 7);
    uint64_t rooks = position->castling_rooks;
    if (GN_LIKELY(!(rooks & ~corners))) {
        uint64_t rights =
            rooks >> 63 | (rooks >> 56 & 1) << 1 | (rooks >> 7 & 1) << 2 | (rooks & 1) << 3;
        const gn_castling_spelling *spelling = &gn_castling_spellings[rights];
        memcpy(at, spelling->letters, sizeof spelling->letters);
        *at = rights ? *at : '-';
        return at + spelling->size + !rights;
    }
    for (int square = GN_CHESS_SQUARES - 1; square >= 0; square -= square == 56 ? 49 : 1) {
        at = rooks >> square & 1 ? put_castling_rook(position, square, at) : at;
    }
    return at;
}

static char *put_en_passant(const gn_chess_position *position, char *at)
{
    int square = gn_legal_en_passant(position);
    if (square != GN_ABSENT) {
        gn_write_chess_square(square, at);
        return at + 2;
    }
    *at = '-';
    return at + 1;
}

static char *put_clock(uint32_t number, char *at)
{
    if (!GN_LIKELY(number < 100)) {
        at += gn_put_digits((int32_t)(number / 10), at);
    } else {
        *at = (char)('0' + number / 10);
        at += number >= 10;
    }
    *at = (char)('0' + number % 10);
    return at + 1;
}

size_t gn_write_next_fen(const gn_fen_writer *restrict writer,
                         const gn_chess_position *restrict position, char *restrict out)
{
    char *at = out;
    GN_UNROLL_ALL
    for (int rank = 0; rank < 8; rank++) {
        gn_store_little_endian(at, writer->ranks[rank]);
        at += writer->sizes[rank];
        *at++ = rank < 7 ? '/' : ' ';
    }
    *at++ = "wb"[position->turn];
    *at++ = ' ';
    at = put_castling(position, at);
    *at++ = ' ';
    at = put_en_passant(position, at);
    *at++ = ' ';
    at = put_clock(position->halfmove_clock, at);
    *at++ = ' ';
    return (size_t)(put_clock(position->move_number, at) - out);
}

size_t gn_write_fen(const gn_chess_position *position, char *out)
{
    gn_fen_writer writer;
    gn_start_fen_writer(&writer, position);
    return gn_write_next_fen(&writer, position, out);
}
