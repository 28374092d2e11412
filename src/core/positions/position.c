#include "position.h"

/* Most lists are empty, and then the call is saved. */
static void *copy_list(void *to, const void *from, int count, size_t item_size)
{
    return count > 0 ? memcpy(to, from, (size_t)count * item_size) : to;
}

gn_position *gn_unpack_position(const gn_position *from, gn_position_buffer *buffer)
{
    gn_position *to = &buffer->position;
    *to = *from;
    to->pieces = copy_list(buffer->pieces, from->pieces, from->piece_count, sizeof(gn_placed));
    to->marks = copy_list(buffer->marks, from->marks, from->mark_count, sizeof(gn_placed));
    to->held = copy_list(buffer->held, from->held, from->held_count, sizeof(gn_held));
    to->en_passant =
        copy_list(buffer->en_passant, from->en_passant, from->en_passant_count, sizeof(uint16_t));
    return to;
}

size_t gn_packed_size(const gn_position *position)
{
    const gn_spelling *spelling = &position->spelling;
    return (size_t)(position->piece_count + position->mark_count) * sizeof(gn_placed) +
           (size_t)position->held_count * sizeof(gn_held) +
           (size_t)position->en_passant_count * sizeof(uint16_t) + gn_size(spelling->castling) +
           gn_size(spelling->counter) + gn_size(spelling->remainder);
}

/* These two copy to `*memory`, and move that on. */

static void *pack_list(char **memory, const void *list, int count, size_t item_size)
{
    void *copy = copy_list(*memory, list, count, item_size);
    *memory += (size_t)count * item_size;
    return copy;
}

static gn_text pack_text(char **memory, gn_text text)
{
    return text.at ? gn_text_of(pack_list(memory, text.at, (int)gn_size(text), 1), gn_size(text))
                   : text;
}

void gn_pack_position(const gn_position *from, gn_position *to, char *memory)
{
    *to = *from;
    to->pieces = pack_list(&memory, from->pieces, from->piece_count, sizeof(gn_placed));
    to->marks = pack_list(&memory, from->marks, from->mark_count, sizeof(gn_placed));
    to->held = pack_list(&memory, from->held, from->held_count, sizeof(gn_held));
    to->en_passant = pack_list(&memory, from->en_passant, from->en_passant_count, sizeof(uint16_t));
    to->spelling.castling = pack_text(&memory, from->spelling.castling);
    to->spelling.counter = pack_text(&memory, from->spelling.counter);
    to->spelling.remainder = pack_text(&memory, from->spelling.remainder);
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
