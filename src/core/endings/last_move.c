#include "last_move.h"

#include "core/base/reason.h"

enum {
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
    gn_take(&text, '['); /* of a list that was cut short */
    gn_text move = take_move(&text);
    if (!looks_like_a_move(move)) {
        return GN_UNTOLD;
    }
    if (!gn_take_prefix(&text, ".p.")) { /* without a space, the e of e.p. went with the move */
        gn_take_prefix(&text, " e.p.");
    }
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

/* Returns who plays a move that directly follows its number, as GN_FIRST_WON or GN_SECOND_WON; or
 * else GN_NO_RESULT. */
static gn_result mover_by_number(const char *start, const char *move)
{
    gn_text before = gn_trim((gn_text){start, move ? move : start});
    if (gn_size(before) < 2 || before.end[-1] != '.') {
        return GN_NO_RESULT;
    }
    if (before.end[-2] == '.') {
        return GN_SECOND_WON;
    }
    for (before.end--; before.end > before.at && gn_is_digit(before.end[-1]);) {
        before.end--;
    }
    return before.end > before.at && before.end[-1] == 'B' ? GN_SECOND_WON : GN_FIRST_WON;
}

/* The main line */

/* What was found from the last move on. */
typedef struct {
    const char *move; /* where it starts; NULL if there is none, or a fault or a tag follows it */
    const char *move_before;
    gn_result result;
    bool has_other_text; /* a word that is no move, or a bracket without its partner */
} line_end;

/* An unusual score such as 1-1, or a word with a full stop, may stand in a game without moves. */
static bool is_remark(gn_text word, gn_text rest)
{
    bool is_score = gn_is_one_of(*word.at, "01\xC2") && memchr(word.at, '-', gn_size(word));
    return is_score || gn_peek(rest) == '.';
}

/* A later move makes up for any fault before it. So the text may start inside a variation: the
 * bracket that closes it discards the moves that were found there. */
static line_end read_to_end(gn_main_line *line, gn_token token)
{
    const line_end none = {.result = GN_NO_RESULT};
    const line_end fault = {.result = GN_NO_RESULT, .has_other_text = true};
    line_end found = none;
    for (int unclosed = 0; token.type != GN_TOKEN_END; token = gn_next_token(line)) {
        if (token.type == GN_TOKEN_WORD && looks_like_a_move(token.text)) {
            found = (line_end){token.text.at, found.move, GN_NO_RESULT, false};
        } else if (token.type == GN_TOKEN_WORD) {
            found.result = GN_NO_RESULT;
            found.has_other_text |= !is_remark(token.text, line->lexer.text);
        } else if (token.type == GN_TOKEN_RESULT) {
            int result = gn_take_result(&token.text);
            found.result = result < 0 ? GN_NO_RESULT : (gn_result)result;
        } else if (token.type == GN_TOKEN_TAG) {
            found = none;
        } else if (token.type == GN_TOKEN_UNMATCHED) {
            if (gn_size(token.text) > 1 && ++unclosed > UNCLOSED_MAX) {
                return fault;
            }
            found = fault;
            line->lexer.text.at = token.text.at + 1;
        }
    }
    return found;
}

int gn_read_last_move(gn_main_line *line, gn_token first, gn_moves_summary *out)
{
    line_end found = read_to_end(line, first);
    if (!found.move) {
        *out = gn_summary_of(GN_UNTOLD, found.result);
        return found.has_other_text ? GN_NO_LAST_MOVE : 0;
    }
    *out = gn_summary_of(read_mark((gn_text){found.move, line->lexer.text.end}), found.result);
    out->last_mover_won = mover_by_number(line->lexer.start, found.move);
    if (out->last_mover_won == GN_NO_RESULT &&
        mover_by_number(line->lexer.start, found.move_before) == GN_FIRST_WON) {
        out->last_mover_won = GN_SECOND_WON;
    }
    return 0;
}
