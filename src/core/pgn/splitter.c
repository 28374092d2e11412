#include "splitter.h"

#include "file_format.h"

#include "core/lexer/main_line.h"

typedef struct {
    gn_lexer lexer;
    gn_pgn_game *game;
} splitter;

static void note_fault(splitter *self, gn_pgn_fault fault, const char *at)
{
    if (self->game->fault == GN_PGN_OK) {
        self->game->fault = fault;
        self->game->fault_at = at;
    }
}

static void end_game(splitter *self, gn_game_end end, const char *at)
{
    self->game->end = end;
    self->game->whole.end = self->game->movetext.end = at;
}

static void end_in_comment(splitter *self, gn_token comment)
{
    note_fault(self, GN_PGN_UNCLOSED_COMMENT, comment.text.at);
    end_game(self, GN_ENDS_IN_COMMENT, comment.text.at + 1);
}

/* Space and comments */

/* Returns whether it has passed a blank line. Control characters count as space. */
static bool skip_space(gn_text *text)
{
    int lines = 0;
    while (text->at < text->end) {
        gn_text rest = *text;
        uint32_t c = (uint8_t)*rest.at < 0x80 ? (uint8_t)*rest.at++ : gn_take_character(&rest);
        if (c > ' ' && (c < 0x80 || !gn_is_space(c))) {
            break;
        }
        lines += c == '\n' && lines < 2;
        *text = rest;
    }
    return lines == 2;
}

static bool starts_comment(gn_text text)
{
    int c = gn_peek(text);
    return c == '{' || c == ';' || c == '%';
}

void gn_skip_to_game(gn_text *text, bool is_all)
{
    for (skip_space(text); starts_comment(*text); skip_space(text)) {
        gn_text rest = *text;
        if (gn_take_comment(&rest).type != GN_TOKEN_COMMENT || (!is_all && rest.at == rest.end)) {
            return;
        }
        *text = rest;
    }
}

/* Tags */

/* The text's first line without the space at its end, or its start if that is long. */
static gn_text first_line(gn_text text)
{
    text.end = text.at + GN_MIN(gn_size(text), GN_PGN_LOOKAHEAD / 2);
    const char *newline = memchr(text.at, '\n', gn_size(text));
    return gn_trim((gn_text){text.at, newline ? newline : text.end});
}

static bool starts_like_tag(gn_text text)
{
    return gn_take(&text, '[') && (text.at == text.end || gn_is_letter(*text.at));
}

/* Punctuation that no movetext consists of would otherwise part the tags around it. */
static bool is_stray_byte(gn_text text)
{
    if (!gn_take_one_of(&text, "\"',.!?+#$=-/:)]}")) {
        return false;
    }
    skip_space(&text);
    return gn_starts_with_tag(text);
}

/* Whether what is no tag, and stands where tags do, was meant to be one. */
static bool is_broken_tag(gn_text text)
{
    if (starts_like_tag(text) || gn_starts_with(text, "1.")) {
        return *text.at == '[';
    }
    gn_text line = first_line(text);
    bool ends_like_tag = gn_size(line) >= 2 && memcmp(line.end - 2, "\"]", 2) == 0;
    return (ends_like_tag && !memchr(line.at + 1, '[', gn_size(line) - 1)) ||
           is_stray_byte(gn_text_of(text.at, GN_MIN(gn_size(text), GN_PGN_LOOKAHEAD / 2)));
}

/* Skips the rest of its line, unless another game starts there. */
static void skip_broken_tag(splitter *self)
{
    gn_text *text = &self->lexer.text;
    const char *start = text->at++;
    while (text->at < text->end && *text->at != '\n' &&
           !(*text->at == '[' && gn_starts_with_event(*text))) {
        text->at++;
    }
    note_fault(self, text->at == text->end ? GN_PGN_CUT_IN_TAG : GN_PGN_BROKEN_TAG, start);
}

static bool has_tag(const gn_pgn_game *game, int count, gn_text name)
{
    for (int i = 0; i < count; i++) {
        if (gn_same_text_in_any_case(game->tags[i].name, name)) {
            return true;
        }
    }
    return false;
}

static bool is_event(gn_text name)
{
    return (*name.at | 0x20) == 'e' && gn_is_word_in_any_case(name, "Event");
}

/* Whether a text's first line is no moves, and the game's own tags go on in the next line. */
static bool parts_tags(const gn_pgn_game *game, gn_text text)
{
    text.end = text.at + GN_MIN(gn_size(text), GN_PGN_LOOKAHEAD);
    const char *newline = game->tag_count > 0 ? memchr(text.at, '\n', gn_size(text)) : NULL;
    gn_text next = {newline ? newline + 1 : text.end, text.end};
    gn_tag tag;
    return (gn_take_tag(&next, &tag) & (GN_IS_TAG | GN_IS_UNQUOTED)) == GN_IS_TAG &&
           !is_event(tag.name) && !has_tag(game, game->tag_count, tag.name) &&
           !gn_starts_like_moves((gn_text){text.at, newline});
}

