#include "last_move.h"

#include "core/base/reason.h"

enum {
    USUAL_MOVE_SIZE = 10, /* with the spaces around it, as in " Qxf7# " */
    USUAL_RESULT_SIZE = 7,
    USUAL_COMMENT_SIZE = 44, /* with the result, as in "{ [%eval 0.17] [%clk 0:01:07] } 1-0" */
    LINE_MAX_SIZE =
        255, /* PGN's limit, and so how far back the start of a line's comment is sought */
    UNCLOSED_MAX = 16, /* brackets, each of which costs a scan of the rest of the text */
};

/* One move */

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
    return gn_is_word(word, "--") || gn_is_word(word, "Z0");
}

/* Any language's letters for pieces will do, and so will a figurine at the start, and a drop. */
static gn_text take_move(gn_text *text)
{
    const char *start = text->at;
    while (gn_peek(*text) >= 0x80) {
        text->at++;
    }
    for (int c; gn_is_letter(c = gn_peek(*text)) || gn_is_digit(c) || gn_is_one_of(c, "-=:@");) {
        text->at++;
    }
    return (gn_text){start, text->at};
}

/* Whether a byte, or -1 for none, sets a move and its marks apart from other text. */
static bool is_boundary(int c)
{
    return c <= ' ' || gn_is_one_of(c, "(){},;");
}

/* The text starts with the move. That is known to be no mate only if all that is attached to it is
 * understood. */
static gn_game_finish read_mark(gn_text text)
{
    while (gn_take(&text, '[')) { /* of a list that was cut short */
    }
    gn_text move = take_move(&text);
    if (!looks_like_a_move(move)) {
        return GN_UNTOLD;
    }
    gn_take_prefix(&text, ".p."); /* the e of e.p. went with the move */
    if (gn_take(&text, '#')) {
        return GN_MARKED_AS_MATE;
    }
    bool is_check = gn_take(&text, '+');
    while (!is_boundary(gn_peek(text)) && gn_take_one_of(&text, "!?$0123456789'\"]")) {
    }
    bool fits_uci =
        gn_size(move) == 4 || (gn_size(move) == 5 && gn_is_one_of(move.at[4], "qrbnQRBN"));
    bool is_uci = fits_uci && !is_check && is_square(move.at) && is_square(move.at + 2);
    return is_uci || !is_boundary(gn_peek(text)) ? GN_UNTOLD : GN_NOT_MARKED_AS_MATE;
}

/* Whether the scanner has passed a # that stands by itself after the move, as in "Qh7 #". */
static bool has_loose_mark(const gn_scanner *scanner, const char *move)
{
    const char *hash = scanner->last_hash;
    return hash && hash > move && (is_boundary((unsigned char)hash[-1]) || hash[-1] == '.') &&
           is_boundary(gn_peek((gn_text){hash + 1, scanner->text.end}));
}

/* The main line */

/* What was found from the last move on. */
typedef struct {
    const char *move; /* where it starts; NULL if there is none, or a fault or a tag follows it */
    gn_result result;
    bool has_other_text; /* a word that is no move, or a bracket without its partner */
} line_end;

/* An unusual score such as 1-1, or a word with a full stop, may stand in a game without moves. */
static bool is_remark(gn_text word, gn_text rest)
{
    bool is_score = gn_is_one_of(*word.at, "01\xC2") && memchr(word.at, '-', gn_size(word));
    return is_score || gn_peek(rest) == '.';
}

/* Whether the scanner has searched far ahead for a bracket's partner, and not found it. */
static bool is_unclosed(gn_token token)
{
    return token.type == GN_TOKEN_WORD
               ? *token.text.at == '['
               : token.type == GN_TOKEN_UNMATCHED && gn_size(token.text) > 1;
}

/* A later move makes up for any fault before it. So the scan may start inside a variation: the
 * bracket that closes it discards the moves that were found there. */
