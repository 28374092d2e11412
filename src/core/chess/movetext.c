#include "movetext.h"

/* Characters */

enum {
    ELLIPSIS = 0x2026,
    ONE_HALF = 0xBD,
};

static uint32_t next_character(gn_text text, gn_text *rest)
{
    *rest = text;
    if (text.at == text.end) {
        return ' ';
    }
    return (unsigned char)*text.at < 0x80 ? (unsigned char)*rest->at++ : gn_take_character(rest);
}

/* Commas and quotes separate the moves of a list. */
static bool is_separator(uint32_t c)
{
    return c <= ' ' || c == ',' || c == '\'' || c == '"' || (c >= 0x80 && gn_is_space(c));
}

/* The characters of annotations such as !?, +/- and ⩲, other than dashes, = and /. Beyond ASCII,
 * they are the signs of Chess Informant, which lie among Unicode's arrows, operators and shapes. */
static bool is_annotation_sign(uint32_t c)
{
    if (c < 0x80) {
        return c == '+' || c == '#' || c == '!' || c == '?' || c == '~';
    }
    bool is_double_mark = c == 0x203C || (c >= 0x2047 && c <= 0x2049);
    bool is_dagger = c == 0x2020 || c == 0x2021; /* for check and mate */
    return !gn_is_dash(c) && (c == 0xB1 || c == 0x394 || is_double_mark || is_dagger ||
                              (c >= 0x2190 && c <= 0x23FF) || (c >= 0x25A0 && c <= 0x25FF) ||
                              (c >= 0x27C0 && c <= 0x27FF) || (c >= 0x2A00 && c <= 0x2BFF));
}

/* These may be in a move, as in e2-e4 and e8=Q, and in an annotation too. */
static bool is_joining_sign(uint32_t c)
{
    return c == '-' || c == '=' || c == '/' || (c >= 0x80 && gn_is_dash(c));
}

static bool ends_word(uint32_t c)
{
    return is_separator(c) || is_annotation_sign(c) || c == '{' || c == '}' || c == '(' ||
           c == ')' || c == ';' || c == '$' || c == '*';
}

static bool at_word_end(gn_text text)
{
    gn_text rest;
    return ends_word(next_character(text, &rest));
}

/* Comments, escaped lines and variations */

static gn_text take_line(gn_text *text)
{
    const char *start = text->at;
    while (text->at < text->end && *text->at != '\n' && *text->at != '\r') {
        text->at++;
    }
    return (gn_text){start, text->at};
}

static bool at_escaped_line(const gn_scanner *scanner)
{
    const char *at = scanner->text.at;
    return *at == '%' && (at == scanner->start || at[-1] == '\n' || at[-1] == '\r');
}

gn_token gn_take_comment(gn_text *text)
{
    const char *start = text->at++;
    if (*start == ';') {
        return (gn_token){GN_TOKEN_COMMENT, take_line(text)};
    }
    const char *close = memchr(text->at, '}', gn_size(*text));
    text->at = close ? close + 1 : text->end;
    return close ? (gn_token){GN_TOKEN_COMMENT, {start + 1, close}}
                 : (gn_token){GN_TOKEN_UNMATCHED, {start, text->end}};
}

/* The text starts with (. Returns false if it ends before that is closed. */
static bool skip_variation(gn_scanner *scanner)
{
    gn_text *text = &scanner->text;
    size_t depth = 0;
    while (text->at < text->end) {
        char c = *text->at;
        if (c == '{' || c == ';') {
            gn_take_comment(text);
        } else if (at_escaped_line(scanner)) {
            text->at++;
            take_line(text);
        } else {
            text->at++;
            depth += (size_t)(c == '(') - (size_t)(c == ')');
            if (depth == 0) {
                return true;
            }
        }
    }
    return false;
}

/* Tags and results */

static void skip_blanks(gn_text *text)
{
    while (text->at < text->end && (*text->at == ' ' || *text->at == '\t')) {
        text->at++;
    }
}

/* Whether a quote is followed by the ] of its tag. If so, `text` moves past that. */
static bool take_tag_end(gn_text *text, const char *quote)
{
    gn_text rest = {quote + 1, text->end};
    skip_blanks(&rest);
    bool is_end = gn_take(&rest, ']');
    text->at = is_end ? rest.at : text->at;
    return is_end;
}

/* Passes over the bytes of a value, eight at a time, up to any that may be a quote, a backslash or
 * the end of the line. The subtractions wrap round at such a byte, which sets its top bit. */
static const char *skip_plain_bytes(const char *at, const char *end)
{
    const uint64_t ones = 0x0101010101010101U;
    for (; end - at >= 8; at += 8) {
        uint64_t word = gn_load_little_endian(at);
        uint64_t stops = ((word ^ '"' * ones) - ones) | ((word ^ '\\' * ones) - ones) |
                         (word - ('\r' + 1) * ones);
        stops &= 0x80 * ones;
        if (stops) {
            return at + gn_lowest_bit(stops) / 8;
        }
    }
    return at;
}

