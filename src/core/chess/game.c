#include "game.h"

#include <stdio.h>

#include "fen_writer.h"
#include "hidden_moves.h"
#include "notation.h"
#include "setup.h"

#include "core/base/reason.h"

/* The start */

/* Keeps the value of a tag that a job uses, unless the table has `given` one. */
static void keep_tag(gn_tag tag, const gn_game_source *given, gn_game_source *source)
{
    const struct {
        const char *name;
        gn_text given;
        gn_text *place;
    } tags[] = {{"FEN", given->start.fen, &source->start.fen},
                {"Variant", given->start.variant, &source->start.variant},
                {"Result", given->result, &source->result},
                {"Termination", given->termination, &source->termination},
                {"TimeControl", given->time_control, &source->time_control}};
    for (size_t i = 0; i < GN_COUNT_OF(tags); i++) {
        if (gn_is_word_in_any_case(tag.name, tags[i].name) && gn_is_blank(tags[i].given)) {
            *tags[i].place = tag.value;
        }
    }
}

void gn_read_tags(gn_game *game, gn_game_source *source)
{
    gn_game_source given = *source;
    game->has_tags = false;
    game->memo = source->memo;
    gn_lexer *lexer = &game->line.lexer;
    gn_start_main_line(&game->line, source->text, source->kernel);
    lexer->expects_tags = true;
    do {
        lexer->result = gn_trim(source->result);
        game->token = gn_lex_main_line(&game->line);
        gn_text text = game->token.text;
        gn_tag tag;
        if (game->token.type == GN_TOKEN_TAG && gn_take_tag(&text, &tag) & GN_IS_TAG) {
            game->has_tags = true;
            keep_tag(tag, &given, source);
        }
    } while (game->token.type == GN_TOKEN_TAG || gn_is_aside(game->token));
    lexer->expects_tags = false;
    game->first_number = game->token.type == GN_TOKEN_WORD ? lexer->last_number : 0;
}

