/* What the words of a column's games turned out to ask. A few thousand different ones cover nearly
 * all moves, so each is parsed about once. */
#ifndef GN_MOVE_MEMO_H
#define GN_MOVE_MEMO_H

#include "notation.h"

enum {
    GN_MOVE_MEMO_BITS = 12,
};

typedef struct {
    uint64_t key; /* the bytes of a word and of its marks; 0 in a free entry */
    gn_move_pattern pattern;
} gn_remembered_move;

/* It starts as all zeros. A word takes the place of any other that has the same entry. */
typedef struct {
    gn_remembered_move entries[2][1 << GN_MOVE_MEMO_BITS]; /* by the side to move */
} gn_move_memo;

/* The bytes before the first space, but at most seven. Eight must be readable. */
static GN_ALWAYS_INLINE uint64_t gn_move_key(const char *word)
{
    const uint64_t ones = 0x0101010101010101U;
    uint64_t bytes = gn_load_little_endian(word);
    uint64_t spaces = (bytes - (' ' + 1) * ones) & ~bytes & 0x80 * ones;
    return bytes & (spaces ^ (spaces - 1)) >> 8;
}

/* Any odd multiplier gives right answers. With this one, few common moves share an entry. */
static GN_ALWAYS_INLINE gn_remembered_move *gn_entry_for_move(gn_move_memo *memo, int side,
                                                              uint64_t key)
{
    return &memo->entries[side][key * 0xEEA0ED11B406B1CFU >> (64 - GN_MOVE_MEMO_BITS)];
}

/* Remembers a word that has just named a legal move, if that is a plain move and the word says
 * which piece makes it. Eight bytes from the word's start must be readable. */
void gn_remember_move(gn_move_memo *memo, const gn_chess_position *position, gn_text word,
                      gn_move move);

#endif
