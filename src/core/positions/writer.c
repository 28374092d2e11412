#include "writer.h"

#include <assert.h>
#include <stdio.h>

#include "doubts.h"
#include "edit.h"
#include "epd.h"
#include "expressible.h"
#include "hands.h"
#include "squares.h"

/* The place where the next byte goes. There is space for one more token past `limit`, and `at`
 * stops there, so a text that is too long is cut off and no write needs a check of its own. */
typedef struct {
    char *at;
    char *limit;
} cursor;

static inline bool has_space(const cursor *p)
{
    return p->at <= p->limit;
}

static inline void put(cursor *p, char c)
{
    *p->at = c;
    p->at += has_space(p);
}

static inline void put_number(cursor *p, int32_t number)
{
    p->at += has_space(p) ? gn_put_digits(number, p->at) : 0;
}

static inline void put_pin(cursor *p, int index)
{
    memcpy(p->at, &gn_pin_spellings[index], sizeof *gn_pin_spellings);
    p->at += has_space(p) ? gn_pin_spellings[index].size : 0;
}

static inline void put_text(cursor *p, gn_text text)
{
    for (; text.at < text.end; text.at++) {
        put(p, *text.at);
    }
}

/* Writes a space and a field, if the field is there. An empty one is a dash. */
static void put_field(cursor *p, gn_text field)
{
    if (!field.at) {
        return;
    }
    put(p, ' ');
    put_text(p, gn_size(field) ? field : gn_text_of("-", 1));
}

static void put_remainder(cursor *p, const gn_spelling *spelling)
{
    if (!spelling->remainder.at) {
        return;
    }
    if (!spelling->is_remainder_attached) {
        put(p, ' ');
    }
    put_text(p, spelling->remainder);
}

static void put_clock(cursor *p, int32_t clock)
{
    if (clock != GN_ABSENT) {
        put(p, ' ');
        put_number(p, clock);
    }
}

/* The board */

/* The caller must have checked that there is space. */
static inline void put_gap(cursor *p, int gap)
{
    if (GN_LIKELY(gap < 10)) { /* a gap of 0 is written and not kept, which saves a branch */
        *p->at = (char)('0' + gap);
        p->at += gap > 0;
    } else {
        p->at += gn_put_digits(gap, p->at);
    }
}

static inline void put_marks(cursor *p, int marks)
{
    for (; marks; marks &= marks - 1) {
        put(p, GN_MARK_SIGNS[gn_lowest_bit((uint64_t)marks)]);
    }
}

/* Writes a piece with its marks, or a wall, and returns the next piece. */
static GN_ALWAYS_INLINE const gn_placed *put_marked(cursor *p, gn_placed mark,
                                                    const gn_placed *piece)
{
    put_marks(p, mark.code & GN_MIRRORED);
    if (!(mark.code & GN_WALL)) {
        put_pin(p, piece++->code);
    }
    put_marks(p, mark.code & ~GN_MIRRORED);
    return piece;
}

/* Each step writes a gap, and then a piece or the slash that ends a rank. Which of the two comes
 * next cannot be predicted, so that is arithmetic and not a branch. */
static GN_ALWAYS_INLINE void put_squares(cursor *out, const gn_position *position, bool is_plain)
{
    static const gn_pin_spelling slash = {"/", 1};
    cursor p = *out; /* a copy, which the compiler knows that no character overwrites */
    const gn_placed *piece = position->pieces;
    const gn_placed *pieces_end = piece + position->piece_count;
    const gn_placed *mark = position->marks;
    const gn_placed *marks_end = mark + position->mark_count;
    int count = position->square_count;
    int width = gn_width(&position->shape);
    int layer = position->shape.dimensions == 3 ? position->shape.sizes[1] * width : count;
    int end = width;
    assert(0 < width && width <= count);
    for (int square = 0; end <= count && has_space(&p);) {
        int next = piece < pieces_end ? piece->square : count;
        int is_piece = next < end;
        next = GN_MIN(next, end);
        if (!is_plain && mark < marks_end && mark->square < next + is_piece) {
            put_gap(&p, mark->square - square);
            square = mark->square + 1;
            piece = put_marked(&p, *mark++, piece);
            continue;
        }
        put_gap(&p, next - square);
        const gn_pin_spelling *tokens[] = {&slash,
                                           &gn_pin_spellings[piece < pieces_end ? piece->code : 0]};
        memcpy(p.at, tokens[is_piece], sizeof slash);
        p.at += tokens[is_piece]->size;
        if (!is_plain && !is_piece && end % layer == 0 && end < count) {
            *p.at++ = '/';
        }
        piece += is_piece;
        square = next + is_piece;
        end += width & (is_piece - 1);
    }
    p.at -= end > count; /* the last rank has no slash */
    *out = p;
}

