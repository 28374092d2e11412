#include "expressible.h"

#include <stdio.h>

#include "key.h"

/* These two write a message that ends with the thing at fault, and return false. */

static bool fail(char *message, const gn_position *position, const char *fault, gn_text thing)
{
    (void)snprintf(message, GN_MESSAGE_MAX, "'%s' %s%.*s", position->dialect->name, fault,
                   (int)gn_size(thing), thing.at ? thing.at : "");
    return false;
}

static bool fail_on_pin(char *message, const gn_position *position, const char *fault, int pin)
{
    char text[GN_TOKEN_MAX];
    return fail(message, position, fault, gn_text_of(text, gn_pins.format(pin, text)));
}

/* Pieces. A letter of one side has six forms, by its state and its terminal marker. */

enum {
    FORM_COUNT = GN_PIN_INDEX(0, GN_SECOND, 0, 0)
};

/* The forms that the dialect has with these prefixes, as bits. */
static unsigned forms_of(const gn_dialect *dialect, const char *prefixes)
{
    unsigned forms = 1U << GN_PIN_INDEX(0, 0, GN_NORMAL, 0);
    for (; *prefixes; prefixes++) {
        forms |= 1U << GN_PIN_INDEX(0, 0, *prefixes == '+' ? GN_ENHANCED : GN_DIMINISHED, 0);
    }
    return dialect->has_terminal_marker ? forms | forms << GN_PIN_INDEX(0, 0, 0, 1) : forms;
}

static bool has_form(unsigned forms, int16_t pin)
{
    return forms >> (uint16_t)pin % FORM_COUNT & 1;
}

static bool can_write_board(const gn_position *position, char *message)
{
    const gn_dialect *dialect = position->dialect;
    for (int i = 0; i < position->mark_count; i++) {
        unsigned lacking = (unsigned)position->marks[i].code & ~dialect->marks;
        if (lacking) {
            return fail(message, position, "has no mark ",
                        gn_text_of(&GN_MARK_SIGNS[gn_lowest_bit(lacking)], 1));
        }
    }
    /* Every dialect has the plain letters. Compilers make vector code of this test for them. */
    int others = 0;
    for (int i = 0; i < position->piece_count; i++) {
        uint16_t form = (uint16_t)position->pieces[i].code % FORM_COUNT;
        others += form != GN_PIN_INDEX(0, 0, GN_NORMAL, 0);
    }
    unsigned forms = forms_of(dialect, dialect->board_states);
    for (int i = 0; others > 0 && i < position->piece_count; i++) {
        if (!has_form(forms, position->pieces[i].code)) {
            return fail_on_pin(message, position, "has no piece ", position->pieces[i].code);
        }
    }
    return true;
}

static bool can_write_hands(const gn_position *position, char *message)
{
    const gn_dialect *dialect = position->dialect;
    unsigned forms = forms_of(dialect, dialect->hand_states);
    for (int i = 0; i < position->held_count; i++) {
        gn_held held = position->held[i];
        if (dialect->has_hands_by_case && held.side != gn_side_of(held.pin)) {
            return fail_on_pin(message, position,
                               "goes by case, so the other side's hand cannot hold ", held.pin);
        }
        if (held.is_derived && !(dialect->marks & GN_DERIVED)) {
            return fail_on_pin(message, position, "has no mark ' for the ", held.pin);
        }
        if (!has_form(forms, held.pin)) {
            return fail_on_pin(message, position, "cannot have in hand ", held.pin);
        }
    }
    return true;
}

/* Everything else. These give what to say of a dialect that cannot write it, or else NULL. */

static const char *shape_fault(const gn_dialect *dialect, const gn_shape *shape)
{
    if (dialect->side && !gn_same_shape(shape, &(gn_shape){2, {dialect->side, dialect->side}})) {
        return "has only 8x8 boards";
    }
    /* Where a board can have one dimension, a single rank would be read as that. */
    bool has_shape = dialect->has_layers ? shape->dimensions != 2 || shape->sizes[0] > 1
                                         : shape->dimensions == 2;
    return has_shape ? NULL : "has no board of this shape";
}

static const char *fen_field_fault(const gn_position *position)
{
    if (gn_size(position->spelling.castling) > 0) {
        return "has no castling: pass castling=None to drop it";
    }
    if (position->en_passant_count > 0) {
        return "has no en passant: pass en_passant=None to drop it";
    }
    return position->spelling.counter.at ? "has no check counter or makruk count" : NULL;
}

static const char *field_fault(const gn_position *position)
{
    const gn_dialect *dialect = position->dialect;
    bool has_lion = position->lion != GN_ABSENT;
    bool has_remainder = position->spelling.remainder.at != NULL;
    if (!dialect->has_fen_fields && fen_field_fault(position)) {
        return fen_field_fault(position);
    }
    if (has_remainder && !dialect->has_remainder) {
        return "has no place for extra fields";
    }
    if (has_lion && (!dialect->has_lion_square || position->held_count > 0)) {
        return "has no place for the lion square here";
    }
    if (dialect->has_styles != (position->styles[GN_FIRST] != 0)) {
        return dialect->has_styles ? "needs styles, as in styles=('C', 'c')"
                                   : "has no styles: pass styles=None to drop them";
    }
    bool has_hands_after_turn = dialect->syntax == GN_SYNTAX_SFEN && position->held_count > 0;
    if (position->turn == GN_ABSENT && (dialect->has_styles || has_lion || has_hands_after_turn ||
                                        fen_field_fault(position) || has_remainder)) {
        return "cannot write the other parts without a turn";
    }
    return NULL;
}

bool gn_is_expressible(const gn_position *position, char message[GN_MESSAGE_MAX])
{
    const char *fault = shape_fault(position->dialect, &position->shape);
    fault = fault ? fault : field_fault(position);
    if (fault) {
        return fail(message, position, fault, (gn_text){0});
    }
    return can_write_board(position, message) && can_write_hands(position, message);
}

/* Reading back */

static bool same_list(const void *a, int a_count, const void *b, int b_count, size_t item_size)
{
    return a_count == b_count && (a_count == 0 || memcmp(a, b, (size_t)a_count * item_size) == 0);
}

static bool same_board(const gn_position *a, const gn_position *b)
{
    return gn_same_shape(&a->shape, &b->shape) &&
           same_list(a->pieces, a->piece_count, b->pieces, b->piece_count, sizeof(gn_placed)) &&
           same_list(a->marks, a->mark_count, b->marks, b->mark_count, sizeof(gn_placed));
}

static bool same_fields(const gn_position *a, const gn_position *b)
{
    return a->turn == b->turn && a->lion == b->lion && gn_hands_key(a) == gn_hands_key(b) &&
           same_list(a->en_passant, a->en_passant_count, b->en_passant, b->en_passant_count,
                     sizeof(uint16_t)) &&
           a->fields.halfmove_clock == b->fields.halfmove_clock &&
           a->fields.move_number == b->fields.move_number &&
           gn_same_text(a->spelling.castling, b->spelling.castling) &&
           gn_same_text(a->spelling.counter, b->spelling.counter) &&
           gn_same_text(a->spelling.remainder, b->spelling.remainder);
}

bool gn_says_the_same(const gn_position *meant, const gn_position *read,
                      char message[GN_MESSAGE_MAX])
{
    bool seems_mistyped = read->doubts & ~meant->doubts & GN_DOUBT_MISTYPED_FIELD;
    return (same_board(meant, read) && same_fields(meant, read) && !seems_mistyped) ||
           fail(message, meant, "would take one field for another, given the extra ones",
                (gn_text){0});
}
