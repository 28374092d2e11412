#include "finish.h"

#include "last_move.h"

#include "core/chess/statuses.h"
#include "core/tokens/status.h"

enum {
    REPETITION_PLIES_MIN = 8, /* each player moves away and back twice */
    MOVE_LIMIT_PLIES = 100,
};

/* Whether the last position of a game has stood three times. Nothing was kept of the earlier ones,
 * so this plays the game again from its start. Only the positions since the last capture or move of
 * a pawn can be the same, and only every second one has the same turn. */
static bool is_repeated(gn_game *start, const gn_game *end)
{
    int32_t plies = (int32_t)GN_MIN(end->position.halfmove_clock, (uint32_t)end->plies);
    if (plies < REPETITION_PLIES_MIN) {
        return false;
    }
    int earlier_times = 0;
    int32_t step = end->plies - (plies - plies % 2);
    for (int32_t left = plies / 2; left > 0 && earlier_times < 2; left--, step = 2) {
        gn_play_moves(start, step, NULL, NULL);
        earlier_times += gn_is_same_position(&start->position, &end->position);
    }
    return earlier_times == 2;
}

gn_moves_summary gn_summarize_position(const gn_chess_position *position)
{
    gn_result last_mover_won = position->turn == GN_FIRST ? GN_SECOND_WON : GN_FIRST_WON;
    /* CGSN has a status of its own for a player whose pieces are all walled in. In a game of chess,
     * that is a checkmate or a stalemate like any other. */
    unsigned statuses = gn_chess_statuses(position);
    bool is_stuck = statuses & (1U << GN_CHECKMATE | 1U << GN_STALEMATE | 1U << GN_NOMOVE);
    if (is_stuck && statuses & 1U << GN_CHECK) {
        return (gn_moves_summary){GN_ENDS_IN_CHECKMATE, GN_NO_RESULT, 0, last_mover_won};
    }
    unsigned draws = is_stuck ? GN_IS_STALEMATE : 0;
    draws |= statuses & 1U << GN_INSUFFICIENT ? GN_IS_INSUFFICIENT : 0;
    draws |= position->halfmove_clock >= MOVE_LIMIT_PLIES ? GN_IS_AT_MOVE_LIMIT : 0;
    return (gn_moves_summary){GN_NO_CHECKMATE, GN_NO_RESULT, draws, last_mover_won};
}

static gn_moves_summary summarize(gn_game *start, const gn_game *end)
{
    gn_result result = end->result < 0 ? GN_NO_RESULT : (gn_result)end->result;
    if (end->plies == 0) {
        return gn_summary_of(GN_NO_MOVES_PLAYED, result);
    }
    gn_moves_summary summary = gn_summarize_position(&end->position);
    summary.result = result;
    /* A word that allows a repetition and anything else allows these earlier reasons too. */
    if (summary.finish == GN_NO_CHECKMATE &&
        !(summary.draws & (GN_IS_STALEMATE | GN_IS_INSUFFICIENT)) && is_repeated(start, end)) {
        summary.draws |= GN_IS_REPEATED;
    }
    return summary;
}

/* Whether nothing says that a game's only move is its first. */
static bool is_lone_move(const gn_game *game, const gn_game_source *source)
{
    if (game->has_tags || game->first_number == 1 || game->token.type != GN_TOKEN_WORD ||
        gn_names_position(source->start)) {
        return false;
    }
    gn_main_line line = game->line;
    gn_token token;
    while (gn_is_aside(token = gn_lex_main_line(&line))) {
    }
    return token.type != GN_TOKEN_WORD;
}

static int read_by_mark(gn_game *game, const gn_game_source *source, gn_position_buffer *scratch,
                        gn_moves_summary *out)
{
    if (gn_hidden_moves_of(game, source).at) {
        return GN_INVALID_MOVES;
    }
    int reason = gn_read_last_move(&game->line, game->token, out);
    if (reason == 0 && out->finish == GN_MARKED_AS_MATE &&
        !gn_marks_only_mates(source->start, scratch)) {
        out->finish = GN_MARKED_AS_LAST;
    }
    return reason;
}

int gn_read_finish(gn_game_source *source, gn_replay_choice replay, gn_position_buffer *scratch,
                   gn_moves_summary *out)
{
    gn_game start;
    gn_read_tags(&start, source);
    if (replay == GN_REPLAY_NEVER ||
        (replay == GN_REPLAY_UNLESS_LONE && is_lone_move(&start, source))) {
        return read_by_mark(&start, source, scratch, out);
    }
    int reason = gn_start_game(&start, source, scratch, NULL);
    if (reason) {
        /* A start in another dialect may well be chess, so it does not show a variant. */
        const gn_position *given = source->start.position;
        bool is_variant =
            reason == GN_UNSUPPORTED_VARIANT && (!given || given->dialect == &gn_dialects[GN_FEN]);
        return is_variant ? read_by_mark(&start, source, scratch, out) : reason;
    }
    gn_game end = start;
    int32_t played = gn_play_moves(&end, INT32_MAX, NULL, NULL);
    if (played < 0) {
        return played;
    }
    *out = summarize(&start, &end);
    return 0;
}
