#include "lexer.h"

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
           c == ')' || c == '[' || c == ';' || c == '$' || c == '*';
}

static bool at_word_end(gn_text text)
{
    gn_text rest;
    return ends_word(next_character(text, &rest));
}

/* Comments and escaped lines */

static gn_text take_line(gn_text *text)
{
    const char *start = text->at;
    while (text->at < text->end && *text->at != '\n' && *text->at != '\r') {
        text->at++;
    }
    return (gn_text){start, text->at};
}

static bool at_escaped_line(const gn_lexer *lexer)
{
    const char *at = lexer->text.at;
    return *at == '%' && (at == lexer->start || at[-1] == '\n' || at[-1] == '\r');
}

static bool starts_line_of_tags(gn_text line)
{
    while (gn_take_one_of(&line, " \t") || gn_take_prefix(&line, "\xEF\xBB\xBF")) {
    }
    return gn_starts_with_tag(line);
}

/* A tag that was joined to the end of a cut comment starts no line, but it ends one. */
static bool ends_line_of_tags(gn_text rest)
{
    return gn_take_prefix(&rest, "\"]") && gn_take_one_of(&rest, "\r\n");
}

const char *gn_next_game_without_tags(gn_text text)
{
    text.end = text.at + GN_MIN(gn_size(text), GN_GAME_SEAM_MAX);
    if (!gn_take_one_of(&text, " \n") || gn_take_whole_result(&text) < 0) {
        return NULL;
    }
    int newlines = 0;
    while (text.at < text.end && (unsigned char)*text.at <= ' ') {
        newlines += *text.at++ == '\n';
    }
    bool starts_game = gn_size(text) > 2 && gn_starts_with(text, "1.") && text.at[2] != '.';
    return newlines >= 2 && starts_game ? text.at : NULL;
}

/* Finds the } of a comment that has a { inside. Returns false if the comment is never closed, and
 * then stops as soon as that is known. */
static bool find_end_of_odd_comment(gn_text *text)
{
    bool has_brace = false;
    bool has_game = false;
    for (; text->at < text->end && *text->at != '}' && !(has_brace && has_game); text->at++) {
        has_brace |= *text->at == '{';
        has_game = has_game || ends_line_of_tags(*text) || gn_next_game_without_tags(*text) ||
                   (*text->at == '\n' && starts_line_of_tags((gn_text){text->at + 1, text->end}));
    }
    return text->at < text->end && !(has_brace && has_game);
}

gn_token gn_take_comment(gn_text *text)
{
    const char *start = text->at++;
    if (*start != '{') {
        return (gn_token){GN_TOKEN_COMMENT, take_line(text)};
    }
    /* No search goes past the next {, so a file of unclosed comments is not searched for each. */
    const char *next = memchr(text->at, '{', gn_size(*text));
    const char *close = memchr(text->at, '}', (size_t)((next ? next : text->end) - text->at));
    if (close) {
        text->at = close;
    } else if (!next || !find_end_of_odd_comment(text)) {
        text->at = next ? text->at : text->end;
        return (gn_token){GN_TOKEN_UNMATCHED, {start, text->at}};
    }
    return (gn_token){GN_TOKEN_COMMENT, {start + 1, text->at++}};
}

/* Tags and results */

static bool take_tag(gn_lexer *lexer)
{
    gn_text rest = lexer->text;
    gn_tag tag;
    unsigned found = gn_take_tag(&rest, &tag);
    lexer->met_end |= (found & GN_MET_END) != 0;
    bool is_tag = found & GN_IS_TAG && (!(found & GN_IS_UNQUOTED) || lexer->expects_tags ||
                                        gn_is_word_in_any_case(tag.name, "Event"));
    lexer->text = is_tag ? rest : lexer->text;
    return is_tag;
}

int gn_take_whole_result(gn_text *text)
{
    gn_text rest = *text;
    int result = gn_take_result(&rest);
    int next = gn_peek(rest);
    bool is_whole = result == GN_NO_RESULT
                        ? !gn_is_letter(next) && !gn_is_digit(next) && next != '-' && next != '/'
                        : result >= 0 && at_word_end(rest);
    *text = is_whole ? rest : *text;
    return is_whole ? result : -1;
}

/* Takes the game's own Result, if only comments follow it. */
static bool take_own_result(gn_lexer *lexer)
{
    size_t size = gn_size(lexer->result);
    if (size == 0 || size > gn_size(lexer->text) || gn_is_letter(*lexer->text.at) ||
        memcmp(lexer->text.at, lexer->result.at, size) != 0) {
        return false;
    }
    gn_lexer rest = *lexer;
    rest.text.at += size;
    if (!at_word_end(rest.text) || gn_skip_comments(&rest).type != GN_TOKEN_END) {
        return false;
    }
    lexer->text.at += size;
    return true;
}

/* Move numbers, annotations and words */

