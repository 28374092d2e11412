/* Finds what a game's moves say about its end, by replaying them or by the last one's mark. */
#ifndef GN_FINISH_H
#define GN_FINISH_H

#include "summary.h"

#include "core/chess/game.h"

typedef enum {
    GN_REPLAY_NEVER,
    GN_REPLAY_ALWAYS,
    GN_REPLAY_UNLESS_LONE, /* a lone move may be only the last of its game */
} gn_replay_choice;

/* What a game's last position says, which is all but its result and whether it is repeated. */
gn_moves_summary gn_summarize_position(const gn_chess_position *position);

/* Returns 0, or the reason why the game is bad. A variant that cannot be replayed is read by its
 * mark. `source` and `scratch` are as for gn_open_game. */
int gn_read_finish(gn_game_source *source, gn_replay_choice replay, gn_position_buffer *scratch,
                   gn_moves_summary *out);

#endif
