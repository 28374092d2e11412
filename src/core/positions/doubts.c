#include "doubts.h"

#include "parser.h"

/* e2e4, 7g7f, P*5e, Nf3, O-O and UCI's null move; but no word, and no number. */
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
    gn_skip_joiners(&text);
    gn_text field = gn_take_field(&text);
    return gn_size(field) > 0 && *field.at != '/' && memchr(field.at, '/', gn_size(field));
}

gn_doubt gn_doubt_sequel(gn_text text)
{
    const char *end = text.at;
    const char *bar = NULL;
    for (; end < text.end && *end != ';' && *end != '"';
         end++) { /* EPD may say anything after these */
        bar = !bar && *end == '|' ? end : bar;
    }
    text.end = end;
    if (bar && is_board((gn_text){bar + 1, end})) {
        return GN_DOUBT_TWO_BOARDS;
    }
    while (text.at < text.end) {
        if (gn_is_word(gn_take_field(&text), "moves") &&
            is_move(gn_take_field(&(gn_text){text.at, text.end}))) {
            return GN_DOUBT_MOVES;
        }
    }
    return GN_NO_DOUBT;
}

/* Exactly hands and a move number. */
static bool is_sfen_ending(gn_text text)
{
    gn_text hands = gn_take_field(&text);
    if (gn_take_digits(&text) < 0 || gn_skip_joiners(&text)) {
        return false;
    }
    if (gn_is_word(hands, "-")) {
        return true;
    }
    for (; hands.at < hands.end; hands.at++) {
        gn_take_digits(&hands);
        if (!gn_is_letter(gn_peek(hands))) {
            return false;
        }
    }
    return true;
}

bool gn_may_be_sfen(const gn_position *position, gn_text fields)
{
    return position->pocket == GN_NO_POCKET && !position->is_red && is_sfen_ending(fields);
}

bool gn_may_end_in_pocket(const gn_position *position)
{
    int first = position->piece_count - 8;
    bool may = gn_same_shape(&position->shape, &(gn_shape){2, {9, 8}}) &&
               position->pocket == GN_NO_POCKET && first >= 0 &&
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
    position->pocket = GN_POCKET_RANK;
    for (position->held_count = 0; position->held_count < 8; position->held_count++) {
        int16_t pin = position->pieces[position->piece_count + position->held_count].code;
        position->held[position->held_count] = (gn_held){1, pin, (uint8_t)gn_side_of(pin), false};
    }
}

const char *gn_explain_doubt(gn_doubt doubt)
{
    static const char *const explanations[] = {
        [GN_DOUBT_MOVES] =
            "moves follow the position, and gamenote plays none: cut the text before "
            "'moves' for the position before them, or play them with a library of rules",
        [GN_DOUBT_TWO_BOARDS] = "it is two boards, as in bughouse, and only the first would count: "
                                "split the text at '|'",
        [GN_DOUBT_SFEN] = "it looks like an SFEN, whose turn 'fairy' takes the wrong way round and "
                          "whose hands it misses: use the dialect 'sfen'",
        [GN_DOUBT_POCKET] =
            "its ninth rank may be a pocket: for that, use the dialect 'fen', or in a "
            "column shape=(8, 8); for a rank, put [] after it, or use shape=(9, 8)",
    };
    assert(doubt != GN_NO_DOUBT);
    return explanations[doubt];
}
