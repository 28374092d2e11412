#include "flip.h"

#include "squares.h"

static inline int16_t other_side(int16_t pin)
{
    return (int16_t)(pin + 6 - 12 * ((uint16_t)pin / 6 % 2));
}

int gn_flipped_square(const gn_position *position, int square)
{
    const gn_shape *shape = &position->shape;
    if (position->dialect == GN_SFEN) {
        return position->square_count - 1 - square;
    }
    int ranks = shape->dimensions > 1 ? shape->sizes[shape->dimensions - 2] : 1;
    return square + (ranks - 1 - 2 * (square / gn_width(shape) % ranks)) * gn_width(shape);
}

static void flip_squares(const gn_position *position, gn_placed *list, int count)
{
    bool is_chess =
        position->dialect != GN_SFEN && gn_same_shape(&position->shape, &GN_CHESS_SHAPE);
    for (int i = 0; is_chess && i < count; i++) {
        list[i].square ^= 56; /* the same without a division */
    }
    for (int i = 0; !is_chess && i < count; i++) {
        list[i].square = (uint16_t)gn_flipped_square(position, list[i].square);
    }
}

void gn_flip_pieces(gn_position *position)
{
    flip_squares(position, position->pieces, position->piece_count);
    flip_squares(position, position->marks, position->mark_count);
    for (int i = 0; i < position->piece_count; i++) {
        position->pieces[i].code = other_side(position->pieces[i].code);
    }
    for (int i = 0; i < position->held_count; i++) {
        position->held[i].pin = other_side(position->held[i].pin);
        position->held[i].side ^= 1;
    }
    position->turn ^= position->turn != GN_ABSENT;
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
    if (position->dialect != GN_SFEN) {
        reverse_groups(list, count, gn_width(shape));
    }
}

/* A list that has all of one side's items and then all of the other's keeps which side is first.
 * Any other keeps its order, so that either way a second flip undoes the first. `sides` has 0 or 1
 * in the bits of `mask` of each item. */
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

/* Fields. Each is written at `*at`, which moves on. */

static gn_text flip_castling(gn_text castling, char **at)
{
    char *start = *at;
    for (; castling.at < castling.end; castling.at++) {
        *(*at)++ = (char)(*castling.at ^ 0x20);
    }
    exchange_halves(start, 1, (int)(*at - start), 0, 0x20);
    return (gn_text){start, *at};
}

static gn_text flip_en_passant(const gn_position *position, gn_text squares, char **at)
{
    char *start = *at;
    for (int square; (square = gn_take_chess_square(&position->shape, &squares)) != GN_ABSENT;) {
        *at += gn_format_square(&position->shape, gn_flipped_square(position, square), false, *at);
    }
    return (gn_text){start, *at};
}

/* 2+3 becomes 3+2, and +1+0 becomes +0+1. Makruk's count has no + and stays. */
static gn_text flip_counter(gn_text counter, char **at)
{
    size_t lead = gn_is_late_counter(counter);
    const char *plus = memchr(counter.at + lead, '+', gn_size(counter) - lead);
    if (!plus) {
        return counter;
    }
    char *start = memcpy(*at, counter.at, gn_size(counter));
    int size = (int)gn_size(counter);
    int middle = (int)(plus - counter.at);
    reverse(start, 1, (int)lead, middle);
    reverse(start, 1, middle + 1, size);
    reverse(start, 1, (int)lead, size);
    *at += size;
    return (gn_text){start, *at};
}

void gn_flip(gn_room *room)
{
    gn_position *position = &room->position;
    gn_flip_pieces(position);
    sort_flipped(position, position->pieces, position->piece_count);
    sort_flipped(position, position->marks, position->mark_count);
    exchange_halves(position->held, sizeof(gn_held), position->held_count, offsetof(gn_held, side),
                    1);
    if (position->lion != GN_ABSENT) {
        position->lion = gn_flipped_square(position, position->lion);
    }
    if (position->styles[GN_FIRST]) {
        char first = position->styles[GN_FIRST];
        position->styles[GN_FIRST] = (char)(position->styles[GN_SECOND] ^ 0x20);
        position->styles[GN_SECOND] = (char)(first ^ 0x20);
    }
    gn_fields *fields = &position->fields;
    char *at = room->spelling;
    fields->castling =
        fields->castling.at ? flip_castling(fields->castling, &at) : fields->castling;
    fields->en_passant = fields->en_passant.at ? flip_en_passant(position, fields->en_passant, &at)
                                               : fields->en_passant;
    fields->counter = fields->counter.at ? flip_counter(fields->counter, &at) : fields->counter;
}