bool gn_take_tag(gn_text *text, gn_text *name, gn_text *value)
{
    gn_text rest = *text;
    if (!gn_take(&rest, '[')) {
        return false;
    }
    skip_blanks(&rest);
    name->at = rest.at;
    for (int c; gn_is_letter(c = gn_peek(rest)) || (c > ' ' && !gn_is_one_of(c, "\"[]\\"));) {
        rest.at++;
    }
    name->end = rest.at;
    skip_blanks(&rest);
    if (name->at == name->end || !gn_take(&rest, '"')) {
        return false;
    }
    /* Many programs escape nothing. So a quote within a value is kept, and if no other quote ends
     * the tag, one after a backslash does. Every tag has a quote, so the limit on those keeps a
     * line of broken tags from being searched once for each. */
    const char *escaped_end = NULL;
    int quotes_left = 32;
    for (const char *at = skip_plain_bytes(rest.at, rest.end);
         at < rest.end && *at != '\n' && *at != '\r' && quotes_left > 0; at++) {
        if (*at == '\\' && at + 1 < rest.end && (at[1] == '"' || at[1] == '\\')) {
            at++;
            escaped_end =
                *at == '"' && take_tag_end(&(gn_text){at, rest.end}, at) ? at : escaped_end;
        } else if (*at == '"' && take_tag_end(text, at)) {
            *value = (gn_text){rest.at, at};
            return true;
        } else {
            quotes_left -= *at == '"';
        }
    }
    *value = (gn_text){rest.at, escaped_end ? escaped_end : rest.at};
    return escaped_end && take_tag_end(text, escaped_end);
}

/* One player's score in half points, or -1. */
static int take_score(gn_text *text)
{
    if (gn_take_prefix(text, "1/2") || gn_take_prefix(text, "½") || gn_take_prefix(text, "0.5")) {
        return 1;
    }
    return gn_take(text, '1') ? 2 : gn_take(text, '0') - 1;
}

int gn_take_result(gn_text *text)
{
    static const int by_scores[3][3] = {
        {-1, GN_NOBODY_WON, GN_SECOND_WON}, {GN_NOBODY_WON, GN_DRAWN, -1}, {GN_FIRST_WON, -1, -1}};
    if (gn_take(text, '*')) {
        return GN_NO_RESULT;
    }
    gn_text rest = *text;
    int first = take_score(&rest);
    if (first < 0) {
        return -1;
    }
    gn_text after_sign;
    uint32_t sign = next_character(rest, &after_sign);
    int second = first == 1 && *text->at != '0' ? 1 : -1;
    if (sign == ':' || gn_is_dash(sign)) {
        rest = after_sign;
        second = take_score(&rest);
    }
    int result = second < 0 ? -1 : by_scores[first][second];
    *text = result < 0 ? *text : rest;
    return result;
}

/* Takes the game's own Result, if only comments follow it. */
static bool take_own_result(gn_scanner *scanner)
{
    size_t size = gn_size(scanner->result);
    if (size == 0 || size > gn_size(scanner->text) || gn_is_letter(*scanner->text.at) ||
        memcmp(scanner->text.at, scanner->result.at, size) != 0) {
        return false;
    }
    gn_scanner rest = *scanner;
    rest.text.at += size;
    if (!at_word_end(rest.text) || gn_skip_comments(&rest).type != GN_TOKEN_END) {
        return false;
    }
    scanner->text.at += size;
    return true;
}

/* Move numbers, annotations and words */

/* Skips the digits of a number such as 12. or W12., or of a bare 12 before its move. */
static bool skip_move_number(gn_scanner *scanner)
{
    gn_text *text = &scanner->text;
    gn_text rest = *text;
    bool has_side = gn_take_one_of(&rest, "WB");
    int number = gn_take_digits(&rest);
    gn_text next;
    uint32_t c = next_character(rest, &next);
    bool is_number = number >= 0 && (c == '.' || c == ELLIPSIS);
    if (number > 0 && number < 1000 && !has_side && is_separator(c)) {
        /* Four digits, or one number after another, may be moves in a notation of numbers. */
        while (next.at < next.end && is_separator((unsigned char)*next.at)) {
            next.at++;
        }
        is_number = next.at < next.end && (*next.at == '0' || !gn_is_digit(*next.at));
    }
    *text = is_number ? rest : *text;
    scanner->last_number = is_number ? number : scanner->last_number;
    return is_number;
}

/* Takes a run of signs, and returns whether it is an annotation. The others are words: dashes
 * alone, such as the null move, and anything else that starts as a null move does. */
static bool take_signs(gn_text *text)
{
    const char *start = text->at;
    int signs = 0;
    int dashes = 0; /* at its start */
    gn_text rest;
    for (uint32_t c; is_annotation_sign(c = next_character(*text, &rest)) || is_joining_sign(c);) {
        if (dashes == 2 && signs == 2 && (c == '!' || c == '?')) {
            break;
        }
        dashes += dashes == signs && gn_is_dash(c);
        signs++;
        *text = rest;
    }
    text->at += text->at == start; /* another thread has written into the text */
    return dashes < GN_MIN(signs, 2);
}

