/* Replays a game, and finds what its last position says about its end. */
#ifndef GN_LAST_POSITION_H
#define GN_LAST_POSITION_H

#include "finish.h"

#include "core/chess/game.h"

/* Returns what gn_encode_moves does, or the reason why the game cannot be replayed. `scratch` is as
 * for gn_open_game. */
int gn_read_last_position(gn_game_source source, gn_position_buffer *scratch);

#endif