/* Takes the usual block of tags at the start of a game, but not a second Event. Returns whether it
 * has a first. */
static bool take_ordinary_tags(splitter *self)
{
    gn_pgn_game *game = self->game;
    gn_text rest = self->lexer.text;
    const gn_lexer_kernel *kernel = self->lexer.kernel;
    game->tag_count =
        kernel ? gn_take_ordinary_tags(kernel, &rest, game->tags, GN_GAME_TAGS_MAX) : 0;
    int events = 0;
    for (int i = 0; i < game->tag_count; i++) {
        events += is_event(game->tags[i].name);
    }
    if (events > 1) {
        game->tag_count = 0;
        return false;
    }
    self->lexer.text = rest;
    game->movetext.at = rest.at;
    return events == 1;
}

/* Where the game would end if the tags after its latest blank line were the next game's. */
typedef struct {
    int tag_count;
    gn_text movetext;
} early_end;

/* Takes the tags, and any comments among them. The movetext starts after the last tag. Returns
 * false if the game has ended, and so has no moves. */
static bool take_tags(splitter *self)
{
    gn_pgn_game *game = self->game;
    gn_text *text = &self->lexer.text;
    bool has_event = take_ordinary_tags(self);
    early_end early = {0};
    for (bool is_after_blank_line = false;;) {
        is_after_blank_line |= skip_space(text);
        const char *start = text->at;
        if (starts_comment(*text)) {
            gn_token comment = gn_take_comment(text);
            if (comment.type == GN_TOKEN_UNMATCHED) {
                end_in_comment(self, comment);
                return false;
            }
            continue;
        }
        gn_tag tag;
        unsigned found = gn_take_tag(text, &tag);
        game->met_end |= (found & GN_MET_END) != 0;
        if (!(found & GN_IS_TAG) && !is_broken_tag(*text) &&
            (is_after_blank_line || !parts_tags(game, *text))) {
            return true;
        }
        if (is_after_blank_line) {
            early = (early_end){game->tag_count, {game->movetext.at, start}};
            is_after_blank_line = false;
        }
        if (!(found & GN_IS_TAG)) {
            skip_broken_tag(self);
        } else if (has_tag(game, early.tag_count, tag.name)) {
            game->tag_count = early.tag_count;
            game->movetext.at = early.movetext.at;
            game->fault = game->fault_at < early.movetext.end ? game->fault : GN_PGN_OK;
            end_game(self, GN_ENDS_AT_NEXT_GAME, early.movetext.end);
            return false;
        } else if (is_event(tag.name) && (has_event || game->fault)) {
            end_game(self, GN_ENDS_AT_NEXT_GAME, start);
            return false;
        } else if (game->tag_count == GN_GAME_TAGS_MAX) {
            game->fault = GN_PGN_OK;
            note_fault(self, GN_PGN_TOO_MANY_TAGS, start);
            end_game(self, GN_ENDS_AT_NEXT_GAME, start);
            return false;
        } else {
            has_event |= is_event(tag.name);
            game->tags[game->tag_count++] = tag;
        }
        game->movetext.at = text->at;
    }
}

/* Moves */

/* Whether a word starts a line that was meant to be a tag of the next game. */
static bool is_next_games_tag(const splitter *self, gn_token word)
{
    gn_text rest = {word.text.at, self->lexer.text.end};
    if (!starts_like_tag(rest) || rest.at == self->lexer.start || rest.at[-1] != '\n') {
        return false;
    }
    gn_text line = first_line(rest);
    if (memchr(line.at, '"', gn_size(line)) || !memchr(line.at, ']', gn_size(line))) {
        return true;
    }
    /* Without quotes it may be a remark, unless this game starts with just such a tag. */
    const gn_tag *first = self->game->tags;
    gn_tag tag;
    return self->game->tag_count > 0 && first->value.at[-1] != '"' &&
           gn_take_tag(&line, &tag) & GN_IS_TAG && gn_same_text_in_any_case(tag.name, first->name);
}

static bool follows_blank_line(const splitter *self, const char *at)
{
    gn_text gap = {at, at};
    while (gap.at > self->lexer.start && (unsigned char)gap.at[-1] <= ' ') {
        gap.at--;
    }
    return skip_space(&gap);
}

/* Counts the words of the main line up to two, which is seldom needed. It goes on from where it
 * stopped, so that no text is read twice for it. */
typedef struct {
    const char *read_to;
    int count;
} move_count;

