#include "writer.h"

#include <assert.h>
#include <stdio.h>

#include "edit.h"
#include "expressible.h"
#include "hands.h"
#include "squares.h"

/* Past `limit` there is room for any one token, and `at` goes no further than that. */
typedef struct {
    char *at;
    char *limit;
} pen;

static inline bool has_room(const pen *p)
{
    return p->at <= p->limit;
}

static inline void put(pen *p, char c)
{
    *p->at = c;
    p->at += has_room(p);
}

static inline void put_number(pen *p, int32_t number)
{
    p->at += has_room(p) ? gn_put_digits(number, p->at) : 0;
}

static inline void put_pin(pen *p, int index)
{
    memcpy(p->at, &gn_pin_spellings[index], sizeof *gn_pin_spellings);
    p->at += has_room(p) ? gn_pin_spellings[index].size : 0;
}

/* A space and a field, if it is there. */
static void put_field(pen *p, gn_text field)
{
    if (!field.at) {
        return;
    }
    put(p, ' ');
    field = gn_size(field) ? field : gn_text_of("-", 1);
    for (; field.at < field.end; field.at++) {
        put(p, *field.at);
    }
}

static void put_clock(pen *p, int32_t clock)
{
    if (clock != GN_ABSENT) {
        put(p, ' ');
        put_number(p, clock);
    }
}

/* The board */

/* This one does not look for room: whoever calls it has. */
static inline void put_gap(pen *p, int gap)
{
    if (GN_LIKELY(gap < 10)) { /* whether there is one cannot be predicted */
        *p->at = (char)('0' + gap);
        p->at += gap > 0;
    } else {
        p->at += gn_put_digits(gap, p->at);
    }
}

static inline void put_marks(pen *p, int marks)
{
    for (; marks; marks &= marks - 1) {
        put(p, GN_MARK_SIGNS[gn_lowest_bit((uint64_t)marks)]);
    }
}

