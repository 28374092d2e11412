/* The one scanner of PGN's movetext. It gives the tokens of the main line, and passes over white
 * space, move numbers, annotations, escaped lines and variations. It takes time in proportion to
 * the text, and no memory, however deeply variations are nested. */
#ifndef GN_MOVETEXT_H
#define GN_MOVETEXT_H

#include "core/base/text.h"

typedef enum {
    GN_TOKEN_WORD,    /* a move, or else text that the scanner does not know */
    GN_TOKEN_COMMENT, /* its text is what stands between the braces, or after the ; */
    GN_TOKEN_RESULT,  /* what gn_take_result takes, or the scanner's own `result` */
    GN_TOKEN_TAG,     /* its text is the whole tag, which gn_take_tag reads */
    GN_TOKEN_END,
    GN_TOKEN_UNMATCHED, /* its text starts at a bracket that is not closed, or was not opened */
} gn_token_type;

typedef struct {
    gn_token_type type;
    gn_text text; /* a word ends before any +, #, ! or ?, which the next call passes over */
} gn_token;

typedef struct {
    gn_text text;          /* what is not scanned yet */
    const char *start;     /* of the whole text, which is the start of a line */
    const char *last_hash; /* the last # that gn_scan_token passed over on the main line, or NULL */
    int last_number;       /* the last move number that it passed over, or 0 */
    gn_text result;        /* the game's Result, if known: as the last word, it is never a move */
} gn_scanner;

/* The text may also be a list of moves that was saved as text, such as ['e4', 'e5']. */
gn_scanner gn_start_scanner(gn_text text);

/* Takes the comment at the front of a text that starts with { or ;. */
gn_token gn_take_comment(gn_text *text);

/* The general case of gn_next_token. */
gn_token gn_scan_token(gn_scanner *scanner);

/* A bit for each of the eight bytes of a word that cannot be in a plain move: the top bit of each
 * byte that is below '0' or above 'z', and of each ; or ?, which differ in one bit. Only the lowest
 * bit is sure to be right. */
static inline uint64_t gn_find_word_ends(uint64_t word)
{
    const uint64_t ones = 0x0101010101010101U;
    uint64_t below = word - '0' * ones; /* wraps round, which sets the top bit */
    uint64_t above = word + (0x7F - 'z') * ones;
    uint64_t is_mark = ((word | ('?' ^ ';') * ones) ^ '?' * ones) - ones;
    return (word | below | above | is_mark) & 0x80 * ones;
}

/* Most tokens are a comment or a short move, after one space and perhaps a move number. Those are
 * found here, and without a branch that depends on the move. */
static GN_ALWAYS_INLINE gn_token gn_next_token(gn_scanner *scanner)
{
    enum {
        REACH = 24 /* more bytes than this looks at */
    };
    const char *at = scanner->text.at;
    if (GN_LIKELY(scanner->text.end - at >= REACH)) {
        at += (*at == '+') | (*at == '#');
        at += (*at == ' ') | (*at == '\n');
        if (*at == '{') {
            scanner->text.at = at;
            return gn_take_comment(&scanner->text);
        }
        if (*at >= '1' && *at <= '9') {
            const char *dot = at + 1 + gn_is_digit(at[1]);
            dot += gn_is_digit(*dot);
            dot += memcmp(dot, "...", 3) == 0 ? 2 : 0;
            at = *dot == '.' ? dot + 1 + ((dot[1] == ' ') | (dot[1] == '\n')) : at;
        }
        uint64_t word = gn_load_little_endian(at);
        size_t size = (size_t)gn_lowest_bit(gn_find_word_ends(word) | (uint64_t)1 << 63) / 8;
        char next = (char)(word >> 8 * size);
        bool ends_well = (next == ' ') | (next == '\n') | (next == '+') | (next == '#');
        /* No annotation starts with a letter and has a digit at its end. */
        if (GN_LIKELY(ends_well & gn_is_letter(*at) && gn_is_digit(at[size - (size > 0)]))) {
            scanner->text.at = at + size;
            return (gn_token){GN_TOKEN_WORD, {at, at + size}};
        }
    }
    return gn_scan_token(scanner);
}

/* For what follows a result. It passes over comments alone, and gives anything else as a word. */
gn_token gn_skip_comments(gn_scanner *scanner);

/* Takes a tag such as [Site "Oslo"], which must be on one line, from the front of a text. The value
 * keeps its backslashes. Returns false, with nothing taken, if there is no whole tag. */
bool gn_take_tag(gn_text *text, gn_text *name, gn_text *value);

/* What a result says. */
typedef enum {
    GN_FIRST_WON,
    GN_SECOND_WON,
    GN_DRAWN,
    GN_NO_RESULT,
    GN_NOBODY_WON, /* 0-0, 1/2-0 or 0-1/2 */
    GN_FIRST_WON_BY_FORFEIT,
    GN_SECOND_WON_BY_FORFEIT,
    GN_RESULT_COUNT
} gn_result;

/* Takes * or a pair of scores from the front of a text, and returns it. Otherwise it takes nothing,
 * and returns -1. A draw may also be written as 1/2 alone. It leaves 0-0, which may be castling. */
int gn_take_result(gn_text *text);

#endif
