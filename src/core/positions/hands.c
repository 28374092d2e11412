#include "hands.h"

#include "squares.h"

/* Each item takes a byte of the text or more, so the list cannot overflow. */
static inline void add_item(gn_position *position, gn_held item)
{
    assert(position->held_count < GN_POSITION_BYTES_MAX);
    position->held[position->held_count++] = item;
}

static inline void add_by_case(gn_position *position, int pin, int count)
{
    add_item(position, (gn_held){(uint16_t)count, (int16_t)pin, (uint8_t)gn_side_of(pin), false});
}

/* Takes a count of at least `least`. Returns 1 if none is written, and 0 for an error. */
static int take_count(gn_parser *p, int least)
{
    if (!gn_is_digit(gn_peek(p->text))) {
        return 1;
    }
    int count = gn_take_number(&p->text);
    if (count < least || count > GN_COUNT_MAX) {
        return gn_fail(p, "expected a count from %d to %d, with no leading zero", least,
                       GN_COUNT_MAX);
    }
    return count;
}

/* FEN */

static void take_pocket(gn_parser *p)
{
    for (int pin = gn_take_piece(p); pin >= 0; pin = gn_take_piece(p)) {
        add_by_case(p->position, pin, 1);
    }
}

bool gn_read_pocket(gn_parser *p)
{
    if (gn_take(&p->text, '[')) {
        p->field = "pocket";
        p->position->spelling.pocket = gn_take_dash(&p->text) ? GN_POCKET_DASH : GN_POCKET_BRACKETS;
        if (p->position->spelling.pocket == GN_POCKET_BRACKETS) {
            take_pocket(p);
        }
        return gn_take(&p->text, ']') || gn_unexpected(p, "a piece or ']'");
    }
    if (gn_take(&p->text, '/')) {
        p->field = "pocket";
        p->position->spelling.pocket = GN_POCKET_RANK;
        take_pocket(p);
        return gn_at_word_end(p->text) ||
               gn_unexpected(p, "only 8 ranks, or a ninth with nothing but pieces in hand");
    }
    return true;
}

/* SFEN */

int gn_lion_square(const gn_shape *shape, gn_text field)
{
    bool may_be = gn_same_shape(shape, &(gn_shape){2, {12, 12}}) && gn_is_digit(gn_peek(field));
    return may_be ? gn_read_square(shape, field) : GN_ABSENT;
}

bool gn_read_sfen_hands(gn_parser *p)
{
    gn_position *position = p->position;
    position->spelling.pocket = GN_POCKET_BRACKETS;
    if (gn_take_dash(&p->text)) {
        return gn_at_field_end(p->text) || gn_unexpected(p, "a space after '-'");
    }
    if (position->square_count == 12 * 12) {
        gn_text rest = p->text;
        while (!gn_at_field_end(rest)) {
            rest.at++;
        }
        position->lion = gn_lion_square(&position->shape, (gn_text){p->text.at, rest.at});
        gn_skip_separators(&rest);
        p->text = position->lion == GN_ABSENT ? p->text : rest;
    }
    while (position->lion == GN_ABSENT && !gn_at_field_end(p->text)) {
        int count = take_count(p, 1);
        if (!count) {
            return false;
        }
        int letter = gn_peek(p->text);
        if (!gn_is_letter(letter)) {
            return gn_unexpected(p, "the letter of a piece");
        }
        add_by_case(position, gn_plain_pins[letter], count);
        p->text.at++;
    }
    return true;
}

/* FEEN */

int gn_feen_order(int index, bool is_derived)
{
    static const int states[] = {[GN_DIMINISHED] = 0, [GN_ENHANCED] = 1, [GN_NORMAL] = 2};
    gn_pin pin = gn_pin_at(index);
    pin.state = states[pin.state];
    return 2 * gn_pin_index(pin) + is_derived;
}

enum {
    FEEN_TOKENS = 2 * GN_PIN_COUNT
};

static bool read_feen_hand(gn_parser *p, int side, char closing, int *squares_left)
{
    bool seen[FEEN_TOKENS] = {false};
    int last_count = GN_COUNT_MAX;
    int last_order = -1;
    while (!gn_take(&p->text, closing)) {
        const char *start = p->text.at;
        int count = take_count(p, 2);
        if (!count) {
            return false;
        }
        int pin = gn_take_piece(p);
        if (pin < 0) {
            const char *or_end = side == GN_FIRST ? "a piece or '/'" : "a piece or a space";
            return gn_unexpected(p, p->text.at == start ? or_end : "a piece after the count");
        }
        bool is_derived = gn_take(&p->text, '\'');
        int order = gn_feen_order(pin, is_derived);
        int size = (int)(p->text.at - start);
        if (seen[order]) {
            return gn_fail(p, "'%.*s' repeats a piece, where canonical form has one count", size,
                           start);
        }
        if (count > last_count || (count == last_count && order < last_order)) {
            return gn_fail(p, "'%.*s' is out of canonical order", size, start);
        }
        if (count > *squares_left) {
            return gn_fail(p, "there are more pieces than squares");
        }
        add_item(p->position, (gn_held){(uint16_t)count, (int16_t)pin, (uint8_t)side, is_derived});
        seen[order] = true;
        *squares_left -= count;
        last_count = count;
        last_order = order;
    }
    return true;
}

/* Takes a style, and returns the side whose it is, or -1 for an error. */
static int take_style(gn_parser *p)
{
    int letter = gn_peek(p->text);
    if (!gn_is_letter(letter)) {
        gn_unexpected(p, "one letter for a style");
        return -1;
    }
    int side = letter >= 'a' ? GN_SECOND : GN_FIRST;
    p->position->styles[side] = (char)letter;
    p->text.at++;
    return side;
}

bool gn_read_feen_rest(gn_parser *p)
{
    if (!gn_take(&p->text, ' ')) {
        return gn_unexpected(p, "a space and then the hands");
    }
    p->field = "hands";
    int squares_left = p->position->square_count - p->position->piece_count;
    if (!read_feen_hand(p, GN_FIRST, '/', &squares_left) ||
        !read_feen_hand(p, GN_SECOND, ' ', &squares_left)) {
        return false;
    }
    p->field = "styles and turn";
    int mover = take_style(p);
    if (mover < 0) {
        return false;
    }
    if (!gn_take(&p->text, '/')) {
        return gn_unexpected(p, "'/' after one letter");
    }
    int other = take_style(p);
    if (other < 0) {
        return false;
    }
    if (p->text.at < p->text.end) {
        return gn_unexpected(p, "nothing after one letter");
    }
    p->position->turn = mover;
    return mover != other || gn_fail(p, "expected one letter in upper case and one in lower case");
}
