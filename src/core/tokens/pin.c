/* The vocabulary of pieces, and its tables for reading and writing. */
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

/* The six spellings of one letter, in index order. */
// clang-format off
#define FORMS(c) {{'-', c}, 2}, {{'-', c, '^'}, 3}, {{c}, 1}, {{c, '^'}, 2}, {{'+', c}, 2}, {{'+', c, '^'}, 3}
// clang-format on
#define TYPE(type) FORMS('A' + (type)), FORMS('a' + (type))
#define FIVE_TYPES(type)                                                                           \
    TYPE(type), TYPE((type) + 1), TYPE((type) + 2), TYPE((type) + 3), TYPE((type) + 4)

const gn_pin_spelling gn_pin_spellings[GN_PIN_COUNT] = {
    FIVE_TYPES(0), FIVE_TYPES(5), FIVE_TYPES(10), FIVE_TYPES(15), FIVE_TYPES(20), TYPE(25)};

static size_t format(int index, char *out)
{
    memcpy(out, gn_pin_spellings[index].text, gn_pin_spellings[index].size);
    return gn_pin_spellings[index].size;
}

/* A letter's case gives its side, so lenient reading accepts no other spellings of a Pin. */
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
    .pattern = "[+-]?[A-Za-z]\\^?",
    .example = "+R",
    .parse = gn_parse_pin,
    .format = format,
    .scan = scan,
};
