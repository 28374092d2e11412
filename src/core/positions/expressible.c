#include "expressible.h"

#include <stdio.h>

#include "key.h"

static bool complain(char *complaint, const gn_position *position, const char *fault, gn_text thing)
{
    (void)snprintf(complaint, GN_COMPLAINT_MAX, "'%s' %s%.*s", gn_dialect_names[position->dialect],
                   fault, (int)gn_size(thing), thing.at ? thing.at : "");
    return false;
}

static bool complain_of_pin(char *complaint, const gn_position *position, const char *fault,
                            int pin)
{
    char text[GN_TOKEN_MAX];
    return complain(complaint, position, fault, gn_text_of(text, gn_pins.format(pin, text)));
}

/* Outside FEEN, of the six forms of a letter only the plain one and perhaps the one with a +. */
static inline bool is_token(int16_t pin, bool has_promotions)
{
    uint16_t form = (uint16_t)pin % 6;
    return (form == GN_PIN_INDEX(0, 0, GN_NORMAL, 0)) |
           (has_promotions & (form == GN_PIN_INDEX(0, 0, GN_ENHANCED, 0)));
}

static bool has_notation_for_pieces(const gn_position *position, char *complaint)
{
    gn_dialect dialect = position->dialect;
    for (int i = 0; i < position->mark_count; i++) {
        unsigned foreign = (unsigned)position->marks[i].code & ~gn_grammars[dialect].marks;
        if (foreign) {
            return complain(complaint, position, "has no mark ",
                            gn_text_of(&GN_MARK_SIGNS[gn_lowest_bit(foreign)], 1));
        }
    }
    int strangers = 0; /* counted first, which compilers do in vectors */
    for (int i = 0; dialect != GN_FEEN && i < position->piece_count; i++) {
        strangers += !is_token(position->pieces[i].code, dialect != GN_FEN);
    }
    for (int i = 0; strangers > 0; i++) {
        if (!is_token(position->pieces[i].code, dialect != GN_FEN)) {
            return complain_of_pin(complaint, position, "has no piece ", position->pieces[i].code);
        }
    }
    for (int i = 0; dialect != GN_FEEN && i < position->held_count; i++) {
        gn_held held = position->held[i];
        if (held.side != gn_side_of(held.pin)) {
            return complain_of_pin(complaint, position,
                                   "goes by case, so the other side's hand cannot hold ", held.pin);
        }
        if (held.is_derived || !is_token(held.pin, dialect == GN_FAIRY)) {
            return complain_of_pin(
                complaint, position,
                held.is_derived ? "has no mark ' for the " : "cannot have in hand ", held.pin);
        }
    }
    return true;
}

/* The complaint about a field that only FEN has, or NULL. */
static const char *foreign_field(const gn_fields *fields)
{
    return gn_size(fields->castling)     ? "has no castling: pass castling=None to drop it"
           : gn_size(fields->en_passant) ? "has no en passant: pass en_passant=None to drop it"
           : fields->counter.at          ? "has no check counter or makruk count"
                                         : NULL;
}

/* The complaint about anything but pieces, or NULL. */
static const char *missing_notation(const gn_position *position)
{
    const gn_shape *shape = &position->shape;
    const gn_fields *fields = &position->fields;
    bool is_feen = position->dialect == GN_FEEN;
    bool is_sfen = position->dialect == GN_SFEN;
    bool has_lion = position->lion != GN_ABSENT;
    if (position->dialect == GN_FEN && !gn_same_shape(shape, &GN_CHESS_SHAPE)) {
        return "has only 8x8 boards";
    }
    if (is_feen ? shape->dimensions == 2 && shape->sizes[0] == 1 : shape->dimensions != 2) {
        return "has no board of this shape";
    }
    if ((is_feen || is_sfen) && foreign_field(fields)) {
        return foreign_field(fields);
    }
    if (is_feen && fields->rest.at) {
        return "has no place for extra fields";
    }
    if (has_lion && (!is_sfen || position->held_count)) {
        return "has no place for the lion square here";
    }
    if (is_feen != (position->styles[GN_FIRST] != 0)) {
        return is_feen ? "needs styles, as in styles=('C', 'c')"
                       : "has no styles: pass styles=None to drop them";
    }
    if (position->turn == GN_ABSENT && (is_feen || has_lion || (is_sfen && position->held_count) ||
                                        foreign_field(fields) || fields->rest.at)) {
        return "cannot write the other parts without a turn";
    }
    return NULL;
}

bool gn_is_expressible(const gn_position *position, char complaint[GN_COMPLAINT_MAX])
{
    const char *fault = missing_notation(position);
    return fault ? complain(complaint, position, fault, (gn_text){0})
                 : has_notation_for_pieces(position, complaint);
}

static bool same_list(const gn_placed *a, int a_count, const gn_placed *b, int b_count)
{
    return a_count == b_count && (a_count == 0 || memcmp(a, b, (size_t)a_count * sizeof *a) == 0);
}

bool gn_says_the_same(const gn_position *meant, const gn_position *read,
                      char complaint[GN_COMPLAINT_MAX])
{
    const gn_fields *a = &meant->fields;
    const gn_fields *b = &read->fields;
    bool is_same = gn_same_shape(&meant->shape, &read->shape) && meant->turn == read->turn &&
                   meant->lion == read->lion &&
                   same_list(meant->pieces, meant->piece_count, read->pieces, read->piece_count) &&
                   same_list(meant->marks, meant->mark_count, read->marks, read->mark_count) &&
                   gn_hands_key(meant) == gn_hands_key(read) &&
                   gn_same_text(a->castling, b->castling) &&
                   gn_same_text(a->en_passant, b->en_passant) &&
                   gn_same_text(a->counter, b->counter) && gn_same_text(a->rest, b->rest);
    return is_same ||
           complain(complaint, meant, "would take one field for another, given the extra ones",
                    (gn_text){0});
}
