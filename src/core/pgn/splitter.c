#include "splitter.h"

#include "marks.h"

#include "core/chess/game.h"
#include "core/chess/notation.h"

enum {
    LOOKAHEAD = 16, /* more bytes than it takes to recognise a result, a space or a tag's start */
    SAMPLE = 256,   /* the bytes by which a file is judged to be PGN */
};

/* In this file, a step that returns GN_PGN_GAME has found nothing wrong, and has all it needs. */
typedef struct {
    gn_text text;
    bool is_all;
    gn_pgn_game *game;
} splitter;

static bool lacks(const splitter *self, const char *at, size_t size)
{
    return !self->is_all && (size_t)(self->text.end - at) < size;
}

/* Notes where a fault is, or where the file was cut. */
static gn_pgn_status point_at(splitter *self, const char *at, gn_pgn_status status)
{
    self->game->start = at;
    return status;
}

static const char *find(gn_text text, char c)
{
    return memchr(text.at, c, gn_size(text));
}

static bool is_tag(gn_text text)
{
    return gn_take_tag(&text, &(gn_text){0}, &(gn_text){0});
}

static bool is_alphanumeric(int c)
{
    return gn_is_letter(c) || gn_is_digit(c);
}

/* Returns how many lines it has ended. Control characters count as space, as in a movetext. */
static GN_ALWAYS_INLINE int skip_space(splitter *self)
{
    if (GN_LIKELY(gn_starts_with(self->text, "\n["))) { /* as between nearly all tags */
        self->text.at++;
        return 1;
    }
    int lines = 0;
    while (self->text.at < self->text.end && !lacks(self, self->text.at, LOOKAHEAD)) {
        gn_text rest = self->text;
        uint32_t c = (uint8_t)*rest.at < 0x80 ? (uint8_t)*rest.at++ : gn_take_character(&rest);
        if (c > ' ' && (c < 0x80 || !gn_is_space(c))) {
            break;
        }
        lines += c == '\n' && lines < 2;
        self->text = rest;
    }
    return lines;
}

/* Comments */

static bool holds_line_of_tags(gn_text text)
{
    for (const char *newline; (newline = find(text, '\n'));) {
        text.at = newline + 1;
        while (gn_take_one_of(&text, " \t") || gn_take_prefix(&text, "\xEF\xBB\xBF")) {
        }
        if (is_tag(text)) {
            return true;
        }
    }
    return false;
}

/* The text starts with {, or else with a ; or % whose line is skipped up to its newline. */
static gn_pgn_status skip_comment(splitter *self)
{
    const char *start = self->text.at;
    const char *close = find(self->text, *start == '{' ? '}' : '\n');
    gn_text inside = {start + 1, close ? close : self->text.end};
    if (*start == '{' && find(inside, '{') && holds_line_of_tags(inside)) {
        return point_at(self, start, GN_PGN_UNCLOSED_COMMENT);
    }
    if (!close && !self->is_all) {
        return GN_PGN_NEEDS_MORE;
    }
    self->text.at = inside.end + (close && *start == '{');
    if (!close && *start == '{') {
        self->game->end = GN_ENDS_INSIDE_COMMENT;
        self->game->start = start;
    }
    return GN_PGN_GAME;
}

static bool starts_comment(gn_text text)
{
    int c = gn_peek(text);
    return c == '{' || c == ';' || c == '%';
}

/* Tags */

/* Whether the text should be a tag, even if it is not a whole one. */
static bool starts_like_tag(gn_text text)
{
    return gn_take(&text, '[') && (text.at == text.end || gn_is_letter(*text.at));
}

/* The text starts with [. It is left as it is if that is no tag, and need not be one. */
static gn_pgn_status take_tag(splitter *self, gn_pgn_tag *tag)
{
    gn_text rest = self->text;
    bool is_taken = gn_take_tag(&rest, &tag->name, &tag->value);
    /* A quote after a backslash ends a value only if no later one on the line does. */
    bool needs_line = !is_taken || tag->value.end[-1] == '\\';
    if (needs_line && !self->is_all && !find(self->text, '\n')) {
        return GN_PGN_NEEDS_MORE;
    }
    if (is_taken || !starts_like_tag(self->text)) {
        self->text = rest;
        return GN_PGN_GAME;
    }
    if (!find(self->text, '\n')) {
        self->game->end = GN_ENDS_INSIDE_TAG;
        return point_at(self, self->text.at, GN_PGN_GAME);
    }
    return point_at(self, self->text.at, GN_PGN_BROKEN_TAG);
}