/* A marked piece, or a wall. */
static GN_ALWAYS_INLINE const gn_placed *put_marked(pen *p, gn_placed mark, const gn_placed *piece)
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
static GN_ALWAYS_INLINE void put_squares(pen *out, const gn_position *position, bool is_plain)
{
    static const gn_pin_spelling slash = {"/", 1};
    pen p = *out; /* so that writing a character cannot seem to change it */
    const gn_placed *piece = position->pieces;
    const gn_placed *pieces_end = piece + position->piece_count;
    const gn_placed *mark = position->marks;
    const gn_placed *marks_end = mark + position->mark_count;
    int count = position->square_count;
    int width = gn_width(&position->shape);
    int layer = position->shape.dimensions == 3 ? position->shape.sizes[1] * width : count;
    int end = width;
    assert(0 < width && width <= count);
    for (int square = 0; end <= count && has_room(&p);) {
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

static void put_board(pen *p, const gn_position *position)
{
    if (position->mark_count == 0 && position->shape.dimensions < 3) {
        put_squares(p, position, true);
    } else {
        put_squares(p, position, false);
    }
}

/* After the board */

/* The items of one side's hand, or with GN_ABSENT of both. */
static void put_held(pen *p, const gn_position *position, int side, bool with_counts)
{
    for (int i = 0; i < position->held_count; i++) {
        gn_held held = position->held[i];
        int copies = side != GN_ABSENT && held.side != side ? 0 : with_counts ? 1 : held.count;
        for (; copies > 0 && has_room(p); copies--) {
            if (with_counts && held.count > 1) {
                put_number(p, held.count);
            }
            put_pin(p, held.pin);
            put_marks(p, held.is_derived ? GN_DERIVED : 0);
        }
    }
}

static void put_turn(pen *p, const gn_position *position)
{
    const char *turns = gn_grammars[position->dialect].turns;
    put(p, ' ');
    put(p, turns[position->turn == GN_SECOND ? 0 : 1 + position->is_red]);
}

static void put_fen_rest(pen *p, const gn_position *position)
{
    if (position->pocket != GN_NO_POCKET) {
        put(p, position->pocket == GN_POCKET_RANK ? '/' : '[');
        put_held(p, position, GN_ABSENT, false);
        if (position->pocket == GN_POCKET_DASH) {
            put(p, '-');
        }
        if (position->pocket != GN_POCKET_RANK) {
            put(p, ']');
        }
    }
    if (position->turn == GN_ABSENT) {
        return;
    }
    const gn_fields *fields = &position->fields;
    bool is_late = gn_is_late_counter(fields->counter);
    put_turn(p, position);
    put_field(p, fields->castling);
    put_field(p, fields->en_passant);
    put_field(p, is_late ? (gn_text){0} : fields->counter);
    put_clock(p, fields->halfmove_clock);
    put_clock(p, fields->move_number);
    put_field(p, is_late ? fields->counter : (gn_text){0});
    put_field(p, fields->rest);
}

static void put_sfen_rest(pen *p, const gn_position *position)
{
    if (position->turn == GN_ABSENT) {
        return;
    }
    put_turn(p, position);
    if (position->pocket == GN_NO_POCKET) {
        return;
    }
    put(p, ' ');
    char *start = p->at;
    put_held(p, position, GN_ABSENT, true);
    if (gn_lion_square(&position->shape, (gn_text){start, p->at}) != GN_ABSENT) {
        p->at = start;
        put_held(p, position, GN_ABSENT, false);
    } else if (position->lion != GN_ABSENT && has_room(p)) {
        p->at += gn_format_square(&position->shape, position->lion, true, p->at);
    } else if (position->held_count == 0) {
        put(p, '-');
    }
    put_clock(p, position->fields.move_number);
    put_field(p, position->fields.rest);
}

static void put_feen_rest(pen *p, const gn_position *position)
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

/* The whole */

/* Adds the fields that only hold a place for those after them. */
static void tidy(gn_position *position)
{
    gn_fields *fields = &position->fields;
    if (position->dialect == GN_FEEN ||
        (position->dialect == GN_SFEN && gn_repeats_a_kind(position))) {
        gn_sort_hands(position);
    }
    bool needs_pocket =
        position->held_count > 0 ||
        (position->dialect == GN_SFEN && (fields->move_number != GN_ABSENT || fields->rest.at));
    bool keeps_form =
        position->pocket == GN_POCKET_RANK ? position->dialect == GN_FEN : !needs_pocket;
    position->pocket = keeps_form ? position->pocket : GN_POCKET_BRACKETS;
    if (fields->move_number != GN_ABSENT && fields->halfmove_clock == GN_ABSENT) {
        fields->halfmove_clock = 0;
    }
}

static int write_and_read(const gn_position *position, gn_plain_board_reader skim, gn_writing *out)
{
    pen p = {out->text, out->text + GN_POSITION_BYTES_MAX};
    put_board(&p, position);
    (position->dialect == GN_FEEN   ? put_feen_rest
     : position->dialect == GN_SFEN ? put_sfen_rest
                                    : put_fen_rest)(&p, position);
    out->size = (size_t)(p.at - out->text);
    gn_position *again = gn_open_room(&out->room);
    again->shape = position->shape;
    if (!gn_read_or_complain(&(gn_reading){.dialect = position->dialect, .read_plain_board = skim},
                             out->text, out->size, again, out->complaint)) {
        return has_room(&p) ? GN_INEXPRESSIBLE : GN_INVALID_POSITION;
    }
    return gn_says_the_same(position, again, out->complaint) ? 0 : GN_INEXPRESSIBLE;
}

int gn_write_position(gn_position *position, gn_plain_board_reader skim, gn_writing *out)
{
    if (!gn_is_expressible(position, out->complaint)) {
        return GN_INEXPRESSIBLE;
    }
    tidy(position);
    int status = write_and_read(position, skim, out);
    gn_doubt doubt = status == 0 ? out->room.position.doubt : GN_NO_DOUBT;
    if (doubt != position->doubt && (doubt == GN_DOUBT_SFEN || doubt == GN_DOUBT_POCKET)) {
        position->pocket = GN_POCKET_BRACKETS; /* which settles both */
        status = write_and_read(position, skim, out);
    }
    return status;
}