gn_text gn_hidden_moves_of(const gn_game *game, const gn_game_source *source)
{
    const char *variation = game->line.first_variation;
    if (game->token.type != GN_TOKEN_WORD && variation) {
        return (gn_text){variation, source->text.end};
    }
    return game->first_number ? (gn_text){0} : gn_find_commented_list(source->text, source->kernel);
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
    gn_text hidden = gn_hidden_moves_of(game, source);
    if (hidden.at) {
        (void)snprintf(
            message, message_size,
            "'%.*s' would be skipped as a comment or a variation, but looks like its moves: separate them with spaces",
            gn_quotable_size(hidden, 40), hidden.at);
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

/* Deals with the token after the last move. Returns 0, or a reason. */
static int end_game(gn_game *game)
{
    if (game->token.type == GN_TOKEN_RESULT) {
        game->result = gn_take_result(&game->token.text);
        game->token = gn_skip_comments(&game->line.lexer);
    }
    switch (game->token.type) {
    case GN_TOKEN_END:
        return 0;
    case GN_TOKEN_UNMATCHED:
        return fail(game, GN_INVALID_MOVES, "this bracket has no partner");
    case GN_TOKEN_NUMBER_ONE:
        return fail(game, GN_INVALID_MOVES, "the numbers start again, as if another game began");
    case GN_TOKEN_NOVELTY:
        return fail(game, GN_INVALID_MOVES,
                    "this may mark a novelty, or be the knight of the move after it");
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

/* Whether the word after an N is a legal move of a knight too. */
static bool may_be_knight(const gn_game *game)
{
    gn_lexer lexer = game->line.lexer;
    gn_text gap = lexer.text;
    gn_token next = gn_lex(&lexer);
    gap.end = next.text.at;
    char word[8] = "N";
    size_t size = gn_size(next.text);
    if (next.type != GN_TOKEN_WORD || size >= sizeof word || !gn_is_blank(gap)) {
        return false;
    }
    memcpy(word + 1, next.text.at, size);
    return gn_find_any_move(&game->position, gn_text_of(word, size + 1), &(gn_move){0}) ==
           GN_MOVE_FOUND;
}

/* Takes what follows a move. Returns the next move, or the token at which the game stops. */
static GN_ALWAYS_INLINE gn_token take_asides(gn_game *game, int32_t plies,
                                             gn_move_comments *comments)
{
    for (;;) {
        gn_token token = gn_next_token(&game->line);
        if (token.type == GN_TOKEN_COMMENT) {
            if (comments) {
                gn_read_comment(token.text, comments);
            }
        } else if (GN_LIKELY(!gn_is_aside(token)) ||
                   (token.type == GN_TOKEN_NUMBER_ONE ? plies >= 2 : may_be_knight(game))) {
            return token;
        }
    }
}

/* Where the items for the moves go. Either array may be NULL. */
typedef struct {
    gn_ply *plies;
    gn_move_comments *comments;
} records;

static GN_ALWAYS_INLINE void record(const gn_game *game, gn_move move, records out, int32_t index)
{
    if (out.plies) {
        out.plies[index] = describe(&game->position, move);
    }
    if (out.comments) {
        out.comments[index] = GN_NO_COMMENTS;
    }
}

/* Nearly all the moves of a column are played straight from the lexer's index, with no token made.
 * A run of words is first looked up in the memo, and then played. Apart, neither loop has to wait
 * for the other's loads and stores. */

enum {
    RUN_MAX = 128
};

typedef struct {
    int count;
    const gn_move_pattern *patterns[RUN_MAX + 1];
    uint16_t places[RUN_MAX + 1]; /* of each word in the index, and then the first that was left */
} run;

/* The memo has no pattern for castling. These two stand for it, and fit no plain move. */
static const gn_move_pattern castlings[2];

/* `comments` starts with the item of the move before the run, unless it is NULL. */
static GN_ALWAYS_INLINE void look_up_run(const gn_game *game, int most, gn_move_comments *comments,
                                         run *out)
{
    const gn_main_line *line = &game->line;
    const char *base = line->indexed.at;
    const uint16_t *places = line->index.places;
    int end = gn_places_with_room(line, sizeof(uint64_t));
    int next = line->next;
    int count = 0;
    for (int side = game->position.turn; next < end; side = !side, next++) {
        for (; comments && next + 1 < end && base[places[next]] == '{'; next += 2) {
            gn_read_comment((gn_text){base + places[next] + 1, base + places[next + 1]},
                            &comments[count]);
        }
        if (next == end || count == most) {
            break;
        }
        uint64_t key = gn_move_key(base + places[next]);
        const gn_remembered_move *entry = gn_entry_for_move(game->memo, side, key);
        const gn_move_pattern *pattern = &entry->pattern;
        if (!GN_LIKELY(entry->key == key)) {
            bool is_king_side = key == gn_move_key("O-O     ");
            if (!is_king_side && key != gn_move_key("O-O-O   ")) {
                break;
            }
            pattern = &castlings[is_king_side];
        }
        out->patterns[count] = pattern;
        out->places[count++] = (uint16_t)next;
        if (comments) {
            comments[count] = GN_NO_COMMENTS;
        }
    }
    out->places[count] = (uint16_t)next;
    out->count = count;
}

static GN_NEVER_INLINE bool castle(gn_chess_position *position, const gn_move_pattern *pattern,
                                   gn_ply *ply)
{
    gn_move move;
    bool is_king_side = pattern == &castlings[1];
    if (!(is_king_side || pattern == &castlings[0]) ||
        !gn_find_castling(position, is_king_side, &move)) {
        return false;
    }
    if (ply) {
        *ply = describe(position, move);
    }
    gn_play_unusual_move(position, move);
    return true;
}

static GN_ALWAYS_INLINE bool play_pattern(gn_chess_position *position, int side,
                                          const gn_move_pattern *pattern, gn_ply *ply)
{
    gn_move move;
    if (!GN_LIKELY(gn_find_plain_move(position, side, pattern, &move))) {
        return castle(position, pattern, ply);
    }
    if (ply) {
        *ply = (gn_ply){move, pattern->piece, position->board.squares[move.to]};
    }
    gn_play_plain_move(position, side, pattern->piece, move);
    return true;
}

/* Returns how many it has played. Each side gets code of its own, in which its masks are constants.
 */
static GN_NEVER_INLINE int play_run(gn_chess_position *restrict position, const run *restrict found,
                                    gn_ply *restrict plies)
{
    int i = 0;
    for (; i < found->count; i++) {
        gn_ply *ply = plies ? &plies[i] : NULL;
        if (!(position->turn == GN_FIRST
                  ? play_pattern(position, GN_FIRST, found->patterns[i], ply)
                  : play_pattern(position, GN_SECOND, found->patterns[i], ply))) {
            break;
        }
    }
    return i;
}

/* Goes on after `count` moves, which is one or more. Returns the new count. */
static int32_t play_remembered_moves(gn_game *game, records out, int32_t count, int32_t most)
{
    run found;
    int room = GN_MIN(most - count, RUN_MAX);
    if (out.comments) {
        look_up_run(game, room, &out.comments[count - 1], &found);
    } else {
        look_up_run(game, room, NULL, &found);
    }
    int played = play_run(&game->position, &found, out.plies ? &out.plies[count] : NULL);
    gn_pass_places(&game->line, found.places[played]);
    return count + played;
}

int32_t gn_play_moves(gn_game *game, int32_t most, gn_ply *plies, gn_move_comments *comments)
{
    gn_token token = game->token;
    gn_move_status status = GN_MOVE_FOUND;
    records out = {plies, comments};
    int32_t count = 0;
    game->line.wants_comments = comments != NULL;
    while (count < most && token.type == GN_TOKEN_WORD) {
        gn_move move = {0};
        status = gn_find_move(&game->position, token.text, &move);
        if (status != GN_MOVE_FOUND) {
            break;
        }
        /* UCI's second character is a rank, and its words cannot be remembered. */
        bool may_remember =
            game->memo && game->line.lexer.text.end - token.text.at >= 8 &&
            !(gn_size(token.text) == 4 && *token.text.at >= 'a' && gn_is_digit(token.text.at[1]));
        if (may_remember) {
            gn_remember_move(game->memo, &game->position, token.text, move);
        }
        record(game, move, out, count++);
        gn_play(&game->position, move);
        if (may_remember && gn_has_places(&game->line)) {
            count = play_remembered_moves(game, out, count, most);
        }
        token = take_asides(game, game->plies + count, comments ? &comments[count - 1] : NULL);
    }
    game->token = token;
    game->plies += count;
    if (status != GN_MOVE_FOUND) {
        return fail(game, gn_move_faults[status].reason, gn_move_faults[status].why);
    }
    int reason = count < most ? end_game(game) : 0;
    return reason ? reason : count;
}

/* Errors */

void gn_explain_game(gn_game_source source, gn_position_buffer *scratch,
                     char message[GN_GAME_MESSAGE_MAX])
{
    gn_game game;
    (void)snprintf(message, GN_GAME_MESSAGE_MAX, "%s",
                   gn_is_utf8(source.text) ? "it changed while it was read"
                                           : "a comment is not valid UTF-8");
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
