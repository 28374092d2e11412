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

/* Whether a text is this word, apart from its letter case and its kinds of dash. */
static bool is_result_word(gn_text text, const char *word)
{
    for (; *word && text.at < text.end; word++) {
        uint32_t c = gn_take_character(&text);
        c = gn_is_dash(c) ? '-' : c < 0x80 && gn_is_letter((int)c) ? c | 0x20 : c;
        if (c != (uint32_t)*word) {
            return false;
        }
    }
    return !*word && text.at == text.end;
}

int gn_read_result(gn_text text, bool is_shogi)
{
    static const struct {
        const char *text;
        int in_chess, in_shogi;
    } words[] = {
        {"", GN_MISSING, GN_MISSING},
        {"?", GN_MISSING, GN_MISSING},
        {"white", GN_FIRST_WON, GN_SECOND_WON},
        {"black", GN_SECOND_WON, GN_FIRST_WON},
        {"sente", GN_FIRST_WON, GN_FIRST_WON},
        {"gote", GN_SECOND_WON, GN_SECOND_WON},
        {"draw", GN_DRAWN, GN_DRAWN},
        {"0-0", GN_NOBODY_WON, GN_NOBODY_WON},
        {"+--", GN_FIRST_WON_BY_FORFEIT, GN_FIRST_WON_BY_FORFEIT},
        {"+/-", GN_FIRST_WON_BY_FORFEIT, GN_FIRST_WON_BY_FORFEIT},
        {"--+", GN_SECOND_WON_BY_FORFEIT, GN_SECOND_WON_BY_FORFEIT},
        {"-/+", GN_SECOND_WON_BY_FORFEIT, GN_SECOND_WON_BY_FORFEIT},
    };
    text = gn_trim(text);
    gn_text rest = text;
    int result = gn_take_result(&rest);
    if (result >= 0 && gn_size(rest) == 0) {
        return result;
    }
    for (size_t i = 0; i < GN_COUNT_OF(words); i++) {
        if (is_result_word(text, words[i].text)) {
            return is_shogi ? words[i].in_shogi : words[i].in_chess;
        }
    }
    return GN_INVALID_RESULT;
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
    return moves.finish == GN_ENDS_IN_CHECKMATE ||
           (moves.draws & GN_IS_STALEMATE && allowed_statuses(row) & BIT(STALEMATE));
}

/* Whether the last move was made by a player who lost on time. Some programs record the move that
 * came too late, so it tells nothing. */
static bool is_late_move(const gn_ending *row, gn_moves_summary moves)
{
    return row->candidates == BIT(TIMELIMIT) && moves.last_mover_won != GN_NO_RESULT &&
           row->results == (WON ^ 1U << moves.last_mover_won);
}

/* The move ended a game of a variant, by a mate or by the variant's own rule. */
static void narrow_by_last_mark(gn_ending *row)
{
    if (allowed_statuses(row) & BIT(CHECKMATE) && row->candidates != BIT(CHECKMATE)) {
        row->candidates = BIT(NOT_IN_CGSN);
        row->results &= row->results & WON ? WON : ~0U;
    }
}

/* Returns 0, or the reason why the moves conflict with the row. */
static int narrow_by_moves(gn_ending *row, gn_moves_summary moves)
{
    if (moves.finish == GN_UNTOLD || moves.finish == GN_NO_MOVES_PLAYED ||
        is_late_move(row, moves)) {
        return 0;
    }
    if (moves.finish == GN_MARKED_AS_LAST) {
        narrow_by_last_mark(row);
        return 0;
    }
    if (moves.finish == GN_MARKED_AS_MATE) {
        return narrow_to_mate(row, WON) ? 0 : GN_CONFLICTING_MATE;
    }
    if (moves.finish == GN_ENDS_IN_CHECKMATE) {
        return narrow_to_mate(row, 1U << moves.last_mover_won) ? 0 : GN_CONFLICTING_CHECKMATE;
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
    gn_moves_summary moves =
        row.label == GN_OF_VARIANT ? gn_summary_of(GN_UNTOLD, GN_NO_RESULT) : facts.moves;
    bool is_decided = is_decided_on_board(&row, moves) && !is_late_move(&row, moves);
    if (result != GN_MISSING && !(result == GN_NO_RESULT && is_decided)) {
        row.results &= 1U << result;
    }
    if (!row.results) {
        return GN_CONFLICTING_RESULT;
    }
    int conflict = narrow_by_moves(&row, moves);
    if (conflict) {
        return conflict;
    }
    bool is_whole = facts.is_whole_game || moves.finish >= GN_NO_MOVES_PLAYED;
    bool has_result = gn_count_bits(row.results) == 1;
    *out = verdict_of(row, facts.word || facts.opponent ||
                               (is_whole && (has_result || moves.finish == GN_MARKED_AS_MATE)) ||
                               moves.finish == GN_MARKED_AS_LAST);
    return 0;
}

/* The game was not played out, so its moves say nothing. */
static int judge_forfeit(gn_ending row, int result, gn_verdict *out)
{
    row.results &= 1U << result;
    if (!row.results) {
        return GN_CONFLICTING_RESULT;
    }
    *out = verdict_of(row, true);
    out->ending = (int8_t)(out->ending == GN_WIN ? GN_ABANDONED : out->ending);
    return 0;
}

int gn_judge(gn_facts facts, gn_verdict *out)
{
    *out = (gn_verdict){GN_MISSING, GN_MISSING, GN_MISSING};
    gn_ending row = combine_players(facts.word, facts.opponent);
    if (!row.results || !row.candidates) {
        return GN_CONFLICTING_CODES;
    }
    bool is_forfeit = facts.result >= GN_FIRST_WON_BY_FORFEIT;
    int result = is_forfeit ? facts.result - GN_FIRST_WON_BY_FORFEIT + GN_FIRST_WON : facts.result;
    int closing = facts.moves.result == GN_NO_RESULT ? GN_MISSING : (int)facts.moves.result;
    if (result != GN_MISSING && result <= GN_DRAWN && closing != GN_MISSING && closing != result) {
        return GN_CONFLICTING_CLOSING_RESULT;
    }
    if (is_forfeit) {
        return judge_forfeit(row, result, out);
    }
    if ((result == GN_MISSING ? closing : result) == GN_NOBODY_WON) {
        row.results = no_word.results; /* so no result narrows the word, or names a winner */
        *out = verdict_of(row, true);
        return 0;
    }
    if (result == GN_MISSING && closing != GN_MISSING &&
        judge_with_result(row, facts, closing, out) == 0) {
        return 0;
    }
    return judge_with_result(row, facts, result, out);
}
