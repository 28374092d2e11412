#include "typed_move.h"

#include "hidden_moves.h"
#include "san_writer.h"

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

/* Whether a word starts as b1d2 does. Its b is a file, or else a bishop whose rank follows. */
static bool starts_with_b_and_rank(gn_text word)
{
    return gn_size(word) > 1 && (word.at[0] == 'b' || word.at[0] == 'B') && gn_is_digit(word.at[1]);
}

/* Whether SAN names the piece by its rank, because another on its file could make the move. */
static bool is_named_by_rank(gn_chess_position position, gn_move move)
{
    char san[GN_SAN_MAX];
    gn_write_san_and_play(&position, move, san);
    return gn_is_digit(san[1]);
}

/* Adds the move that a b means as a file to those that it means as a bishop, of which at most four
 * fit. */
static gn_move_status add_reading(gn_fitting_moves *found, gn_move move)
{
    bool is_new = true;
    for (int i = 0; i < found->count; i++) {
        is_new &= found->moves[i].from != move.from;
    }
    if (is_new) {
        found->moves[found->count++] = move;
    }
    return found->count == 1 ? GN_MOVE_FOUND : GN_MOVE_AMBIGUOUS;
}

/* The word is in lower case. Its first letter may also be a piece's, and a b may be either. */
static gn_move_status read_in_any_case(const gn_chess_position *position, char *word, size_t size,
                                       gn_fitting_moves *found)
{
    gn_text text = gn_text_of(word, size);
    gn_move_status status = read_word(position, text, found);
    if (!gn_is_one_of(word[0], "pnbrqk")) {
        return status;
    }
    word[0] = (char)(word[0] - 'a' + 'A');
    gn_fitting_moves of_piece;
    gn_move_status second = read_word(position, text, &of_piece);
    if (starts_with_b_and_rank(text) &&
        !(second == GN_MOVE_FOUND && is_named_by_rank(*position, of_piece.moves[0]))) {
        return status;
    }
    if (!has_moves(second)) {
        return has_moves(status) ? status : GN_MAX(status, second);
    }
    gn_move of_file = has_moves(status) ? found->moves[0] : of_piece.moves[0];
    *found = of_piece;
    return add_reading(found, of_file);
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
    size_t size = gn_size(text);
    if (size > TYPED_MAX) {
        return GN_MOVE_NOT_ALONE;
    }
    char lower[TYPED_MAX];
    char as_in_san[TYPED_MAX]; /* in which a comment can be told from further moves */
    for (size_t i = 0; i < size; i++) {
        lower[i] = (char)(gn_is_letter(text.at[i]) ? text.at[i] | ('a' - 'A') : text.at[i]);
        as_in_san[i] = (char)(gn_is_one_of(lower[i], "nrqko") ? lower[i] - 'a' + 'A' : lower[i]);
    }
    if (gn_find_commented_list(gn_text_of(as_in_san, size), NULL).at) {
        return GN_MOVE_NOT_ALONE;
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
    if (count == 2) {
        return read_word(position, gn_text_of(word, size), found);
    }
    return size > 0 ? read_in_any_case(position, word, size, found) : GN_MOVE_UNREADABLE;
}

static GN_NEVER_INLINE gn_move_status read_any_text(const gn_chess_position *position, gn_text text,
                                                    gn_fitting_moves *found)
{
    gn_text words[WORDS_MAX];
    gn_move_status status =
        take_words(text, words) == 1 ? read_word(position, words[0], found) : GN_MOVE_NOT_ALONE;
    /* A phone turns b1d2 into B1d2, which could also be a bishop's move with a needless rank. */
    gn_fitting_moves of_squares;
    if (status == GN_MOVE_FOUND && starts_with_b_and_rank(words[0]) &&
        !is_named_by_rank(*position, found->moves[0]) &&
        read_as_in_a_chat(position, words[0], &of_squares) == GN_MOVE_FOUND) {
        return add_reading(found, of_squares.moves[0]);
    }
    if (has_moves(status)) {
        return status;
    }
    gn_move_status second = read_as_in_a_chat(position, gn_trim(text), found);
    return has_moves(second) ? second : GN_MAX(status, second);
}

gn_move_status gn_find_typed_move(const gn_chess_position *position, gn_text text,
                                  gn_fitting_moves *found)
{
    /* Nearly every text is a bare move with at most one mark, which needs no lexer. */
    gn_text word = text;
    if (GN_LIKELY(gn_size(word) >= 2 && gn_is_letter(*word.at) && !is_lower_case_bishop(word) &&
                  !(*word.at == 'B' && gn_is_digit(word.at[1])))) {
        word.end -= word.end[-1] == '+' || word.end[-1] == '#';
        found->count = 1;
        if (GN_LIKELY(gn_find_move(position, word, found->moves) == GN_MOVE_FOUND &&
                      found->moves[0].type != GN_NULL_MOVE)) {
            return GN_MOVE_FOUND;
        }
    }
    return read_any_text(position, text, found);
}
