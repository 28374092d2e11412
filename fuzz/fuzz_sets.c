/* Reads the input as the text of a set. Its first bytes are also used as sets of squares, to check
 * placements against densities, and as the arguments of a deal, to check the numbering. */
#include "harness.h"

#include "core/counting/deals.h"
#include "core/sets/set_text.h"
#include "core/sets/square_set.h"

static void check_text(const gn_vocabulary *vocabulary, gn_text text, gn_letter letter)
{
    gn_set_reading strict;
    gn_set_reading lenient;
    bool is_exact = gn_read_set(vocabulary, text, &(gn_options){.strict = true, .letter = letter},
                                &strict) == 0;
    if (gn_read_set(vocabulary, text, &(gn_options){.letter = letter}, &lenient) != 0) {
        CHECK(!is_exact);
        free(exact_copy(lenient.bad_part.at, gn_size(lenient.bad_part)));
        return;
    }
    CHECK(!is_exact || gn_equal(strict.bits, lenient.bits));
    char printed[GN_SET_TEXT_MAX];
    text = gn_text_of(printed, gn_format_set(vocabulary, lenient.bits, GN_LETTER_UNKNOWN, printed));
    CHECK(gn_read_set(vocabulary, text, &(gn_options){.strict = true}, &strict) == 0);
    CHECK(gn_equal(strict.bits, lenient.bits));
}

static void check_squares(gn_bits shape, gn_bits avoid)
{
    gn_bits found[GN_COORD_COUNT];
    int count = gn_placements(shape, avoid, found);
    gn_density density = {0};
    uint64_t counts[GN_COORD_COUNT];
    gn_density_add(&density, shape, avoid, (gn_bits){0});
    gn_density_counts(&density, counts);
    for (int square = 0; square < GN_COORD_COUNT; square++) {
        for (int i = 0; i < count; i++) {
            counts[square] -= gn_has(found[i], square);
        }
        CHECK(counts[square] == 0);
    }
    count = gn_rotations(shape, found);
    CHECK(count != 3 && gn_count(found[count - 1]) == gn_count(shape));
}

static void check_deals(const uint64_t *words)
{
    gn_deals deals = {.tiles = words[0] & gn_bits_below(GN_TILE_COUNT).low,
                      .hand_count = 1 + (int)(words[1] % 4)};
    int left = gn_count_bits(deals.tiles);
    for (int hand = 0; hand < deals.hand_count; hand++) {
        deals.sizes[hand] =
            hand + 1 < deals.hand_count ? (int)(words[2 + hand] >> 56) % (left + 1) : left;
        deals.excluded[hand] = words[2 + hand] & words[2 + hand] >> 28;
        left -= deals.sizes[hand];
    }
    gn_deals_plan(&deals);
    deals.ways = calloc(deals.state_count, sizeof *deals.ways);
    CHECK(deals.ways != NULL);
    gn_deals_count(&deals);
    if (gn_deals_total(&deals) > 0) {
        uint64_t number = words[1] % gn_deals_total(&deals);
        uint64_t hands[GN_HANDS_MAX];
        gn_deal_at(&deals, number, hands);
        CHECK(gn_deal_number(&deals, hands) == (int64_t)number);
    }
    free(deals.ways);
}

static void fuzz(gn_text input)
{
    for (size_t v = 0; v < GN_COUNT_OF(gn_vocabularies); v++) {
        if (gn_vocabularies[v]->separator) {
            check_text(gn_vocabularies[v], input, GN_LETTER_UNKNOWN);
        }
    }
    check_text(&gn_coords, input, GN_LETTER_COL);

    uint64_t words[6] = {0};
    memcpy(words, input.at, gn_size(input) < sizeof words ? gn_size(input) : sizeof words);
    gn_bits board = gn_bits_below(GN_COORD_COUNT);
    check_squares(gn_and(board, (gn_bits){words[0], words[1]}),
                  gn_and(board, (gn_bits){words[2], words[3]}));
    check_deals(words);
}
