/* The line of play of a double-six game: which tiles fit where, and what the ends add up to. */
#ifndef GN_CHAIN_H
#define GN_CHAIN_H

#include "core/tokens/tile.h"

enum {
    GN_ARM_L,
    GN_ARM_R,
    GN_ARM_U,
    GN_ARM_D,
    GN_ARM_COUNT,
    GN_NO_ARM = -1,
    GN_CLOSED = -1, /* the end of an arm that is not open */
    GN_CHAIN_TEXT_MAX = GN_TILE_COUNT * sizeof "5-5@L*",
};

typedef struct {
    uint8_t tile;
    uint8_t arm;
} gn_chain_play;

typedef struct {
    bool has_spinner;   /* the rule that the first double is one */
    int spinner;        /* its place among the plays, or -1 */
    uint8_t bare_sides; /* a bit for each of L and R at which the spinner has no tile yet */
    uint8_t play_count;
    int8_t ends[GN_ARM_COUNT];
    uint8_t points[GN_ARM_COUNT]; /* what each arm adds to the count */
    uint32_t tiles;
    gn_chain_play plays[GN_TILE_COUNT];
} gn_chain;

gn_chain gn_empty_chain(bool has_spinner);

/* The tiles that fit at an arm, as bits. */
static inline uint32_t gn_tiles_that_fit(const gn_chain *chain, int arm)
{
    if (chain->ends[arm] == GN_CLOSED) {
        return chain->play_count == 0 && arm == GN_ARM_L ? (1U << GN_TILE_COUNT) - 1 : 0;
    }
    return (uint32_t)gn_double_six_suits[chain->ends[arm]].low & ~chain->tiles;
}

/* Returns 0, or else GN_DUPLICATE or GN_ILLEGAL_MOVE and changes nothing. With GN_NO_ARM it takes
 * the first arm that fits, or returns GN_AMBIGUOUS_MOVE if another shows another face or gives
 * another count. */
int gn_play_tile(gn_chain *chain, int tile, int arm);

/* The total that scores in All Fives. */
int gn_chain_count(const gn_chain *chain);

/* Plays the words of a text in Game::Dominoes's notation. Returns 0, or a reason with the `word` at
 * fault. The plays before that word stay in the chain. */
int gn_read_chain(gn_chain *chain, gn_text text, gn_text *word);

size_t gn_write_chain(const gn_chain *chain, char out[GN_CHAIN_TEXT_MAX]);

#endif