/* Skips the digits of a number such as 12. or W12., or of a bare 12 before its move. */
static bool skip_move_number(gn_lexer *lexer)
{
    gn_text *text = &lexer->text;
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
    lexer->last_number = is_number ? number : lexer->last_number;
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

static bool follows_move_number(const gn_lexer *lexer, gn_text word)
{
    const char *at = word.at;
    while (at > lexer->start && word.at - at < 8 && (at[-1] == ' ' || at[-1] == '\n')) {
        at--;
    }
    return at == lexer->start ||
           (at - lexer->start >= 2 && at[-1] == '.' && (gn_is_digit(at[-2]) || at[-2] == '.'));
}

/* A sign in front of a pawn's move may be what is left of a figurine, as in "1. ?f3". Skipping it
 * would change the move. */
static bool is_lost_piece(const gn_lexer *lexer, gn_text signs)
{
    bool is_attached =
        signs.at > lexer->start && (gn_is_letter(signs.at[-1]) || gn_is_digit(signs.at[-1]));
    return (!is_attached && gn_is_one_of(gn_peek(lexer->text), "abcdefghx")) ||
           (*signs.at == '?' && follows_move_number(lexer, signs));
}

/* En passant, a novelty, and the place for a diagram. These come after a move. In "1. N f3", the N
 * is a piece. */
static bool is_annotation_word(const gn_lexer *lexer, gn_text word)
{
    return (gn_is_word(word, "e.p") || gn_is_word(word, "ep") || gn_is_word(word, "N") ||
            gn_is_word(word, "TN") || gn_is_word(word, "D")) &&
           !follows_move_number(lexer, word);
}

/* Tokens */

/* Skips separators and escaped lines. Returns the next character, or a space at the end. */
static GN_ALWAYS_INLINE uint32_t skip_to_token(gn_lexer *lexer)
{
    gn_text *text = &lexer->text;
    while (text->at < text->end) {
        gn_text rest;
        uint32_t c = next_character(*text, &rest);
        if (at_escaped_line(lexer)) {
            take_line(&rest);
        } else if (!is_separator(c)) {
            return c;
        }
        *text = rest;
    }
    return ' ';
}

enum {
    NO_TOKEN = -1
};

/* Takes a move number, a word or an annotation. Returns its type, or NO_TOKEN. */
static int take_number_or_word(gn_lexer *lexer)
{
    const char *start = lexer->text.at;
    if (skip_move_number(lexer)) {
        bool is_one = lexer->last_number == 1 && *start != '0' && *start != 'B' &&
                      !gn_starts_with(lexer->text, "..");
        gn_take(&lexer->text, '.');
        return is_one ? GN_TOKEN_NUMBER_ONE : NO_TOKEN;
    }
    gn_text word = take_word(&lexer->text);
    if (!is_annotation_word(lexer, word)) {
        return GN_TOKEN_WORD;
    }
    return *start == 'N' ? GN_TOKEN_NOVELTY : NO_TOKEN;
}

/* Takes what starts with the character `c`, which is no comment. Returns its type, or NO_TOKEN. */
static int take_token(gn_lexer *lexer, uint32_t c)
{
    gn_text *text = &lexer->text;
    gn_text rest = *text;
    if (take_own_result(lexer)) {
        return GN_TOKEN_RESULT;
    }
    if (c == '(' || c == ')' || c == '}') {
        text->at++;
        return c == '(' ? GN_TOKEN_OPEN : c == ')' ? GN_TOKEN_CLOSE : GN_TOKEN_UNMATCHED;
    }
    if (c == '.' || c == ELLIPSIS) {
        next_character(rest, text);
        return NO_TOKEN;
    }
    if (c == '$' && gn_take(&rest, '$') && gn_take_digits(&rest) >= 0) {
        *text = rest;
        return NO_TOKEN;
    }
    if (is_annotation_sign(c) || is_joining_sign(c)) {
        bool is_annotation =
            take_signs(text) && !is_lost_piece(lexer, (gn_text){rest.at, text->at});
        return is_annotation ? NO_TOKEN : GN_TOKEN_WORD;
    }
    if (c == '[' && take_tag(lexer)) {
        return GN_TOKEN_TAG;
    }
    if ((c == '*' || c == '0' || c == '1' || c == ONE_HALF) && gn_take_whole_result(text) >= 0) {
        return GN_TOKEN_RESULT;
    }
    return take_number_or_word(lexer);
}

gn_token gn_lex(gn_lexer *lexer)
{
    for (uint32_t c; (c = skip_to_token(lexer)) != ' ';) {
        if (c == '{' || c == ';') {
            return gn_take_comment(&lexer->text);
        }
        const char *start = lexer->text.at;
        int type = take_token(lexer, c);
        if (type != NO_TOKEN) {
            return (gn_token){(gn_token_type)type, {start, lexer->text.at}};
        }
    }
    return (gn_token){GN_TOKEN_END, lexer->text};
}

gn_token gn_skip_comments(gn_lexer *lexer)
{
    for (uint32_t c; (c = skip_to_token(lexer)) != ' ';) {
        gn_token token = c == '{' || c == ';' ? gn_take_comment(&lexer->text)
                                              : (gn_token){GN_TOKEN_WORD, take_word(&lexer->text)};
        if (token.type != GN_TOKEN_COMMENT) {
            return token;
        }
    }
    return (gn_token){GN_TOKEN_END, lexer->text};
}
