#include "fields.h"

#include "parser.h"
#include "squares.h"

/* Each of these takes as much as fits from the front of a text. */

static GN_ALWAYS_INLINE void take_castling(const gn_shape *shape, gn_text *text)
{
    /* A bit for each letter, by its low five bits. */
    uint32_t letters =
        ((2U << GN_MIN(gn_width(shape), 26)) - 2) | 1U << ('k' & 31) | 1U << ('q' & 31);
    while (text->at < text->end && (signed char)*text->at >= 'A' &&
           letters >> (*text->at & 31) & 1) {
        text->at++;
    }
}

static void take_squares(const gn_shape *shape, gn_text *text)
{
    for (gn_text rest = *text; gn_take_chess_square(shape, &rest) != GN_ABSENT;) {
        *text = rest;
    }
}

static GN_ALWAYS_INLINE int32_t take_clock_digits(gn_text *text)
{
    int64_t number = gn_is_digit(gn_peek(*text)) ? 0 : GN_ABSENT;
    while (number <= INT32_MAX && gn_is_digit(gn_peek(*text))) {
        number = number * 10 + (*text->at++ - '0');
    }
    return number <= INT32_MAX ? (int32_t)number : GN_ABSENT;
}

static bool take_checks(gn_text *text, int remaining[2])
{
    bool counts_given = gn_take(text, '+'); /* Lichess counts up to three */
    int32_t first = take_clock_digits(text);
    int32_t second = first >= 0 && gn_take(text, '+') ? take_clock_digits(text) : GN_ABSENT;
    remaining[GN_FIRST] = counts_given ? 3 - first : first;
    remaining[GN_SECOND] = counts_given ? 3 - second : second;
    return second >= 0;
}

bool gn_is_castling(const gn_shape *shape, gn_text text)
{
    take_castling(shape, &text);
    return text.at == text.end;
}

bool gn_is_en_passant(const gn_shape *shape, gn_text text)
{
    take_squares(shape, &text);
    return text.at == text.end;
}

bool gn_read_checks(gn_text counter, int remaining[2])
{
    return take_checks(&counter, remaining) && counter.at == counter.end;
}

/* Whole fields */

/* If what lies before `rest` is a whole field, moves on to the next. */
static GN_ALWAYS_INLINE bool accept(gn_text *text, gn_text rest)
{
    if (rest.at == text->at || !gn_at_field_end(rest)) {
        return false;
    }
    gn_skip_joiners(&rest);
    *text = rest;
    return true;
}

static GN_ALWAYS_INLINE gn_text take_or_dash(const gn_shape *shape, gn_text *text, bool is_castling)
{
    const char *start = text->at;
    gn_text rest = *text;
    bool is_dash = gn_take(&rest, '-');
    if (!is_dash && is_castling) {
        take_castling(shape, &rest);
    } else if (!is_dash) {
        take_squares(shape, &rest);
    }
    return accept(text, rest) ? (gn_text){start + is_dash, rest.at} : (gn_text){0};
}

static GN_ALWAYS_INLINE int32_t take_clock(gn_text *text)
{
    gn_text rest = *text;
    int32_t number = take_clock_digits(&rest);
    return number >= 0 && accept(text, rest) ? number : GN_ABSENT;
}

static gn_text take_check_counter(gn_text *text)
{
    const char *start = text->at;
    gn_text rest = *text;
    int remaining[2];
    return take_checks(&rest, remaining) && accept(text, rest) ? (gn_text){start, rest.at}
                                                               : (gn_text){0};
}

static GN_ALWAYS_INLINE void take_clocks(gn_text *text, gn_fields *out)
{
    out->halfmove_clock = take_clock(text);
    out->move_number = out->halfmove_clock == GN_ABSENT ? GN_ABSENT : take_clock(text);
}

void gn_read_fen_fields(const gn_shape *shape, gn_text text, bool stops_early, gn_fields *out)
{
    out->castling = take_or_dash(shape, &text, true);
    out->en_passant = take_or_dash(shape, &text, false);
    if (stops_early) {
        return;
    }
    gn_text numbers = text;
    take_clocks(&text, out);
    if (GN_LIKELY(text.at == text.end)) {
        return;
    }
    if (text.at == numbers.at && gn_peek(text) != '+') {
        out->counter = take_check_counter(&text);
        take_clocks(&text, out);
    } else if (!out->en_passant.at && out->move_number != GN_ABSENT &&
               take_clock(&text) != GN_ABSENT) {
        /* Of three numbers, the first is makruk's count, in the place of en passant. */
        text = numbers;
        out->counter = gn_take_field(&text);
        take_clocks(&text, out);
    }
    if (!out->counter.at && gn_peek(text) == '+') {
        out->counter = take_check_counter(&text);
    }
    out->rest = text.at < text.end ? text : (gn_text){0};
}

void gn_read_sfen_fields(gn_text text, gn_fields *out)
{
    out->move_number = take_clock(&text);
    out->rest = text.at < text.end ? text : (gn_text){0};
}
