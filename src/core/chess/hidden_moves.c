#include "hidden_moves.h"

#include "notation.h"

/* Returns 1 if the text is one move, 0 if it is blank or a result, and -1 for anything else. */
static int count_move(gn_text item)
{
    gn_lexer lexer = gn_start_lexer(item, NULL);
    gn_token token = gn_lex(&lexer);
    bool is_move = token.type == GN_TOKEN_WORD && gn_is_written_move(token.text);
    token = is_move ? gn_lex(&lexer) : token;
    token = token.type == GN_TOKEN_RESULT ? gn_lex(&lexer) : token;
    return token.type == GN_TOKEN_END ? is_move : -1;
}

/* Returns 0 if the comment has anything but such a list. */
static size_t count_listed_moves(gn_text comment)
{
    size_t count = 0;
    while (comment.at < comment.end) {
        gn_text item = {comment.at, comment.at};
        while (item.end < comment.end && *item.end != ',' && *item.end != ';') {
            item.end++;
        }
        int found = count_move(item);
        if (found < 0) {
            return 0;
        }
        count += (size_t)found;
        comment.at = item.end + (item.end < comment.end);
    }
    return count;
}

gn_text gn_find_commented_list(gn_text movetext, const gn_lexer_kernel *kernel)
{
    const gn_text none = {0};
    size_t size = gn_size(movetext);
    if (size == 0 || (!memchr(movetext.at, '{', size) && !memchr(movetext.at, ';', size))) {
        return none;
    }
    gn_main_line line;
    gn_start_main_line(&line, movetext, kernel);
    gn_text list = none;
    gn_text single = none; /* one move in braces is a list only if the game has no other */
    bool has_moves = false;
    for (gn_token token; (token = gn_lex_main_line(&line)).type != GN_TOKEN_END;) {
        if (line.lexer.last_number) {
            return none;
        }
        has_moves |= token.type == GN_TOKEN_WORD;
        size_t count =
            token.type == GN_TOKEN_COMMENT && !list.at ? count_listed_moves(token.text) : 0;
        if (count > 0) {
            gn_text whole = {token.text.at - 1, line.lexer.text.at};
            *(count > 1 || *whole.at == ';' ? &list : &single) = whole;
        }
    }
    return list.at || has_moves ? list : single;
}
