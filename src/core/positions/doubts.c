#include "doubts.h"

#include "parser.h"

/* A move is something like e2e4, 7g7f, P*5e, Nf3, O-O or UCI's 0000, but no word and no number. */
static bool is_move(gn_text field)
{
    bool has_letter = false;
    bool has_digit = false;
    for (const char *at = field.at; at < field.end; at++) {
        has_letter |= gn_is_letter(*at);
        has_digit |= gn_is_digit(*at);
    }
    return (has_letter && has_digit) || gn_starts_with(field, "O-O") || gn_is_word(field, "0000");
}

static bool is_board(gn_text text)
{
    gn_skip_separators(&text);
    gn_text field = gn_take_word(&text);
    return gn_size(field) > 0 && *field.at != '/' && memchr(field.at, '/', gn_size(field));
}

unsigned gn_find_trailing_doubt(gn_text after_turn)
{
    /* EPD may say anything after a ; or a ", so the search ends there. */
    gn_text text = {after_turn.at, after_turn.at};
    const char *bar = NULL;
    for (; text.end < after_turn.end && *text.end != ';' && *text.end != '"'; text.end++) {
        bar = !bar && *text.end == '|' ? text.end : bar;
    }
    if (bar && is_board((gn_text){bar + 1, text.end})) {
        return GN_DOUBT_TWO_BOARDS;
    }
    while (text.at < text.end) {
        if (gn_is_word(gn_take_word(&text), "moves") &&
            is_move(gn_take_word(&(gn_text){text.at, text.end}))) {
            return GN_DOUBT_MOVES;
        }
    }
    return 0;
}

/* Whether the text is hands and a move number, and nothing more. */
static bool is_sfen_ending(gn_text text)
{
    gn_text hands = gn_take_word(&text);
    if (gn_take_digits(&text) < 0 || gn_skip_separators(&text)) {
        return false;
    }
    if (gn_take_dash(&hands)) {
        return hands.at == hands.end;
    }
    for (; hands.at < hands.end; hands.at++) {
        gn_take_digits(&hands);
        if (!gn_is_letter(gn_peek(hands))) {
            return false;
        }
    }
    return true;
}

bool gn_may_be_sfen(const gn_position *position, gn_text after_turn)
{
    const gn_spelling *spelling = &position->spelling;
    return spelling->pocket == GN_NO_POCKET && !spelling->is_red && is_sfen_ending(after_turn);
}

bool gn_has_mistyped_field(const gn_position *position)
{
    gn_text text = position->spelling.remainder;
    if (!text.at || position->spelling.has_en_passant_field ||
        position->fields.halfmove_clock != GN_ABSENT || memchr(text.at, ';', gn_size(text)) ||
        memchr(text.at, '"', gn_size(text))) {
        return false;
    }
    int numbers_at_end = 0;
    while (text.at < text.end) {
        gn_text word = gn_take_word(&text);
        bool is_number = gn_take_digits(&word) >= 0 && word.at == word.end;
        numbers_at_end = is_number ? numbers_at_end + 1 : 0;
    }
    return numbers_at_end >= 2;
}

bool gn_may_end_in_pocket(const gn_position *position)
{
    int first = position->piece_count - 8;
    bool may = gn_same_shape(&position->shape, &(gn_shape){2, {9, 8}}) &&
               position->spelling.pocket == GN_NO_POCKET && first >= 0 &&
               position->pieces[first].square == 64 &&
               (position->mark_count == 0 || position->marks[position->mark_count - 1].square < 64);
    for (int i = first; may && i < position->piece_count; i++) {
        may = gn_pin_at(position->pieces[i].code).type != 'K' - 'A';
    }
    return may;
}

void gn_make_last_rank_pocket(gn_position *position)
{
    position->shape = GN_CHESS_SHAPE;
    position->square_count = 64;
    position->piece_count -= 8;
    position->spelling.pocket = GN_POCKET_RANK;
    for (position->held_count = 0; position->held_count < 8; position->held_count++) {
        int16_t pin = position->pieces[position->piece_count + position->held_count].code;
        position->held[position->held_count] = (gn_held){1, pin, (uint8_t)gn_side_of(pin), false};
    }
}

const char *gn_explain_doubts(unsigned doubts)
{
    assert(doubts != 0);
    switch (1U << gn_lowest_bit(doubts)) {
    case GN_DOUBT_TWO_BOARDS:
        return "it is two boards, as in bughouse, and only the first would count: "
               "split the text at '|'";
    case GN_DOUBT_MOVES:
        return "moves follow the position, and are not played here: cut the text before 'moves', "
               "and in chess, give what follows to ChessGame or columns.replay with that start=";
    case GN_DOUBT_POCKET:
        return "its ninth rank may be a pocket: for that, use the dialect 'fen', or in a "
               "column shape=(8, 8); for a rank, put [] after it, or use shape=(9, 8)";
    case GN_DOUBT_SFEN:
        return "it looks like an SFEN, whose turn 'fairy' takes the wrong way round and "
               "whose hands it misses: use the dialect 'sfen'";
    case GN_DOUBT_WORD:
        return "it may be a stray word, and not a board of one rank: for a board, add its turn, or "
               "in a column give its shape=";
    default:
        return "its castling or en passant field seems to be mistyped, so that field and the "
               "clocks were not read: correct it, or write - for none";
    }
}
