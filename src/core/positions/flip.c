#include "flip.h"

enum {
    CASE_BIT = 'a' ^ 'A'
};

int gn_flipped_square(const gn_position *position, int square)
{
    const gn_shape *shape = &position->shape;
    if (position->dialect->is_shogi) {
        return position->square_count - 1 - square;
    }
    int ranks = shape->dimensions > 1 ? shape->sizes[shape->dimensions - 2] : 1;
    return square + (ranks - 1 - 2 * (square / gn_width(shape) % ranks)) * gn_width(shape);
}

static void flip_squares(const gn_position *position, gn_placed *list, int count)
{
    bool is_chess =
        !position->dialect->is_shogi && gn_same_shape(&position->shape, &GN_CHESS_SHAPE);
    for (int i = 0; is_chess && i < count; i++) {
        list[i].square ^= 56; /* which gives the same as gn_flipped_square, without a division */
    }
    for (int i = 0; !is_chess && i < count; i++) {
        list[i].square = (uint16_t)gn_flipped_square(position, list[i].square);
    }
}

void gn_flip_unordered(gn_position *position)
{
    flip_squares(position, position->pieces, position->piece_count);
    flip_squares(position, position->marks, position->mark_count);
    for (int i = 0; i < position->piece_count; i++) {
        position->pieces[i].code = gn_other_side(position->pieces[i].code);
    }
    for (int i = 0; i < position->held_count; i++) {
        position->held[i].pin = gn_other_side(position->held[i].pin);
        position->held[i].side ^= 1;
    }
    position->turn ^= position->turn != GN_ABSENT;
    if (position->lion != GN_ABSENT) {
        position->lion = gn_flipped_square(position, position->lion);
    }
    if (position->styles[GN_FIRST]) {
        char first = position->styles[GN_FIRST];
        position->styles[GN_FIRST] = (char)(position->styles[GN_SECOND] ^ CASE_BIT);
        position->styles[GN_SECOND] = (char)(first ^ CASE_BIT);
    }
}

/* Putting lists back in order */

static GN_ALWAYS_INLINE void reverse(void *items, size_t size, int start, int end)
{
    char spare[sizeof(gn_held)];
    for (char *a = (char *)items + (size_t)start * size, *b = (char *)items + (size_t)end * size;
         a + size < b; a += size) {
        b -= size;
        memcpy(spare, a, size);
        memcpy(a, b, size);
        memcpy(b, spare, size);
    }
}

/* Reverses each stretch of a list that lies within one group of `span` squares. */
static void reverse_groups(gn_placed *list, int count, int span)
{
    for (int start = 0, end = 0; start < count; start = end) {
        int first = list[start].square / span * span;
        while (end < count && (unsigned)(list[end].square - first) < (unsigned)span) {
            end++;
        }
        reverse(list, sizeof *list, start, end);
    }
}

static void sort_flipped(const gn_position *position, gn_placed *list, int count)
{
    const gn_shape *shape = &position->shape;
    reverse_groups(list, count,
                   position->square_count / (shape->dimensions == 3 ? shape->sizes[0] : 1));
    if (!position->dialect->is_shogi) {
        reverse_groups(list, count, gn_width(shape));
    }
}

/* If a list had all of one side's items and then all of the other's, this keeps the same side
 * first: KQkq stays KQkq and does not become kqKQ. Any other list keeps its order, so a second flip
 * always undoes the first. An item's side is the bit `mask` of its byte at `offset`. */
static GN_ALWAYS_INLINE void exchange_halves(void *items, size_t size, int count, size_t offset,
                                             int mask)
{
    const char *sides = (const char *)items + offset;
    int changes = 0;
    int middle = 0;
    for (int i = 1; i < count; i++) {
        bool differs = (sides[(size_t)i * size] ^ sides[(size_t)(i - 1) * size]) & mask;
        changes += differs;
        middle = differs ? i : middle;
    }
    if (changes == 1) {
        reverse(items, size, 0, middle);
        reverse(items, size, middle, count);
        reverse(items, size, 0, count);
    }
}

/* Fields */

static void flip_castling(gn_position_buffer *buffer)
{
    uint32_t *letters = buffer->position.fields.castling;
    uint32_t first = letters[GN_FIRST];
    letters[GN_FIRST] = letters[GN_SECOND];
    letters[GN_SECOND] = first;

    gn_text *spelling = &buffer->position.spelling.castling;
    size_t size = gn_size(*spelling);
    for (size_t i = 0; i < size; i++) {
        buffer->castling[i] = (char)(spelling->at[i] ^ CASE_BIT);
    }
    exchange_halves(buffer->castling, 1, (int)size, 0, CASE_BIT);
    *spelling = gn_text_of(buffer->castling, size);
}

/* 2+3 becomes 3+2, and +1+0 becomes +0+1. */
static void flip_checks(gn_position_buffer *buffer)
{
    int32_t *left = buffer->position.fields.checks_left;
    int32_t first = left[GN_FIRST];
    left[GN_FIRST] = left[GN_SECOND];
    left[GN_SECOND] = first;

    gn_text *spelling = &buffer->position.spelling.counter;
    bool counts_given = gn_is_lichess_counter(*spelling);
    char *at = buffer->counter;
    for (int side = GN_FIRST; side <= GN_SECOND; side++) {
        if (counts_given || side == GN_SECOND) {
            *at++ = '+';
        }
        at += gn_put_digits(counts_given ? GN_CHECKS_TO_WIN - left[side] : left[side], at);
    }
    *spelling = (gn_text){buffer->counter, at};
}

void gn_flip(gn_position_buffer *buffer)
{
    gn_position *position = &buffer->position;
    gn_flip_unordered(position);
    sort_flipped(position, position->pieces, position->piece_count);
    sort_flipped(position, position->marks, position->mark_count);
    exchange_halves(position->held, sizeof(gn_held), position->held_count, offsetof(gn_held, side),
                    1);
    for (int i = 0; i < position->en_passant_count; i++) {
        position->en_passant[i] = (uint16_t)gn_flipped_square(position, position->en_passant[i]);
    }
    if (position->spelling.castling.at) {
        flip_castling(buffer);
    }
    if (position->fields.has_checks) {
        flip_checks(buffer);
    }
}