static void put_board(cursor *p, const gn_position *position)
{
    if (position->mark_count == 0 && position->shape.dimensions < 3) {
        put_squares(p, position, true);
    } else {
        put_squares(p, position, false);
    }
}

/* After the board */

/* Writes the items of one side's hand, or of both hands if `side` is GN_ABSENT. */
static void put_held(cursor *p, const gn_position *position, int side, bool with_counts)
{
    for (int i = 0; i < position->held_count; i++) {
        gn_held held = position->held[i];
        int copies = side != GN_ABSENT && held.side != side ? 0 : with_counts ? 1 : held.count;
        for (; copies > 0 && has_space(p); copies--) {
            if (with_counts && held.count > 1) {
                put_number(p, held.count);
            }
            put_pin(p, held.pin);
            put_marks(p, held.is_derived ? GN_DERIVED : 0);
        }
    }
}

static void put_turn(cursor *p, const gn_position *position)
{
    const char *turns = position->dialect->turns;
    put(p, ' ');
    put(p, turns[position->turn == GN_SECOND ? 0 : 1 + position->spelling.is_red]);
}

static void put_pocket(cursor *p, const gn_position *position)
{
    gn_pocket pocket = position->spelling.pocket;
    put(p, pocket == GN_POCKET_RANK ? '/' : '[');
    put_held(p, position, GN_ABSENT, false);
    if (pocket == GN_POCKET_DASH) {
        put(p, '-');
    }
    if (pocket != GN_POCKET_RANK) {
        put(p, ']');
    }
}

static void put_en_passant(cursor *p, const gn_position *position)
{
    put(p, ' ');
    if (position->en_passant_count == 0) {
        put(p, '-');
    }
    for (int i = 0; i < position->en_passant_count && has_space(p); i++) {
        p->at += gn_format_square(&position->shape, position->en_passant[i], false, p->at);
    }
}

static void put_fen_rest(cursor *p, const gn_position *position)
{
    const gn_spelling *spelling = &position->spelling;
    if (spelling->pocket != GN_NO_POCKET) {
        put_pocket(p, position);
    }
    if (position->turn == GN_ABSENT) {
        return;
    }
    put_turn(p, position);
    put_field(p, spelling->castling);
    if (spelling->has_en_passant_field) {
        put_en_passant(p, position);
    }
    if (!gn_is_lichess_counter(spelling->counter)) {
        put_field(p, spelling->counter);
    }
    if (!spelling->has_epd_clocks) {
        put_clock(p, position->fields.halfmove_clock);
        put_clock(p, position->fields.move_number);
    }
    if (gn_is_lichess_counter(spelling->counter)) {
        put_field(p, spelling->counter);
    }
    put_remainder(p, spelling);
}

static void put_sfen_rest(cursor *p, const gn_position *position)
{
    if (position->turn == GN_ABSENT) {
        return;
    }
    put_turn(p, position);
    if (position->spelling.pocket == GN_NO_POCKET) {
        return;
    }
    put(p, ' ');
    char *start = p->at;
    put_held(p, position, GN_ABSENT, true);
    if (gn_lion_square(&position->shape, (gn_text){start, p->at}) != GN_ABSENT) {
        p->at = start; /* 8j would be read as the lion square, so it is written as jjjjjjjj */
        put_held(p, position, GN_ABSENT, false);
    } else if (position->lion != GN_ABSENT && has_space(p)) {
        p->at += gn_format_square(&position->shape, position->lion, true, p->at);
    } else if (position->held_count == 0) {
        put(p, '-');
    }
    put_clock(p, position->fields.move_number);
    put_remainder(p, &position->spelling);
}

static void put_feen_rest(cursor *p, const gn_position *position)
{
    put(p, ' ');
    put_held(p, position, GN_FIRST, true);
    put(p, '/');
    put_held(p, position, GN_SECOND, true);
    put(p, ' ');
    put(p, position->styles[position->turn]);
    put(p, '/');
    put(p, position->styles[!position->turn]);
}

/* The whole text */

