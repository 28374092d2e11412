/* Spans of UTF-8 text, and the helpers that all parsers use on them.
 *
 * A function named gn_take_* consumes something from the front of a text by advancing `at`. Those
 * that return bool say whether it was there, and consume nothing if it was not. A function named
 * gn_put_* writes to a buffer and returns the number of bytes written. */
#ifndef GN_TEXT_H
#define GN_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "compiler.h"

/* The bytes from `at` up to `end`. They are borrowed, have no terminating NUL, and may be invalid
 * UTF-8. */
typedef struct {
    const char *at;
    const char *end;
} gn_text;

enum {
    GN_REPLACEMENT = 0xFFFD, /* stands for bytes that are not UTF-8; no grammar accepts it */
    GN_UTF8_MAX = 4,         /* bytes in one character */
};

static inline gn_text gn_text_of(const char *bytes, size_t size)
{
    return (gn_text){bytes, bytes + size};
}

static inline size_t gn_size(gn_text text)
{
    return (size_t)(text.end - text.at);
}

static inline bool gn_same_text(gn_text a, gn_text b)
{
    return gn_size(a) == gn_size(b) && (a.at == a.end || memcmp(a.at, b.at, gn_size(a)) == 0);
}

static inline bool gn_is_word(gn_text text, const char *word)
{
    return gn_same_text(text, gn_text_of(word, strlen(word)));
}

static inline bool gn_starts_with(gn_text text, const char *prefix)
{
    return gn_size(text) >= strlen(prefix) && memcmp(text.at, prefix, strlen(prefix)) == 0;
}

/* Copies up to 16 bytes without a function call. Two fixed-size copies, which may overlap, cover
 * any such size. */
static inline void gn_copy_short(char *to, const char *from, size_t size)
{
    if (size >= 8) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size > 0) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

static inline bool gn_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

/* Returns 0 for 'A' and 'a', and so on up to 25 for 'Z' and 'z'. Any other character gives more
 * than 25. */
static inline unsigned gn_alphabet_place(int c)
{
    return ((unsigned)c | 0x20U) - 'a';
}

static inline bool gn_is_letter(int c)
{
    return gn_alphabet_place(c) < 26;
}

/* Only ASCII's letters have a case here. */
static inline bool gn_same_text_in_any_case(gn_text a, gn_text b)
{
    if (gn_size(a) != gn_size(b)) {
        return false;
    }
    for (; a.at < a.end; a.at++, b.at++) {
        if (*a.at != *b.at && !((*a.at ^ *b.at) == 0x20 && gn_is_letter(*a.at))) {
            return false;
        }
    }
    return true;
}

static inline bool gn_is_word_in_any_case(gn_text text, const char *word)
{
    return gn_same_text_in_any_case(text, gn_text_of(word, strlen(word)));
}

static inline bool gn_is_one_of(int c, const char *characters)
{
    for (; *characters; characters++) {
        if (c == *characters) {
            return true;
        }
    }
    return false;
}

/* Returns the next byte without consuming it, or -1 at the end of the text. */
static inline int gn_peek(gn_text text)
{
    return text.at < text.end ? (unsigned char)*text.at : -1;
}

static inline bool gn_take(gn_text *text, char c)
{
    bool found = gn_peek(*text) == c;
    text->at += found;
    return found;
}

static inline bool gn_take_prefix(gn_text *text, const char *prefix)
{
    bool found = gn_starts_with(*text, prefix);
    text->at += found ? strlen(prefix) : 0;
    return found;
}

static inline bool gn_take_one_of(gn_text *text, const char *characters)
{
    bool found = gn_is_one_of(gn_peek(*text), characters);
    text->at += found;
    return found;
}

/* gn_take_digits consumes a run of digits and returns its value, capped at GN_NUMBER_MAX. It
 * returns -1 if no digit comes next. */
#define GN_NUMBER_MAX 99999999
int gn_take_digits(gn_text *text);

/* Like gn_take_digits, but returns -1 for a number with a leading zero, such as "04". */
int gn_take_number(gn_text *text);

/* Takes a run of digits and gives its value, or -1 if there is none or it does not fit. */
static GN_ALWAYS_INLINE int32_t gn_take_int32(gn_text *text)
{
    int64_t number = gn_is_digit(gn_peek(*text)) ? 0 : -1;
    for (int c; number <= INT32_MAX && gn_is_digit(c = gn_peek(*text)); text->at++) {
        number = number * 10 + (c - '0');
    }
    return number <= INT32_MAX ? (int32_t)number : -1;
}

/* Writes a number that is not negative, without a NUL, and returns how many digits it has. */
static inline size_t gn_put_digits(int32_t number, char *out)
{
    size_t size = 1;
    for (int32_t rest = number / 10; rest > 0; rest /= 10) {
        size++;
    }
    for (size_t i = size; i > 0; i--, number /= 10) {
        out[i - 1] = (char)('0' + number % 10);
    }
    return size;
}

/* Consumes and returns the first character. The text must not be empty. */
uint32_t gn_take_character(gn_text *text);

/* Consumes and returns the last character. The text must not be empty. */
uint32_t gn_take_last_character(gn_text *text);

/* Writes one character as UTF-8 and returns the number of bytes. */
size_t gn_put_character(uint32_t character, char *out);

/* Whether the character has Unicode's White_Space property or is the byte order mark. */
bool gn_is_space(uint32_t character);

/* How many bytes of a text a message should quote: its first line, but at most `most`, and no part
 * of a character. */
int gn_quotable_size(gn_text text, int most);

/* The hyphen, the minus sign, and the dashes that editors and web pages put in their place. */
bool gn_is_dash(uint32_t character);

/* The slow path of gn_trim, which decodes the characters at both ends. */
gn_text gn_trim_any(gn_text text);

/* Whether a text is UTF-8 with no lone surrogate. */
bool gn_is_utf8(gn_text text);

static inline bool gn_is_visible_ascii(char c)
{
    return c > ' ' && c <= '~';
}

/* Returns the text without the white space at either end. */
static inline gn_text gn_trim(gn_text text)
{
    bool is_trim =
        text.at == text.end || (gn_is_visible_ascii(*text.at) && gn_is_visible_ascii(text.end[-1]));
    return is_trim ? text : gn_trim_any(text);
}

static inline bool gn_is_blank(gn_text text)
{
    return gn_size(gn_trim(text)) == 0;
}

#endif
