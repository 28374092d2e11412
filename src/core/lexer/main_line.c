#include "main_line.h"

const uint8_t gn_word_followers[256] = {
    [' '] = GN_IS_GAP,  ['\t'] = GN_IS_GAP, ['\n'] = GN_IS_GAP,
    ['\r'] = GN_IS_GAP, ['{'] = GN_IS_GAP,  ['+'] = GN_IS_MARK,
    ['#'] = GN_IS_MARK, ['!'] = GN_IS_MARK, ['?'] = GN_IS_MARK,
};

/* Whether brackets, or the parentheses of a tuple of texts, are around the whole text. */
static bool is_list(gn_text text)
{
    if (gn_size(text) < 2) {
        return false;
    }
    if (*text.at == '(') {
        return text.end[-1] == ')' && gn_is_one_of(text.at[1], "'\"");
    }
    return *text.at == '[' && text.end[-1] == ']' && !gn_starts_with_tag(text);
}

void gn_start_main_line(gn_main_line *line, gn_text text, const gn_lexer_kernel *kernel)
{
    text = gn_trim(text);
    line->lexer = gn_start_lexer(text, kernel);
    if (is_list(text)) {
        line->lexer.text = (gn_text){text.at + 1, text.end - 1};
    }
    line->wants_comments = false;
    line->first_variation = NULL;
    line->indexed = gn_text_of(text.at, 0);
    line->next = line->usable = line->index.count = 0;
}

/* Returns false if the game ends before the variation is closed. */
static bool skip_variation(gn_lexer *lexer)
{
    for (size_t depth = 1; depth > 0;) {
        gn_token token = gn_lex_unusual(lexer);
        if (token.type == GN_TOKEN_END || token.type == GN_TOKEN_TAG ||
            (token.type == GN_TOKEN_UNMATCHED && *token.text.at == '{')) {
            return false;
        }
        depth += (size_t)(token.type == GN_TOKEN_OPEN) - (size_t)(token.type == GN_TOKEN_CLOSE);
    }
    return true;
}

gn_token gn_lex_main_line(gn_main_line *line)
{
    for (;;) {
        gn_token token = gn_lex(&line->lexer);
        if (token.type != GN_TOKEN_OPEN && token.type != GN_TOKEN_CLOSE) {
            return token;
        }
        int number = line->lexer.last_number;
        if (token.type == GN_TOKEN_CLOSE || !skip_variation(&line->lexer)) {
            return (gn_token){GN_TOKEN_UNMATCHED, {token.text.at, line->lexer.text.at}};
        }
        line->lexer.last_number = number;
        line->first_variation = line->first_variation ? line->first_variation : token.text.at;
    }
}

/* Indexes the text ahead, until that lists a place or is not ordinary. */
static void refill_index(gn_main_line *line)
{
    gn_lexer *lexer = &line->lexer;
    lexer->text.at = GN_MAX(lexer->text.at, line->indexed.end);
    line->next = line->index.count = 0;
    while (line->index.count == 0 && lexer->text.at >= lexer->seen) {
        gn_run run = lexer->kernel->index_moves(lexer->text, line->wants_comments, &line->index);
        line->indexed = gn_text_of(lexer->text.at, run.size);
        lexer->seen = lexer->text.at + run.seen;
        if (run.size == 0) {
            break;
        }
        lexer->text.at += line->index.count == 0 ? run.size : 0;
    }
}

bool gn_catch_up(gn_main_line *line)
{
    gn_text rest = line->lexer.text;
    if (!line->lexer.kernel || gn_size(rest) < 3 || !gn_is_before_gap(rest.at)) {
        return false;
    }
    while (line->next < line->index.count &&
           line->indexed.at + line->index.places[line->next] < line->lexer.text.at) {
        line->next++;
    }
    if (line->next == line->index.count) {
        refill_index(line);
    }
    line->usable = line->index.count;
    return line->next < line->usable;
}

gn_token gn_find_token(gn_main_line *line)
{
    gn_token token;
    if (gn_has_places(line) && gn_take_indexed(line, &token)) {
        return token;
    }
    line->usable = 0;
    return gn_lex_main_line(line);
}
