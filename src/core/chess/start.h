/* The position in which a game starts, from its FEN and its variant. */
#ifndef GN_START_H
#define GN_START_H

#include "rules.h"

enum {
    GN_GAME_MESSAGE_MAX = 512
};

/* What is said about a game's start. Either text may be blank. */
typedef struct {
    gn_text fen;
    gn_text variant;
    const gn_position *position; /* unless it is NULL, it takes the place of `fen` */
} gn_start;

static inline bool gn_names_position(gn_start start)
{
    return start.position || !gn_is_blank(start.fen);
}

/* A checked position is one from which a game can be played: each side has one king, no pawn is on
 * an end rank, and the mover cannot take the king. Everything that plays or lists moves needs one.
 *
 * This makes a position that was set up into one, or else returns why it cannot be. */
const char *gn_check_board(gn_chess_position *position);

/* Makes a checked position from any position. Returns 0, or the reason, which `why` explains. */
int gn_check_position(const gn_position *position, gn_chess_position *out, const char **why);

/* `scratch` must have been initialised. Returns 0 for a position that can be replayed from.
 * Otherwise it returns the reason, and says why in `message` unless that is NULL. */
int gn_read_start(gn_start start, gn_position_buffer *scratch, gn_chess_position *out,
                  char message[GN_GAME_MESSAGE_MAX]);

/* Whether a # in such a game proves a checkmate. It does in chess, Crazyhouse and Bughouse. In
 * other variants, it is written after any move that ends the game. */
bool gn_marks_only_mates(gn_start start, gn_position_buffer *scratch);

#endif
