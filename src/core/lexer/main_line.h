/* The tokens of one game's main line. Ordinary words and comments come from a kernel's index, and
 * the others from gn_lex. A variation is skipped by counting its brackets, however deep it is. */
#ifndef GN_MAIN_LINE_H
#define GN_MAIN_LINE_H

#include <assert.h>

#include "lexer.h"

typedef struct {
    gn_lexer lexer;
    bool wants_comments; /* if not, some are left out; set it only before gn_next_token is called */
    const char *first_variation; /* where one was first skipped, or NULL */

    gn_text indexed; /* the text that `index` describes */
    int next;        /* the first place of the index that is not taken */
    int usable; /* the places that gn_next_token may take, or 0 while the lexer is within a word */
    gn_index index;
} gn_main_line;

/* The text may also be a list of moves that was saved as text, such as ['e4', 'e5']. */
void gn_start_main_line(gn_main_line *line, gn_text text, const gn_lexer_kernel *kernel);

/* As gn_lex, without the index. A bracket with no partner is GN_TOKEN_UNMATCHED. */
gn_token gn_lex_main_line(gn_main_line *line);

/* The general case of gn_next_token. */
gn_token gn_find_token(gn_main_line *line);

/* The top bit of each of eight bytes that ends a plain word: one below '0' or above 'z', or a ?.
 * Only the lowest is sure to be right. */
static inline uint64_t gn_find_word_ends(uint64_t bytes)
{
    const uint64_t ones = 0x0101010101010101U;
    uint64_t below = bytes - '0' * ones; /* wraps round, which sets the top bit */
    uint64_t above = bytes + (0x7F - 'z') * ones;
    uint64_t question_marks = (bytes ^ '?' * ones) - ones;
    return (below | above | question_marks) & 0x80 * ones;
}

/* What each byte is to a word before it. */
enum {
    GN_IS_GAP = 1,  /* a space or the start of a comment */
    GN_IS_MARK = 2, /* + # ! ? */
};

extern const uint8_t gn_word_followers[256];

/* Whether at most two marks and then a gap come next. Three bytes must be readable. */
static GN_ALWAYS_INLINE bool gn_is_before_gap(const char *at)
{
    const uint8_t *bytes = (const uint8_t *)at;
    unsigned first = gn_word_followers[bytes[0]];
    unsigned second = gn_word_followers[bytes[1]];
    return (first | (first >> 1 & (second | (second >> 1 & gn_word_followers[bytes[2]])))) &
           GN_IS_GAP;
}

/* Takes the token at the index's next place, if it is a comment, or a short word that ends with a
 * digit, as no annotation does. No branch here depends on which move it is. */
static GN_ALWAYS_INLINE bool gn_take_indexed(gn_main_line *line, gn_token *out)
{
    assert(0 <= line->next && line->next < line->usable);
    const char *at = line->indexed.at + line->index.places[line->next];
    if (*at == '{' && line->next + 1 < line->usable) {
        const char *close = line->indexed.at + line->index.places[line->next + 1];
        *out = (gn_token){GN_TOKEN_COMMENT, {at + 1, close}};
        line->lexer.text.at = close + 1;
        line->next += 2;
        return true;
    }
    if (!GN_LIKELY(line->lexer.text.end - at >= 10 && gn_is_letter(*at))) {
        return false;
    }
    uint64_t ends = gn_find_word_ends(gn_load_little_endian(at));
    const char *end = at + gn_lowest_bit((ends & ~(uint64_t)0xFF) | (uint64_t)1 << 63) / 8;
    if (!GN_LIKELY(gn_is_digit(end[-1]) && gn_is_before_gap(end))) {
        return false;
    }
    *out = (gn_token){GN_TOKEN_WORD, {at, end}};
    line->lexer.text.at = end;
    line->next++;
    return true;
}

static GN_ALWAYS_INLINE gn_token gn_next_token(gn_main_line *line)
{
    gn_token token;
    if (GN_LIKELY(line->next < line->usable && gn_take_indexed(line, &token))) {
        return token;
    }
    return gn_find_token(line);
}

/* A caller may also read the index by itself, from the place `next` on. */

/* Makes the index ready for that, if it can. Returns whether it has a place to take. */
bool gn_catch_up(gn_main_line *line);

static inline bool gn_has_places(gn_main_line *line)
{
    return line->next < line->usable || gn_catch_up(line);
}

/* The end of the usable places from which this many bytes can be read. */
static inline int gn_places_with_room(const gn_main_line *line, ptrdiff_t bytes)
{
    int end = line->usable;
    while (end > line->next &&
           line->lexer.text.end - (line->indexed.at + line->index.places[end - 1]) < bytes) {
        end--;
    }
    return end;
}

/* Goes on after the places before `next`, which were whole comments, or words up to a space. */
static inline void gn_pass_places(gn_main_line *line, int next)
{
    if (next > line->next) {
        const char *at = line->indexed.at + line->index.places[next - 1];
        bool is_comment = *at++ == '}';
        while (!is_comment && at < line->lexer.text.end && (unsigned char)*at > ' ') {
            at++;
        }
        line->lexer.text.at = at;
        line->next = next;
    }
}

#endif
