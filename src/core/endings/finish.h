/* What a game's moves say about its end. That is its finish, which comes from the last move's mark
 * or from the last position, and the result that is written after the moves. */
#ifndef GN_FINISH_H
#define GN_FINISH_H

#include "core/chess/movetext.h"

/* The reasons for a draw that a replay can show. Several may hold at once. */
enum {
    GN_IS_STALEMATE = 1,
    GN_IS_INSUFFICIENT = 2,
    GN_IS_REPEATED = 4,
    GN_IS_AT_MOVE_LIMIT = 8,
    GN_ALL_DRAWS = 15,
};

typedef enum {
    /* From the last move alone. */
    GN_UNTOLD, /* there is no move, or it is in UCI, which has no marks, or its mark is doubtful */
    GN_NOT_MARKED_AS_MATE,
    GN_MARKED_AS_MATE,

    /* From a replay. */
    GN_NO_MOVES_PLAYED,
    GN_FIRST_MATES,
    GN_SECOND_MATES,
    GN_NO_CHECKMATE,
} gn_game_finish;

typedef struct {
    gn_game_finish finish;
    gn_result result; /* GN_NO_RESULT also if none is written */
    unsigned draws;   /* those that hold; 0 unless the finish is GN_NO_CHECKMATE */
} gn_moves_summary;

/* A summary is kept as one small number, so that it fits a column of codes. The one finish that has
 * draws is the last, so they can be added to it. */
enum {
    GN_MOVES_CODES = (GN_NO_CHECKMATE + GN_ALL_DRAWS + 1) * GN_RESULT_COUNT
};

static inline int gn_encode_moves(gn_moves_summary moves)
{
    return ((int)moves.finish + (int)moves.draws) * GN_RESULT_COUNT + (int)moves.result;
}

/* A negative code stands for moves that are missing. */
static inline gn_moves_summary gn_decode_moves(int code)
{
    if (code < 0) {
        return (gn_moves_summary){GN_UNTOLD, GN_NO_RESULT, 0};
    }
    int sum = code / GN_RESULT_COUNT;
    int finish = GN_MIN(sum, GN_NO_CHECKMATE);
    return (gn_moves_summary){(gn_game_finish)finish, (gn_result)(code % GN_RESULT_COUNT),
                              (unsigned)(sum - finish)};
}

#endif