/* A word never ends with a sign or a full stop. Those are left for the next token. */
static gn_text take_word(gn_text *text)
{
    gn_text rest;
    next_character(*text, &rest);
    gn_text word = {text->at, rest.at};
    for (uint32_t c; !ends_word(c = next_character(rest, &rest));) {
        word.end = is_joining_sign(c) || c == '.' ? word.end : rest.at;
    }
    text->at = word.end;
    return word;
}

static bool follows_move_number(const gn_scanner *scanner, gn_text word)
{
    const char *at = word.at;
    while (at > scanner->start && word.at - at < 8 && (at[-1] == ' ' || at[-1] == '\n')) {
        at--;
    }
    return at == scanner->start ||
           (at - scanner->start >= 2 && at[-1] == '.' && (gn_is_digit(at[-2]) || at[-2] == '.'));
}

/* En passant, a novelty, and the place for a diagram. These come after a move. In "1. N f3", the N
 * is a piece, and skipping it would turn the move into a pawn's. */
static bool is_annotation_word(const gn_scanner *scanner, gn_text word)
{
    return (gn_is_word(word, "e.p") || gn_is_word(word, "ep") || gn_is_word(word, "N") ||
            gn_is_word(word, "TN") || gn_is_word(word, "D")) &&
           !follows_move_number(scanner, word);
}

/* Tokens */

gn_scanner gn_start_scanner(gn_text text)
{
    gn_text trimmed = gn_trim(text);
    gn_text name;
    gn_text value;
    bool is_list = gn_size(trimmed) >= 2 && trimmed.at[0] == '[' && trimmed.end[-1] == ']' &&
                   !gn_take_tag(&(gn_text){trimmed.at, trimmed.end}, &name, &value);
    return (gn_scanner){.text = is_list ? (gn_text){trimmed.at + 1, trimmed.end - 1} : trimmed,
                        .start = trimmed.at};
}

/* Skips separators and escaped lines. Returns the next character, or a space at the end. */
static GN_ALWAYS_INLINE uint32_t skip_to_token(gn_scanner *scanner)
{
    gn_text *text = &scanner->text;
    while (text->at < text->end) {
        gn_text rest;
        uint32_t c = next_character(*text, &rest);
        if (at_escaped_line(scanner)) {
            take_line(&rest);
        } else if (!is_separator(c)) {
            return c;
        }
        *text = rest;
    }
    return ' ';
}

/* Takes what starts with the character `c`. Returns false if that is nothing to report. */
static bool take_token(gn_scanner *scanner, uint32_t c, gn_token *out)
{
    gn_text *text = &scanner->text;
    const char *start = text->at;
    gn_text rest = *text;
    gn_token_type type = GN_TOKEN_WORD;
    if (take_own_result(scanner)) {
        type = GN_TOKEN_RESULT;
    } else if (c == '(' || c == ')' || c == '}') {
        if (c == '(' && skip_variation(scanner)) {
            return false;
        }
        text->at = GN_MAX(text->at, start + 1);
        type = GN_TOKEN_UNMATCHED;
    } else if (c == '.' || c == ELLIPSIS) {
        next_character(rest, text);
        return false;
    } else if (c == '$' && gn_take(&rest, '$') && gn_take_digits(&rest) >= 0) {
        *text = rest;
        return false;
    } else if (is_annotation_sign(c) || is_joining_sign(c)) {
        scanner->last_hash = c == '#' ? start : scanner->last_hash;
        if (take_signs(text)) {
            return false;
        }
    } else if (c == '[' && gn_take_tag(text, &(gn_text){0}, &(gn_text){0})) {
        type = GN_TOKEN_TAG;
    } else if ((c == '*' || c == '0' || c == '1' || c == ONE_HALF) && gn_take_result(&rest) >= 0 &&
               (c == '*' || at_word_end(rest) || *rest.at == '[')) {
        *text = rest;
        type = GN_TOKEN_RESULT;
    } else if (skip_move_number(scanner) || is_annotation_word(scanner, take_word(text))) {
        return false;
    }
    *out = (gn_token){type, {start, text->at}};
    return true;
}

gn_token gn_scan_token(gn_scanner *scanner)
{
    for (uint32_t c; (c = skip_to_token(scanner)) != ' ';) {
        if (c == '{' || c == ';') {
            return gn_take_comment(&scanner->text);
        }
        gn_token token;
        if (take_token(scanner, c, &token)) {
            return token;
        }
    }
    return (gn_token){GN_TOKEN_END, scanner->text};
}

gn_token gn_skip_comments(gn_scanner *scanner)
{
    for (uint32_t c; (c = skip_to_token(scanner)) != ' ';) {
        gn_token token = c == '{' || c == ';'
                             ? gn_take_comment(&scanner->text)
                             : (gn_token){GN_TOKEN_WORD, take_word(&scanner->text)};
        if (token.type != GN_TOKEN_COMMENT) {
            return token;
        }
    }
    return (gn_token){GN_TOKEN_END, scanner->text};
}
