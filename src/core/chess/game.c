#include "game.h"

#include <stdio.h>

#include "fen_writer.h"
#include "notation.h"
#include "setup.h"

#include "core/base/reason.h"

/* The start */

/* Where the value of a tag belongs in a source, or NULL if no job uses it. */
static gn_text *place_of_tag(gn_game_source *source, gn_text name)
{
    const struct {
        const char *name;
        gn_text *place;
    } tags[] = {{"FEN", &source->start.fen},
                {"Variant", &source->start.variant},
                {"Result", &source->result},
                {"Termination", &source->termination},
                {"TimeControl", &source->time_control}};
    for (size_t i = 0; i < GN_COUNT_OF(tags); i++) {
        if (gn_is_word(name, tags[i].name)) {
            return tags[i].place;
        }
    }
    return NULL;
}

void gn_read_tags(gn_game *game, gn_game_source *source)
{
    gn_game_source given = *source;
    game->has_tags = false;
    game->scanner = gn_start_scanner(source->text);
    do {
        game->scanner.result = gn_trim(source->result);
        game->token = gn_scan_token(&game->scanner);
        gn_text tag = game->token.text;
        gn_text name;
        gn_text value;
        if (game->token.type == GN_TOKEN_TAG && gn_take_tag(&tag, &name, &value)) {
            game->has_tags = true;
            const gn_text *from_table = place_of_tag(&given, name);
            if (from_table && gn_is_blank(*from_table)) {
                *place_of_tag(source, name) = value;
            }
        }
    } while (game->token.type == GN_TOKEN_TAG || game->token.type == GN_TOKEN_COMMENT);
    game->first_number = game->token.type == GN_TOKEN_WORD ? game->scanner.last_number : 0;
}

static bool is_usual_start(const gn_chess_position *position)
{
    gn_chess_position usual;
    gn_set_up_start(&usual);
    return position->move_number == 1 &&
           memcmp(&position->board, &usual.board, sizeof usual.board) == 0;
}

int gn_start_game(gn_game *game, const gn_game_source *source, gn_position_buffer *scratch,
                  char message[GN_GAME_MESSAGE_MAX])
{
    game->plies = 0;
    game->result = -1;
    size_t message_size = message ? GN_GAME_MESSAGE_MAX : 0;
    if (gn_size(source->text) > GN_GAME_BYTES_MAX) {
        (void)snprintf(message, message_size, "it is past the limit of %d MB",
                       GN_GAME_BYTES_MAX >> 20);
        return GN_INVALID_MOVES;
    }
    int reason = gn_read_start(source->start, scratch, &game->position, message);
    if (reason == 0 && game->first_number > 1 && is_usual_start(&game->position)) {
        (void)snprintf(
            message, message_size,
            "its moves begin at number %d, so its start is missing: give a FEN or start=",
            game->first_number);
        return GN_INVALID_MOVES;
    }
    return reason;
}

/* The moves */

/* The token at fault stays in the game. */
static int fail(gn_game *game, int reason, const char *fault)
{
    game->fault = fault;
    return reason;
}

static int refuse_move(gn_game *game, gn_move_status status)
{
    switch (status) {
    case GN_MOVE_ILLEGAL:
        return fail(game, GN_ILLEGAL_MOVE, "no legal move fits");
    case GN_MOVE_AMBIGUOUS:
        return fail(game, GN_AMBIGUOUS_MOVE, "several legal moves fit");
    case GN_MOVE_LACKS_PROMOTION:
        return fail(game, GN_INVALID_MOVES, "the promotion does not name its piece");
    default:
        return fail(game, GN_INVALID_MOVES,
                    "this is no move in SAN with English letters, UCI or long algebraic notation");
    }
}

/* Deals with the token after the last move. Returns 0, or a reason. */
static int end_game(gn_game *game)
{
    if (game->token.type == GN_TOKEN_RESULT) {
        game->result = gn_take_result(&game->token.text);
        game->token = gn_skip_comments(&game->scanner);
    }
    switch (game->token.type) {
    case GN_TOKEN_END:
        return 0;
    case GN_TOKEN_UNMATCHED:
        return fail(game, GN_INVALID_MOVES, "this bracket has no partner");
    case GN_TOKEN_TAG:
        return fail(game, GN_INVALID_MOVES, "a tag follows the moves, as if another game began");
    default:
        return fail(game, GN_INVALID_MOVES, "only comments may follow the result");
    }
}

static GN_ALWAYS_INLINE gn_ply describe(const gn_chess_position *position, gn_move move)
{
    const uint8_t *squares = position->board.squares;
    gn_ply ply = {move, squares[move.from], squares[move.to]};
    if (!GN_LIKELY(move.type == GN_PLAIN_MOVE)) {
        ply.piece = move.type == GN_NULL_MOVE ? GN_EMPTY : ply.piece;
        ply.captured =
            move.type == GN_EN_PASSANT_MOVE ? squares[gn_capture_square(position, move)] : GN_EMPTY;
    }
    return ply;
}

int32_t gn_play_moves(gn_game *game, int32_t most, gn_ply *plies, gn_move_comments *comments)
{
    gn_token token = game->token;
    gn_move_status status = GN_MOVE_FOUND;
    int32_t count = 0;
    for (; count < most && token.type == GN_TOKEN_WORD; count++) {
        gn_move move = {0};
        status = gn_find_move(&game->position, token.text, &move);
        if (status != GN_MOVE_FOUND) {
            break;
        }
        if (plies) {
            plies[count] = describe(&game->position, move);
        }
        if (comments) {
            comments[count] = GN_NO_COMMENTS;
        }
        gn_play(&game->position, move);
        while ((token = gn_next_token(&game->scanner)).type == GN_TOKEN_COMMENT) {
            if (comments) {
                gn_read_comment(token.text, &comments[count]);
            }
        }
    }
    game->token = token;
    game->plies += count;
    if (status != GN_MOVE_FOUND) {
        return refuse_move(game, status);
    }
    int reason = count < most ? end_game(game) : 0;
    return reason ? reason : count;
}

/* Errors */

void gn_explain_game(gn_game_source source, gn_position_buffer *scratch,
                     char message[GN_GAME_MESSAGE_MAX])
{
    gn_game game;
    (void)snprintf(message, GN_GAME_MESSAGE_MAX, "it changed while it was read");
    gn_read_tags(&game, &source);
    if (gn_start_game(&game, &source, scratch, message) == 0 &&
        gn_play_moves(&game, INT32_MAX, NULL, NULL) < 0) {
        char fen[GN_FEN_MAX];
        int size = (int)gn_write_fen(&game.position, fen);
        (void)snprintf(message, GN_GAME_MESSAGE_MAX, "ply %ld, '%.*s': %s, in the position %.*s",
                       (long)game.plies + 1, gn_quotable_size(game.token.text, 40),
                       game.token.text.at, game.fault, size, fen);
    }
}
