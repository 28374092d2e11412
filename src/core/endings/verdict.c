/* Reads results, and narrows a word's candidates by the other facts about the game. */
#include "verdict.h"

#include "core/base/compiler.h"

#define BIT(name) (1U << GN_##name)

enum {
    WON = BIT(FIRST_WON) | BIT(SECOND_WON),

    /* These sets only narrow a word with several candidates. For a word with one, the table says
     * which results are possible. */
    NEVER_DRAWN = BIT(CHECKMATE) | BIT(RESIGNATION) | BIT(ILLEGALMOVE),
    NEVER_WON = BIT(STALEMATE) | BIT(INSUFFICIENT) | BIT(MOVELIMIT) | BIT(REPETITION) |
        BIT(AGREEMENT),
    ONLY_IN_VARIANTS = BIT(NOMOVE) | BIT(BAREKING) | BIT(MAREKING) | BIT(NOT_IN_CGSN),
};

const char *const gn_label_names[] = {"abandoned", "unfinished", "win", "draw", "other"};

bool gn_is_shogi_source(const gn_ending *source)
{
    return !strcmp(source->source, "csa") || !strcmp(source->source, "kif") ||
           !strcmp(source->source, "lishogi");
}

bool gn_has_code_for_each_player(const gn_ending *source)
{
    return !strcmp(source->source, "chess.com");
}

int gn_read_result(gn_text text, bool is_shogi)
{
    static const struct {
        const char *text;
        gn_result in_chess, in_shogi;
    } results[] = {
        {"1-0", GN_FIRST_WON, GN_FIRST_WON},    {"0-1", GN_SECOND_WON, GN_SECOND_WON},
        {"1/2-1/2", GN_DRAWN, GN_DRAWN},        {"½-½", GN_DRAWN, GN_DRAWN},
        {"*", GN_NO_RESULT, GN_NO_RESULT},      {"draw", GN_DRAWN, GN_DRAWN},
        {"white", GN_FIRST_WON, GN_SECOND_WON}, {"black", GN_SECOND_WON, GN_FIRST_WON},
        {"sente", GN_FIRST_WON, GN_FIRST_WON},  {"gote", GN_SECOND_WON, GN_SECOND_WON},
    };
    text = gn_trim(text);
    for (size_t i = 0; i < GN_COUNT_OF(results); i++) {
        gn_text known = gn_text_of(results[i].text, strlen(results[i].text));
        if (gn_size(known) == gn_size(text) && gn_equal_ignoring_case(text, known)) {
            return (int)(is_shogi ? results[i].in_shogi : results[i].in_chess);
        }
    }
    return GN_INVALID_RESULT;
}

/* Combines the two players' codes into one row. If they disagree, the row has no results or no
 * candidates. */
static gn_ending combine_players(const gn_ending *word, const gn_ending *opponent)
{
    gn_ending both =
        word ? *word : (gn_ending){.candidates = ~0U, .results = ~0U, .label = GN_BY_RESULT};
    /* The opponent's win is this player's loss, so a result that names one winner is reversed. */
    if (opponent) {
        unsigned won = opponent->results & WON;
        both.results &= won && won != WON ? opponent->results ^ WON : opponent->results;
        both.candidates &= opponent->candidates;
        both.label = both.label == GN_BY_RESULT ? opponent->label : both.label;
    }
    return both;
}

/* Removes the unwanted candidates, unless that would leave none. */
static unsigned narrow(unsigned candidates, unsigned unwanted)
{
    return candidates & ~unwanted ? candidates & ~unwanted : candidates;
}

/* Returns the row's status if it has only one, and otherwise a gn_label. */
static int ending_of(const gn_ending *row)
{
    int status = gn_only_status(row->candidates);
    if (status >= 0) {
        return status;
    }
    if (row->label != GN_BY_RESULT) {
        return (int)row->label;
    }
    if (row->results == BIT(DRAWN) || row->results == BIT(NO_RESULT)) {
        return row->results == BIT(DRAWN) ? GN_DRAW : GN_UNFINISHED;
    }
    return row->results & ~(unsigned)WON ? GN_OTHER : GN_WIN;
}

int gn_judge(gn_facts facts, gn_verdict *out)
{
    *out = (gn_verdict){GN_MISSING, GN_MISSING, GN_MISSING};
    gn_ending row = combine_players(facts.word, facts.opponent);
    if (!row.results || !row.candidates) {
        return GN_CONFLICTING_CODES;
    }
    row.results &= facts.result == GN_MISSING ? ~0U : 1U << facts.result;
    if (!row.results) {
        return GN_CONFLICTING_RESULT;
    }
    if (facts.mate == GN_MATE) {
        bool says_nothing = row.candidates == BIT(NOT_IN_CGSN) && row.label == GN_BY_RESULT;
        row.results &= WON;
        if (!row.results || !(says_nothing || row.candidates & BIT(CHECKMATE))) {
            return GN_CONFLICTING_MATE;
        }
        row.candidates = BIT(CHECKMATE);
    } else if (facts.mate == GN_NO_MATE) {
        row.candidates = narrow(row.candidates, BIT(CHECKMATE));
    }
    if (facts.mate != GN_MISSING && row.candidates & BIT(NOMOVE)) {
        row.candidates = narrow(row.candidates, ONLY_IN_VARIANTS);
    }
    row.candidates = row.results & WON ? row.candidates : narrow(row.candidates, NEVER_DRAWN);
    row.candidates = row.results & BIT(DRAWN) ? row.candidates : narrow(row.candidates, NEVER_WON);
    if (facts.word || facts.opponent) {
        out->ending = (int8_t)ending_of(&row);
        out->status = (int8_t)(out->ending < GN_STATUS_COUNT ? out->ending : GN_MISSING);
    }
    if (gn_count_bits(row.results) == 1 && row.results != BIT(NO_RESULT)) {
        out->winner = (int8_t)gn_lowest_bit(row.results);
    }
    return 0;
}