static line_end scan_to_end(gn_scanner *scanner)
{
    const line_end fault = {NULL, GN_NO_RESULT, true};
    line_end found = {NULL, GN_NO_RESULT, false};
    line_end before_comment = fault;
    int unclosed = 0;
    for (gn_token token; (token = gn_scan_token(scanner)).type != GN_TOKEN_END;) {
        if (is_unclosed(token) && ++unclosed > UNCLOSED_MAX) {
            return fault;
        }
        if (token.type == GN_TOKEN_WORD && looks_like_a_move(token.text)) {
            found = (line_end){token.text.at, GN_NO_RESULT, false};
        } else if (token.type == GN_TOKEN_WORD) {
            found.result = GN_NO_RESULT;
            found.has_other_text |= !is_remark(token.text, scanner->text);
        } else if (token.type == GN_TOKEN_RESULT) {
            int result = gn_take_result(&token.text);
            found.result = result < 0 ? GN_NO_RESULT : (gn_result)result;
        } else if (token.type == GN_TOKEN_TAG) {
            found = (line_end){NULL, GN_NO_RESULT, false};
        } else if (token.type == GN_TOKEN_COMMENT) {
            before_comment = token.text.at[-1] == '{' ? found : before_comment;
        } else {
            /* A spare } shows that the last comment held one, and that it only ends here. */
            found = *token.text.at == '}' ? before_comment : fault;
            scanner->text.at = token.text.at + 1;
        }
    }
    return found;
}

/* The tail of a long text */

static gn_text last_bytes(gn_text text, size_t size)
{
    return (gn_text){text.end - GN_MIN(gn_size(text), size), text.end};
}

static const char *find(gn_text text, char c)
{
    return memchr(text.at, c, gn_size(text));
}

static bool has_escaped_line(gn_text text, char line_break)
{
    while ((text.at = find(text, line_break))) {
        text.at++;
        if (gn_peek(text) == '%') {
            return true;
        }
    }
    return false;
}

/* Whether the last `size` bytes might start inside a tag, an escaped line or a comment after a ;.
 * Only a scan from the start can tell. */
static bool is_tail_doubtful(gn_text text, size_t size)
{
    gn_text lines = last_bytes(text, size + LINE_MAX_SIZE);
    return find(last_bytes(text, size), '"') || find(lines, ';') ||
           (lines.at == text.at && *text.at == '%') || has_escaped_line(lines, '\n') ||
           has_escaped_line(lines, '\r');
}

/* The first place in a tail that is neither in a word nor in a comment, or else its end. */
static const char *first_boundary(gn_text tail)
{
    const char *close = find(tail, '}');
    if (close && !find((gn_text){tail.at, close}, '{')) {
        return close + 1;
    }
    while (!is_boundary(gn_peek(tail))) {
        tail.at++;
    }
    return tail.at;
}

/* A guess at how many of the last bytes hold the last move. A wrong one only costs time. */
static size_t guess_tail_size(gn_text text)
{
    const char *open = find(last_bytes(text, USUAL_COMMENT_SIZE), '{');
    return USUAL_MOVE_SIZE + (open ? (size_t)(text.end - open) : USUAL_RESULT_SIZE);
}

/* Scans ever longer tails until one has the last move. Their sizes add up to less than 4/3 of the
 * text's, and usually the first is enough. */
static line_end scan_tails(gn_scanner *scanner)
{
    const gn_scanner whole = *scanner;
    gn_text text = whole.text;
    for (uint64_t size = guess_tail_size(text); size < gn_size(text); size *= 4) {
        scanner->text.at = first_boundary(last_bytes(text, (size_t)size));
        line_end found = scan_to_end(scanner);
        if (found.move && !is_tail_doubtful(text, (size_t)size)) {
            return found;
        }
        *scanner = whole;
        if (found.move) {
            break;
        }
    }
    return scan_to_end(scanner);
}

int gn_read_last_move(gn_text movetext, gn_text result, gn_moves_summary *out)
{
    gn_scanner scanner = gn_start_scanner(movetext);
    scanner.result = result;
    line_end found = scan_tails(&scanner);
    if (!found.move && found.has_other_text) {
        return GN_NO_LAST_MOVE;
    }
    *out = gn_summary_of(GN_UNTOLD, found.result);
    if (found.move) {
        out->finish = has_loose_mark(&scanner, found.move)
                          ? GN_MARKED_AS_MATE
                          : read_mark((gn_text){found.move, scanner.text.end});
    }
    return 0;
}
