#include "last_position.h"

#include "core/chess/statuses.h"
#include "core/tokens/status.h"

enum {
    REPETITION_PLIES_MIN = 8, /* each player moves away and back twice */
    MOVE_LIMIT_PLIES = 100,
};

static int legal_en_passant(const gn_chess_position *position)
{
    return gn_has_legal_en_passant(position) ? position->en_passant : GN_ABSENT;
}

static bool is_same_position(const gn_chess_position *a, const gn_chess_position *b)
{
    return a->turn == b->turn && a->castling_rooks == b->castling_rooks &&
           memcmp(&a->board, &b->board, sizeof a->board) == 0 &&
           legal_en_passant(a) == legal_en_passant(b);
}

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
        earlier_times += is_same_position(&start->position, &end->position);
    }
    return earlier_times == 2;
}

static gn_moves_summary summarize(gn_game *start, const gn_game *end)
{
    gn_result result = end->result < 0 ? GN_NO_RESULT : (gn_result)end->result;
    if (end->plies == 0) {
        return (gn_moves_summary){GN_NO_MOVES_PLAYED, result, 0};
    }
    /* CGSN has a status of its own for a player whose pieces are all walled in. In a game of chess,
     * that is a checkmate or a stalemate like any other. */
    unsigned statuses = gn_chess_statuses(&end->position);
    bool is_stuck = statuses & (1U << GN_CHECKMATE | 1U << GN_STALEMATE | 1U << GN_NOMOVE);
    if (is_stuck && statuses & 1U << GN_CHECK) {
        bool is_first_mated = end->position.turn == GN_FIRST;
        return (gn_moves_summary){is_first_mated ? GN_SECOND_MATES : GN_FIRST_MATES, result, 0};
    }
    unsigned draws = is_stuck ? GN_IS_STALEMATE : 0;
    draws |= statuses & 1U << GN_INSUFFICIENT ? GN_IS_INSUFFICIENT : 0;
    draws |= end->position.halfmove_clock >= MOVE_LIMIT_PLIES ? GN_IS_AT_MOVE_LIMIT : 0;

    /* A word that allows a repetition and anything else allows these earlier reasons too. */
    if (!(draws & (GN_IS_STALEMATE | GN_IS_INSUFFICIENT)) && is_repeated(start, end)) {
        draws |= GN_IS_REPEATED;
    }
    return (gn_moves_summary){GN_NO_CHECKMATE, result, draws};
}

int gn_read_last_position(gn_game_source source, gn_position_buffer *scratch)
{
    gn_game start;
    int fault = gn_open_game(&start, source, scratch);
    if (fault) {
        return fault;
    }
    gn_game end = start;
    int32_t played = gn_play_moves(&end, INT32_MAX, NULL, NULL);
    return played < 0 ? played : gn_encode_moves(summarize(&start, &end));
}
