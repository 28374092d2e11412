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

    SEEN_ON_A_BOARD = BIT(CHECKMATE) | BIT(STALEMATE) | BIT(INSUFFICIENT) | BIT(REPETITION) |
        BIT(MOVELIMIT),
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

static bool is_double_forfeit(gn_text text)
{
    return gn_take(&text, '0') && gn_size(text) > 0 && gn_is_dash(gn_take_character(&text)) &&
           gn_is_word(text, "0");
}

int gn_read_result(gn_text text, bool is_shogi)
{
    static const struct {
        const char *text;
        gn_result in_chess, in_shogi;
    } words[] = {
        {"white", GN_FIRST_WON, GN_SECOND_WON}, {"black", GN_SECOND_WON, GN_FIRST_WON},
        {"sente", GN_FIRST_WON, GN_FIRST_WON},  {"gote", GN_SECOND_WON, GN_SECOND_WON},
        {"draw", GN_DRAWN, GN_DRAWN},
    };
    text = gn_trim(text);
    gn_text rest = text;
    int result = gn_take_result(&rest);
    if (result >= 0 && gn_size(rest) == 0) {
        return result;
    }
    for (size_t i = 0; i < GN_COUNT_OF(words); i++) {
        if (gn_equal_ignoring_case(text, gn_text_of(words[i].text, strlen(words[i].text)))) {
            return (int)(is_shogi ? words[i].in_shogi : words[i].in_chess);
        }
    }
    return is_double_forfeit(text) ? GN_DOUBLE_FORFEIT : GN_INVALID_RESULT;
}

/* Stands for a missing word. Like Lichess's "Unknown", it rules out nothing. */
static const gn_ending no_word = {.candidates = BIT(NOT_IN_CGSN),
                                  .results = WON | BIT(DRAWN) | BIT(NO_RESULT),
                                  .label = GN_BY_RESULT};

/* Combines the two players' codes into one row. If they disagree, the row has no results or no
 * candidates. */
static gn_ending combine_players(const gn_ending *word, const gn_ending *opponent)
{
    gn_ending both = word ? *word : no_word;
    /* The opponent's win is this player's loss, so a result that names one winner is reversed. */
    if (opponent) {
        unsigned won = opponent->results & WON;
        both.results &= won && won != WON ? opponent->results ^ WON : opponent->results;
        both.candidates = word ? word->candidates & opponent->candidates : opponent->candidates;
        both.label = both.label == GN_BY_RESULT ? opponent->label : both.label;
    }
    return both;
}

/* The statuses that the moves may give to a row. A word that gives no reason allows any that a
 * board can show. */
static unsigned allowed_statuses(const gn_ending *row)
{
    bool gives_no_reason = row->candidates == BIT(NOT_IN_CGSN) && row->label == GN_BY_RESULT;
    return gives_no_reason ? SEEN_ON_A_BOARD : row->candidates;
}

/* Removes the unwanted candidates, unless that would leave none. */
static void narrow(gn_ending *row, unsigned unwanted)
{
    row->candidates &= row->candidates & ~unwanted ? ~unwanted : ~0U;
}

/* Returns false if the row cannot be a mate with one of these results. */
static bool narrow_to_mate(gn_ending *row, unsigned results)
{
    bool is_allowed = allowed_statuses(row) & BIT(CHECKMATE);
    row->candidates = BIT(CHECKMATE);
    row->results &= results;
    return is_allowed && row->results;
}

/* Chooses the reason for a draw, given those that hold in the last position. */
static void narrow_draw(gn_ending *row, unsigned draws)
{
    static const struct {
        unsigned draw;
        unsigned status;
    } in_order[] = {
        {GN_IS_STALEMATE, BIT(STALEMATE)},
        {GN_IS_INSUFFICIENT, BIT(INSUFFICIENT)},
        {GN_IS_REPEATED, BIT(REPETITION)},
        {GN_IS_AT_MOVE_LIMIT, BIT(MOVELIMIT)},
    };
    for (size_t i = 0; i < GN_COUNT_OF(in_order); i++) {
        if (draws & in_order[i].draw && allowed_statuses(row) & in_order[i].status) {
            row->candidates = in_order[i].status;
            return;
        }
    }
    narrow(row, ~BIT(AGREEMENT));
}

/* Whether the last position ends the game by itself, in a way that the word allows. */
static bool is_decided_on_board(const gn_ending *row, gn_moves_summary moves)
{
    return moves.finish == GN_FIRST_MATES || moves.finish == GN_SECOND_MATES ||
           (moves.draws & GN_IS_STALEMATE && allowed_statuses(row) & BIT(STALEMATE));
}