static bool has_tag(const gn_pgn_game *game, int count, gn_text name)
{
    for (int i = 0; i < count; i++) {
        if (gn_same_text(game->tags[i].name, name)) {
            return true;
        }
    }
    return false;
}

/* Where the game would end if the tags after its latest blank line were the next game's. */
typedef struct {
    int tag_count;
    gn_text movetext;
} early_end;

/* Takes the tags, and any comments among them. The movetext starts after the last tag. If the game
 * has no moves, that movetext gets its end too; otherwise its end is left NULL. */
static gn_pgn_status take_tags(splitter *self)
{
    gn_pgn_game *game = self->game;
    early_end early = {0};
    bool is_after_blank_line = false;
    game->movetext = (gn_text){self->text.at, NULL};
    while (game->end == GN_ENDS_WITHOUT_RESULT) {
        is_after_blank_line |= skip_space(self) > 1;
        const char *start = self->text.at;
        gn_pgn_tag tag = {.name = {0}};
        gn_pgn_status status = GN_PGN_GAME;
        if (lacks(self, start, LOOKAHEAD)) {
            return GN_PGN_NEEDS_MORE;
        }
        if (gn_peek(self->text) == '[') {
            status = take_tag(self, &tag);
        } else if (starts_comment(self->text)) {
            status = skip_comment(self);
        }
        if (status != GN_PGN_GAME || self->text.at == start) {
            return status;
        }
        if (*start != '[') {
            continue;
        }
        if (is_after_blank_line) {
            early = (early_end){game->tag_count, {game->movetext.at, start}};
            is_after_blank_line = false;
        }
        if (has_tag(game, early.tag_count, tag.name)) {
            game->tag_count = early.tag_count;
            game->movetext = early.movetext;
            return GN_PGN_GAME;
        }
        if (game->tag_count == GN_GAME_TAGS_MAX) {
            return point_at(self, start, GN_PGN_TOO_MANY_TAGS);
        }
        game->tags[game->tag_count++] = tag;
        game->movetext.at = self->text.at;
    }
    return GN_PGN_GAME;
}

/* Moves */

/* Takes a result, unless it is part of a longer word, as in e1-0 or the drop P*5e. */
static bool take_result(gn_text *text, const char *movetext)
{
    gn_text rest = *text;
    bool is_inside_word = *rest.at != '*' && rest.at > movetext &&
                          (is_alphanumeric(rest.at[-1]) || gn_is_one_of(rest.at[-1], "-/"));
    if (is_inside_word || gn_take_result(&rest) < 0 || is_alphanumeric(gn_peek(rest)) ||
        gn_is_one_of(gn_peek(rest), "-/")) {
        return false;
    }
    *text = rest;
    return true;
}

/* The text starts with [. A broken tag at the start of a line ends the moves too, so that it is
 * reported, or else recognised as the place where the file was cut. */
static gn_pgn_status end_moves_at_tag(splitter *self)
{
    gn_text text = self->text;
    bool is_next_game = is_tag(text);
    if (!is_next_game) {
        const char *newline = find(text, '\n');
        if (!newline && !self->is_all) {
            return GN_PGN_NEEDS_MORE;
        }
        is_next_game = text.at > self->game->movetext.at && text.at[-1] == '\n' &&
                       starts_like_tag(text) &&
                       (!newline || find((gn_text){text.at, newline}, '"'));
    }
    self->game->movetext.end = is_next_game ? text.at : NULL;
    return GN_PGN_GAME;
}

/* Finds the end of the movetext. */
static gn_pgn_status take_moves(splitter *self)
{
    gn_pgn_game *game = self->game;
    gn_marks marks = gn_start_marks(self->text);
    size_t depth = 0; /* of variations */
    for (const char *mark; (mark = gn_take_mark(&marks));) {
        const char *next = *mark == '{' ? gn_take_mark(&marks) : NULL;
        if (next && *next == '}') {
            continue;
        }
        if (lacks(self, mark, LOOKAHEAD)) {
            return GN_PGN_NEEDS_MORE;
        }
        gn_pgn_status status = GN_PGN_GAME;
        self->text.at = mark + (*mark == '\n');
        if (starts_comment(self->text)) {
            status = skip_comment(self);
            marks = gn_start_marks(self->text);
        } else if (*mark == '[') {
            status = end_moves_at_tag(self);
        } else if (*mark == '(' || *mark == ')') {
            depth = *mark == '(' ? depth + 1 : depth - (depth > 0);
        } else if (depth == 0 && take_result(&self->text, game->movetext.at)) {
            game->end = GN_ENDS_WITH_RESULT;
            game->movetext.end = self->text.at;
        }
        if (status != GN_PGN_GAME || game->movetext.end) {
            return status;
        }
    }
    game->movetext.end = self->text.end;
    return self->is_all ? GN_PGN_GAME : GN_PGN_NEEDS_MORE;
}

