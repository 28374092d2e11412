#include "pin.h"

#define LETTER(type)                                                                               \
    ['A' + (type)] = GN_PIN_INDEX(type, GN_FIRST, GN_NORMAL, 0),                                   \
           ['a' + (type)] = GN_PIN_INDEX(type, GN_SECOND, GN_NORMAL, 0)

const int16_t gn_plain_pins[256] = {
    LETTER(0),  LETTER(1),  LETTER(2),  LETTER(3),  LETTER(4),  LETTER(5),  LETTER(6),
    LETTER(7),  LETTER(8),  LETTER(9),  LETTER(10), LETTER(11), LETTER(12), LETTER(13),
    LETTER(14), LETTER(15), LETTER(16), LETTER(17), LETTER(18), LETTER(19), LETTER(20),
    LETTER(21), LETTER(22), LETTER(23), LETTER(24), LETTER(25),
};

static size_t format(int index, char *out)
{
    gn_pin pin = gn_pin_at(index);
    size_t size = 0;
    if (pin.state != GN_NORMAL) {
        out[size++] = pin.state == GN_ENHANCED ? '+' : '-';
    }
    out[size++] = gn_pin_letter(pin);
    if (pin.terminal) {
        out[size++] = '^';
    }
    return size;
}

/* Case is the side, so a Pin has no other spelling. */
static int scan(gn_text *folded, gn_letter letter)
{
    (void)letter;
    return gn_take_pin(folded);
}

const gn_vocabulary gn_pins = {
    .noun = "pin",
    .count = GN_PIN_COUNT,
    .invalid = GN_INVALID_PIN,
    .expected = "one letter, with an optional + or - before it and ^ after it, as in '+R'",
    .parse = gn_parse_pin,
    .format = format,
    .scan = scan,
};
