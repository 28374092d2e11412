#include "chain.h"

#include "core/base/reason.h"

gn_chain gn_empty_chain(bool has_spinner)
{
    return (gn_chain){has_spinner, .spinner = -1,
                      .ends = {GN_CLOSED, GN_CLOSED, GN_CLOSED, GN_CLOSED}};
}

/* Playing */

static void set_end(gn_chain *chain, int arm, int face, bool is_double)
{
    chain->ends[arm] = (int8_t)face;
    chain->points[arm] = (uint8_t)(is_double ? 2 * face : face);
}

/* The tile must fit. */
static void lay_tile(gn_chain *chain, int index, int arm)
{
    gn_tile tile = gn_tile_at(GN_DOUBLE_SIX, index);
    bool is_double = tile.high == tile.low;
    bool is_lead = chain->play_count == 0;
    if (is_lead) {
        set_end(chain, GN_ARM_L, tile.high, is_double);
        set_end(chain, GN_ARM_R, tile.low, is_double);
    } else {
        set_end(chain, arm, tile.high + tile.low - chain->ends[arm], is_double);
    }
    if (chain->bare_sides == 1U << arm) {
        int face = gn_tile_at(GN_DOUBLE_SIX, chain->plays[chain->spinner].tile).high;
        chain->ends[GN_ARM_U] = chain->ends[GN_ARM_D] = (int8_t)face;
    }
    chain->bare_sides &= (uint8_t)~(1U << arm);
    if (is_double && chain->has_spinner && chain->spinner < 0) {
        chain->spinner = chain->play_count;
        chain->bare_sides = (uint8_t)(1U << arm | (unsigned)is_lead << GN_ARM_R);
    }
    chain->tiles |= 1U << index;
    chain->plays[chain->play_count++] = (gn_chain_play){(uint8_t)index, (uint8_t)arm};
}

int gn_chain_count(const gn_chain *chain)
{
    if (chain->play_count == 1) {
        return chain->ends[GN_ARM_L] + chain->ends[GN_ARM_R];
    }
    int count = 0;
    for (int arm = 0; arm < GN_ARM_COUNT; arm++) {
        count += chain->points[arm];
    }
    return count;
}

static int count_after(gn_chain chain, int tile, int arm)
{
    lay_tile(&chain, tile, arm);
    return gn_chain_count(&chain);
}

/* Returns an arm, or a reason. */
static int choose_arm(const gn_chain *chain, int tile)
{
    int first = GN_ILLEGAL_MOVE;
    for (int arm = 0; arm < GN_ARM_COUNT; arm++) {
        if (!(gn_tiles_that_fit(chain, arm) >> tile & 1)) {
            continue;
        }
        first = first < 0 ? arm : first;
        if (arm != first && (chain->ends[arm] != chain->ends[first] ||
                             count_after(*chain, tile, arm) != count_after(*chain, tile, first))) {
            return GN_AMBIGUOUS_MOVE;
        }
    }
    return first;
}

int gn_play_tile(gn_chain *chain, int tile, int arm)
{
    if (chain->tiles >> tile & 1) {
        return GN_DUPLICATE;
    }
    arm = arm == GN_NO_ARM ? choose_arm(chain, tile) : arm;
    if (arm < 0) {
        return arm;
    }
    if (!(gn_tiles_that_fit(chain, arm) >> tile & 1)) {
        return GN_ILLEGAL_MOVE;
    }
    lay_tile(chain, tile, arm);
    return 0;
}

/* Texts */

static const char letters[] = "LRUD";

static bool is_pass_or_draw(gn_text word)
{
    if (gn_take(&word, 'D')) {
        gn_take_digits(&word);
        return gn_size(word) == 0;
    }
    return gn_is_word(word, "P");
}

static int read_play(gn_chain *chain, gn_text word)
{
    bool has_star = word.end[-1] == '*';
    if (gn_size(word) - has_star != sizeof "5-5@L" - 1 || word.at[3] != '@' ||
        !gn_is_one_of(word.at[4], letters)) {
        return GN_INVALID_MOVES;
    }
    int tile = gn_parse_tile(gn_text_of(word.at, 3));
    if (tile < 0) {
        return GN_INVALID_MOVES;
    }
    gn_chain longer = *chain;
    int reason = gn_play_tile(&longer, tile, (int)(strchr(letters, word.at[4]) - letters));
    if (reason == 0 && has_star && longer.spinner != chain->play_count) {
        return GN_INVALID_MOVES;
    }
    *chain = longer;
    return reason;
}

int gn_read_chain(gn_chain *chain, gn_text text, gn_text *word)
{
    int reason = 0;
    for (text = gn_trim(text); reason == 0 && text.at < text.end; text = gn_trim(text)) {
        *word = (gn_text){text.at, text.at};
        while (text.at < text.end && !gn_is_space(gn_take_character(&text))) {
            word->end = text.at;
        }
        reason = is_pass_or_draw(*word) ? 0 : read_play(chain, *word);
    }
    return reason;
}

size_t gn_write_chain(const gn_chain *chain, char out[GN_CHAIN_TEXT_MAX])
{
    char *at = out;
    for (int i = 0; i < chain->play_count; i++) {
        gn_tile tile = gn_tile_at(GN_DOUBLE_SIX, chain->plays[i].tile);
        *at = ' ';
        at += i > 0;
        *at++ = (char)('0' + tile.high);
        *at++ = '-';
        *at++ = (char)('0' + tile.low);
        *at++ = '@';
        *at++ = letters[chain->plays[i].arm];
        *at = '*';
        at += i == chain->spinner;
    }
    return (size_t)(at - out);
}
