#include "last_move.h"

#include "core/base/compiler.h"
#include "core/base/reason.h"

enum {
    LINE_MAX_SIZE = 255 /* PGN's limit, and so how far back the start of a ; comment is sought */
};

/* Where the last line's comment starts, or the text's end. A ; before a closing brace is in one. */
static const char *before_line_comment(gn_text text)
{
    const char *start = text.end - GN_MIN(gn_size(text), LINE_MAX_SIZE);
    if (!memchr(start, ';', (size_t)(text.end - start))) {
        return text.end;
    }
    const char *comment = text.end;
    bool is_in_braces = false;
    for (const char *at = text.end; at > start && at[-1] != '\n' && at[-1] != '\r';) {
        at--;
        is_in_braces = *at == '}' || (is_in_braces && *at != '{');
        comment = *at == ';' && !is_in_braces ? at : comment;
    }
    return comment;
}

static bool is_square(const char *at)
{
    return at[0] >= 'a' && at[0] <= 'h' && at[1] >= '1' && at[1] <= '8';
}

/* It names a square, or is castling or a null move. */
static bool looks_like_a_move(gn_text word)
{
    for (const char *at = word.at; at + 1 < word.end; at++) {
        bool is_castling =
            at + 2 < word.end && at[1] == '-' && at[0] == at[2] && gn_is_one_of(at[0], "O0o");
        if (is_square(at) || is_castling) {
            return true;
        }
    }
    return gn_size(word) >= 2 && word.end[-1] == '-' && word.end[-2] == '-' &&
           (gn_size(word) == 2 || word.end[-3] == '.');
}

/* Any language's letters for pieces will do, and so will a figurine at the start. */
static gn_text take_move(gn_text *word)
{
    gn_text rest = *word;
    if (gn_take_digits(&rest) >= 0 && gn_peek(rest) == '.') {
        while (gn_take(&rest, '.')) {
        }
        *word = rest;
    }
    gn_text move = *word;
    while (gn_peek(*word) >= 0x80) {
        word->at++;
    }
    for (int c = gn_peek(*word); gn_is_letter(c) || gn_is_digit(c) || gn_is_one_of(c, "-=:");
         c = gn_peek(*word)) {
        word->at++;
    }
    return (gn_text){move.at, word->at};
}

/* A move is known to be no mate only if all of its word is understood. */
static gn_mate mark_of(gn_text word)
{
    while (gn_take_one_of(&word, "['\"")) { /* as in a list that was saved as text */
    }
    gn_text move = take_move(&word);
    bool fits_uci =
        gn_size(move) == 4 || (gn_size(move) == 5 && gn_is_one_of(move.at[4], "qrbnQRBN"));
    if (!looks_like_a_move(move)) {
        return GN_MATE_UNTOLD;
    }
    gn_take_prefix(&word, ".p."); /* the e of e.p. went with the move */
    if (gn_take(&word, '#')) {
        return GN_MATE;
    }
    bool is_check = gn_take(&word, '+');
    while (gn_take_one_of(&word, "!?$0123456789'\"]")) {
    }
    bool is_uci = fits_uci && !is_check && is_square(move.at) && is_square(move.at + 2);
    return is_uci || gn_size(word) > 0 ? GN_MATE_UNTOLD : GN_NO_MATE;
}

static bool ends_word(char c)
{
    return (unsigned char)c <= ' ' || c == '(' || c == ')' || c == '{' || c == '}' || c == ',';
}

static gn_text take_last_word(gn_text *text)
{
    gn_text word = *text;
    while (text->end > text->at && !ends_word(text->end[-1])) {
        text->end--;
    }
    return (gn_text){text->end, word.end};
}

static bool take_comment(gn_text *text)
{
    while (text->end > text->at) {
        if (*--text->end == '{') {
            return true;
        }
    }
    return false;
}

static bool is_result(gn_text word)
{
    return *word.at == '*' || (gn_size(word) >= 3 && gn_is_one_of(*word.at, "01\xC2") &&
                               memchr(word.at, '-', gn_size(word)));
}

int gn_read_last_move(gn_text movetext)
{
    gn_text text = {movetext.at, before_line_comment(movetext)};
    int64_t depth = 0; /* in variations */
    bool has_stray_word = false;
    bool has_loose_mark = false;
    while (text.end > text.at) {
        char c = text.end[-1];
        if (ends_word(c)) {
            text.end--;
            depth += (c == ')') - (c == '(');
            if (depth < 0 || c == '{' || (c == '}' && !take_comment(&text))) {
                return GN_INVALID_MOVES;
            }
            text.end = c == '\n' || c == '\r' ? before_line_comment(text) : text.end;
            continue;
        }
        gn_text word = take_last_word(&text);
        if (depth > 0) {
            continue;
        }
        if (c == ']' && gn_size(word) > 1 && word.end[-2] == '"') {
            break; /* a tag, so the game has no moves */
        }
        if (looks_like_a_move(word)) {
            return (int)(has_loose_mark ? GN_MATE : mark_of(word));
        }
        has_loose_mark |= gn_size(word) == 1 && c == '#';
        has_stray_word |= !is_result(word) && c != '.';
    }
    return depth > 0 || has_stray_word ? GN_INVALID_MOVES : GN_MATE_UNTOLD;
}
