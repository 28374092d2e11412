/* The text of a domino table. Whatever was played of it is written, and must read back the same. */
#include "harness.h"

#include "core/dominoes/chain.h"

static void check_text(const gn_chain *chain)
{
    char text[GN_CHAIN_TEXT_MAX];
    gn_chain again = gn_empty_chain(chain->has_spinner);
    gn_text word;
    CHECK(gn_read_chain(&again, gn_text_of(text, gn_write_chain(chain, text)), &word) == 0);
    CHECK(again.tiles == chain->tiles && gn_count_bits(again.tiles) == chain->play_count);
    CHECK(memcmp(again.ends, chain->ends, sizeof again.ends) == 0);
    CHECK(gn_chain_count(&again) == gn_chain_count(chain));
}

static void fuzz(gn_text input)
{
    for (int has_spinner = 0; has_spinner < 2; has_spinner++) {
        gn_chain chain = gn_empty_chain(has_spinner);
        gn_text word;
        if (gn_read_chain(&chain, input, &word) != 0) {
            CHECK(input.at <= word.at && word.at < word.end && word.end <= input.end);
        }
        check_text(&chain);
        /* Random text is seldom a long game, so its bytes also choose plays. */
        for (const char *at = input.at; at < input.end; at++) {
            uint8_t choice = (uint8_t)*at;
            gn_play_tile(&chain, choice % GN_TILE_COUNT, choice / GN_TILE_COUNT % 5 - 1);
        }
        check_text(&chain);
    }
}