static bool has_two_moves(move_count *moves, const char *end)
{
    gn_main_line line;
    gn_start_main_line(&line, (gn_text){moves->read_to, end}, NULL);
    for (gn_token token;
         moves->count < 2 && (token = gn_lex_main_line(&line)).type != GN_TOKEN_END;) {
        moves->count += token.type == GN_TOKEN_WORD;
    }
    moves->read_to = end;
    return moves->count == 2;
}

/* Ends the game at its result, and takes any that directly follows, which would otherwise be a game
 * by itself. A repeat, as in "1-0 1-0" or "1/2 - 1/2", is dropped. Another result on the same line
 * stays in the moves. */
static void end_at_result(splitter *self, gn_text word)
{
    gn_text *text = &self->lexer.text;
    end_game(self, GN_ENDS_WITH_RESULT, word.end);
    for (int result = gn_take_result(&word);;) {
        gn_text rest = gn_text_of(text->at, GN_MIN(gn_size(*text), GN_PGN_LOOKAHEAD / 2));
        if (skip_space(&rest) || (gn_take(&rest, '-') && skip_space(&rest))) {
            return;
        }
        bool is_on_same_line = !memchr(text->at, '\n', (size_t)(rest.at - text->at));
        int next = gn_take_whole_result(&rest);
        if (next < 0 || !(is_on_same_line || (next == result && self->game->tag_count > 0))) {
            return;
        }
        text->at = self->game->whole.end = rest.at;
        self->game->movetext.end = next == result ? self->game->movetext.end : rest.at;
    }
}

static void take_moves(splitter *self)
{
    gn_lexer *lexer = &self->lexer;
    lexer->start = lexer->text.at;
    move_count moves = {lexer->start, 0};
    for (size_t depth = 0; !self->game->whole.end;) {
        gn_token token = gn_lex_unusual(lexer);
        const char *at = token.text.at;
        if (token.type == GN_TOKEN_END) {
            end_game(self, GN_ENDS_WITH_TEXT, lexer->text.end);
        } else if (token.type == GN_TOKEN_RESULT && depth == 0) {
            end_at_result(self, token.text);
        } else if (token.type == GN_TOKEN_OPEN || token.type == GN_TOKEN_CLOSE) {
            depth = token.type == GN_TOKEN_OPEN ? depth + 1 : depth - (depth > 0);
        } else if (token.type == GN_TOKEN_UNMATCHED && *at == '{') {
            end_in_comment(self, token);
        } else if (token.type == GN_TOKEN_TAG ||
                   (token.type == GN_TOKEN_WORD && is_next_games_tag(self, token)) ||
                   (token.type == GN_TOKEN_NUMBER_ONE && depth == 0 &&
                    follows_blank_line(self, at) && has_two_moves(&moves, at))) {
            end_game(self, GN_ENDS_AT_NEXT_GAME, at);
        }
    }
}

/* Games */

void gn_split_game(gn_text text, const gn_lexer_kernel *kernel, gn_pgn_game *game)
{
    splitter self = {gn_start_lexer(text, kernel), game};
    game->whole = game->movetext = (gn_text){text.at, NULL};
    game->met_end = false;
    game->fault = GN_PGN_OK;
    game->fault_at = text.at;
    if (take_tags(&self)) {
        take_moves(&self);
    }
    game->met_end |= self.lexer.met_end || gn_size(self.lexer.text) < GN_PGN_LOOKAHEAD;
    game->movetext = gn_trim(game->movetext);
}

gn_text gn_result_tag_of(const gn_pgn_game *game)
{
    for (int i = game->tag_count - 1; i >= 0; i--) {
        if (gn_is_word_in_any_case(game->tags[i].name, "Result")) {
            return gn_trim(game->tags[i].value);
        }
    }
    return gn_text_of("", 0);
}

/* A time such as 1:05 is none. */
static bool starts_with_result(gn_text text)
{
    return gn_take_result(&text) >= 0 && !gn_is_digit(gn_peek(text));
}

static bool starts_or_ends_with_result(gn_text comment)
{
    gn_text first = gn_trim(comment);
    gn_text last = {first.end, first.end};
    while (last.at > first.at && (unsigned char)last.at[-1] > ' ') {
        last.at--;
    }
    return starts_with_result(first) || starts_with_result(last);
}

gn_closing gn_closing_of(const gn_pgn_game *game, const gn_lexer_kernel *kernel)
{
    gn_main_line line;
    gn_start_main_line(&line, game->movetext, kernel);
    line.lexer.result = gn_result_tag_of(game);
    line.wants_comments = true;
    gn_closing closing = {false, false};
    for (gn_token token; (token = gn_next_token(&line)).type != GN_TOKEN_END;) {
        if (token.type == GN_TOKEN_RESULT) {
            return (gn_closing){closing.has_moves, true};
        }
        closing.has_moves |= token.type == GN_TOKEN_WORD;
        closing.has_result =
            token.type == GN_TOKEN_COMMENT && starts_or_ends_with_result(token.text);
    }
    return closing;
}