/* Returns 0, or the reason why the moves conflict with the row. */
static int narrow_by_moves(gn_ending *row, gn_moves_summary moves)
{
    if (moves.finish == GN_UNTOLD || moves.finish == GN_NO_MOVES_PLAYED) {
        return 0;
    }
    if (moves.finish == GN_MARKED_AS_MATE) {
        return narrow_to_mate(row, WON) ? 0 : GN_CONFLICTING_MATE;
    }
    if (moves.finish == GN_FIRST_MATES || moves.finish == GN_SECOND_MATES) {
        unsigned result = moves.finish == GN_FIRST_MATES ? BIT(FIRST_WON) : BIT(SECOND_WON);
        return narrow_to_mate(row, result) ? 0 : GN_CONFLICTING_CHECKMATE;
    }
    if (moves.draws & GN_IS_STALEMATE && !(row->results & ~(unsigned)WON)) {
        return GN_CONFLICTING_STALEMATE;
    }
    if (is_decided_on_board(row, moves)) {
        row->results = BIT(DRAWN);
    }
    if (moves.finish == GN_NO_CHECKMATE && row->results == BIT(DRAWN)) {
        narrow_draw(row, moves.draws);
    }
    narrow(row, BIT(CHECKMATE));
    if (row->candidates & BIT(NOMOVE)) {
        narrow(row, ONLY_IN_VARIANTS);
    }
    return 0;
}

/* Returns the row's status if it has only one, and otherwise a gn_label. */
static int ending_of(gn_ending row)
{
    narrow(&row, row.results & WON ? 0 : NEVER_DRAWN);
    narrow(&row, row.results & BIT(DRAWN) ? 0 : NEVER_WON);
    int status = gn_only_status(row.candidates);
    if (status >= 0) {
        return status;
    }
    if (row.label != GN_BY_RESULT) {
        return row.label == GN_OF_VARIANT ? GN_OTHER : (int)row.label;
    }
    if (row.results == BIT(DRAWN) || row.results == BIT(NO_RESULT)) {
        return row.results == BIT(DRAWN) ? GN_DRAW : GN_UNFINISHED;
    }
    return row.results & ~(unsigned)WON ? GN_OTHER : GN_WIN;
}

static gn_verdict verdict_of(gn_ending row, bool has_ending)
{
    int ending = has_ending ? ending_of(row) : GN_MISSING;
    bool has_winner = gn_count_bits(row.results) == 1 && row.results != BIT(NO_RESULT);
    return (gn_verdict){.status = (int8_t)(ending < GN_STATUS_COUNT ? ending : GN_MISSING),
                        .ending = (int8_t)ending,
                        .winner = (int8_t)(has_winner ? gn_lowest_bit(row.results) : GN_MISSING)};
}

/* Judges a row by one result, which may be GN_MISSING. It writes nothing for a conflict. */
static int judge_with_result(gn_ending row, gn_facts facts, int result, gn_verdict *out)
{
    /* A variant has its own rules, and its writers put a # after any move that ends the game. */
    gn_moves_summary moves = row.label == GN_OF_VARIANT ? gn_decode_moves(GN_MISSING) : facts.moves;
    if (result != GN_MISSING && !(result == GN_NO_RESULT && is_decided_on_board(&row, moves))) {
        row.results &= 1U << result;
    }
    if (!row.results) {
        return GN_CONFLICTING_RESULT;
    }
    int conflict = narrow_by_moves(&row, moves);
    if (conflict) {
        return conflict;
    }
    bool is_replayed = moves.finish >= GN_NO_MOVES_PLAYED;
    bool has_result = gn_count_bits(row.results) == 1;
    *out = verdict_of(row, facts.word || facts.opponent || (is_replayed && has_result));
    return 0;
}

int gn_judge(gn_facts facts, gn_verdict *out)
{
    *out = (gn_verdict){GN_MISSING, GN_MISSING, GN_MISSING};
    gn_ending row = combine_players(facts.word, facts.opponent);
    if (!row.results || !row.candidates) {
        return GN_CONFLICTING_CODES;
    }
    if (facts.result == GN_DOUBLE_FORFEIT) {
        row.results = no_word.results; /* so no result narrows the word, or names a winner */
        *out = verdict_of(row, true);
        return 0;
    }
    if (facts.result == GN_MISSING && facts.moves.result != GN_NO_RESULT &&
        judge_with_result(row, facts, (int)facts.moves.result, out) == 0) {
        return 0;
    }
    return judge_with_result(row, facts, facts.result, out);
}
