#include "fields.h"

#include "epd.h"
#include "parser.h"
#include "squares.h"

/* Values. Each of these takes as much as fits from the front of a text. */

static GN_ALWAYS_INLINE void take_letters(const gn_shape *shape, gn_text *text, uint32_t letters[2])
{
    uint32_t files = (1U << GN_MIN(gn_width(shape), 26)) - 1;
    uint32_t allowed = files | 1U << ('K' - 'A') | 1U << ('Q' - 'A');
    uint64_t found = 0; /* a small letter's bit is 32 above its capital's, as its code is */
    for (int c; gn_is_letter(c = gn_peek(*text)) && allowed >> gn_alphabet_place(c) & 1;) {
        found |= (uint64_t)1 << (c - 'A');
        text->at++;
    }
    letters[GN_FIRST] = (uint32_t)found;
    letters[GN_SECOND] = (uint32_t)(found >> 32);
}

static int take_squares(const gn_shape *shape, gn_text *text, uint16_t *squares)
{
    int count = 0;
    gn_text rest = *text;
    while (count < GN_EN_PASSANT_MAX) {
        int square = gn_take_chess_square(shape, &rest);
        if (square == GN_ABSENT) {
            break;
        }
        squares[count++] = (uint16_t)square;
        *text = rest;
    }
    return count;
}

bool gn_read_castling(const gn_shape *shape, gn_text text, uint32_t letters[2])
{
    take_letters(shape, &text, letters);
    return text.at == text.end;
}

int gn_read_en_passant(const gn_shape *shape, gn_text text, uint16_t squares[GN_EN_PASSANT_MAX])
{
    int count = take_squares(shape, &text, squares);
    return text.at == text.end ? count : -1;
}

/* Fields. Each of these takes a whole field and the separators after it, or takes nothing. */

/* Moves `text` on to the next field, if what it has before `rest` is a whole field. */
static GN_ALWAYS_INLINE bool accept_field(gn_text *text, gn_text rest)
{
    if (rest.at == text->at || !gn_at_field_end(rest)) {
        return false;
    }
    gn_skip_separators(&rest);
    *text = rest;
    return true;
}

static GN_ALWAYS_INLINE void take_castling(gn_text *text, gn_position *out)
{
    uint32_t letters[2] = {0};
    gn_text rest = *text;
    bool is_dash = gn_take_dash(&rest);
    if (!is_dash) {
        take_letters(&out->shape, &rest, letters);
    }
    gn_text spelling = {is_dash ? rest.at : text->at, rest.at};
    if (accept_field(text, rest)) {
        out->fields.castling[GN_FIRST] = letters[GN_FIRST];
        out->fields.castling[GN_SECOND] = letters[GN_SECOND];
        out->spelling.castling = spelling;
    }
}

static GN_ALWAYS_INLINE void take_en_passant(gn_text *text, gn_position *out)
{
    gn_text rest = *text;
    int count = gn_take_dash(&rest) ? 0 : take_squares(&out->shape, &rest, out->en_passant);
    if (accept_field(text, rest)) {
        out->en_passant_count = count;
        out->spelling.has_en_passant_field = true;
    }
}

static GN_ALWAYS_INLINE int32_t take_clock(gn_text *text)
{
    gn_text rest = *text;
    int32_t number = gn_take_int32(&rest);
    return number != GN_ABSENT && accept_field(text, rest) ? number : GN_ABSENT;
}

static GN_ALWAYS_INLINE void take_clocks(gn_text *text, gn_fields *out)
{
    out->halfmove_clock = take_clock(text);
    out->move_number = out->halfmove_clock == GN_ABSENT ? GN_ABSENT : take_clock(text);
}

/* 2+3 counts the checks that are left, and Lichess's +1+0 those that were given. */
static void take_check_counter(gn_text *text, gn_position *out)
{
    const char *start = text->at;
    gn_text rest = *text;
    bool counts_given = gn_take(&rest, '+');
    int32_t first = gn_take_int32(&rest);
    int32_t second = first != GN_ABSENT && gn_take(&rest, '+') ? gn_take_int32(&rest) : GN_ABSENT;
    if (second != GN_ABSENT && accept_field(text, rest)) {
        out->fields.has_checks = true;
        out->fields.checks_left[GN_FIRST] = counts_given ? GN_CHECKS_TO_WIN - first : first;
        out->fields.checks_left[GN_SECOND] = counts_given ? GN_CHECKS_TO_WIN - second : second;
        out->spelling.counter = (gn_text){start, rest.at};
    }
}

/* The clocks, with a counter before them or after them. */
static GN_ALWAYS_INLINE void take_numbers(gn_text *text, gn_position *out)
{
    gn_text numbers = *text;
    take_clocks(text, &out->fields);
    if (GN_LIKELY(text->at == text->end)) {
        return;
    }
    if (text->at == numbers.at && gn_peek(*text) != '+') {
        take_check_counter(text, out);
        take_clocks(text, &out->fields);
    } else if (!out->spelling.has_en_passant_field && out->fields.move_number != GN_ABSENT &&
               take_clock(text) != GN_ABSENT) {
        /* Of three numbers, the first is makruk's count, which stands in place of en passant. */
        *text = numbers;
        out->spelling.counter = gn_take_word(text);
        take_clocks(text, &out->fields);
    }
    if (!out->spelling.counter.at && gn_peek(*text) == '+') {
        take_check_counter(text, out);
    }
}

void gn_read_fen_fields(gn_text text, gn_position *out)
{
    take_castling(&text, out);
    take_en_passant(&text, out);
    take_numbers(&text, out);
    if (text.at < text.end) {
        out->spelling.remainder = text;
        if (out->fields.halfmove_clock == GN_ABSENT) {
            gn_read_epd_clocks(out);
        }
    }
}

void gn_read_sfen_fields(gn_text text, gn_position *out)
{
    out->fields.move_number = take_clock(&text);
    if (text.at < text.end) {
        out->spelling.remainder = text;
    }
}
