/* What the parts of the reader share: where it is, and how it complains. */
#ifndef GN_PARSER_H
#define GN_PARSER_H

#include "position.h"

typedef struct {
    const gn_grammar *grammar;
    gn_text text;
    gn_position *position;
    const char *field;
    char *complaint; /* NULL if only the verdict is wanted */
} gn_parser;

/* Both give false. */
GN_PRINTF(2, 3) bool gn_fail(const gn_parser *p, const char *format, ...);
bool gn_unexpected(const gn_parser *p, const char *expected);

/* The bytes of the white space, or the _ of a URL, at the front of a text that is not empty: 0 if
 * there is none. */
size_t gn_any_joiner_size(gn_text text);

/* Whether a byte is certainly no part of one: which is nearly every byte but the space. */
static GN_ALWAYS_INLINE bool gn_is_solid(char c)
{
    return (signed char)c > ' ' && c != '_';
}

static GN_ALWAYS_INLINE bool gn_at_field_end(gn_text text)
{
    return text.at == text.end || *text.at == ' ' ||
           (!gn_is_solid(*text.at) && gn_any_joiner_size(text));
}

/* Moves on to the next field, and tells whether there is one. */
static GN_ALWAYS_INLINE bool gn_skip_joiners(gn_text *text)
{
    if (GN_LIKELY(gn_size(*text) >= 2 && text->at[0] == ' ' && gn_is_solid(text->at[1]))) {
        text->at++;
        return true;
    }
    for (size_t size; text->at < text->end && (size = gn_any_joiner_size(*text));) {
        text->at += size;
    }
    return text->at < text->end;
}

/* Takes the field at the front, and the joiners after it. */
static GN_ALWAYS_INLINE gn_text gn_take_field(gn_text *text)
{
    const char *start = text->at;
    while (!gn_at_field_end(*text)) {
        text->at++;
    }
    gn_text field = {start, text->at};
    gn_skip_joiners(text);
    return field;
}

/* The index of a Pin; negative, with nothing taken, if the dialect has no such token here. */
static inline int gn_take_piece(gn_parser *p)
{
    gn_text rest = p->text;
    bool may_start =
        gn_is_letter(gn_peek(rest)) || gn_is_one_of(gn_peek(rest), p->grammar->prefixes);
    int pin = may_start ? gn_take_pin(&rest) : -1;
    if (pin >= 0 && gn_pin_at(pin).terminal && p->position->dialect != GN_FEEN) {
        rest.at--; /* whoever reads on will refuse the ^ */
        pin -= GN_PIN_INDEX(0, 0, 0, 1);
    }
    p->text = pin >= 0 ? rest : p->text;
    return pin;
}

#endif
