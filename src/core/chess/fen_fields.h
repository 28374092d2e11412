/* The quick readers of an ordinary FEN's fields, which follow a kernel's reader of its board. They
 * return false for anything unusual, valid or not, which is then left to the general reader. */
#ifndef GN_FEN_FIELDS_H
#define GN_FEN_FIELDS_H

#include "board.h"

/* Takes the space after a board, the turn, and the space after that if the text goes on. */
static GN_ALWAYS_INLINE bool gn_take_chess_turn(gn_text *text, gn_chess_fields *out)
{
    if (gn_size(*text) < 2) {
        return false;
    }
    const char *at = text->at;
    bool is_last = gn_size(*text) == 2;
    bool is_black = at[1] == 'b';
    out->turn = (int8_t)is_black;
    text->at += is_last ? 2 : 3;
    return (at[0] == ' ') & (is_black | (at[1] == 'w')) & (is_last || at[2] == ' ');
}

/* Takes castling, in the order KQkq, and en passant. They must end the text, or be followed by a
 * space, which is not taken. The eight bytes before the end of the text must be readable. */
static GN_ALWAYS_INLINE bool gn_take_chess_rights(gn_text *text, gn_chess_fields *out)
{
    size_t size = gn_size(*text);
    if (size < sizeof "- -" - 1) {
        return false;
    }
    /* The two fields and the space after them fit one word. A letter is taken by shifting it out,
     * and without a branch, since the rights of a column's rows cannot be predicted. */
    size_t lacking = 8 - GN_MIN(size, 8);
    uint64_t word = gn_load_little_endian(text->at - lacking) >> 8 * lacking;
    size_t taken = 0;
    unsigned castling = 0;
    GN_UNROLL_ALL
    for (int right = 0; right < 4; right++) {
        unsigned has_right = (char)word == "KQkq"[right];
        castling |= has_right << right;
        taken += has_right;
        word >>= 8 * has_right;
    }
    unsigned is_dash = (castling == 0) & ((char)word == '-');
    taken += is_dash;
    word >>= 8 * is_dash;
    if (taken == 0 || (char)word != ' ') {
        return false;
    }
    out->castling = (uint8_t)castling;
    out->en_passant = GN_ABSENT;
    unsigned file = (uint8_t)(word >> 8) - (unsigned)'a';
    if (GN_LIKELY((char)(word >> 8) == '-')) {
        taken += 2;
    } else if (file < 8 && (char)(word >> 16) == (out->turn == GN_FIRST ? '6' : '3')) {
        out->en_passant = (int8_t)((out->turn == GN_FIRST ? 2 * 8 : 5 * 8) + file);
        taken += 3;
    } else {
        return false;
    }
    text->at += taken;
    return text->at == text->end || *text->at == ' ';
}

/* Reads the rest of a text, which must be empty or two clocks, each after a space. */
static GN_ALWAYS_INLINE bool gn_read_chess_clocks(gn_text text, gn_chess_fields *out)
{
    out->halfmove_clock = out->move_number = GN_ABSENT;
    if (!gn_take(&text, ' ')) {
        return text.at == text.end;
    }
    out->halfmove_clock = gn_take_int32(&text);
    out->move_number = gn_take(&text, ' ') ? gn_take_int32(&text) : GN_ABSENT;
    return out->halfmove_clock != GN_ABSENT && out->move_number != GN_ABSENT && text.at == text.end;
}

#endif
