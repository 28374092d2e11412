/* What the parts of the reader share: the place in the text, the separators, and the errors. */
#ifndef GN_PARSER_H
#define GN_PARSER_H

#include "position.h"

typedef struct {
    const gn_dialect *dialect;
    gn_text text; /* what is not read yet */
    gn_position *position;
    const char *field; /* the name of the part that is being read */
    char *message;     /* for an error; NULL if none is wanted */
} gn_parser;

/* Both write an error's message, and return false. */
GN_PRINTF(2, 3) bool gn_fail(const gn_parser *p, const char *format, ...);
bool gn_unexpected(const gn_parser *p, const char *expected);

/* Words are separated by any white space, or by the _ that stands for a space in a URL. */
static inline bool gn_is_separator(uint32_t character)
{
    return character == '_' || gn_is_space(character);
}

/* The bytes of the separator at the front of a text that is not empty, or 0 if there is none. */
size_t gn_separator_size(gn_text text);

/* A quick test that rules out nearly every byte of a word. */
static GN_ALWAYS_INLINE bool gn_may_start_separator(char c)
{
    return (signed char)c <= ' ' || c == '_';
}

static GN_ALWAYS_INLINE bool gn_at_word_end(gn_text text)
{
    return text.at == text.end || *text.at == ' ' ||
           (gn_may_start_separator(*text.at) && gn_separator_size(text));
}

/* A field after the board also ends at a ; or a , which then starts the remainder. */
static GN_ALWAYS_INLINE bool gn_at_field_end(gn_text text)
{
    return gn_at_word_end(text) || *text.at == ';' || *text.at == ',';
}

/* Moves on to the next word, and tells whether there is one. */
static GN_ALWAYS_INLINE bool gn_skip_separators(gn_text *text)
{
    if (GN_LIKELY(gn_size(*text) >= 2 && text->at[0] == ' ' &&
                  !gn_may_start_separator(text->at[1]))) {
        text->at++;
        return true;
    }
    for (size_t size; text->at < text->end && (size = gn_separator_size(*text));) {
        text->at += size;
    }
    return text->at < text->end;
}

/* Takes the word at the front, and the separators after it. */
static GN_ALWAYS_INLINE gn_text gn_take_word(gn_text *text)
{
    const char *start = text->at;
    while (!gn_at_word_end(*text)) {
        text->at++;
    }
    gn_text word = {start, text->at};
    gn_skip_separators(text);
    return word;
}

/* The bytes of the dash at the front of a text that is not empty, or 0 if there is none. */
size_t gn_dash_size(gn_text text);

/* Takes a -, or one of the other dashes that web pages and word processors make of it. */
static GN_ALWAYS_INLINE bool gn_take_dash(gn_text *text)
{
    size_t size = gn_peek(*text) < 0x80 ? gn_peek(*text) == '-' : gn_dash_size(*text);
    text->at += size;
    return size > 0;
}

/* Takes a piece, and returns the index of its Pin. If the dialect has no such token, it takes
 * nothing and returns a negative number. */
static inline int gn_take_piece(gn_parser *p)
{
    gn_text rest = p->text;
    bool may_start =
        gn_is_letter(gn_peek(rest)) || gn_is_one_of(gn_peek(rest), p->dialect->board_states);
    int pin = may_start ? gn_take_pin(&rest) : -1;
    if (pin >= 0 && gn_pin_at(pin).terminal && !p->dialect->has_terminal_marker) {
        rest.at--; /* the ^ is left for the caller, which will refuse it */
        pin -= GN_PIN_INDEX(0, 0, 0, 1);
    }
    p->text = pin >= 0 ? rest : p->text;
    return pin;
}

#endif