static void write_text(const gn_position *position, gn_written *out)
{
    static void (*const put_rest[])(cursor *, const gn_position *) = {
        [GN_SYNTAX_FEN] = put_fen_rest,
        [GN_SYNTAX_SFEN] = put_sfen_rest,
        [GN_SYNTAX_FEEN] = put_feen_rest,
    };
    cursor p = {out->text, out->text + GN_POSITION_BYTES_MAX};
    put_board(&p, position);
    put_rest[position->dialect->syntax](&p, position);
    out->size = (size_t)(p.at - out->text);
}

/* Drops the clocks that have no place, and adds the one that holds a place for the other. */
static void fit_clocks(gn_position_buffer *buffer)
{
    gn_position *position = &buffer->position;
    gn_fields *fields = &position->fields;
    if (position->turn == GN_ABSENT || !position->dialect->has_move_number) {
        fields->halfmove_clock = fields->move_number = GN_ABSENT;
    } else if (!position->dialect->has_fen_fields) {
        fields->halfmove_clock = GN_ABSENT;
    } else if (position->spelling.has_epd_clocks) {
        gn_write_epd_clocks(buffer, fields->halfmove_clock, fields->move_number);
    } else if (fields->move_number != GN_ABSENT && fields->halfmove_clock == GN_ABSENT) {
        fields->halfmove_clock = 0;
    }
}

/* Puts the hands in the order that the dialect needs, and gives them a field if they need one. */
static void fit_hands(gn_position *position)
{
    const gn_dialect *dialect = position->dialect;
    gn_spelling *spelling = &position->spelling;
    if (dialect->hand_order == GN_HANDS_IN_FEEN_ORDER ||
        (dialect->hand_order == GN_HANDS_IN_SHOGI_ORDER && gn_repeats_a_kind(position))) {
        gn_sort_hands(position);
    }
    bool holds_a_place = dialect->syntax == GN_SYNTAX_SFEN &&
                         (position->fields.move_number != GN_ABSENT || spelling->remainder.at);
    /* A pocket can be written as a rank only where the number of ranks is fixed. */
    bool keeps_its_form = spelling->pocket == GN_POCKET_RANK
                              ? dialect->side != 0
                              : position->held_count == 0 && !holds_a_place;
    if (!keeps_its_form) {
        spelling->pocket = GN_POCKET_BRACKETS;
    }
}

/* On a board of a fixed size, with castling and en passant in their places and nothing unusual
 * after them, no field can be taken for another. */
static bool cannot_be_misread(const gn_position *position)
{
    const gn_spelling *spelling = &position->spelling;
    return position->dialect->side && position->turn != GN_ABSENT && position->held_count == 0 &&
           spelling->castling.at && spelling->has_en_passant_field && !spelling->is_red &&
           !spelling->counter.at && !spelling->remainder.at;
}

static int write_and_check(const gn_position *position, gn_plain_board_reader read_plain_board,
                           gn_written *out)
{
    write_text(position, out);
    bool is_too_long = out->size > GN_POSITION_BYTES_MAX;
    if (!is_too_long && cannot_be_misread(position)) {
        out->position = position;
        return 0;
    }
    gn_position *again = gn_init_position_buffer(&out->read_back);
    again->shape = position->shape;
    out->position = again;
    gn_reading how = {.dialect = position->dialect, .read_plain_board = read_plain_board};
    if (!gn_read_with_message(&how, out->text, out->size, again, out->message)) {
        return is_too_long ? GN_INVALID_POSITION : GN_INEXPRESSIBLE;
    }
    return gn_says_the_same(position, again, out->message) ? 0 : GN_INEXPRESSIBLE;
}

int gn_write_position(gn_position_buffer *buffer, gn_plain_board_reader read_plain_board,
                      gn_written *out)
{
    gn_position *position = &buffer->position;
    if (!gn_is_expressible(position, out->message)) {
        return GN_INEXPRESSIBLE;
    }
    fit_clocks(buffer);
    fit_hands(position);
    int status = write_and_check(position, read_plain_board, out);
    /* A pocket in brackets shows that the text is no SFEN or word, and that its last rank is a
     * rank. */
    if (status == 0 && out->position->doubts && position->dialect->has_fen_fields) {
        position->spelling.pocket = GN_POCKET_BRACKETS;
        status = write_and_check(position, read_plain_board, out);
    }
    if (status == 0 && out->position->doubts) {
        (void)snprintf(out->message, GN_MESSAGE_MAX, "its text would be doubtful, since %s",
                       gn_explain_doubts(out->position->doubts));
        return GN_INEXPRESSIBLE;
    }
    return status;
}
