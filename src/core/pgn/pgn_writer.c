#include "pgn_writer.h"

#include "core/lexer/main_line.h"

static char *put(char *out, gn_text text)
{
    return (char *)memcpy(out, text.at, gn_size(text)) + gn_size(text);
}

/* Copies what stands between two tokens, without its blank lines. */
static char *put_gap(char *out, gn_text gap)
{
    for (char *line = NULL; gap.at < gap.end; gap.at++) {
        if (*gap.at == '\n' && line) {
            out = line;
            continue;
        }
        *out++ = *gap.at;
        line = *gap.at == '\n' ? out : (unsigned char)*gap.at <= ' ' ? line : NULL;
    }
    return out;
}

/* A Result such as "white", "0-0" or "--+" would be a move to other programs. */
static gn_text closing_for(gn_text result)
{
    gn_text rest = result;
    return gn_take_result(&rest) >= 0 && gn_size(rest) == 0 ? result : gn_text_of("*", 1);
}

/* Whether the splitter would take all of a movetext for one game, and no more. */
static gn_movetext_fit check_split(gn_text movetext, gn_pgn_game *game)
{
    gn_split_game(movetext, NULL, game);
    gn_text rest = {game->whole.end, movetext.end};
    gn_skip_to_game(&rest, true);
    if (game->end == GN_ENDS_IN_COMMENT) {
        return GN_NEVER_ENDS;
    }
    return game->fault || game->tag_count > 0 || gn_size(rest) > 0 ? GN_ENDS_EARLY : GN_FITS;
}

gn_movetext_fit gn_write_movetext(gn_text movetext, gn_text result, gn_pgn_game *scratch, char *out,
                                  gn_text *written)
{
    if (gn_size(movetext) > GN_GAME_BYTES_MAX) {
        return GN_TOO_LONG_TO_WRITE;
    }
    gn_main_line line;
    gn_start_main_line(&line, movetext, NULL);
    gn_lexer lexer = line.lexer; /* it leaves out the brackets around a list */
    gn_movetext_fit fit = check_split(lexer.text, scratch);
    lexer.result = gn_trim(result);
    char *end = out;
    size_t depth = 0;
    bool is_closed = false;
    bool ends_line = false; /* whether more on the last line would be part of a comment */
    for (gn_token token = {GN_TOKEN_WORD, {0}}; fit == GN_FITS && token.type != GN_TOKEN_END;) {
        const char *gap = lexer.text.at;
        token = gn_lex(&lexer);
        bool is_comment = token.type == GN_TOKEN_COMMENT;
        gn_text whole = {token.text.at - is_comment, lexer.text.at};
        end = put(put_gap(end, (gn_text){gap, whole.at}), whole);
        depth = token.type == GN_TOKEN_OPEN ? depth + 1
                                            : depth - (token.type == GN_TOKEN_CLOSE && depth > 0);
        if (token.type == GN_TOKEN_RESULT && depth == 0) {
            fit = is_closed ? GN_ENDS_EARLY : fit;
            is_closed = true;
        }
        ends_line = token.type == GN_TOKEN_END
                        ? ends_line || memchr(gap, '%', (size_t)(whole.at - gap))
                        : is_comment && *whole.at == ';';
    }
    if (fit == GN_FITS && depth > 0) {
        return GN_NEVER_ENDS;
    }
    if (!is_closed) {
        end = put(end, gn_text_of(ends_line ? "\n" : " ", end > out));
        end = put(end, closing_for(lexer.result));
    }
    *written = (gn_text){out, end};
    return fit;
}
