#include "notation.h"

const uint8_t gn_kinds_by_letter[256] = {['P'] = GN_PAWN, ['N'] = GN_KNIGHT, ['B'] = GN_BISHOP,
                                         ['R'] = GN_ROOK, ['Q'] = GN_QUEEN,  ['K'] = GN_KING};

enum {
    WORD_MAX = 16,
    FIRST_FIGURINE = 0x2654, /* white KQRBNP, and then black */
    TIMES_SIGN = 0xD7,
};

/* Copies a word as ASCII, with letters for figurines, - for every dash, x for every sign of a
 * capture, and no e.p. at its end. The copy is empty if the word is too long to be a move. */
static gn_text simplify(gn_text word, char out[WORD_MAX])
{
    size_t size = 0;
    while (word.at < word.end) {
        uint32_t c = gn_take_character(&word);
        if (c == 0xFE0E || c == 0xFE0F) {
            continue; /* these choose between a figurine's text and emoji forms */
        }
        if (size == WORD_MAX) {
            return gn_text_of(out, 0);
        }
        if (c - FIRST_FIGURINE < GN_CHESS_PIECES) {
            c = (uint32_t)"KQRBNP"[(c - FIRST_FIGURINE) % 6];
        } else if (c == ':' || c == 'X' || c == TIMES_SIGN) {
            c = 'x';
        } else if (c >= 0x80) {
            c = gn_is_dash(c) ? '-' : '?';
        }
        out[size++] = (char)c;
    }
    if (size > 3 && memcmp(out + size - 3, "e.p", 3) == 0) {
        size -= 3;
    } else if (size > 2 && memcmp(out + size - 2, "ep", 2) == 0) {
        size -= 2;
    }
    return gn_text_of(out, size);
}

/* Castling */

/* How many times a word repeats O, o or 0 with dashes between; 0 for any other word. */
static size_t count_circles(gn_text word)
{
    if (gn_size(word) % 2 == 0 || !gn_is_one_of(*word.at, "Oo0")) {
        return 0;
    }
    for (size_t i = 1; i < gn_size(word); i += 2) {
        if (word.at[i] != '-' || !gn_is_one_of(word.at[i + 1], "Oo0")) {
            return 0;
        }
    }
    return gn_size(word) / 2 + 1;
}

/* Returns false if the mover may not castle towards that side. */
static bool find_castling(const gn_chess_position *position, bool is_king_side, gn_move *out)
{
    uint64_t king = gn_pieces_of(position, position->turn, GN_KING);
    uint64_t rook = position->castling_rooks & gn_home_rank(position->turn) &
                    (is_king_side ? 0 - king : king - 1);
    if (!rook) {
        return false;
    }
    *out = (gn_move){(uint8_t)gn_lowest_bit(king), (uint8_t)gn_lowest_bit(rook), GN_EMPTY,
                     GN_CASTLING_MOVE};
    return gn_can_castle(position, *out);
}

/* Castling that is written as the king's move: e1g1, or e1h1 as in Chess960. */
static bool find_castling_by_squares(const gn_chess_position *position, gn_written_move written,
                                     gn_move *out)
{
    uint64_t king = gn_pieces_of(position, position->turn, GN_KING);
    return written.origins == king && (written.kind == GN_EMPTY || written.kind == GN_KING) &&
           !written.promotion && find_castling(position, written.to > gn_lowest_bit(king), out) &&
           (written.to == out->to || written.to == gn_uci_target(*out));
}

/* Other moves */

/* Reads a simplified word, which it may change. */
static bool read_move(char *word, size_t size, gn_written_move *out)
{
    uint8_t promotion = GN_EMPTY;
    if (size > 2 && gn_is_one_of(word[size - 1], "NBRQnbrq")) {
        promotion = gn_kinds_by_letter['A' + gn_alphabet_place(word[--size])];
        size -= word[size - 1] == '=' || word[size - 1] == '/';
    }
    if (size > 3 && word[size - 3] == '-') {
        word[size - 3] = 'x'; /* marks of capture are not verified, so either will do */
    }
    bool is_move = gn_read_plain_move(gn_text_of(word, size), out);
    out->promotion = promotion;
    return is_move;
}

gn_move_status gn_find_any_move(const gn_chess_position *position, gn_text word, gn_move *out)
{
    char simple[WORD_MAX];
    word = simplify(word, simple);
    size_t circles = count_circles(word);
    if (circles == 2 || circles == 3) {
        return find_castling(position, circles == 2, out) ? GN_MOVE_FOUND : GN_MOVE_ILLEGAL;
    }
    if (gn_is_word(word, "--") || gn_is_word(word, "Z0") || gn_is_word(word, "0000")) {
        *out = (gn_move){.type = GN_NULL_MOVE};
        return GN_MOVE_FOUND;
    }
    gn_written_move written;
    if (!read_move(simple, gn_size(word), &written)) {
        return GN_MOVE_UNREADABLE;
    }
    int count = gn_count_fitting_moves(position, written, out);
    if (count == 0) {
        return find_castling_by_squares(position, written, out) ? GN_MOVE_FOUND : GN_MOVE_ILLEGAL;
    }
    if (gn_must_promote(position, *out) != (written.promotion != GN_EMPTY)) {
        return written.promotion ? GN_MOVE_ILLEGAL : GN_MOVE_LACKS_PROMOTION;
    }
    return count == 1 ? GN_MOVE_FOUND : GN_MOVE_AMBIGUOUS;
}
