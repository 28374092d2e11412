/* Replays the main line of one game, a move at a time. No move is ever guessed or skipped. */
#ifndef GN_GAME_H
#define GN_GAME_H

#include "comments.h"
#include "move_memo.h"
#include "start.h"

#include "core/lexer/main_line.h"

/* A game, and what a table says about it. The game's own tags fill in whatever is blank. */
typedef struct {
    gn_text text; /* a movetext, perhaps after tags */
    gn_start start;
    gn_text result;
    gn_text termination;
    gn_text time_control;

    /* These make reading quicker, and each may be NULL. */
    const gn_lexer_kernel *kernel;
    gn_move_memo *memo;
} gn_game_source;

typedef struct {
    gn_chess_position position; /* after the moves that were played */
    int32_t plies;              /* how many those are */
    int result;                 /* the gn_result at the end of the moves, or -1 if none was read */

    bool has_tags;
    int first_number; /* the one that is written before the first move, or 0 */

    /* The rest is for the functions below. */
    gn_token token;    /* the first that has not been dealt with */
    const char *fault; /* what is wrong with that token, once the game is refused */
    gn_move_memo *memo;
    gn_main_line line;
} gn_game;

/* A move, with the position's pieces that it concerns. */
typedef struct {
    gn_move move;
    uint8_t piece; /* codes, which are GN_EMPTY for none */
    uint8_t captured;
} gn_ply;

/* Reads the tags before the first move, and fills in the source from them. */
void gn_read_tags(gn_game *game, gn_game_source *source);

/* Then finds moves that would be lost, since they stand where a variation or a comment would: as in
 * (e4 e5), {e4,e5} or e4;e5. The text is at NULL if there are none. */
gn_text gn_hidden_moves_of(const gn_game *game, const gn_game_source *source);

/* Then sets up the start. `scratch` is only used for that, and must have been initialised. Returns
 * 0, or the reason why the game cannot be replayed, which `message` then explains unless it is
 * NULL.
 */
int gn_start_game(gn_game *game, const gn_game_source *source, gn_position_buffer *scratch,
                  char message[GN_GAME_MESSAGE_MAX]);

static inline int gn_open_game(gn_game *game, gn_game_source *source, gn_position_buffer *scratch)
{
    gn_read_tags(game, source);
    return gn_start_game(game, source, scratch, NULL);
}

/* Plays up to `most` moves, and returns how many it played, or the reason why the game is bad.
 * Fewer than `most` means that the game has ended. Moves after the last one played are not read.
 *
 * Unless they are NULL, `plies` and `comments` get an item for each move. If one call asks for
 * comments, all must. */
int32_t gn_play_moves(gn_game *game, int32_t most, gn_ply *plies, gn_move_comments *comments);

/* Replays a game that was refused, and writes why: the ply, the move and the position, or what is
 * wrong with its start. The message is UTF-8, except where it quotes a text that is not. */
void gn_explain_game(gn_game_source source, gn_position_buffer *scratch,
                     char message[GN_GAME_MESSAGE_MAX]);

#endif
