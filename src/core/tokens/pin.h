/* PIN, the Piece Identifier Notation: [+-]?[A-Za-z]\^? */
#ifndef GN_PIN_H
#define GN_PIN_H

#include <assert.h>

#include "vocabulary.h"

#include "core/base/compiler.h"

enum {
    GN_PIN_TYPES = 26,
    GN_PIN_COUNT = 312,
};

enum {
    GN_FIRST,
    GN_SECOND,
};

enum {
    GN_DIMINISHED,
    GN_NORMAL,
    GN_ENHANCED,
};

typedef struct {
    int type; /* 0 for A */
    int side;
    int state;
    bool terminal;
} gn_pin;

/* Pins are ordered by type, then side, then state, then the terminal marker. Users store indices,
 * so this order must never change. */
#define GN_PIN_INDEX(type, side, state, terminal)                                                  \
    ((type) * 12 + (side) * 6 + (state) * 2 + (terminal))

static inline int gn_pin_index(gn_pin pin)
{
    assert(0 <= pin.type && pin.type < GN_PIN_TYPES);
    return GN_PIN_INDEX(pin.type, pin.side, pin.state, pin.terminal);
}

static inline gn_pin gn_pin_at(int index)
{
    assert(0 <= index && index < GN_PIN_COUNT);
    return (gn_pin){index / 12, index / 6 % 2, index / 2 % 3, index % 2};
}

static inline char gn_pin_letter(gn_pin pin)
{
    return (char)((pin.side == GN_FIRST ? 'A' : 'a') + pin.type);
}

/* For each letter, the index of the Pin that is just that letter. Any other byte has 0, which is
 * unambiguous because index 0 is "-A". */
extern const int16_t gn_plain_pins[256];

/* The text of a Pin. A writer can copy all four bytes at once and then advance by `size`. */
typedef struct {
    char text[3];
    uint8_t size;
} gn_pin_spelling;

extern const gn_pin_spelling gn_pin_spellings[GN_PIN_COUNT];

/* Consumes one token from the front of the text. Returns its index, or GN_INVALID_PIN. */
static inline int gn_take_pin(gn_text *text)
{
    int first = gn_peek(*text);
    int steps = (first == '+') - (first == '-'); /* the state, relative to GN_NORMAL */
    text->at += steps != 0;
    int plain = text->at < text->end ? gn_plain_pins[(unsigned char)*text->at] : 0;
    if (!plain) {
        return GN_INVALID_PIN;
    }
    text->at++;
    return plain + GN_PIN_INDEX(0, 0, steps, gn_take(text, '^'));
}

static inline int gn_parse_pin(gn_text text)
{
    if (GN_LIKELY(gn_size(text) == 1 && gn_plain_pins[(unsigned char)*text.at])) {
        return gn_plain_pins[(unsigned char)*text.at];
    }
    int index = gn_take_pin(&text);
    return text.at == text.end ? index : GN_INVALID_PIN;
}

extern const gn_vocabulary gn_pins;

#endif