/* Games */

/* Whether a text without tags starts as a game does: with a move, legal or not, or a result. */
static bool starts_like_moves(gn_text text)
{
    gn_scanner scanner = gn_start_scanner(gn_text_of(text.at, GN_MIN(gn_size(text), SAMPLE)));
    gn_token token = gn_next_token(&scanner);
    /* After a move number, a move may be in any language, or of any variant. */
    bool has_number = gn_is_digit(*text.at) && find((gn_text){text.at, token.text.at}, '.') &&
                      token.type == GN_TOKEN_WORD && !gn_is_digit(*token.text.at);
    return has_number || token.type == GN_TOKEN_RESULT ||
           (token.type == GN_TOKEN_WORD && gn_is_written_move(token.text));
}

/* These would otherwise pass for a comment. A comment may start with a quote too, but not as the
 * name of a JSON object's member does. */
static bool starts_like_json_or_rtf(gn_text text)
{
    text.end = text.at + GN_MIN(gn_size(text), SAMPLE);
    if (!gn_take(&text, '{')) {
        return false;
    }
    if (gn_starts_with(text, "\\rtf")) {
        return true;
    }
    text = gn_trim(text);
    const char *quote = gn_take(&text, '"') ? find(text, '"') : NULL;
    return quote && gn_starts_with((gn_text){quote, text.end}, "\":");
}

/* Takes a game, or else a comment between games, for which it returns GN_PGN_END. */
static gn_pgn_status take_game(splitter *self, bool is_first)
{
    gn_pgn_game *game = self->game;
    gn_text whole = self->text;
    if (is_first && lacks(self, whole.at, SAMPLE)) {
        return GN_PGN_NEEDS_MORE;
    }
    if (is_first && starts_like_json_or_rtf(whole)) {
        return GN_PGN_NOT_PGN;
    }
    if (starts_comment(whole)) {
        gn_pgn_status status = skip_comment(self);
        /* A comment that is never closed may hold games, so it is kept as one. */
        game->movetext = whole;
        return status == GN_PGN_GAME && game->end != GN_ENDS_INSIDE_COMMENT ? GN_PGN_END : status;
    }
    gn_pgn_status status = take_tags(self);
    if (status != GN_PGN_GAME) {
        return status;
    }
    if (game->end != GN_ENDS_WITHOUT_RESULT) {
        game->movetext.end = self->text.at;
        self->text.at = self->text.end;
        return GN_PGN_GAME;
    }
    if (is_first && game->tag_count == 0 && !starts_like_moves(whole)) {
        return GN_PGN_NOT_PGN;
    }
    status = game->movetext.end ? GN_PGN_GAME : take_moves(self);
    self->text.at = status == GN_PGN_GAME ? game->movetext.end : self->text.at;
    return status;
}

gn_pgn_status gn_split_game(gn_text *text, bool is_all, bool is_first, gn_pgn_game *game)
{
    for (;;) {
        splitter self = {*text, is_all, game};
        skip_space(&self);
        *text = self.text;
        if (lacks(&self, text->at, LOOKAHEAD) || text->at == text->end) {
            return is_all ? GN_PGN_END : GN_PGN_NEEDS_MORE;
        }
        /* No more is looked at than a game may have, however much the caller has read. */
        bool is_clipped = gn_size(*text) > GN_GAME_BYTES_MAX + SAMPLE;
        self.text.end = is_clipped ? text->at + GN_GAME_BYTES_MAX + SAMPLE : text->end;
        self.is_all = is_all && !is_clipped;
        game->start = text->at;
        game->tag_count = 0;
        game->end = GN_ENDS_WITHOUT_RESULT;
        gn_pgn_status status = take_game(&self, is_first);
        if (status == GN_PGN_NEEDS_MORE
                ? is_clipped
                : status == GN_PGN_GAME && self.text.at - text->at > GN_GAME_BYTES_MAX) {
            return point_at(&self, text->at, GN_PGN_TOO_LONG);
        }
        text->at = status == GN_PGN_GAME || status == GN_PGN_END ? self.text.at : text->at;
        if (status == GN_PGN_GAME) {
            game->movetext = gn_trim(game->movetext);
        }
        if (status != GN_PGN_END) {
            return status;
        }
    }
}
