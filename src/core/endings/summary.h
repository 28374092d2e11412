/* What a game's moves say about its end. That is its finish, which comes from the last move's mark
 * or from the last position, and the result that is written after the moves. */
#ifndef GN_SUMMARY_H
#define GN_SUMMARY_H

#include "core/lexer/results.h"

/* The reasons for a draw that a replay can show. Several may hold at once. */
enum {
    GN_IS_STALEMATE = 1,
    GN_IS_INSUFFICIENT = 2,
    GN_IS_REPEATED = 4,
    GN_IS_AT_MOVE_LIMIT = 8,
};

typedef enum {
    /* From the last move alone. */
    GN_UNTOLD, /* there is no move, or it is in UCI, which has no marks, or its mark is doubtful */
    GN_NOT_MARKED_AS_MATE,
    GN_MARKED_AS_MATE,
    GN_MARKED_AS_LAST, /* a # in a variant, where it need not be a mate */

    /* From a replay. */
    GN_NO_MOVES_PLAYED,
    GN_ENDS_IN_CHECKMATE,
    GN_NO_CHECKMATE,
} gn_game_finish;

typedef struct {
    gn_game_finish finish;
    gn_result result;         /* GN_NO_RESULT also if none is written */
    unsigned draws;           /* those that hold; 0 unless the finish is GN_NO_CHECKMATE */
    gn_result last_mover_won; /* the result if whoever moved last won, or GN_NO_RESULT if unknown */
} gn_moves_summary;

static inline gn_moves_summary gn_summary_of(gn_game_finish finish, gn_result result)
{
    return (gn_moves_summary){finish, result, 0, GN_NO_RESULT};
}

#endif
