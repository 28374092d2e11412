#include "file_format.h"

#include "core/chess/notation.h"
#include "core/lexer/main_line.h"

static gn_text sample_of(gn_text text)
{
    return gn_text_of(text.at, GN_MIN(gn_size(text), GN_FORMAT_SAMPLE_MAX));
}

/* A comment may start with a quote too, but not as the name of a JSON object's member does. */
bool gn_starts_like_json_or_rtf(gn_text text)
{
    text = gn_trim(sample_of(text));
    if (!gn_take(&text, '{')) {
        return false;
    }
    if (gn_starts_with(text, "\\rtf")) {
        return true;
    }
    text = gn_trim(text);
    const char *quote = gn_take(&text, '"') ? memchr(text.at, '"', gn_size(text)) : NULL;
    return quote && gn_starts_with((gn_text){quote, text.end}, "\":");
}

bool gn_starts_like_moves(gn_text text)
{
    gn_main_line line;
    gn_start_main_line(&line, sample_of(text), NULL);
    gn_token token = gn_lex_main_line(&line);
    token = token.type == GN_TOKEN_NUMBER_ONE ? gn_lex_main_line(&line) : token;
    /* After a move number, a move may be in any language, or of any variant. */
    bool has_number =
        gn_is_digit(gn_peek(text)) && memchr(text.at, '.', (size_t)(token.text.at - text.at)) &&
        (token.type == GN_TOKEN_WORD ? !gn_is_digit(*token.text.at) : token.type != GN_TOKEN_END);
    return has_number || token.type == GN_TOKEN_RESULT ||
           (token.type == GN_TOKEN_WORD && gn_is_written_move(token.text));
}
