#include "typed_move.h"

#include "hidden_moves.h"

enum {
    TYPED_MAX = 64, /* bytes of a text that may be read in another letter case */
    WORDS_MAX = 2,
};

/* Returns how many words the main line has, or more than WORDS_MAX if it is not only words. */
static int take_words(gn_text text, gn_text words[WORDS_MAX])
{
    gn_main_line line;
    gn_start_main_line(&line, text, NULL);
    int count = gn_find_commented_list(text, NULL).at ? WORDS_MAX + 1 : 0;
    for (gn_token token;
         count <= WORDS_MAX && (token = gn_lex_main_line(&line)).type != GN_TOKEN_END;) {
        if (token.type == GN_TOKEN_WORD && count < WORDS_MAX) {
            words[count++] = token.text;
        } else if (!gn_is_aside(token)) {
            count = WORDS_MAX + 1;
        }
    }
    return count;
}

/* No pawn captures on its own file, so bb5 and bxb5 can only mean a bishop. */
static bool is_lower_case_bishop(gn_text word)
{
    return gn_starts_with(word, "bb") || gn_starts_with(word, "bxb");
}

static gn_move_status read_word(const gn_chess_position *position, gn_text word,
                                gn_fitting_moves *found)
{
    if (is_lower_case_bishop(word)) {
        return GN_MOVE_UNREADABLE;
    }
    gn_move_status status = gn_find_fitting_moves(position, word, found);
    return status == GN_MOVE_FOUND && found->moves[0].type == GN_NULL_MOVE ? GN_MOVE_NOT_ALONE
                                                                           : status;
}

static bool has_moves(gn_move_status status)
{
    return status == GN_MOVE_FOUND || status == GN_MOVE_AMBIGUOUS;
}

/* The word is in lower case. Its first letter may also be a piece's, and a b may be either, unless
 * a rank follows it. */
static gn_move_status read_in_any_case(const gn_chess_position *position, char *word, size_t size,
                                       gn_fitting_moves *found)
{
    gn_move_status status = read_word(position, gn_text_of(word, size), found);
    bool starts_with_square = word[0] == 'b' && size > 1 && gn_is_digit(word[1]);
    if (starts_with_square || !gn_is_one_of(word[0], "pnbrqk")) {
        return status;
    }
    word[0] = (char)(word[0] - 'a' + 'A');
    gn_fitting_moves of_piece;
    gn_move_status second = read_word(position, gn_text_of(word, size), &of_piece);
    if (!has_moves(second)) {
        return has_moves(status) ? status : GN_MAX(status, second);
    }
    /* Only bishops have a second reading, and at most four of them fit. */
    bool is_new = has_moves(status);
    gn_move first = is_new ? found->moves[0] : (gn_move){0};
    for (int i = 0; i < of_piece.count; i++) {
        is_new &= of_piece.moves[i].from != first.from;
    }
    *found = of_piece;
    if (is_new) {
        found->moves[found->count++] = first;
    }
    return found->count == 1 ? GN_MOVE_FOUND : GN_MOVE_AMBIGUOUS;
}

/* Whether a word is the square of one of the mover's pieces. Otherwise e4 e5 is two moves. */
static bool is_own_square(const gn_chess_position *position, gn_text word)
{
    gn_written_move written;
    return gn_size(word) == 2 && gn_read_short_move(word, &written) &&
           position->sides[position->turn] >> written.to & 1;
}

static gn_move_status read_as_in_a_chat(const gn_chess_position *position, gn_text text,
                                        gn_fitting_moves *found)
{
    char lower[TYPED_MAX];
    size_t size = gn_size(text);
    for (size_t i = 0; i < size; i++) {
        lower[i] = (char)(gn_is_letter(text.at[i]) ? text.at[i] | ('a' - 'A') : text.at[i]);
    }
    gn_text words[WORDS_MAX];
    int count = take_words(gn_text_of(lower, size), words);
    if (count != 1 && !(count == 2 && is_own_square(position, words[0]) &&
                        gn_is_blank((gn_text){words[0].end, words[1].at}) &&
                        gn_size(words[1]) >= 2 && gn_is_digit(words[1].at[1]))) {
        return GN_MOVE_NOT_ALONE;
    }
    char word[TYPED_MAX];
    size = 0;
    for (int i = 0; i < count; i++) {
        memcpy(word + size, words[i].at, gn_size(words[i]));
        size += gn_size(words[i]);
    }
    return size > 0 ? read_in_any_case(position, word, size, found) : GN_MOVE_UNREADABLE;
}

static GN_NEVER_INLINE gn_move_status read_any_text(const gn_chess_position *position, gn_text text,
                                                    gn_fitting_moves *found)
{
    gn_text words[WORDS_MAX];
    gn_move_status status =
        take_words(text, words) == 1 ? read_word(position, words[0], found) : GN_MOVE_NOT_ALONE;
    text = gn_trim(text);
    if (has_moves(status) || gn_size(text) > TYPED_MAX) {
        return status;
    }
    gn_move_status second = read_as_in_a_chat(position, text, found);
    return has_moves(second) ? second : GN_MAX(status, second);
}

gn_move_status gn_find_typed_move(const gn_chess_position *position, gn_text text,
                                  gn_fitting_moves *found)
{
    /* Nearly every text is a bare move with at most one mark, which needs no lexer. */
    gn_text word = text;
    if (GN_LIKELY(gn_size(word) >= 2 && gn_is_letter(*word.at) && !is_lower_case_bishop(word))) {
        word.end -= word.end[-1] == '+' || word.end[-1] == '#';
        found->count = 1;
        if (GN_LIKELY(gn_find_move(position, word, found->moves) == GN_MOVE_FOUND &&
                      found->moves[0].type != GN_NULL_MOVE)) {
            return GN_MOVE_FOUND;
        }
    }
    return read_any_text(position, text, found);
}
