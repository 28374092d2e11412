#include "position.h"

const char *const gn_dialect_names[GN_DIALECT_COUNT + 1] = {
    [GN_FEEN] = "feen", [GN_SFEN] = "sfen", [GN_FEN] = "fen", [GN_FAIRY] = "fairy", NULL,
};

const gn_grammar gn_grammars[GN_DIALECT_COUNT] = {
    [GN_FEEN] = {"+-", GN_DERIVED, {0}, 0},
    [GN_SFEN] = {"+", 0, {'w', 'b', 'b'}, 0},
    [GN_FEN] = {"", GN_MIRRORED | GN_PROMOTED, {'b', 'w', 'w'}, 8},
    [GN_FAIRY] = {"+", GN_MIRRORED | GN_PROMOTED | GN_WALL, {'b', 'w', 'r'}, 0},
};

static void copy_lists(const gn_position *from, gn_position *to, void *pieces, void *marks,
                       void *held)
{
    *to = *from;
    to->pieces = memcpy(pieces, from->pieces, (size_t)from->piece_count * sizeof(gn_placed));
    to->marks = from->mark_count
                    ? memcpy(marks, from->marks, (size_t)from->mark_count * sizeof(gn_placed))
                    : marks;
    to->held = from->held_count
                   ? memcpy(held, from->held, (size_t)from->held_count * sizeof(gn_held))
                   : held;
}

gn_position *gn_unpack_position(const gn_position *from, gn_room *room)
{
    copy_lists(from, &room->position, room->pieces, room->marks, room->held);
    return &room->position;
}

size_t gn_packed_size(const gn_position *position)
{
    const gn_fields *fields = &position->fields;
    return (size_t)(position->piece_count + position->mark_count) * sizeof(gn_placed) +
           (size_t)position->held_count * sizeof(gn_held) + gn_size(fields->castling) +
           gn_size(fields->en_passant) + gn_size(fields->counter) + gn_size(fields->rest);
}

void gn_pack_position(const gn_position *from, gn_position *to, char *memory)
{
    char *marks = memory + (size_t)from->piece_count * sizeof(gn_placed);
    char *held = marks + (size_t)from->mark_count * sizeof(gn_placed);
    char *at = held + (size_t)from->held_count * sizeof(gn_held);
    copy_lists(from, to, memory, marks, held);
    gn_text *texts[] = {&to->fields.castling, &to->fields.en_passant, &to->fields.counter,
                        &to->fields.rest};
    for (size_t i = 0; i < GN_COUNT_OF(texts); i++) {
        if (texts[i]->at) {
            *texts[i] =
                gn_text_of(memcpy(at, texts[i]->at, gn_size(*texts[i])), gn_size(*texts[i]));
            at += gn_size(*texts[i]);
        }
    }
}

int gn_find_placed(const gn_placed *list, int count, int square)
{
    int low = 0;
    while (low < count) {
        int middle = (low + count) / 2;
        bool is_before = list[middle].square < square;
        low = is_before ? middle + 1 : low;
        count = is_before ? count : middle;
    }
    return low;
}

int gn_pin_on(const gn_position *position, int square)
{
    int place = gn_find_placed(position->pieces, position->piece_count, square);
    bool is_there = place < position->piece_count && position->pieces[place].square == square;
    return is_there ? position->pieces[place].code : -1;
}

void gn_count_pins(const gn_position *position, int counts[GN_PIN_COUNT])
{
    memset(counts, 0, GN_PIN_COUNT * sizeof *counts);
    for (int i = 0; i < position->piece_count; i++) {
        counts[position->pieces[i].code]++;
    }
}

void gn_count_held(const gn_position *position, int counts[2][GN_PIN_COUNT])
{
    memset(counts, 0, 2 * sizeof *counts);
    for (int i = 0; i < position->held_count; i++) {
        counts[position->held[i].side][position->held[i].pin] += position->held[i].count;
    }
}
