/* The position in which a game starts, from its FEN and its variant. */
#ifndef GN_START_H
#define GN_START_H

#include "rules.h"

enum {
    GN_GAME_MESSAGE_MAX = 512
};

/* Either text may be blank. `scratch` must have been initialised. Returns 0 for a position that can
 * be replayed from. Otherwise it returns the reason, and says why in `message` unless that is NULL.
 */
int gn_read_start(gn_text fen, gn_text variant, gn_position_buffer *scratch, gn_chess_position *out,
                  char message[GN_GAME_MESSAGE_MAX]);

#endif
